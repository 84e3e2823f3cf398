// Weighs the literals of a tile of membranes for probing. Clauses of two or three literals count
// by recursive weights; a wider one adds a weight for its open width alone.
#ifndef KERNELS_PROBING_WEIGH_H
#define KERNELS_PROBING_WEIGH_H

#include "kernels/probing/appraisal.h"
#include "kernels/probing/probing.h"
#include "kernels/weighing/scales.h"

// An open clause never weighs zero, so a zero weight says for certain that no clause is open.
#define MIN_WIDE_WEIGHT (1.0F / 4096)
#define MAX_WORTH 2000.0F
#define WORTH_UNIT 64.0F // a literal of mean weight is worth about this much

// With wide clauses, the rows of the scales' sums go on: first the part of each literal's weight
// that comes from those, then the weight of each.
HOST_DEVICE size_t sum_rows(const ProbingTables *tables, const Shape *shape) {
  return tables->wide_count ? 2 * factor_rows(shape) + tables->wide_count : factor_rows(shape);
}

DEVICE_FN Weights *wide_sum(const Scales *scales, const Shape *shape, uint32_t literal) {
  return row_of(scales, scales->sums, 2 * shape->variables + literal);
}

DEVICE_FN Weights *wide_weight(const Scales *scales, const Shape *shape, uint32_t wide) {
  return row_of(scales, scales->sums, 4 * shape->variables + wide);
}

// An open width of three weighs 1, like a ternary clause among literals of mean weight.
DEVICE_FN void weigh_wide(const Scales *scales, const Probing *probing, const Shape *shape) {
  const ProbingTables *tables = &probing->tables;
  const float decay = probing->heuristic.decay;
  const Weights zero = weights_all(0), one = weights_all(1), decays = weights_all(decay);
  COLUMN_EACH(wide, tables->wide_count, scales) {
    Weights weight = weights_all(1 / (decay * decay * decay)), least = one;
    for (uint32_t at = tables->wide_starts[wide]; at < tables->wide_starts[wide + 1]; at++) {
      const Weights factor = factor_of(scales, tables->wide_literals[at]);
      weight = weights_max(weights_times(weight, weights_if_positive(factor, decays, one)),
                           weights_all(MIN_WIDE_WEIGHT));
      least = weights_min(least, weights_abs(factor));
    }
    *wide_weight(scales, shape, wide) = weights_if_positive(least, weight, zero);
  }
  block_sync();
  COLUMN_EACH(literal, 2 * shape->variables, scales) {
    Weights sum = zero;
    const uint32_t end = tables->occurrence_starts[literal + 1];
    for (uint32_t at = tables->occurrence_starts[literal]; at < end; at++)
      sum = weights_add(sum, *wide_weight(scales, shape, tables->occurrences[at]));
    *wide_sum(scales, shape, literal) = sum;
  }
  block_sync();
}

// Over a literal's open clauses: `all` adds them up, `signed_all` takes the binary ones negative.
typedef struct ClauseSums {
  Weights all, signed_all;
} ClauseSums;

DEVICE_FN void add_pair(ClauseSums *sums, const Scales *scales, uint32_t pair) {
  const uint32_t row_bytes = scales->columns * (uint32_t)sizeof(Weights);
  const Weights a = *(const Weights *)entry_at(scales->factors, pair, 0, row_bytes);
  const Weights b = *(const Weights *)entry_at(scales->factors, pair, 1, row_bytes);
  sums->all = weights_fma(weights_abs(a), weights_abs(b), sums->all);
  sums->signed_all = weights_fma(a, b, sums->signed_all);
}

DEVICE_FN ClauseSums sum_clauses(const Scales *scales, const ProbingTables *tables,
                                 const Shape *shape, uint32_t literal) {
  ClauseSums sums;
  sums.all = tables->wide_count ? *wide_sum(scales, shape, literal) : weights_all(0);
  sums.signed_all = sums.all;
  if (!weights_any_positive(factor_of(scales, literal)))
    return sums; // it is fixed in all eight membranes, as neighbours' variables often are
  const uint32_t end = tables->chunk_starts[literal + 1];
  ROLLED_FOR(uint32_t at = tables->chunk_starts[literal]; at < end; at++) {
    const Chunk chunk = tables->chunks[at];
    add_pair(&sums, scales, chunk.pairs[0]);
    add_pair(&sums, scales, chunk.pairs[1]);
    if (WARP_SIZE == 1 || chunk.pairs[2]) { // loads cost a GPU more, and branches a CPU
      add_pair(&sums, scales, chunk.pairs[2]);
      add_pair(&sums, scales, chunk.pairs[3]);
    }
  }
  sums.all = weights_min(sums.all, weights_all(MAX_WEIGHT));
  return sums;
}

// One round. Returns one over the mean weight.
DEVICE_FN Weights refine(const Scales *scales, const Probing *probing, const Shape *shape,
                         Weights free_literals) {
  const Recursion *recursion = &probing->heuristic.recursion;
  Weights total = weights_all(0);
  COLUMN_EACH(variable, shape->variables, scales) {
    UNROLLED_FOR(uint32_t literal = 2 * variable, i = 0; i < 2; literal++, i++) {
      const Weights sum = sum_clauses(scales, &probing->tables, shape, literal ^ 1).all;
      total = post_sum(scales, recursion, shape, literal, sum, total);
    }
  }
  return renew_factors(scales, recursion, shape, free_literals, total);
}

// `binary` times the binary clauses of the sums plus `longer` times the others, both scaled.
DEVICE_FN Weights mix_sums(ClauseSums sums, Weights scale, float binary, float longer) {
  const Weights part = weights_times(sums.signed_all, weights_all((longer - binary) / 2));
  return weights_times(weights_fma(sums.all, weights_all((longer + binary) / 2), part), scale);
}

// A literal is worth the clauses that it makes binary, less for those that it satisfies. The ones
// that it makes unit count for little, since the literals that they force count for themselves.
DEVICE_FN Weights worth_of(const Heuristic *heuristic, ClauseSums own, ClauseSums other,
                           Weights scale) {
  const Weights gain = mix_sums(own, scale, heuristic->forcing, 1);
  const Weights loss = mix_sums(other, scale, -heuristic->relief[0], -heuristic->relief[1]);
  const Weights kept = weights_clamp(weights_add(loss, weights_all(1)), 0.125F, 1);
  return weights_clamp(weights_times(gain, weights_times(kept, weights_all(WORTH_UNIT))), 0,
                       MAX_WORTH);
}

// The last round, written out membrane by membrane.
DEVICE_FN void appraise(const Scales *scales, const Probing *probing, const Shape *shape,
                        Weights scale, Appraisal *appraisals) {
  COLUMN_EACH(variable, shape->variables, scales) {
    ClauseSums sums[2];
    Weights weight[2], worth[2];
    UNROLLED_FOR(uint32_t sign = 0; sign < 2; sign++)
      sums[sign] = sum_clauses(scales, &probing->tables, shape, 2 * variable + sign);
    UNROLLED_FOR(uint32_t sign = 0; sign < 2; sign++) {
      const Weights factor = factor_of(scales, 2 * variable + sign);
      weight[sign] = weights_if_positive(factor, sums[sign].all, factor);
      worth[sign] = worth_of(&probing->heuristic, sums[sign], sums[1 - sign], scale);
    }
    UNROLLED_FOR(uint32_t i = 0; i < WEIGHTS_WIDTH; i++) {
      const Appraisal appraisal = {{weights_member(weight[0], i), weights_member(weight[1], i)},
                                   {weights_member(worth[0], i), weights_member(worth[1], i)}};
      appraisals[i * appraisal_stride(shape) + variable] = appraisal;
    }
  }
  block_sync();
}

// Fills a row of `appraisals` for each membrane of the tile that starts at slot `first`.
DEVICE_FN void weigh_tile(const Scales *scales, const Probing *probing, const Step *step,
                          uint32_t first, Appraisal *appraisals) {
  const Shape *shape = &step->shape;
  const Recursion *recursion = &probing->heuristic.recursion;
  const uint32_t offset = scales->column * WEIGHTS_WIDTH;
  uint32_t slots[WEIGHTS_WIDTH];
  UNROLLED_FOR(uint32_t i = 0; i < WEIGHTS_WIDTH; i++)
    slots[i] = min_u32(first + offset + i, step->count - 1);
  const Weights free_literals = load_factors(scales, step, slots, recursion->binary);
  if (probing->tables.wide_count)
    weigh_wide(scales, probing, shape);
  Weights scale = weights_all(1);
  ROLLED_FOR(uint32_t round = 0; round < recursion->rounds; round++)
    scale = refine(scales, probing, shape, free_literals);
  appraise(scales, probing, shape, scale, appraisals + offset * appraisal_stride(shape));
}

#endif
