// Builds the tables of the probing strategy.
#include <stdlib.h>
#include <string.h>

#include "src/cnf/traversal.h"
#include "src/strategy/strategy.h"

// Tuned for the least time on random 3-SAT of 420 to 500 variables.
static const Heuristic HEURISTIC = {
    .recursion = {.rounds = 3, .base = 0.042F, .binary = 6.5F, .rivalry = 0.11F},
    .decay = 0.3F,
    .key_offset = 4,
    .forcing = 0.06F,
    .relief = {0.15F, 0.07F},
    .score_offset = 10,
    .own_power = 0.85F};

// The rest of a nogood of two or three literals.
static uint32_t pair_beside(const Problem *problem, uint32_t nogood, uint32_t literal) {
  uint32_t pair = ALWAYS;
  for (EACH_LITERAL_OF(other, problem, nogood))
    if (other != literal)
      pair = pair << 16 | other;
  return pair;
}

static void store_short(ProbingTables *tables, const Problem *problem, const Selection *shorts,
                        DeviceArena *store) {
  const uint32_t literals = 2 * problem->shape.variables;
  uint32_t *starts = calloc((size_t)literals + 1, sizeof *starts);
  Chunk *chunks = calloc(shorts->end / CHUNK_PAIRS + literals + 1, sizeof *chunks);
  if (starts)
    starts[0] = tables->chunk_count = 1;
  for (uint32_t literal = 0; starts && chunks && literal < literals; literal++) {
    const uint32_t *occurrences = shorts->occurrences + shorts->starts[literal];
    const uint32_t count = shorts->starts[literal + 1] - shorts->starts[literal];
    for (uint32_t i = 0; i < count; i++)
      chunks[starts[literal] + i / CHUNK_PAIRS].pairs[i % CHUNK_PAIRS] =
          pair_beside(problem, shorts->nogoods[occurrences[i]], literal);
    tables->chunk_count += (uint32_t)divide_up(count, CHUNK_PAIRS);
    starts[literal + 1] = tables->chunk_count;
  }
  tables->chunk_starts = device_arena_copy(store, starts, ((size_t)literals + 1) * sizeof *starts);
  tables->chunks = device_arena_copy(store, chunks, tables->chunk_count * sizeof *chunks);
  free(starts);
  free(chunks);
}

static void store_wide(ProbingTables *tables, const Problem *problem, const Selection *wides,
                       DeviceArena *store) {
  uint32_t *starts = calloc((size_t)wides->count + 1, sizeof *starts);
  uint16_t *literals = calloc(wides->end, sizeof *literals);
  for (uint32_t i = 0; starts && literals && i < wides->count; i++) {
    const uint32_t nogood = wides->nogoods[i], width = nogood_width(problem, nogood);
    memcpy(literals + starts[i], problem->literals + problem->starts[nogood],
           width * sizeof *literals);
    starts[i + 1] = starts[i] + width;
  }
  tables->wide_count = wides->count;
  tables->wide_starts =
      device_arena_copy(store, starts, ((size_t)wides->count + 1) * sizeof *starts);
  tables->wide_literals = device_arena_copy(store, literals, wides->end * sizeof *literals);
  tables->occurrence_starts = device_arena_copy(
      store, wides->starts, (2 * (size_t)problem->shape.variables + 1) * sizeof(uint32_t));
  tables->occurrences = device_arena_copy(store, wides->occurrences, wides->end * sizeof(uint32_t));
  free(starts);
  free(literals);
}

static void evolve(Device *device, const Strategy *strategy, const Step *step) {
  PICK_KERNELS(device, probing_kernels)->evolve(device, &strategy->probing, step);
}

void probing_prepare(Strategy *strategy, const Problem *problem, DeviceArena *store) {
  Probing *probing = &strategy->probing;
  *probing = (Probing){.heuristic = HEURISTIC};
  Selection shorts = {0}, wides = {0};
  if (select_widths(&shorts, problem, 2, 3) && select_widths(&wides, problem, 4, UINT32_MAX)) {
    store_short(&probing->tables, problem, &shorts, store);
    store_wide(&probing->tables, problem, &wides, store);
  } else {
    store->exhausted = true;
  }
  selection_free(&shorts);
  selection_free(&wides);
  PICK_KERNELS(store->device, probing_kernels)
      ->plan(store->device, probing, &problem->shape, store->left / SCRATCH_SHARE);
  probing->scratch = device_arena_take(store, probing->plan.scratch_bytes);
  strategy->tile = probing->plan.tile;
  strategy->batch = probing->plan.batch;
  strategy->slot_scratch_bytes = probing->plan.slot_scratch_bytes;
  strategy->evolve = evolve;
}
