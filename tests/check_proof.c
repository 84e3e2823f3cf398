// check_proof [--lrat] FORMULA PROOF: succeeds if the proof refutes the formula, or each of its
// cubes.
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "src/formula/dimacs.h"
#include "tests/support/checker.h"
#include "tests/support/support.h"

int main(int argc, char **argv) {
  const bool is_lrat = argc > 1 && strcmp(argv[1], "--lrat") == 0;
  EXPECT(argc == 3 + is_lrat, "usage: %s [--lrat] FORMULA PROOF", argv[0]);
  Formula formula;
  Failure failure = {0};
  EXPECT(dimacs_read(&(DimacsInput){.path = argv[argc - 2], .descriptor = -1}, &formula,
                     &(DimacsNotes){0}, &failure),
         "%s", failure.message);
  size_t length;
  uint8_t *proof = read_all(open(argv[argc - 1], O_RDONLY), &length);
  const char *fault = is_lrat ? lrat_fault(&formula, proof, length, &(size_t){0})
                              : proof_fault(&formula, proof, length);
  (void)puts(fault ? fault : "s VERIFIED");
  free(proof);
  formula_free(&formula);
  return fault != NULL;
}
