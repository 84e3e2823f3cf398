// A formula's independent parts, whose counts multiply. The easy ones are counted at once.
#ifndef SRC_COUNT_PARTS_H
#define SRC_COUNT_PARTS_H

#include "base/tuning.h"
#include "src/cnf/cnf.h"
#include "src/count/total.h"

// The formulas keep the file's numbering, and each has a projection onto its own shown variables.
typedef struct Parts {
  // The parts that the cubes touch, or else the largest that is not easy, and the variables in no
  // open clause. It borrows the cubes.
  Formula main;
  Formula *others; // that are not easy, the largest first
  size_t other_count;
  size_t counted;
  Total *factor; // the product of the counts so far
} Parts;

// False without a failure if it was stopped. Free the parts in any case.
bool parts_create(Parts *parts, const Cnf *cnf, const Tuning *tuning, const Stop *stop,
                  Failure *failure);
void parts_free(Parts *parts);

// Takes note of a part's count. After a 0 there are no others, and the main one has no model. False
// without memory.
bool parts_multiply(Parts *parts, const char *count);

#endif
