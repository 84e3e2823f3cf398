// Picks the variables of a batch's shallow membranes by recursive weights ("advice" to --set).
//
// Those pick far better than open widths do, at several times the cost of a whole evolution. But a
// better pick shrinks the whole subtree, and the membranes with large subtrees are few. So they are
// gathered from all over the batch, and weighed a tile at a time.
#ifndef KERNELS_SLICING_SHALLOW_H
#define KERNELS_SLICING_SHALLOW_H

#include "kernels/slicing/tile.h"
#include "kernels/weighing/weight_table.h"

// A block's arrays.
typedef struct Workspace {
  WeightTable table;
  uint32_t *keys;    // by membrane of the tile
  uint32_t *waiting; // the slots of shallow membranes
  uint32_t *arrived; // how many those are
} Workspace;

HOST_DEVICE size_t workspace_bytes(const Shape *shape, uint32_t columns, uint32_t warps) {
  const size_t words = 2 * (size_t)columns * WEIGHTS_WIDTH + 32 * (size_t)warps + 1;
  return round_up((2 * factor_rows(shape) + warps) * columns * sizeof(Weights) +
                      words * sizeof(uint32_t),
                  LINE_BYTES);
}

// The slots that a warp looks through at a time.
HOST_DEVICE uint32_t gather_turn(uint32_t columns) {
  return WARP_SIZE == 1 ? 32 : min_u32(32, columns * WEIGHTS_WIDTH);
}

DEVICE_FN Workspace place_workspace(const Shape *shape, uint32_t columns, char *memory) {
  Weights *const factors = (Weights *)memory, *const sums = factors + factor_rows(shape) * columns;
  Weights *const partials = sums + factor_rows(shape) * columns;
  Workspace workspace;
  workspace.table = place_weight_table(columns, factors, partials, sums);
  workspace.arrived = (uint32_t *)(partials + (size_t)block_warps() * columns);
  workspace.keys = workspace.arrived + 1;
  workspace.waiting = workspace.keys + (size_t)columns * WEIGHTS_WIDTH;
  return workspace;
}

// Each true literal puts `binary` into a product, which `unit` takes out again for all but one.
DEVICE_FN Weights add_class(const WeightTable *table, const WidthClass *clauses, uint32_t width,
                            uint32_t literal, float unit, Weights sum) {
  if (!clauses->count)
    return sum;
  const uint32_t entry_bytes = table->columns * (uint32_t)sizeof(Weights) / 2;
  const uint32_t end = clauses->occurrence_starts[literal + 1];
  uint32_t at = clauses->occurrence_starts[literal];
  ROLLED_FOR(Record next = load_record(clauses->others, at, width - 1); at < end;) {
    const Record others = next;
    next = load_record(clauses->others, ++at, width - 1);
    Weights product = weights_all(unit);
    UNROLLED_FOR(uint32_t i = 0; i + 1 < width; i++) {
      const Weights factor = weights_abs(*(const Weights *)entry_at(
          table->factors, others.quads[i / 4].pairs[i / 2 % 2], i % 2, entry_bytes));
      product = i + 2 < width ? weights_times(product, factor) : weights_fma(product, factor, sum);
    }
    sum = product;
  }
  return sum;
}

DEVICE_FN Weights sum_classes(const WeightTable *table, const Slicing *slicing, uint32_t literal) {
  Weights sum = weights_all(0);
  if (!weights_any_positive(factor_of(table, literal)))
    return sum;
  float unit = slicing->shallow.recursion.binary;
  const float step = 1 / unit;
#define ADD(width)                                                             \
  sum = add_class(table, &slicing->classes[width], width, literal, unit, sum); \
  unit *= step;
  SHORT_WIDTHS(ADD)
#undef ADD
  return weights_min(sum, weights_all(MAX_WEIGHT));
}

// Leaves in each membrane's key the best of its variables that are free and have weight.
DEVICE_FN void find_best_keys(const Workspace *workspace, const Slicing *slicing,
                              const Shape *shape) {
  const WeightTable *table = &workspace->table;
  COLUMN_EACH(variable, shape->variables, table) {
    Weights sums[2] = {weights_all(0), weights_all(0)};
    ROLLED_FOR(uint32_t literal = 2 * variable; literal < 2 * variable + 2; literal++) {
      const Weights sum = sum_classes(table, slicing, literal);
      sums[0] = sums[1];
      sums[1] = weights_if_positive(factor_of(table, literal), sum, weights_all(0));
    }
    UNROLLED_FOR(uint32_t i = 0; i < WEIGHTS_WIDTH; i++) {
      const float first = weight_value(weights_member(sums[0], i));
      const float second = weight_value(weights_member(sums[1], i));
      const float merit = first * second + first + second;
      team_max(&workspace->keys[table->column * WEIGHTS_WIDTH + i],
               (float_bits(merit) & ~(uint32_t)KEY_VARIABLE_MASK) | variable);
    }
  }
  block_sync();
}

// `scale` and `free_literals` are those of the membrane, as the weight table gives them.
DEVICE_FN uint32_t pick_from(const ShallowPick *limits, const Shape *shape, uint32_t key,
                             Weight scale, Weight free_literals) {
  if (key <= KEY_VARIABLE_MASK)
    return 0;
  const float unit = weight_value(weights_member(summand_scale(shape), 0));
  const float values = (float)shape->variables - weight_value(free_literals) / (2 * unit);
  const bool shallow = weight_value(scale) * limits->max_weight > 1 &&
                       bits_float(key) < limits->max_merit && values < limits->max_values;
  return 2 * (key & KEY_VARIABLE_MASK) | (shallow ? (uint32_t)PICK_SHALLOW_CHILDREN : 0);
}

// Picks for the `count` membranes that wait from `first` on.
DEVICE_FN void pick_for_tile(const Workspace *workspace, const Slicing *slicing, const Step *step,
                             uint32_t first, uint32_t count) {
  const WeightTable *table = &workspace->table;
  const Recursion *recursion = &slicing->shallow.recursion;
  const Shape *shape = &step->shape;
  uint32_t slots[WEIGHTS_WIDTH];
  UNROLLED_FOR(uint32_t i = 0; i < WEIGHTS_WIDTH; i++)
    slots[i] = workspace->waiting[first + min_u32(table->column * WEIGHTS_WIDTH + i, count - 1)];
  BLOCK_EACH(i, table->columns * WEIGHTS_WIDTH) {
    workspace->keys[i] = 0;
  }
  const Weights free_literals = load_factors(table, step, slots, recursion->binary);
  Weights scale = weights_all(1);
  ROLLED_FOR(uint32_t round = 0; round < recursion->rounds; round++) {
    Weights total = weights_all(0);
    COLUMN_EACH(variable, shape->variables, table) {
      ROLLED_FOR(uint32_t literal = 2 * variable; literal < 2 * variable + 2; literal++)
        total = post_sum(table, recursion, shape, literal, sum_classes(table, slicing, literal ^ 1),
                         total);
    }
    scale = renew_factors(table, recursion, shape, free_literals, total);
  }
  find_best_keys(workspace, slicing, shape);
  UNROLLED_FOR(uint32_t i = 0; i < WEIGHTS_WIDTH; i++) {
    const uint32_t membrane = table->column * WEIGHTS_WIDTH + i;
    if (block_rank() < table->columns && membrane < count)
      ((uint32_t *)step->slot_scratch)[workspace->waiting[first + membrane]] =
          pick_from(&slicing->shallow, shape, workspace->keys[membrane], weights_member(scale, i),
                    weights_member(free_literals, i));
  }
  block_sync();
}

// Shallow membranes lie in clusters, so the teams take the batch in short turns.
DEVICE_FN void pick_for_batch(const Workspace *workspace, const Slicing *slicing, const Step *step,
                              uint32_t team, uint32_t teams) {
  const uint32_t tile = workspace->table.columns * WEIGHTS_WIDTH;
  const uint32_t turn = gather_turn(workspace->table.columns);
  const uint32_t stride = turn * teams * block_warps();
  uint32_t count = 0;
  for (uint32_t start = turn * team; start < step->count; start += stride) {
    if (block_rank() == 0)
      *workspace->arrived = count;
    block_sync();
    WARP_EACH_OF_32(i) {
      const uint32_t slot = start + turn * teams * workspace->table.warp + i;
      if (i < turn && slot < step->count) {
        ((uint32_t *)step->slot_scratch)[slot] = 0;
        if (*column_word(step->batch, TAG_WORD, slot) & TAG_SHALLOW)
          workspace->waiting[team_add(workspace->arrived, 1)] = slot;
      }
    }
    block_sync();
    count = *workspace->arrived;
    INVARIANT(count <= tile + 32 * block_warps()); // what workspace_bytes has room for
    block_sync();
    ROLLED_FOR(const uint32_t least = start + stride < step->count ? tile : 1; count >= least;) {
      const uint32_t taken = min_u32(count, tile);
      count -= taken;
      pick_for_tile(workspace, slicing, step, count, taken);
    }
  }
}

#endif
