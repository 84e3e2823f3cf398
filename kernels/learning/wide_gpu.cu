// Learning on the GPU, with literals of 32 bits.
#include "kernels/learning/launch.cuh"

const LearningKernels wide_learning_gpu = {prepare, evolve, check, divide, mark_lemmas};
