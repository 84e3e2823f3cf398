// Learning on the GPU, with literals of 16 bits.
#define NARROW_LITERALS
#include "kernels/learning/launch.cuh"

const LearningKernels narrow_learning_gpu = {prepare, evolve, check, divide, mark_lemmas};
