// Runs a small kernel on the emulated GPU, with one of the faults that it should find: faults NAME
#include <stdio.h>

#include "kernels/device/launch.cuh"

#define FAULTS(X)                   \
  X(NO_FAULT, "none")               \
  X(OTHER_CALL, "other-call")       \
  X(EARLY_EXIT, "early-exit")       \
  X(OTHER_BARRIER, "other-barrier") \
  X(NO_WARP_SYNC, "no-warp-sync")   \
  X(NO_BLOCK_SYNC, "no-block-sync") \
  X(PAST_SHARED, "past-shared-memory")
enum Fault { FAULTS(AS_CONSTANT) };

enum { BLOCKS = 3, WARPS = 5, THREADS = WARPS * WARP_SIZE };

DEVICE_FN bool votes_are_right(Fault fault) {
  const uint32_t lane = lane_id();
  if (fault == OTHER_CALL && lane == 7)
    return warp_ballot(lane % 2);
  bool right = warp_ballot(lane % 2) == 0xaaaaaaaa;
  right &= warp_any(lane == 31) && !warp_any(false);
  right &= warp_from(3 * lane, 31 - lane) == 93 - 3 * lane;
  right &= warp_sum(lane) == 496 && warp_max(lane ^ 5) == 31 && warp_or(lane & 10) == 10;
  right &= warp_sum_float(0.5F) == 16 && count_ones(lanes_below()) == lane;
  if (fault == OTHER_BARRIER && block_rank() < WARP_SIZE)
    block_sync();
  right &= block_any(block_rank() == THREADS - 1) && !block_any(false);
  return block_from_leader(block_rank() + 9) == 9 && right;
}

// Each thread reads the word of a neighbour in its warp, and then one from the next warp.
DEVICE_FN bool words_arrive(Fault fault) {
  uint32_t *const words = (uint32_t *)shared_memory;
  const uint32_t rank = block_rank(), neighbour = rank ^ 1, stranger = (rank + WARP_SIZE) % THREADS;
  words[rank] = rank;
  if (fault == PAST_SHARED)
    words[THREADS] = 0;
  if (fault != NO_WARP_SYNC)
    warp_sync();
  const bool right = words[neighbour] == neighbour;
  if (fault != NO_BLOCK_SYNC)
    block_sync();
  return right && words[stranger] == stranger;
}

static __global__ void kernel(Fault fault, uint64_t *right) {
  if (fault == EARLY_EXIT && block_rank() == 40)
    return;
  const bool votes = votes_are_right(fault), words = words_arrive(fault);
  grid_add(right, votes && words);
}

int main(int argc, char **argv) {
  for (size_t fault = 0; argc == 2 && NAMES_OF(FAULTS)[fault]; fault++) {
    Device device;
    uint64_t right = 0;
    if (strcmp(argv[1], NAMES_OF(FAULTS)[fault]) != 0 || !device_open_gpu(&device, 0))
      continue;
    CUDA_LAUNCH(&device, kernel, BLOCKS, THREADS, THREADS * sizeof(uint32_t), (Fault)fault, &right);
    device_close(&device);
    puts(right == BLOCKS * THREADS ? "all threads are right" : "some threads are wrong");
    return right != BLOCKS * THREADS;
  }
  return 2;
}
