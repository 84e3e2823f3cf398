// The host's side of probing: packs its tables.
#include "kernels/probing/probing.h"

#include "src/strategy/kinds.h"

static bool plan_probing(Plan *plan, bool forced, Failure *failure) {
  (void)plan, (void)forced, (void)failure; // it takes any formula as it is
  return true;
}

static Heuristic tuned_heuristic(const Tuning *tuning) {
  return (Heuristic){
      .recursion = {.rounds = (uint32_t)tuning->probing_rounds,
                    .base = (float)tuning->probing_base,
                    .binary = (float)tuning->probing_binary,
                    .rivalry = (float)tuning->probing_rivalry},
      .candidates = (uint32_t)tuning->probing_candidates,
      .decay = (float)tuning->probing_decay,
      .key_offset = (float)tuning->probing_key_offset,
      .forcing = (float)tuning->probing_forcing,
      .relief = {(float)tuning->probing_binary_relief, (float)tuning->probing_longer_relief},
      .score_offset = (float)tuning->probing_score_offset,
      .own_power = (float)tuning->probing_own_power};
}

// The rest of a clause of two or three literals, negated.
static uint32_t pair_beside(const Cnf *cnf, uint32_t clause, uint32_t literal) {
  uint32_t pair = ALWAYS;
  for (EACH_IN_ROW(other, &cnf->clauses, clause))
    if (other != literal)
      pair = pair << 16 | (other ^ 1);
  return pair;
}

static bool pack_short(ProbingTables *tables, const Plan *plan, DeviceArena *arena,
                       Arena *scratch) {
  const Rows occurrences = cnf_occurrences(plan->cnf, 2, 3, scratch, plan->options.stop);
  if (!occurrences.items)
    return false;
  const uint32_t literals = occurrences.count;
  uint32_t *starts = ARENA_TAKE(scratch, literals, uint32_t);
  Chunk *chunks = ARENA_TAKE(scratch, rows_total(&occurrences) / CHUNK_PAIRS + literals, Chunk);
  if (scratch->exhausted)
    return false;
  starts[0] = 1;
  for (uint32_t literal = 0; literal < literals; literal++) {
    uint32_t at = starts[literal] * CHUNK_PAIRS;
    for (EACH_IN_ROW(clause, &occurrences, literal ^ 1), at++)
      chunks[at / CHUNK_PAIRS].pairs[at % CHUNK_PAIRS] =
          pair_beside(plan->cnf, clause, literal ^ 1);
    starts[literal + 1] = (uint32_t)divide_up(at, CHUNK_PAIRS);
  }
  tables->chunk_count = starts[literals];
  tables->chunk_starts = COPY_TO_DEVICE(arena, starts, literals + 1);
  tables->chunks = COPY_TO_DEVICE(arena, chunks, tables->chunk_count);
  return true;
}

// The narrowest clause that is lazy. The search for witnesses needs all to be propagated.
static uint32_t lazy_width(const Plan *plan) {
  const Tuning *tuning = plan->options.tuning;
  const Rows *clauses = &plan->cnf->clauses;
  double literals = 0;
  for (uint32_t clause = 0; clause < clauses->count; clause++)
    literals += row_length(clauses, clause) >= tuning->lazy_width ? row_length(clauses, clause) : 0;
  return literals > tuning->lazy_crowd * plan->cnf->variables && !cnf_has_hidden(plan->cnf)
             ? (uint32_t)tuning->lazy_width
             : UINT32_MAX;
}

static void pack_occurrences(ProbingTables *tables, const Rows *occurrences, DeviceArena *arena,
                             Arena *scratch) {
  const uint32_t eager = tables->wide_count - tables->lazy_count;
  const uint32_t total = tables->first_lazy = rows_total(occurrences);
  uint32_t *items = ARENA_TAKE(scratch, total + tables->lazy_count, uint32_t);
  uint32_t *ends = ARENA_TAKE(scratch, occurrences->count, uint32_t);
  for (uint32_t literal = 0; items && ends && literal < occurrences->count; literal++) {
    ends[literal] = occurrences->starts[literal];
    for (EACH_IN_ROW(clause, occurrences, literal))
      ends[literal] += clause < eager;
  }
  for (uint32_t at = 0; items && at < total + tables->lazy_count; at++)
    items[at] = at < total ? occurrences->items[at] : eager + at - total;
  tables->occurrence_starts = COPY_TO_DEVICE(arena, occurrences->starts, occurrences->count + 1);
  tables->eager_ends = COPY_TO_DEVICE(arena, ends, occurrences->count);
  tables->occurrences = COPY_TO_DEVICE(arena, items, total + tables->lazy_count + 1);
}

static bool pack_wide(ProbingTables *tables, const Plan *plan, DeviceArena *arena, Arena *scratch) {
  const uint32_t lazy = lazy_width(plan);
  Rows clauses = select_negated(plan->cnf, 4, lazy - 1, scratch);
  if (!clauses.items)
    return false;
  const uint32_t eager = clauses.count;
  append_negated(&clauses, plan->cnf, lazy, UINT32_MAX);
  const uint32_t total = rows_total(&clauses);
  const Rows occurrences = rows_transpose(&clauses, 2 * plan->cnf->variables, 0, UINT32_MAX,
                                          scratch, plan->options.stop);
  uint16_t *literals = ARENA_TAKE(scratch, total, uint16_t);
  for (uint32_t at = 0; literals && at < total; at++)
    literals[at] = (uint16_t)clauses.items[at];
  tables->wide_count = clauses.count;
  tables->wide_starts = COPY_TO_DEVICE(arena, clauses.starts, clauses.count + 1);
  tables->wide_literals = COPY_TO_DEVICE(arena, literals, total + 1);
  tables->lazy_count = clauses.count - eager;
  if (occurrences.items)
    pack_occurrences(tables, &occurrences, arena, scratch);
  return occurrences.items != NULL;
}

static bool load(Strategy *strategy, const Plan *plan, DeviceArena *arena, Failure *failure) {
  (void)failure; // it fits any device
  Probing *probing = strategy->own;
  probing->heuristic = tuned_heuristic(plan->options.tuning);
  Arena scratch = {0};
  if (!pack_short(&probing->tables, plan, arena, &scratch) ||
      !pack_wide(&probing->tables, plan, arena, &scratch))
    arena->exhausted = true;
  arena_release(&scratch);
  const Shape shape = cnf_shape(plan->cnf);
  PICK_KERNELS(arena->device, probing_kernels)
      ->plan(arena->device, probing, &shape, scratch_budget(plan, arena));
  probing->scratch = device_arena_take(arena, probing->plan.scratch_bytes);
  strategy->tile = probing->plan.tile;
  strategy->batch = probing->plan.batch;
  strategy->slot_scratch_bytes = probing->plan.slot_scratch_bytes;
  strategy->logs_lemmas = true;
  return true;
}

static void evolve(const Strategy *strategy, Device *device, const Step *step) {
  PICK_KERNELS(device, probing_kernels)->evolve(device, strategy->own, step);
}

const StrategyKind PROBING_STRATEGY = {.name = "probing",
                                       .can = CAN_MEET_ANY_GOAL | CAN_USE_SYMMETRY | CAN_FILL_POOL |
                                              CAN_DESCEND | CAN_PROJECT,
                                       .max_variables = SEARCH_MAX_VARIABLES,
                                       .own_bytes = sizeof(Probing),
                                       .plan = plan_probing,
                                       .load = load,
                                       .evolve = evolve};
