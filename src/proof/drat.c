#include "src/proof/drat.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "src/formula/formula.h"

size_t drat_encode(bool binary, int32_t literal, uint8_t bytes[DRAT_LITERAL_BYTES]) {
  if (!binary)
    return (size_t)snprintf((char *)bytes, DRAT_LITERAL_BYTES, "%d ", literal);
  size_t length = 0;
  uint32_t code = 2 * variable_of(literal) + (literal < 0);
  for (; code > 0x7f; code >>= 7)
    bytes[length++] = (uint8_t)(code | 0x80);
  bytes[length++] = (uint8_t)code;
  return length;
}

static void write_buffer(Drat *drat) {
  for (size_t done = 0; done < drat->used && drat->descriptor >= 0 && !drat->error;) {
    const ssize_t written = write(drat->descriptor, drat->buffer + done, drat->used - done);
    if (written >= 0)
      done += (size_t)written;
    else if (errno != EINTR)
      drat->error = errno;
  }
  drat->used = 0;
}

static inline void append(Drat *drat, const void *data, size_t length) {
  const uint8_t *bytes = data;
  drat->bytes += length;
  while (length > sizeof drat->buffer - drat->used) {
    const size_t part = sizeof drat->buffer - drat->used;
    memcpy(drat->buffer + drat->used, bytes, part);
    drat->used += part;
    write_buffer(drat);
    bytes += part;
    length -= part;
  }
  memcpy(drat->buffer + drat->used, bytes, length);
  drat->used += length;
}

void drat_step(Drat *drat, bool deletion, const uint8_t *literals, size_t length) {
  if (drat->binary)
    append(drat, deletion ? "d" : "a", 1);
  else if (deletion)
    append(drat, "d ", 2);
  append(drat, literals, length);
  if (drat->binary)
    append(drat, "", 1);
  else
    append(drat, "0\n", 2);
}

bool drat_flush(Drat *drat, Failure *failure) {
  write_buffer(drat);
  return !drat->error || fail(failure, "cannot write the proof: %s", strerror(drat->error));
}
