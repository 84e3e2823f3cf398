// The host's side of slicing: says which formulas suit it, and packs its tables.
#include "kernels/slicing/slicing.h"

#include <string.h>

#include "src/strategy/kinds.h"
#include "src/strategy/shortcuts.h"

static bool refuse(Failure *failure) {
  return fail(failure,
              "slicing takes at most %d occurring variables, and on a GPU only as many "
              "variables and clauses as fit in shared memory; --evolution=probing takes more",
              (1 << SLICING_VARIABLE_BITS) - 1);
}

// Look-ahead pays where a decision sets off long chains of units, and ternary clauses feed those.
// But most of a count's membranes lie among models, where no literal fails.
static bool look_ahead_pays(const Plan *plan, const Slicing *slicing) {
  const Tuning *tuning = plan->options.tuning;
  const double variables = plan->breadth, literals = rows_total(&plan->cnf->clauses);
  const double binary = 2.0 * slicing->classes[2].count, ternary = 3.0 * slicing->classes[3].count;
  const bool sparse = variables * variables > tuning->choice_sparse * literals;
  return !needs_all_models(plan->options.goal) && variables > tuning->choice_few_variables &&
         ternary > tuning->choice_ternary * literals &&
         literals - binary - ternary < tuning->choice_wide * literals &&
         (sparse || binary > tuning->choice_binary * literals);
}

// Everything but the tables themselves, and their layout on a device.
static bool plan_slicing(Plan *plan, bool forced, Failure *failure) {
  const Cnf *cnf = plan->cnf;
  if (cnf->variables > 1 << SLICING_VARIABLE_BITS)
    return refuse(failure);
  Slicing *slicing = ARENA_TAKE(&plan->arena, 1, Slicing);
  if (!slicing)
    return fail(failure, "out of memory");
  plan->own = slicing;
  slicing->sweeps = UINT32_MAX;
  slicing->one_sided = (uint32_t)plan->options.tuning->slicing_one_sided;
  slicing->leniency = (uint32_t)plan->options.tuning->slicing_leniency;
  for (uint32_t clause = 0; clause < cnf->clauses.count; clause++)
    slicing->classes[min_u32(row_length(&cnf->clauses, clause), LONG_CLASS)].count++;
  for (uint32_t width = 0; width < CLASSES; width++) {
    slicing->classes[width].first = slicing->numbered;
    slicing->numbered += (uint32_t)round_up(slicing->classes[width].count, 32);
  }
  if (!forced && look_ahead_pays(plan, slicing))
    return false;
  if (!plan->options.repeatable && !cnf_has_hidden(cnf))
    allow_shortcuts(slicing, cnf, plan->options.tuning);
  return true;
}

// Moves the clause's two lowest literals to its front, and returns them as a key.
static uint32_t front_lowest(uint32_t *literals, uint32_t width) {
  for (uint32_t front = 0; front < 2; front++) {
    for (uint32_t i = front + 1; i < width; i++) {
      const uint32_t a = literals[front], b = literals[i];
      literals[front] = min_u32(a, b);
      literals[i] = max_u32(a, b);
    }
  }
  return literals[0] << (SLICING_VARIABLE_BITS + 1) | literals[1];
}

// One class of clauses, in the order of their two lowest literals. `items` may be NULL.
static Rows sort_class(const Plan *plan, uint32_t width, Arena *scratch) {
  const Rows clauses =
      select_negated(plan->cnf, width, width == LONG_CLASS ? UINT32_MAX : width, scratch);
  uint32_t *keys = ARENA_TAKE(scratch, clauses.count, uint32_t);
  uint32_t *order = ARENA_TAKE(scratch, clauses.count, uint32_t);
  if (scratch->exhausted)
    return (Rows){0};
  for (uint32_t i = 0; i < clauses.count; i++) {
    keys[i] = front_lowest(row_items(&clauses, i), row_length(&clauses, i));
    order[i] = i;
  }
  if (!sort_order(order, clauses.count, keys, plan->options.stop))
    return (Rows){0};
  Rows sorted = rows_create(scratch, clauses.count, rows_total(&clauses));
  for (uint32_t i = 0; sorted.items && i < clauses.count; i++)
    rows_append(&sorted, &clauses, order[i]);
  return sorted;
}

static void put_literal(Quad *quads, uint32_t index, uint32_t literal) {
  quads[index / 4].pairs[index / 2 % 2] |= 2 * literal << 16 * (index % 2);
}

// Writes the clause without `left_out` into blank quads, and returns how many it took.
static uint32_t write_quads(Quad *quads, const Rows *clauses, uint32_t clause, uint32_t left_out) {
  uint32_t count = 0;
  for (EACH_IN_ROW(literal, clauses, clause))
    if (literal != left_out)
      put_literal(quads, count++, literal);
  while (count % 4)
    put_literal(quads, count++, ALWAYS);
  return count / 4;
}

static void pack_clauses(WidthClass *packed, const Rows *clauses, DeviceArena *arena,
                         Arena *scratch) {
  uint32_t *starts = ARENA_TAKE(scratch, clauses->count, uint32_t), used = 0;
  Quad *quads = ARENA_TAKE(scratch, rows_total(clauses) / 4 + clauses->count, Quad);
  for (uint32_t i = 0; starts && quads && i < clauses->count; i++)
    starts[i + 1] = used += write_quads(quads + used, clauses, i, NEVER);
  packed->quads = COPY_TO_DEVICE(arena, quads, used);
  packed->quad_starts = COPY_TO_DEVICE(arena, starts, clauses->count + 1);
}

static void pack_occurrences(WidthClass *packed, uint32_t width, const Rows *clauses,
                             Rows *occurrences, DeviceArena *arena, Arena *scratch) {
  memmove(occurrences->items + 1, occurrences->items, rows_total(occurrences) * sizeof(uint32_t));
  occurrences->items[0] = 0; // the blank
  for (uint32_t literal = 0; literal <= occurrences->count; literal++)
    occurrences->starts[literal]++;
  const size_t each = width == LONG_CLASS ? 1 : quads_for(width - 1);
  const size_t count = rows_total(occurrences) * each + 2; // advice reads one entry ahead
  Quad *others = ARENA_TAKE(scratch, count, Quad);
  for (uint32_t literal = 0, at = 1; others && literal < occurrences->count; literal++) {
    for (EACH_IN_ROW(clause, occurrences, literal), at++) {
      if (width == LONG_CLASS)
        others[at].pairs[0] = clause + 1;
      else
        write_quads(others + at * each, clauses, clause, literal);
    }
  }
  packed->occurrence_starts = COPY_TO_DEVICE(arena, occurrences->starts, occurrences->count + 1);
  packed->occurrences = COPY_TO_DEVICE(arena, occurrences->items, rows_total(occurrences));
  packed->others = COPY_TO_DEVICE(arena, others, count);
}

static void pack_class(WidthClass *packed, uint32_t width, const Plan *plan, DeviceArena *arena) {
  Arena scratch = {0};
  const Rows clauses = sort_class(plan, width, &scratch);
  Rows occurrences = rows_transpose(&clauses, 2 * plan->cnf->variables, 0, UINT32_MAX, &scratch,
                                    plan->options.stop);
  if (clauses.items && occurrences.items) {
    pack_clauses(packed, &clauses, arena, &scratch);
    pack_occurrences(packed, width, &clauses, &occurrences, arena, &scratch);
  } else {
    arena->exhausted = true;
  }
  arena_release(&scratch);
}

static bool load(Strategy *strategy, const Plan *plan, DeviceArena *arena, Failure *failure) {
  Slicing *slicing = memcpy(strategy->own, plan->own, sizeof *slicing);
  const Shape shape = cnf_shape(plan->cnf);
  PICK_KERNELS(arena->device, slicing_kernels)
      ->plan(arena->device, slicing, &shape, scratch_budget(plan, arena));
  if (!slicing->plan.tile)
    return refuse(failure);
  slicing->scratch = device_arena_take(arena, slicing->plan.scratch_bytes);
  for (uint32_t width = 0; width < CLASSES; width++)
    if (slicing->classes[width].count)
      pack_class(&slicing->classes[width], width, plan, arena);
  strategy->slot_scratch_bytes = sizeof(uint32_t);
  strategy->tile = slicing->plan.tile;
  strategy->batch = slicing->plan.batch;
  return true;
}

static void evolve(const Strategy *strategy, Device *device, const Step *step) {
  PICK_KERNELS(device, slicing_kernels)->evolve(device, strategy->own, step);
}

const StrategyKind SLICING_STRATEGY = {.name = "slicing",
                                       .can = CAN_MEET_ANY_GOAL | CAN_USE_SYMMETRY | CAN_FILL_POOL |
                                              CAN_DESCEND | CAN_PROJECT,
                                       .max_variables = SEARCH_MAX_VARIABLES,
                                       .own_bytes = sizeof(Slicing),
                                       .plan = plan_slicing,
                                       .load = load,
                                       .evolve = evolve};
