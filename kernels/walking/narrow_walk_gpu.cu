// Walking on the GPU, with literals of 16 bits.
#define NARROW_WALK
#include "kernels/walking/launch.cuh"

const WalkingKernels narrow_walking_gpu = {prepare, evolve, check, divide};
