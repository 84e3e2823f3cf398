// The pool: a stack of live membranes on the device, and the step that works on its top.
#ifndef SRC_SEARCH_POOL_H
#define SRC_SEARCH_POOL_H

#include "base/names.h"
#include "src/search/membranes.h"
#include "src/strategy/strategy.h"

#define POOL_STAGES(X)            \
  X(STAGE_EVOLUTION, "evolution") \
  X(STAGE_CHECKING, "checking")   \
  X(STAGE_DIVISION, "division")
enum { POOL_STAGES(AS_CONSTANT) STAGE_COUNT };

typedef struct Pool {
  Device *device;
  const Strategy *strategy;
  Columns columns;
  uint32_t size, capacity;
  uint32_t max_batch;
  Step step; // the last one, whose results stay until the next
} Pool;

// Makes room for batches of `batch`, or as many as the arena allows. False if not even for one.
bool pool_create(Pool *pool, const Strategy *strategy, const Shape *shape, uint32_t batch,
                 bool lemmas, DeviceArena *arena);

// The largest batch that leaves the pool room to go on; 0 if it is full.
uint32_t pool_batch(const Pool *pool);

// Evolves, checks and divides the top `count` membranes. Evolution is launched on a `slice` of
// whole tiles at a time. False if the device failed.
bool pool_step(Pool *pool, uint32_t count, uint32_t slice, StepCounts *totals,
               double seconds[STAGE_COUNT]);

// The pool must have the room: its capacity is at least twice `max_batch`.
void pool_push(Pool *pool, const Membranes *membranes);

// Copies `count` membranes from `first` on, out of the pool or out of the last step's first
// children. `membranes` must have the room. False if the device failed.
bool pool_read(const Pool *pool, uint32_t first, uint32_t count, Membranes *membranes);
bool pool_read_first_children(const Pool *pool, uint32_t first, uint32_t count,
                              Membranes *membranes);

#endif
