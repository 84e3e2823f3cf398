// What passes from weighing to probing.
#ifndef KERNELS_PROBING_APPRAISAL_H
#define KERNELS_PROBING_APPRAISAL_H

#include "kernels/weighing/weights.h"

// Of one variable, for each of its literals.
typedef struct Appraisal {
  // Of a free literal, how much making it true constrains the rest: zero exactly if its negation
  // is in no open clause. Negative for a true literal, and zero for a false one.
  alignas(4 * sizeof(Weight)) Weight weight[2];
  Weight worth[2]; // what it adds to the score of a lane that makes it true
} Appraisal;

// The appraisals from one membrane's to the next; rows start on the GPU's 32-byte sectors.
HOST_DEVICE size_t appraisal_stride(const Shape *shape) { return round_up(shape->variables, 4); }

#endif
