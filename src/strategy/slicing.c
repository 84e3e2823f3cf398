// Builds the tables of the slicing strategy.
#include <stdlib.h>
#include <string.h>

#include "base/keys.h"
#include "src/cnf/traversal.h"
#include "src/strategy/shortcuts.h"
#include "src/strategy/strategy.h"

enum { ONE_SIDED = 40 };

// Everything but the tables themselves.
static Slicing outline(const Problem *problem, const DeviceArena *store) {
  Slicing slicing = {.sweeps = UINT32_MAX, .one_sided = ONE_SIDED};
  if (problem->shape.variables > 1 << SLICING_VARIABLE_BITS)
    return slicing;
  for (uint32_t nogood = 0; nogood < problem->count; nogood++)
    slicing.classes[min_u32(nogood_width(problem, nogood), LONG_CLASS)].count++;
  for (uint32_t width = 0; width < CLASSES; width++) {
    slicing.classes[width].first = slicing.numbered;
    slicing.numbered += (uint32_t)round_up(slicing.classes[width].count, 32);
  }
  PICK_KERNELS(store->device, slicing_kernels)
      ->plan(store->device, &slicing, &problem->shape, store->left / SCRATCH_SHARE);
  return slicing;
}

bool slicing_fits(const Problem *problem, const DeviceArena *store) {
  return outline(problem, store).plan.tile > 0;
}

static void put_literal(Quad *quads, uint32_t index, uint32_t literal) {
  quads[index / 4].pairs[index / 2 % 2] |= 2 * literal << 16 * (index % 2);
}

// Writes the nogood without `left_out` into blank quads, and returns how many it took.
static uint32_t write_quads(Quad *quads, const Problem *problem, uint32_t nogood,
                            uint32_t left_out) {
  uint32_t count = 0;
  for (EACH_LITERAL_OF(literal, problem, nogood))
    if (literal != left_out)
      put_literal(quads, count++, literal);
  while (count % 4)
    put_literal(quads, count++, ALWAYS);
  return count / 4;
}

static void store_nogoods(WidthClass *nogoods, const Problem *problem, const Selection *selection,
                          DeviceArena *store) {
  uint32_t *starts = calloc((size_t)selection->count + 1, sizeof *starts);
  Quad *quads = calloc(selection->end / 4 + selection->count, sizeof *quads);
  uint32_t used = 0;
  for (uint32_t i = 0; starts && quads && i < selection->count; i++)
    starts[i + 1] = used += write_quads(quads + used, problem, selection->nogoods[i], NEVER);
  nogoods->nogoods = device_arena_copy(store, quads, used * sizeof *quads);
  nogoods->nogood_starts =
      device_arena_copy(store, starts, ((size_t)selection->count + 1) * sizeof *starts);
  nogoods->occurrence_starts = device_arena_copy(
      store, selection->starts, (2 * (size_t)problem->shape.variables + 1) * sizeof(uint32_t));
  nogoods->occurrences =
      device_arena_copy(store, selection->occurrences, selection->end * sizeof(uint32_t));
  free(starts);
  free(quads);
}

static void store_others(WidthClass *nogoods, uint32_t width, const Problem *problem,
                         const Selection *selection, DeviceArena *store) {
  const size_t each = width == LONG_CLASS ? 1 : quads_for(width - 1);
  const size_t count = selection->end * each + 2; // advice reads one entry ahead
  Quad *others = calloc(count, sizeof *others);
  for (uint32_t literal = 0; others && literal < 2 * problem->shape.variables; literal++) {
    for (uint32_t at = selection->starts[literal]; at < selection->starts[literal + 1]; at++) {
      const uint32_t index = selection->occurrences[at];
      if (width == LONG_CLASS)
        others[at].pairs[0] = index + 1;
      else
        write_quads(others + at * each, problem, selection->nogoods[index], literal);
    }
  }
  nogoods->others = device_arena_copy(store, others, count * sizeof *others);
  free(others);
}

static void store_class(WidthClass *nogoods, uint32_t width, const Problem *problem,
                        DeviceArena *store) {
  Selection selection;
  if (select_widths(&selection, problem, width, width == LONG_CLASS ? UINT32_MAX : width)) {
    store_nogoods(nogoods, problem, &selection, store);
    store_others(nogoods, width, problem, &selection, store);
  } else {
    store->exhausted = true;
  }
  selection_free(&selection);
}

// A nogood's place in the order: its two lowest literals, then its number.
static uint64_t rank_nogood(const Problem *problem, uint32_t nogood, uint16_t *literals) {
  const uint32_t width = nogood_width(problem, nogood);
  memcpy(literals, problem->literals + problem->starts[nogood], width * sizeof *literals);
  for (uint32_t front = 0; front < 2; front++) {
    for (uint32_t i = front + 1; i < width; i++) {
      const uint16_t a = literals[front], b = literals[i];
      literals[front] = a < b ? a : b;
      literals[i] = a < b ? b : a;
    }
  }
  return (uint64_t)literals[0] << 48 | (uint64_t)literals[1] << 32 | nogood;
}

// Stores the nogoods with their two lowest literals in front, and in the order of those.
static void store_classes(Slicing *slicing, const Problem *problem, DeviceArena *store) {
  Problem sorted = *problem;
  sorted.starts = calloc((size_t)problem->count + 1, sizeof *sorted.starts);
  sorted.literals = calloc((size_t)problem->starts[problem->count] + 1, sizeof *sorted.literals);
  uint64_t *ranks = calloc((size_t)problem->count + 1, sizeof *ranks);
  if (sorted.starts && sorted.literals && ranks) {
    for (uint32_t i = 0; i < problem->count; i++)
      ranks[i] = rank_nogood(problem, i, sorted.literals);
    sort_keys(ranks, problem->count);
    for (uint32_t i = 0; i < problem->count; i++) {
      rank_nogood(problem, (uint32_t)ranks[i], sorted.literals + sorted.starts[i]);
      sorted.starts[i + 1] = sorted.starts[i] + nogood_width(problem, (uint32_t)ranks[i]);
    }
    for (uint32_t width = 0; width < CLASSES; width++)
      if (slicing->classes[width].count)
        store_class(&slicing->classes[width], width, &sorted, store);
  } else {
    store->exhausted = true;
  }
  free(sorted.starts);
  free(sorted.literals);
  free(ranks);
}

static void evolve(Device *device, const Strategy *strategy, const Step *step) {
  PICK_KERNELS(device, slicing_kernels)->evolve(device, &strategy->slicing, step);
}

void slicing_prepare(Strategy *strategy, const Problem *problem, bool repeatable,
                     DeviceArena *store) {
  Slicing *slicing = &strategy->slicing;
  *slicing = outline(problem, store);
  if (!repeatable)
    allow_shortcuts(slicing, problem);
  slicing->scratch = device_arena_take(store, slicing->plan.scratch_bytes);
  store_classes(slicing, problem, store);
  strategy->slot_scratch_bytes = sizeof(uint32_t);
  strategy->tile = slicing->plan.tile;
  strategy->batch = slicing->plan.batch;
  strategy->evolve = evolve;
}
