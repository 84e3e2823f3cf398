// Writes the steps of a DRAT proof, as text or in binary.
#ifndef SRC_PROOF_DRAT_H
#define SRC_PROOF_DRAT_H

#include "kernels/failure.h"

enum { DRAT_LITERAL_BYTES = 12 }; // the most that a literal takes

typedef struct Drat {
  int descriptor; // negative to count the bytes and drop them
  bool binary;
  uint64_t bytes; // so far
  int error;      // errno of the first failed write, or 0
  size_t used;
  uint8_t buffer[1 << 18];
} Drat;

// Returns the bytes that the literal took.
size_t drat_encode(bool binary, int32_t literal, uint8_t bytes[DRAT_LITERAL_BYTES]);

// Adds or deletes the clause whose literals, already encoded, are the given bytes.
void drat_step(Drat *drat, bool deletion, const uint8_t *literals, size_t length);

// Writes out the buffer. False if this or any earlier write failed.
bool drat_flush(Drat *drat, Failure *failure);

#endif
