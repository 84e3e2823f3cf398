// Writes the steps of a DRAT proof, as text or in binary.
#ifndef SRC_PROOF_DRAT_H
#define SRC_PROOF_DRAT_H

#include <stdio.h>
#include <string.h>

#include "src/proof/spool.h"

BEGIN_C

enum { DRAT_LITERAL_BYTES = 12 }; // the most that a literal takes
enum { DRAT_BLOCK = 64 };         // clauses are copied in whole blocks, which is quicker
enum { DRAT_BUFFER_BYTES = 1 << 18, DRAT_SLACK = 2 * DRAT_BLOCK };

// Set the first five members, and leave the others zero.
typedef struct Drat {
  int descriptor; // negative to count the bytes and drop them
  bool binary;
  FILE *shared;     // a stream on the same descriptor, whose lines then fall between steps; or NULL
  Sink *sink;       // takes the bytes in the descriptor's place; or NULL
  bool cites;       // whether it takes the steps of citing.h
  uint32_t sources; // of those, so far
  uint64_t bytes;   // so far
  int error;        // errno of the first failed write, or 0
  Spool *spool;     // from the first full buffer until drat_settle
  size_t used;
  uint8_t buffer[DRAT_BUFFER_BYTES + DRAT_SLACK];
} Drat;

// An encoded literal, or none if its length is 0.
typedef struct Spelling {
  uint8_t bytes[DRAT_LITERAL_BYTES];
  uint32_t length;
} Spelling;

// By the literals of a clause store, which `outer` turns into those of the file.
void drat_spell_literals(const Drat *drat, const int32_t *outer, uint32_t variables,
                         Spelling *spellings);

enum { DRAT_NUMBER_BYTES = 21 }; // the most that any number takes

// Returns the bytes that it took. LRAT spells the numbers of clauses like literals.
static inline size_t drat_encode(bool binary, int64_t literal, uint8_t *bytes) {
  uint64_t rest = (uint64_t)(literal < 0 ? -literal : literal);
  size_t length = 0;
  if (binary) {
    for (rest = 2 * rest + (literal < 0); rest > 0x7f; rest >>= 7)
      bytes[length++] = (uint8_t)(rest | 0x80);
    bytes[length] = (uint8_t)rest;
    return length + 1;
  }
  bytes[0] = '-';
  length = 1 + (size_t)(literal < 0);
  for (uint64_t power = 10; power <= rest; power *= 10)
    length++;
  bytes[length] = ' ';
  for (size_t at = length; at > (size_t)(literal < 0); rest /= 10)
    bytes[--at] = (uint8_t)('0' + rest % 10);
  return length + 1;
}

// Writes any bytes. No line of a shared stream falls within them.
void drat_put(Drat *drat, const void *bytes, size_t count);

// For drat_step: writes out the buffer and then the step.
void drat_overflow(Drat *drat, bool deletion, const uint8_t *literals, size_t length,
                   const Spelling *last);

// These two return the end of what they wrote.
static inline uint8_t *drat_open_step(bool binary, bool deletion, uint8_t *next) {
  next[0] = deletion ? 'd' : 'a';
  next[1] = ' ';
  return next + (binary ? 1 : deletion ? 2 : 0);
}

static inline uint8_t *drat_close_step(bool binary, const Spelling *last, uint8_t *next) {
  const size_t length = last->length;
  memcpy(next, last, sizeof *last);
  next[length] = binary ? 0 : '0';
  next[length + 1] = '\n';
  return next + length + (binary ? 1 : 2);
}

// Adds or deletes the clause of the encoded `literals` and `last`. It reads up to DRAT_BLOCK bytes
// past the literals' end.
static inline void drat_step(Drat *drat, bool deletion, const uint8_t *literals, size_t length,
                             const Spelling *last) {
  const size_t used = drat->used;
  const bool binary = drat->binary;
  if (used + length > DRAT_BUFFER_BYTES) {
    drat_overflow(drat, deletion, literals, length, last);
    return;
  }
  uint8_t *start = drat->buffer + used, *next = drat_open_step(binary, deletion, start);
  memcpy(next, literals, DRAT_BLOCK);
  if (length > DRAT_BLOCK)
    memcpy(next, literals, length);
  const size_t taken = (size_t)(drat_close_step(binary, last, next + length) - start);
  drat->used = used + taken;
  drat->bytes += taken;
}

// Goes on with all of another proof, which has been flushed to a regular file, and flushes.
bool drat_copy(Drat *drat, const Drat *other, Failure *failure);

// Waits for the writes under way, and ends their thread. Whoever took steps calls this or
// drat_flush.
void drat_settle(Drat *drat);

// Writes out everything. False if this or any earlier write failed.
bool drat_flush(Drat *drat, Failure *failure);

END_C

#endif
