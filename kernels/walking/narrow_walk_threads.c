// Walking on the CPU, with literals of 16 bits.
#define NARROW_WALK
#include "kernels/walking/threads.inc"

const WalkingKernels narrow_walking_cpu = {prepare, evolve, check, divide};
