// Walking on the CPU, with literals of 32 bits.
#include "kernels/walking/threads.inc"

const WalkingKernels wide_walking_cpu = {prepare, evolve, check, divide};
