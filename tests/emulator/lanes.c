// ucontext only starts the coroutines, since it enters the system at every switch.
#include "tests/emulator/lanes.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <ucontext.h>
#include <unistd.h>

#include "base/random.h"

enum { MAX_WARPS = MAX_BLOCK_LANES / WARP_LANES, LONGEST_TURN = 64 };
enum { STACK_BYTES = 256 * 1024, STACK_STAGGER = 5 * 64 }; // or all tops would share a cache set
enum { RUBBISH = 0xa5, GUARD_BYTES = 256 };

typedef struct Context {
  void *registers[5];
} Context;

typedef struct Warp {
  uint32_t lane, stride; // who runs, and the odd distance to the next
  uint32_t arrived, round;
  Meeting meetings[2]; // a lane may reach the next before the others have read the last
} Warp;

typedef struct Block {
  const Grid *grid;
  Random random;
  uint32_t turn;                          // the meetings that are left to the running warp
  uint32_t ready_count, ready[MAX_WARPS]; // the warps that are not at the barrier
  const char *barrier;                    // where the others wait
  bool votes, verdict;
  Warp warps[MAX_WARPS];
  Context host, lanes[MAX_BLOCK_LANES];
  uint32_t started;
  char *stacks;
} Block;

__thread Index threadIdx, blockIdx, blockDim, gridDim;
__thread const char *outer_site;
extern __thread unsigned char shared_memory[MAX_SHARED_BYTES + GUARD_BYTES];
alignas(LINE_BYTES) __thread unsigned char shared_memory[MAX_SHARED_BYTES + GUARD_BYTES];
static __thread Block *block;

static const char KERNEL_END[] = "the end of the kernel";

static void require(bool condition, const char *otherwise) {
  if (condition)
    return;
  (void)fprintf(stderr, "emulated GPU: %s\n", otherwise);
  _Exit(1);
}

static void require_same(const char *site, const char *other) {
  if (site == other || strcmp(site, other) == 0)
    return;
  (void)fprintf(stderr, "emulated GPU: thread %u of block %u reached %s, but others wait at %s\n",
                threadIdx.x, blockIdx.x, site, other);
  _Exit(1);
}

// The built-ins may not stand in one function.
static __attribute__((noinline)) void resume(Context *context) {
  __builtin_longjmp(context->registers, 1);
}

static __attribute__((noinline)) void switch_context(Context *from, Context *to) {
  if (from != to && !__builtin_setjmp(from->registers))
    resume(to);
}

static void switch_to_thread(Context *from, uint32_t thread) {
  threadIdx.x = thread;
  switch_context(from, &block->lanes[thread]);
}

// The running warp is the first of the ready ones.
static void start_turn(Context *from) {
  uint32_t *const chosen = &block->ready[random_below(&block->random, block->ready_count)];
  const uint32_t warp = *chosen;
  *chosen = block->ready[0];
  block->ready[0] = warp;
  block->turn = 1 + random_below(&block->random, LONGEST_TURN);
  switch_to_thread(from, warp * WARP_LANES + block->warps[warp].lane);
}

static void open_barrier(void) {
  block->ready_count = blockDim.x / WARP_LANES;
  for (uint32_t warp = 0; warp < block->ready_count; warp++)
    block->ready[warp] = warp;
  block->verdict = block->votes;
  block->votes = false;
  block->barrier = NULL;
}

static void wait_at_barrier(Context *own, const Meeting *meeting) {
  if (!block->barrier)
    block->barrier = meeting->site;
  require_same(meeting->site, block->barrier);
  block->votes |= meeting->ballot != 0;
  block->ready[0] = block->ready[--block->ready_count];
  if (!block->ready_count && block->barrier == KERNEL_END) {
    switch_context(own, &block->host);
    return;
  }
  if (!block->ready_count)
    open_barrier();
  start_turn(own);
}

static const Meeting *meet(const char *site, uint32_t value, bool whole_block) {
  const uint32_t thread = threadIdx.x, lane = thread % WARP_LANES;
  Context *const own = &block->lanes[thread];
  Warp *const warp = &block->warps[thread / WARP_LANES];
  Meeting *const meeting = &warp->meetings[warp->round % 2];
  site = outer_site ? outer_site : site;
  outer_site = NULL;
  if (!warp->arrived)
    meeting->site = site;
  require_same(site, meeting->site);
  meeting->values[lane] = value;
  if (++warp->arrived < WARP_LANES) {
    switch_to_thread(own, thread - lane + (lane + warp->stride) % WARP_LANES);
    return meeting;
  }
  meeting->ballot = meeting->sum = meeting->max = meeting->bits = 0;
  for (uint32_t i = 0; i < WARP_LANES; i++) {
    meeting->ballot |= (uint32_t)(meeting->values[i] != 0) << i;
    meeting->sum += meeting->values[i];
    meeting->max = max_u32(meeting->max, meeting->values[i]);
    meeting->bits |= meeting->values[i];
  }
  warp->arrived = 0;
  warp->round++;
  warp->lane = lane;
  warp->stride = (uint32_t)random_bits(&block->random) | 1;
  if (whole_block)
    wait_at_barrier(own, meeting);
  else if (--block->turn == 0)
    start_turn(own);
  return meeting;
}

const Meeting *meet_warp(const char *site, uint32_t value) { return meet(site, value, false); }

bool meet_block(const char *site, bool vote) {
  meet(site, vote, true);
  return block->verdict;
}

// A lane outlives its kernel, and goes on with the next block that has a thread of its number.
static void serve(void) {
  switch_context(&block->lanes[block->started], &block->host);
  for (;;) {
    block->grid->kernel(block->grid->arguments);
    meet_block(KERNEL_END, false);
  }
}

static void start_lane(void) {
  char *const stack = block->stacks + (size_t)block->started * STACK_BYTES;
  const size_t page = (size_t)getpagesize(); // the lowest stays closed, against an overflow
  ucontext_t context;
  require(mprotect(stack + page, STACK_BYTES - page, PROT_READ | PROT_WRITE) == 0 &&
              getcontext(&context) == 0,
          "no stack for a lane");
  context.uc_stack.ss_sp = stack;
  context.uc_stack.ss_size =
      STACK_BYTES - (size_t)block->started * STACK_STAGGER % (STACK_BYTES / 4);
  makecontext(&context, serve, 0);
  if (!__builtin_setjmp(block->host.registers))
    setcontext(&context);
}

static pthread_key_t owner;

static void destroy_block(void *own) {
  munmap(((Block *)own)->stacks, (size_t)MAX_BLOCK_LANES * STACK_BYTES);
  free(own);
}

static void create_owner(void) { pthread_key_create(&owner, destroy_block); }

static void create_block(void) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  block = calloc(1, sizeof *block);
  require(block, "out of memory");
  block->stacks = mmap(NULL, (size_t)MAX_BLOCK_LANES * STACK_BYTES, PROT_NONE,
                       MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  require(block->stacks != MAP_FAILED, "no room for the stacks");
  for (uint32_t warp = 0; warp < MAX_WARPS; warp++)
    block->warps[warp].stride = 1;
  pthread_once(&once, create_owner);
  pthread_setspecific(owner, block);
}

void run_grid(const Grid *grid) {
  require(grid->lanes % WARP_LANES == 0, "a block must consist of whole warps");
  if (!block)
    create_block();
  for (; block->started < grid->lanes; block->started++)
    start_lane();
  block->grid = grid;
  gridDim.x = grid->blocks;
  blockDim.x = grid->lanes;
  const uint32_t first = random_below(&block->random, grid->blocks);
  for (uint32_t i = 0; i < grid->blocks; i++) {
    blockIdx.x = (first + i) % grid->blocks;
    memset(shared_memory, RUBBISH, grid->shared_bytes + GUARD_BYTES);
    open_barrier();
    start_turn(&block->host);
    for (size_t at = grid->shared_bytes; at < grid->shared_bytes + GUARD_BYTES; at++)
      require(shared_memory[at] == RUBBISH, "a block wrote past its shared memory");
  }
}
