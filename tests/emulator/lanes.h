// Runs the blocks of a launch on the calling thread, one after another, a coroutine to each lane.
//
// A lane runs until its next collective call, a "meeting". The order of the lanes changes from one
// meeting to the next and the warps take turns of random length, so a missing barrier shows. Both
// are seeded. The program ends with a message if lanes that should meet reach different calls.
#ifndef TESTS_EMULATOR_LANES_H
#define TESTS_EMULATOR_LANES_H

#include "base/sizes.h"

BEGIN_C

enum { WARP_LANES = 32, MAX_BLOCK_LANES = 1024, MAX_SHARED_BYTES = 227 * 1024 };

typedef struct Index {
  unsigned x;
} Index;
extern __thread Index threadIdx, blockIdx, blockDim, gridDim;

// What the lanes of a warp brought to a meeting. It lasts until the caller's next one.
typedef struct Meeting {
  const char *site;
  uint32_t ballot, sum, max, bits; // of the values: which are not zero, and three reductions
  uint32_t values[WARP_LANES];
} Meeting;

// A site names the call in the source. If set, `outer_site` stands in for that of the next meeting.
extern __thread const char *outer_site;
const Meeting *meet_warp(const char *site, uint32_t value);
bool meet_block(const char *site, bool vote); // whether any lane voted

// Each block finds rubbish in the first `shared_bytes` of shared_memory, and may not write past.
typedef struct Grid {
  uint32_t blocks, lanes;
  size_t shared_bytes;
  void (*kernel)(const void *arguments);
  const void *arguments;
} Grid;
void run_grid(const Grid *grid);

END_C

#endif
