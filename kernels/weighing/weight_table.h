// Recursive weights for a tile of membranes, a block to a tile. The strategies add up the clauses
// from their own tables; all else is here.
//
// Making a literal true shortens the clauses of its negation. Its weight is the sum, over those
// that are open, of the product of the other literals' weights, and a few rounds refine it
// (Mijnders, de Wilde and Heule, 2010).
#ifndef KERNELS_WEIGHING_WEIGHT_TABLE_H
#define KERNELS_WEIGHING_WEIGHT_TABLE_H

#include "kernels/weighing/recursion.h"
#include "kernels/weighing/weights.h"

// These bounds keep the product of two factors a normal half-precision number.
#define MIN_FACTOR (1.0F / 64)
#define MAX_FACTOR 48.0F
#define MAX_WEIGHT 30000.0F
#define MIN_SCALE (1 / 8192.0F) // normal too, however heavy the mean weight
#define MIN_KEPT_FACTOR 0.25F   // or a heavy negation would make a factor negative

// On a GPU a row of this many columns fills the banks of shared memory exactly.
enum { MAX_COLUMNS = LINE_BYTES / sizeof(Weights) };

// A block's arrays. Each row has a Weights for each column, and a thread keeps to one column.
typedef struct WeightTable {
  // By literal, its factor in a clause: 0 if it is false, minus the binary weight if it is true,
  // and otherwise the weight of its negation over the mean.
  Weights *factors;
  Weights *partials; // by warp
  Weights *sums;     // by literal: the next round's weights
  uint32_t columns, column, warp;
} WeightTable;

HOST_DEVICE size_t factor_rows(const Shape *shape) { return 2 * (size_t)shape->variables; }

// `factors` and `sums` have room for factor_rows, and `partials` for a row a warp.
DEVICE_FN WeightTable place_weight_table(uint32_t columns, Weights *factors, Weights *partials,
                                         Weights *sums) {
  const uint32_t column = block_rank() % columns;
  const WeightTable table = {factors + column, partials + column, sums + column, columns,
                             column,           block_warp()};
  return table;
}

// Spreads the rows below `count` over the threads of each column.
#define COLUMN_EACH(row, count, table)                                  \
  for (uint32_t row = block_rank() / (table)->columns; (row) < (count); \
       (row) += block_size() / (table)->columns)

DEVICE_FN Weights *row_of(const WeightTable *table, Weights *array, uint32_t row) {
  return &array[row * table->columns];
}

DEVICE_FN Weights factor_of(const WeightTable *table, uint32_t literal) {
  return *row_of(table, table->factors, literal);
}

// The sum over a column's threads, added in a fixed order. A barrier must follow before the next.
DEVICE_FN Weights column_total(const WeightTable *table, Weights part) {
  for (uint32_t distance = table->columns; distance < WARP_SIZE; distance *= 2)
    part = weights_add(part, weights_from_partner(part, distance));
  if (lane_id() < table->columns)
    *row_of(table, table->partials, table->warp) = part;
  block_sync();
  Weights total = weights_all(0);
  const uint32_t rows_at_once = WARP_SIZE / table->columns;
  for (uint32_t warp = lane_id() / table->columns; warp < block_warps(); warp += rows_at_once)
    total = weights_add(total, *row_of(table, table->partials, warp));
  for (uint32_t distance = table->columns; distance < WARP_SIZE; distance *= 2)
    total = weights_add(total, weights_from_partner(total, distance));
  return total;
}

// Scaled by this, a sum over all literals stays within half precision.
DEVICE_FN Weights summand_scale(const Shape *shape) {
  return weights_all(1.0F / (float)(shape->variables + 64) * 8);
}

// Gives every free literal of the column's membranes the factor 1, and returns their scaled number.
DEVICE_FN Weights load_factors(const WeightTable *table, const Step *step,
                               const uint32_t slots[WEIGHTS_WIDTH], float binary) {
  enum { RUN = 4 }; // variables taken from one reading of a word
  const Weights zero = weights_all(0), one = weights_all(1), is_true = weights_all(-binary);
  const Weights summand = summand_scale(&step->shape);
  Weights free_variables = zero;
  COLUMN_EACH(run, divide_up(step->shape.variables, RUN), table) {
    const uint32_t *stored = value_word(step, run * RUN / 16, 0);
    uint32_t words[WEIGHTS_WIDTH];
    UNROLLED_FOR(uint32_t i = 0; i < WEIGHTS_WIDTH; i++)
      words[i] = stored[slots[i]];
    const uint32_t end = min_u32((run + 1) * RUN, step->shape.variables);
    for (uint32_t literal = 2 * run * RUN; literal < 2 * end; literal += 2) {
      UNROLLED_FOR(uint32_t sign = 0; sign < 2; sign++) {
        const Weights unless_true = weights_if_bit(words, (literal + 1 - sign) % 32, zero, one);
        const Weights factor = weights_if_bit(words, (literal + sign) % 32, is_true, unless_true);
        *row_of(table, table->factors, literal + sign) = factor;
        if (sign)
          free_variables = weights_add(free_variables, weights_if_positive(factor, summand, zero));
      }
    }
  }
  const Weights total = column_total(table, free_variables);
  block_sync();
  return weights_add(total, total);
}

// A literal with a heavy negation is likely to end up true, which leaves its clauses harmless.
DEVICE_FN Weights factor_from(const Recursion *recursion, Weights own, Weights rival,
                              Weights scale) {
  const Weights kept = weights_fma(weights_times(rival, scale), weights_all(-recursion->rivalry),
                                   weights_all(1 + recursion->rivalry));
  const Weights factor =
      weights_times(weights_times(own, scale), weights_max(kept, weights_all(MIN_KEPT_FACTOR)));
  return weights_clamp(factor, MIN_FACTOR, MAX_FACTOR);
}

// The first half of a round: stores `sum`, over the clauses of the literal's negation, for its next
// factor. Returns the thread's running `total` of such sums.
DEVICE_FN Weights post_sum(const WeightTable *table, const Recursion *recursion, const Shape *shape,
                           uint32_t literal, Weights sum, Weights total) {
  const Weights zero = weights_all(0), old = factor_of(table, literal);
  sum = weights_add(sum, weights_all(recursion->base));
  *row_of(table, table->sums, literal) = weights_if_positive(old, sum, old);
  return weights_fma(weights_if_positive(old, sum, zero), summand_scale(shape), total);
}

// The second half: turns the sums into factors. Returns one over the mean weight.
DEVICE_FN Weights renew_factors(const WeightTable *table, const Recursion *recursion,
                                const Shape *shape, Weights free_literals, Weights total) {
  const Weights scale = weights_clamp(weights_ratio(free_literals, column_total(table, total)),
                                      MIN_SCALE, 1 / MIN_FACTOR);
  COLUMN_EACH(variable, shape->variables, table) {
    const Weights both[2] = {*row_of(table, table->sums, 2 * variable),
                             *row_of(table, table->sums, 2 * variable + 1)};
    UNROLLED_FOR(uint32_t sign = 0; sign < 2; sign++) {
      const Weights factor = factor_from(recursion, both[sign], both[1 - sign], scale);
      *row_of(table, table->factors, 2 * variable + sign) =
          weights_if_positive(both[sign], factor, both[sign]);
    }
  }
  block_sync();
  return scale;
}

#endif
