// Checkers of DRAT and LRAT that share no logic with the solver. They are stricter than the
// formats: there are no new variables, and every deletion counts, that of a unit clause too.
#ifndef TESTS_SUPPORT_CHECKER_H
#define TESTS_SUPPORT_CHECKER_H

#include "src/formula/formula.h"

// Returns NULL if the proof leaves the empty clause or the negation of each of the formula's
// cubes, and otherwise what is wrong with it. A proof with a zero byte is taken for binary.
const char *proof_fault(const Formula *formula, const uint8_t *proof, size_t length);

// The same for LRAT, with all that any checker demands: ids without a gap, no repeated literal or
// tautology, hints that are units and then one that is false, and the empty clause last. Cubes
// stand for the clauses that pcudasat-proofs(7) gives. `unused` gets the number of lemmas that are
// no hint.
const char *lrat_fault(const Formula *formula, const uint8_t *proof, size_t length, size_t *unused);

// The same for a part of a proof, which has to leave the clauses of `after` in force, in their
// order.
const char *lrat_part_fault(const Formula *formula, const uint8_t *proof, size_t length,
                            const Formula *after);

// The whole of a file, from its present position.
uint8_t *read_all(int descriptor, size_t *length);

#endif
