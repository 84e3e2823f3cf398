#include "src/proof/drat.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "src/formula/formula.h"

enum { FRAME_BYTES = 4 }; // the most that a step takes besides its literals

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

static void write_bytes(Drat *drat, const uint8_t *bytes, size_t count) {
  for (size_t done = 0; done < count && drat->descriptor >= 0 && !drat->error;) {
    const ssize_t written = write(drat->descriptor, bytes + done, count - done);
    if (written >= 0)
      done += (size_t)written;
    else if (errno != EINTR)
      drat->error = errno;
  }
}

static void hold(const Drat *drat) {
  if (drat->shared)
    flockfile(drat->shared);
}

static void release(const Drat *drat) {
  if (drat->shared)
    funlockfile(drat->shared);
}

static void write_buffer(Drat *drat) {
  hold(drat);
  write_bytes(drat, drat->buffer, drat->used);
  release(drat);
  drat->used = 0;
}

static inline void append(Drat *drat, const void *bytes, size_t length) {
  memcpy(drat->buffer + drat->used, bytes, length);
  drat->used += length;
  drat->bytes += length;
}

static inline void open_step(Drat *drat, bool deletion) {
  if (drat->binary)
    append(drat, deletion ? "d" : "a", 1);
  else if (deletion)
    append(drat, "d ", 2);
}

static inline void close_step(Drat *drat) {
  if (drat->binary)
    append(drat, "", 1);
  else
    append(drat, "0\n", 2);
}

static void write_long_step(Drat *drat, bool deletion, const uint8_t *literals, size_t length) {
  hold(drat);
  open_step(drat, deletion);
  write_buffer(drat);
  write_bytes(drat, literals, length);
  drat->bytes += length;
  close_step(drat);
  write_buffer(drat);
  release(drat);
}

void drat_step(Drat *drat, bool deletion, const uint8_t *literals, size_t length) {
  if (drat->used + length + FRAME_BYTES > sizeof drat->buffer)
    write_buffer(drat);
  if (length + FRAME_BYTES > sizeof drat->buffer) {
    write_long_step(drat, deletion, literals, length);
    return;
  }
  open_step(drat, deletion);
  append(drat, literals, length);
  close_step(drat);
}

bool drat_copy(Drat *drat, const Drat *other, Failure *failure) {
  write_buffer(drat);
  for (uint64_t done = 0; done < other->bytes && !drat->error;) {
    const ssize_t got = TEMP_FAILURE_RETRY(
        pread(other->descriptor, drat->buffer, sizeof drat->buffer, (off_t)done));
    if (got <= 0)
      return fail(failure, "cannot read the proof back: %s", strerror(got ? errno : EIO));
    const uint8_t *line_end = drat->binary ? NULL : memrchr(drat->buffer, '\n', (size_t)got);
    drat->used = line_end ? (size_t)(line_end + 1 - drat->buffer) : (size_t)got;
    drat->bytes += drat->used;
    done += drat->used;
    write_buffer(drat);
  }
  return drat_flush(drat, failure);
}

bool drat_flush(Drat *drat, Failure *failure) {
  write_buffer(drat);
  return !drat->error || fail(failure, "cannot write the proof: %s", strerror(drat->error));
}
