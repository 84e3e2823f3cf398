// Writes the steps of a DRAT proof, as text or in binary.
#ifndef SRC_PROOF_DRAT_H
#define SRC_PROOF_DRAT_H

#include <stdio.h>

#include "kernels/failure.h"

BEGIN_C

enum { DRAT_LITERAL_BYTES = 12 }; // the most that a literal takes

// Set the first three members, and leave the others zero.
typedef struct Drat {
  int descriptor; // negative to count the bytes and drop them
  bool binary;
  FILE *shared;   // a stream on the same descriptor, whose lines then fall between steps; or NULL
  uint64_t bytes; // so far
  int error;      // errno of the first failed write, or 0
  size_t used;
  uint8_t buffer[1 << 18];
} Drat;

// Returns the bytes that the literal took.
size_t drat_encode(bool binary, int32_t literal, uint8_t bytes[DRAT_LITERAL_BYTES]);

// Adds or deletes the clause whose literals, already encoded, are the given bytes.
void drat_step(Drat *drat, bool deletion, const uint8_t *literals, size_t length);

// Goes on with all of another proof, which has been flushed to a regular file, and flushes.
bool drat_copy(Drat *drat, const Drat *other, Failure *failure);

// Writes out the buffer. False if this or any earlier write failed.
bool drat_flush(Drat *drat, Failure *failure);

END_C

#endif
