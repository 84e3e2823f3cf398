// Weighs the literals of a tile of membranes for probing. Clauses of two or three literals count
// by recursive weights; a wider one adds a weight for its open width alone.
#ifndef KERNELS_PROBING_WEIGH_H
#define KERNELS_PROBING_WEIGH_H

#include "kernels/probing/literal_scores.h"
#include "kernels/probing/probing.h"
#include "kernels/weighing/weight_table.h"

// An open clause never weighs zero, so a zero weight says for certain that no clause is open.
#define MIN_WIDE_WEIGHT (1.0F / 4096)
#define MAX_GAIN 2000.0F     // well within half precision, and a bit lane's total within a word
#define MIN_KEPT_GAIN 0.125F // a literal that satisfies much still counts for what it shortens
#define GAIN_UNIT 64.0F      // a literal of mean weight gains about this much

// With wide clauses, the rows of the table's sums go on: first the part of each literal's weight
// that comes from those, then the weight of each.
HOST_DEVICE size_t sum_rows(const ProbingTables *tables, const Shape *shape) {
  return tables->wide_count ? 2 * factor_rows(shape) + tables->wide_count : factor_rows(shape);
}

DEVICE_FN Weights *wide_sum(const WeightTable *table, const Shape *shape, uint32_t literal) {
  return row_of(table, table->sums, 2 * shape->variables + literal);
}

DEVICE_FN Weights *wide_weight(const WeightTable *table, const Shape *shape, uint32_t wide) {
  return row_of(table, table->sums, 4 * shape->variables + wide);
}

// An open width of three weighs 1, like a ternary clause among literals of mean weight.
DEVICE_FN void weigh_wide(const WeightTable *table, const Probing *probing, const Shape *shape) {
  const ProbingTables *tables = &probing->tables;
  const float decay = probing->heuristic.decay;
  const Weights zero = weights_all(0), one = weights_all(1), decays = weights_all(decay);
  COLUMN_EACH(wide, tables->wide_count, table) {
    Weights weight = weights_all(1 / (decay * decay * decay)), least = one;
    for (uint32_t at = tables->wide_starts[wide]; at < tables->wide_starts[wide + 1]; at++) {
      const Weights factor = factor_of(table, tables->wide_literals[at]);
      weight = weights_max(weights_times(weight, weights_if_positive(factor, decays, one)),
                           weights_all(MIN_WIDE_WEIGHT));
      least = weights_min(least, weights_abs(factor));
    }
    *wide_weight(table, shape, wide) = weights_if_positive(least, weight, zero);
  }
  block_sync();
  COLUMN_EACH(literal, 2 * shape->variables, table) {
    Weights sum = zero;
    const uint32_t end = tables->occurrence_starts[literal + 1];
    for (uint32_t at = tables->occurrence_starts[literal]; at < end; at++)
      sum = weights_add(sum, *wide_weight(table, shape, tables->occurrences[at]));
    *wide_sum(table, shape, literal) = sum;
  }
  block_sync();
}

// Over a literal's open clauses: `all` adds them up, `signed_all` takes the binary ones negative.
typedef struct ClauseSums {
  Weights all, signed_all;
} ClauseSums;

DEVICE_FN void add_pair(ClauseSums *sums, const WeightTable *table, uint32_t pair) {
  const uint32_t row_bytes = table->columns * (uint32_t)sizeof(Weights);
  const Weights a = *(const Weights *)entry_at(table->factors, pair, 0, row_bytes);
  const Weights b = *(const Weights *)entry_at(table->factors, pair, 1, row_bytes);
  sums->all = weights_fma(weights_abs(a), weights_abs(b), sums->all);
  sums->signed_all = weights_fma(a, b, sums->signed_all);
}

DEVICE_FN ClauseSums sum_clauses(const WeightTable *table, const ProbingTables *tables,
                                 const Shape *shape, uint32_t literal) {
  ClauseSums sums;
  sums.all = tables->wide_count ? *wide_sum(table, shape, literal) : weights_all(0);
  sums.signed_all = sums.all;
  if (!weights_any_positive(factor_of(table, literal)))
    return sums; // it is fixed in all eight membranes, as neighbours' variables often are
  const uint32_t end = tables->chunk_starts[literal + 1];
  ROLLED_FOR(uint32_t at = tables->chunk_starts[literal]; at < end; at++) {
    const Chunk chunk = tables->chunks[at];
    add_pair(&sums, table, chunk.pairs[0]);
    add_pair(&sums, table, chunk.pairs[1]);
    if (WARP_SIZE == 1 || chunk.pairs[2]) { // loads cost a GPU more, and branches a CPU
      add_pair(&sums, table, chunk.pairs[2]);
      add_pair(&sums, table, chunk.pairs[3]);
    }
  }
  sums.all = weights_min(sums.all, weights_all(MAX_WEIGHT));
  return sums;
}

// One round. Returns one over the mean weight.
DEVICE_FN Weights refine(const WeightTable *table, const Probing *probing, const Shape *shape,
                         Weights free_literals) {
  const Recursion *recursion = &probing->heuristic.recursion;
  Weights total = weights_all(0);
  COLUMN_EACH(variable, shape->variables, table) {
    UNROLLED_FOR(uint32_t literal = 2 * variable, i = 0; i < 2; literal++, i++) {
      const Weights sum = sum_clauses(table, &probing->tables, shape, literal ^ 1).all;
      total = post_sum(table, recursion, shape, literal, sum, total);
    }
  }
  return renew_factors(table, recursion, shape, free_literals, total);
}

// `binary` times the binary clauses of the sums plus `longer` times the others, both scaled.
DEVICE_FN Weights mix_sums(ClauseSums sums, Weights scale, float binary, float longer) {
  const Weights part = weights_times(sums.signed_all, weights_all((longer - binary) / 2));
  return weights_times(weights_fma(sums.all, weights_all((longer + binary) / 2), part), scale);
}

// A literal gains by the clauses that it makes binary, and loses by those it satisfies. The ones
// that it makes unit count for little, since the literals that they force count for themselves.
DEVICE_FN Weights gain_of(const Heuristic *heuristic, ClauseSums own, ClauseSums other,
                          Weights scale) {
  const Weights shortened = mix_sums(own, scale, heuristic->forcing, 1);
  const Weights loss = mix_sums(other, scale, -heuristic->relief[0], -heuristic->relief[1]);
  const Weights kept = weights_clamp(weights_add(loss, weights_all(1)), MIN_KEPT_GAIN, 1);
  return weights_clamp(weights_times(shortened, weights_times(kept, weights_all(GAIN_UNIT))), 0,
                       MAX_GAIN);
}

// The last round, written out membrane by membrane.
DEVICE_FN void write_scores(const WeightTable *table, const Probing *probing, const Shape *shape,
                            Weights scale, LiteralScores *scores) {
  COLUMN_EACH(variable, shape->variables, table) {
    ClauseSums sums[2];
    Weights weight[2], gain[2];
    UNROLLED_FOR(uint32_t sign = 0; sign < 2; sign++)
      sums[sign] = sum_clauses(table, &probing->tables, shape, 2 * variable + sign);
    UNROLLED_FOR(uint32_t sign = 0; sign < 2; sign++) {
      const Weights factor = factor_of(table, 2 * variable + sign);
      weight[sign] = weights_if_positive(factor, sums[sign].all, factor);
      gain[sign] = gain_of(&probing->heuristic, sums[sign], sums[1 - sign], scale);
    }
    UNROLLED_FOR(uint32_t i = 0; i < WEIGHTS_WIDTH; i++) {
      const LiteralScores own_scores = {
          {weights_member(weight[0], i), weights_member(weight[1], i)},
          {weights_member(gain[0], i), weights_member(gain[1], i)}};
      scores[i * scores_stride(shape) + variable] = own_scores;
    }
  }
  block_sync();
}

// Fills a row of `totals` for each membrane of the tile that starts at slot `first`.
DEVICE_FN void weigh_tile(const WeightTable *table, const Probing *probing, const Step *step,
                          uint32_t first, LiteralScores *scores) {
  const Shape *shape = &step->shape;
  const Recursion *recursion = &probing->heuristic.recursion;
  const uint32_t offset = table->column * WEIGHTS_WIDTH;
  uint32_t slots[WEIGHTS_WIDTH];
  UNROLLED_FOR(uint32_t i = 0; i < WEIGHTS_WIDTH; i++)
    slots[i] = min_u32(first + offset + i, step->count - 1);
  const Weights free_literals = load_factors(table, step, slots, recursion->binary);
  if (probing->tables.wide_count)
    weigh_wide(table, probing, shape);
  Weights scale = weights_all(1);
  ROLLED_FOR(uint32_t round = 0; round < recursion->rounds; round++)
    scale = refine(table, probing, shape, free_literals);
  write_scores(table, probing, shape, scale, scores + offset * scores_stride(shape));
}

#endif
