#include "src/search/pool.h"

#include "kernels/pool/stages.h"

// The pool grows by about one batch each time the tree doubles below it.
enum { AMPLE_BATCHES = 32, ENOUGH_BATCHES = 12 };

// Hands out the next part of a block. Without a block it only adds up the sizes.
static void *carve(char *block, size_t *used, size_t bytes) {
  void *part = block ? block + *used : NULL;
  *used += round_up(bytes, LINE_BYTES);
  return part;
}

// An odd number of cache lines, so that the words of one membrane do not compete for a cache set.
static size_t column_stride(size_t slots) {
  const size_t line = LINE_BYTES / sizeof(uint32_t);
  return (divide_up(slots, line) | 1) * line;
}

// Returns the bytes that the pool takes with its present `max_batch` and `capacity`.
static size_t lay_out(Pool *pool, bool lemmas, char *block) {
  Step *step = &pool->step;
  const size_t slots = round_up(pool->max_batch, pool->strategy->tile);
  const size_t words = membrane_words(&step->shape), word = sizeof(uint32_t);
  size_t used = 0;
  pool->columns.stride = column_stride((size_t)pool->capacity + pool->strategy->tile);
  pool->columns.words = carve(block, &used, pool->columns.stride * words * word);
  step->offspring.stride = column_stride(slots);
  step->offspring.words =
      carve(block, &used, step->offspring.stride * (words + step->shape.value_words) * word);
  step->fates = carve(block, &used, slots * word);
  step->places = carve(block, &used, slots * word);
  step->segment_children = carve(block, &used, count_segments(pool->max_batch) * word);
  step->totals = carve(block, &used, sizeof(StepCounts));
  step->slot_scratch = carve(block, &used, slots * pool->strategy->slot_scratch_bytes);
  step->lemmas = lemmas ? carve(block, &used, slots * MAX_LEMMAS * sizeof(Lemma)) : NULL;
  return used;
}

// A depth-first finish takes a slot for each variable; scarce memory may leave less than that.
static char *take_block(Pool *pool, bool lemmas, DeviceArena *arena) {
  const uint32_t depth = pool->step.shape.variables;
  for (uint32_t batches = AMPLE_BATCHES, spare = depth; spare;) {
    pool->capacity = batches * pool->max_batch + spare;
    char *block = device_arena_try(arena, lay_out(pool, lemmas, NULL));
    if (block)
      return block;
    if (batches > ENOUGH_BATCHES)
      batches -= 4;
    else if (spare > batches * pool->max_batch || pool->max_batch == 1)
      spare /= 2;
    else
      pool->max_batch -= (uint32_t)divide_up(pool->max_batch, 8);
  }
  return device_arena_take(arena, lay_out(pool, lemmas, NULL));
}

bool pool_create(Pool *pool, const Strategy *strategy, const Shape *shape, uint32_t batch,
                 bool lemmas, DeviceArena *arena) {
  *pool = (Pool){
      .device = arena->device, .strategy = strategy, .max_batch = batch, .step.shape = *shape};
  char *block = take_block(pool, lemmas, arena);
  lay_out(pool, lemmas, block);
  PICK_KERNELS(pool->device, stage_kernels)->prepare(pool->device);
  return block != NULL;
}

uint32_t pool_batch(const Pool *pool) {
  const uint32_t room = pool->capacity - pool->size, depth = pool->step.shape.variables;
  const uint32_t beyond_depth = room - min_u32(room, depth);
  const uint32_t safe = max_u32(beyond_depth / 4, room > 0); // a batch can add as many as it took
  return min_u32(min_u32(pool->size, pool->max_batch), safe);
}

static void evolve(const Pool *pool, uint32_t slice) {
  const Step *step = &pool->step;
  for (uint32_t first = 0; first < step->count; first += slice) {
    Step part = *step;
    part.count = min_u32(slice, step->count - first);
    part.batch.words += first;
    part.offspring.words += first;
    part.fates += first;
    part.lemmas = step->lemmas ? step->lemmas + (size_t)first * MAX_LEMMAS : NULL;
    if (first)
      device_clear(pool->device, step->totals, sizeof *step->totals);
    strategy_evolve(pool->strategy, pool->device, &part);
  }
}

bool pool_step(Pool *pool, uint32_t count, uint32_t slice, StepCounts *totals,
               double seconds[STAGE_COUNT]) {
  assert(count > 0 && count <= pool_batch(pool) && slice % pool->strategy->tile == 0);
  Device *device = pool->device;
  const StageKernels *stages = PICK_KERNELS(device, stage_kernels);
  Step *step = &pool->step;
  step->count = count;
  step->batch = (Columns){column_word(pool->columns, 0, pool->size - count), pool->columns.stride};
  device_clear(device, step->totals, sizeof *totals);
  device_mark(device, STAGE_EVOLUTION);
  evolve(pool, slice);
  device_mark(device, STAGE_CHECKING);
  stages->check(device, step);
  device_mark(device, STAGE_DIVISION);
  stages->divide(device, step);
  device_mark(device, STAGE_COUNT);
  if (!device_read(device, totals, step->totals, sizeof *totals))
    return false;
  assert(totals->dissolved + totals->satisfied <= count &&
         totals->children <= 2 * (count - totals->dissolved - totals->satisfied));
  pool->size = pool->size - count + (uint32_t)totals->children;
  assert(pool->size <= pool->capacity);
  for (uint32_t stage = 0; stage < STAGE_COUNT; stage++)
    seconds[stage] = device_seconds_between(device, stage, stage + 1);
  return true;
}

static void copy_slots(const Pool *pool, Columns to, uint32_t to_slot, Columns from,
                       uint32_t from_slot, uint32_t count) {
  const size_t word = sizeof(uint32_t);
  if (count)
    device_copy(pool->device, &(Transfer){.to = column_word(to, 0, to_slot),
                                          .from = column_word(from, 0, from_slot),
                                          .bytes = count * word,
                                          .rows = membrane_words(&pool->step.shape),
                                          .to_pitch = to.stride * word,
                                          .from_pitch = from.stride * word});
}

void pool_push(Pool *pool, const Membranes *membranes) {
  assert(pool->size + membranes->count <= pool->capacity);
  copy_slots(pool, pool->columns, pool->size, membranes->columns, 0, membranes->count);
  pool->size += membranes->count;
}

static bool read_slots(const Pool *pool, Columns from, uint32_t first, uint32_t count,
                       Membranes *membranes) {
  assert(count <= membranes->columns.stride);
  copy_slots(pool, membranes->columns, 0, from, first, count);
  membranes->count = count;
  return device_wait(pool->device);
}

bool pool_read(const Pool *pool, uint32_t first, uint32_t count, Membranes *membranes) {
  return read_slots(pool, pool->columns, first, count, membranes);
}

bool pool_read_first_children(const Pool *pool, uint32_t first, uint32_t count,
                              Membranes *membranes) {
  return read_slots(pool, pool->step.offspring, first, count, membranes);
}
