// check_proof FORMULA PROOF: succeeds if the proof refutes the formula, or each of its cubes.
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>

#include "src/formula/dimacs.h"
#include "tests/support/checker.h"
#include "tests/support/support.h"

int main(int argc, char **argv) {
  EXPECT(argc == 3, "usage: %s FORMULA PROOF", argv[0]);
  Formula formula;
  Failure failure = {0};
  EXPECT(dimacs_read(&(DimacsInput){.path = argv[1], .descriptor = -1}, &formula, &(DimacsNotes){0},
                     &failure),
         "%s", failure.message);
  size_t length;
  uint8_t *proof = read_all(open(argv[2], O_RDONLY), &length);
  const char *fault = proof_fault(&formula, proof, length);
  (void)puts(fault ? fault : "verified");
  free(proof);
  formula_free(&formula);
  return fault != NULL;
}
