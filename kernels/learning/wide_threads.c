// Learning on the CPU, with literals of 32 bits.
#include "kernels/learning/threads.inc"

const LearningKernels wide_learning_cpu = {prepare, evolve, check, divide, mark_lemmas};
