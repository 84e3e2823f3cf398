#include "src/proof/sink.h"

#include <errno.h>
#include <unistd.h>

int write_fully(int descriptor, Sink *sink, const uint8_t *bytes, size_t count) {
  if (sink)
    return sink->put(sink, bytes, count) ? 0 : ECANCELED;
  for (size_t done = 0; done < count;) {
    const ssize_t written = TEMP_FAILURE_RETRY(write(descriptor, bytes + done, count - done));
    if (written < 0)
      return errno;
    done += (size_t)written;
  }
  return 0;
}
