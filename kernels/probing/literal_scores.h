// What passes from weighing to probing.
#ifndef KERNELS_PROBING_LITERAL_SCORES_H
#define KERNELS_PROBING_LITERAL_SCORES_H

#include "kernels/weighing/weights.h"

// Of one variable, for each of its literals.
typedef struct LiteralScores {
  // Of a free literal, how much making it true constrains the rest: zero exactly if its negation
  // is in no open clause. Negative for a true literal, and zero for a false one.
  alignas(4 * sizeof(Weight)) Weight weight[2];
  Weight gain[2]; // what it adds to the total of a bit lane that makes it true
} LiteralScores;

// The scores from one membrane's to the next; rows start on the GPU's 32-byte sectors.
HOST_DEVICE size_t scores_stride(const Shape *shape) { return round_up(shape->variables, 4); }

#endif
