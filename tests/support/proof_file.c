#include "tests/support/proof_file.h"

#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#include "tests/support/checker.h"
#include "tests/support/support.h"

void test_proof_open(TestProof *proof, const Formula *formula, bool is_lrat, Random *random) {
  *proof = (TestProof){formula,
                       {.descriptor = memfd_create("proof", 0), .binary = random_below(random, 2)},
                       .tuning = DEFAULT_TUNING};
  ProofFile inlet = proof->file;
  Failure failure = {0};
  if (is_lrat) {
    if (random_below(random, 2))
      proof->tuning.lrat_window = 1e-6 * (1 + random_below(random, 20000));
    proof->tuning.lrat_thread_lemmas = 1 + random_below(random, 100);
    proof->tuning.lrat_stretch = 1 + random_below(random, 5000);
    proof->tuning.lrat_stragglers = random_below(random, 3);
    if (!random_below(random, 4))
      proof->tuning.lrat_bundle_variables = 0;
    proof->tuning.lrat_segments = 1 + random_below(random, 20);
    proof->lrat = lrat_open(formula, &proof->file, 1 + random_below(random, 3), &proof->tuning,
                            NULL, &failure);
    inlet = (ProofFile){inlet.descriptor, true, .sink = proof->lrat, .cites = true};
  }
  proof->stream = stream_open(&inlet, !random_below(random, 8), 0, &failure);
  EXPECT(!failed(&failure), "%s", failure.message);
}

bool test_proof_finish(TestProof *proof, Failure *failure) {
  if (!stream_commit(proof->stream, failure))
    return false;
  if (proof->lrat && !proof->lrat->finish(proof->lrat))
    return fail(failure, "%s", proof->lrat->failure.message);
  EXPECT(lseek(proof->file.descriptor, 0, SEEK_SET) == 0, "a file in memory");
  proof->bytes = read_all(proof->file.descriptor, &proof->length);
  EXPECT(proof->length == (proof->lrat ? proof->lrat->bytes : stream_drat(proof->stream)->bytes),
         "every byte to be counted");
  return true;
}

// Only the end of a window may call for a lemma that nothing uses.
const char *test_proof_fault(const TestProof *proof, size_t length) {
  if (!proof->lrat)
    return proof_fault(proof->formula, proof->bytes, length);
  size_t unused;
  const char *fault = lrat_fault(proof->formula, proof->bytes, length, &unused);
  const bool is_one_window = proof->tuning.lrat_window == DEFAULT_TUNING.lrat_window;
  return !fault && unused && is_one_window ? "a lemma that nothing uses" : fault;
}

void test_proof_check(TestProof *proof) {
  Failure failure = {0};
  EXPECT(test_proof_finish(proof, &failure), "%s", failure.message);
  const char *fault = test_proof_fault(proof, proof->length);
  EXPECT(!fault, "the proof to hold, but it has %s", fault);
}

void test_proof_close(TestProof *proof) {
  stream_close(proof->stream);
  if (proof->lrat)
    proof->lrat->destroy(proof->lrat);
  close(proof->file.descriptor);
  free(proof->bytes);
}
