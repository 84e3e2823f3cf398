#include "src/proof/drat.h"

#include <errno.h>
#include <unistd.h>

static void write_bytes(Drat *drat, const uint8_t *bytes, size_t count) {
  if (drat->descriptor >= 0 && !drat->error)
    drat->error = drat->spool ? spool_put(drat->spool, bytes, count)
                              : write_fully(drat->descriptor, drat->sink, bytes, count);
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

static void start_spool(Drat *drat) {
  if (!drat->spool && !drat->shared && drat->descriptor >= 0 && !drat->error)
    drat->spool = spool_open(drat->descriptor, drat->sink);
}

void drat_put(Drat *drat, const void *bytes, size_t count) {
  drat->bytes += count;
  if (drat->used + count <= DRAT_BUFFER_BYTES) {
    memcpy(drat->buffer + drat->used, bytes, count);
    drat->used += count;
    return;
  }
  start_spool(drat);
  hold(drat);
  write_buffer(drat);
  write_bytes(drat, bytes, count);
  release(drat);
}

void drat_overflow(Drat *drat, bool deletion, const uint8_t *literals, size_t length,
                   const Spelling *last) {
  start_spool(drat);
  uint8_t opening[DRAT_SLACK], closing[DRAT_SLACK];
  const size_t before = (size_t)(drat_open_step(drat->binary, deletion, opening) - opening);
  const size_t after = (size_t)(drat_close_step(drat->binary, last, closing) - closing);
  hold(drat);
  write_buffer(drat);
  write_bytes(drat, opening, before);
  write_bytes(drat, literals, length);
  write_bytes(drat, closing, after);
  release(drat);
  drat->bytes += before + length + after;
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

void drat_settle(Drat *drat) {
  const int error = drat->spool ? spool_close(drat->spool) : 0;
  drat->spool = NULL;
  if (!drat->error)
    drat->error = error;
}

bool drat_flush(Drat *drat, Failure *failure) {
  write_buffer(drat);
  drat_settle(drat);
  if (drat->error && drat->sink && failed(&drat->sink->failure))
    return fail(failure, "%s", drat->sink->failure.message);
  return !drat->error || fail(failure, "cannot write the proof: %s", strerror(drat->error));
}

void drat_spell_literals(const Drat *drat, const int32_t *outer, uint32_t variables,
                         Spelling *spellings) {
  for (uint32_t literal = 2; literal < 2 * variables; literal++)
    spellings[literal].length =
        (uint32_t)drat_encode(drat->binary, outer[literal], spellings[literal].bytes);
}
