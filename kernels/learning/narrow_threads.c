// Learning on the CPU, with literals of 16 bits.
#define NARROW_LITERALS
#include "kernels/learning/threads.inc"

const LearningKernels narrow_learning_cpu = {prepare, evolve, check, divide, mark_lemmas};
