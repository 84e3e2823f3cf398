// A DRAT checker that shares no logic with the solver. It is stricter than the format: each lemma
// must follow by unit propagation alone, and every deletion counts, that of a unit clause too.
#ifndef TESTS_SUPPORT_CHECKER_H
#define TESTS_SUPPORT_CHECKER_H

#include "src/formula/formula.h"

// Returns NULL if the proof leaves the empty clause or the negation of each of the formula's
// cubes, and otherwise what is wrong with it. A proof with a zero byte is taken for binary.
const char *proof_fault(const Formula *formula, const uint8_t *proof, size_t length);

// The whole of a file, from its present position.
uint8_t *read_all(int descriptor, size_t *length);

#endif
