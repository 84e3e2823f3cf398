// check_proof [--lrat] FORMULA PROOF: succeeds if the proof refutes the formula, or each of its
// cubes. With --lrat and a formula AFTER as a third file, the proof has to leave that one's
// clauses.
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "src/formula/dimacs.h"
#include "tests/support/checker.h"
#include "tests/support/support.h"

static Formula read_formula(const char *path) {
  Formula formula;
  Failure failure = {0};
  EXPECT(dimacs_read(&(DimacsInput){.path = path, .descriptor = -1}, &formula, &(DimacsNotes){0},
                     &failure),
         "%s", failure.message);
  return formula;
}

int main(int argc, char **argv) {
  const bool is_lrat = argc > 1 && strcmp(argv[1], "--lrat") == 0;
  const bool is_part = is_lrat && argc == 5;
  EXPECT(argc == 3 + is_lrat + is_part, "usage: %s [--lrat] FORMULA PROOF [AFTER]", argv[0]);
  Formula formula = read_formula(argv[1 + is_lrat]);
  Formula after = is_part ? read_formula(argv[4]) : (Formula){0};
  size_t length;
  uint8_t *proof = read_all(open(argv[2 + is_lrat], O_RDONLY), &length);
  const char *fault = is_part   ? lrat_part_fault(&formula, proof, length, &after)
                      : is_lrat ? lrat_fault(&formula, proof, length, &(size_t){0})
                                : proof_fault(&formula, proof, length);
  (void)puts(fault ? fault : is_part ? "s VERIFIED TRANSFORMATION" : "s VERIFIED");
  free(proof);
  formula_free(&formula);
  formula_free(&after);
  return fault != NULL;
}
