// A proof that a search writes to memory, in a format that is chosen at random.
#ifndef TESTS_SUPPORT_PROOF_FILE_H
#define TESTS_SUPPORT_PROOF_FILE_H

#include "base/random.h"
#include "src/lrat/lrat.h"

typedef struct TestProof {
  const Formula *formula;
  ProofFile file;
  Tuning tuning; // of the stage
  Sink *lrat;    // NULL for DRAT
  ProofStream *stream;
  uint8_t *bytes; // once it is finished
  size_t length;
} TestProof;

// LRAT is made on up to three threads, and often in windows of a few lemmas.
void test_proof_open(TestProof *proof, const Formula *formula, bool is_lrat, Random *random);

// False with a failure.
bool test_proof_finish(TestProof *proof, Failure *failure);

// Finishes it, and expects it to hold.
void test_proof_check(TestProof *proof);

// For its first `length` bytes, against the formula as it is now; NULL if they hold.
const char *test_proof_fault(const TestProof *proof, size_t length);

void test_proof_close(TestProof *proof);

#endif
