// Walking on the GPU, with literals of 32 bits.
#include "kernels/walking/launch.cuh"

const WalkingKernels wide_walking_gpu = {prepare, evolve, check, divide};
