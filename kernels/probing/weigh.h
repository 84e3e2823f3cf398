// Weighs the literals of a tile of membranes, a block to a tile.
//
// Making a literal true shortens the clauses of its negation. Its weight is the sum, over those
// that are open, of the product of the other literals' weights, and a few rounds refine it
// (Mijnders, de Wilde and Heule, 2010). A wider clause adds a weight for its open width alone.
#ifndef KERNELS_PROBING_WEIGH_H
#define KERNELS_PROBING_WEIGH_H

#include "kernels/probing/probing.h"
#include "kernels/probing/weights.h"

// These bounds keep every product a normal half-precision number. So an open clause never weighs
// zero, and a zero weight says for certain that no clause is open.
#define LEAST_FACTOR (1.0F / 64)
#define MOST_FACTOR 48.0F
#define LEAST_WIDE_WEIGHT (1.0F / 4096)
#define MOST_WEIGHT 30000.0F
#define MOST_WORTH 2000.0F
#define WORTH_UNIT 64.0F // a literal of mean weight is worth about this much

// A block's arrays. Each row has a Weights for each column, and a thread keeps to one column.
typedef struct Scales {
  // By literal, its factor in a nogood: 0 if it is false, minus the binary weight if it is true,
  // and otherwise the weight of its negation over the mean.
  Weights *factors;
  Weights *partials;     // by warp
  Weights *sums;         // by literal: the next round's weights
  Weights *wide_sums;    // by literal: the part of its weight from wide clauses
  Weights *wide_weights; // by wide clause
  uint32_t columns, warp;
} Scales;

ANYWHERE size_t factor_rows(const Shape *shape) { return 2 * (size_t)shape->variables; }

ANYWHERE size_t sum_rows(const ProbingTables *tables, const Shape *shape) {
  return tables->wide_count ? 2 * factor_rows(shape) + tables->wide_count : factor_rows(shape);
}

// `factors` has room for factor_rows, `partials` for a row a warp, and `sums` for sum_rows.
RULE Scales place_scales(const Shape *shape, uint32_t columns, Weights *factors, Weights *partials,
                         Weights *sums) {
  const size_t size = factor_rows(shape) * columns;
  const uint32_t column = block_rank() % columns;
  Scales scales;
  scales.factors = factors + column;
  scales.partials = partials + column;
  scales.sums = sums + column;
  scales.wide_sums = scales.sums + size;
  scales.wide_weights = scales.wide_sums + size;
  scales.columns = columns;
  scales.warp = block_warp();
  return scales;
}

// Shares the rows below `count` among the threads of each column.
#define COLUMN_EACH(row, count, scales)                                  \
  for (uint32_t row = block_rank() / (scales)->columns; (row) < (count); \
       (row) += block_size() / (scales)->columns)

RULE Weights *row_of(const Scales *scales, Weights *array, uint32_t row) {
  return &array[row * scales->columns]; // NOLINT(bugprone-implicit-widening-*): 32 bits suffice
}

RULE Weights factor_of(const Scales *scales, uint32_t literal) {
  return *row_of(scales, scales->factors, literal);
}

// The sum over a column's threads, added in a fixed order. A barrier must follow before the next.
RULE Weights column_total(const Scales *scales, Weights part) {
  for (uint32_t distance = scales->columns; distance < WARP_SIZE; distance *= 2)
    part = weights_add(part, weights_from_partner(part, distance));
  if (warp_rank() < scales->columns)
    *row_of(scales, scales->partials, scales->warp) = part;
  block_sync();
  Weights total = weights_all(0);
  const uint32_t rows_at_once = WARP_SIZE / scales->columns;
  for (uint32_t warp = warp_rank() / scales->columns; warp < block_warps(); warp += rows_at_once)
    total = weights_add(total, *row_of(scales, scales->partials, warp));
  for (uint32_t distance = scales->columns; distance < WARP_SIZE; distance *= 2)
    total = weights_add(total, weights_from_partner(total, distance));
  return total;
}

// Scaled by this, a sum over all literals stays within half precision.
RULE Weights summand_scale(const Shape *shape) {
  return weights_all(1.0F / (float)(shape->variables + 64) * 8);
}

// Gives every free literal the factor 1, and returns their scaled number.
RULE Weights load_factors(const Scales *scales, const Step *step, uint32_t first, float binary) {
  enum { RUN = 4 }; // variables taken from one reading of a word
  const Weights zero = weights_all(0), one = weights_all(1), is_true = weights_all(-binary);
  const Weights summand = summand_scale(&step->shape);
  Weights free_variables = zero;
  COLUMN_EACH(run, divide_up(step->shape.variables, RUN), scales) {
    const uint32_t *stored = value_word(step, run * RUN / 16, first);
    uint32_t words[WEIGHTS_WIDTH];
    UNROLLED_FOR(uint32_t i = 0; i < WEIGHTS_WIDTH; i++)
      words[i] = first + i < step->count ? stored[i] : 0;
    const uint32_t end = min_u32((run + 1) * RUN, step->shape.variables);
    for (uint32_t literal = 2 * run * RUN; literal < 2 * end; literal += 2) {
      UNROLLED_FOR(uint32_t sign = 0; sign < 2; sign++) {
        const Weights unless_true = weights_if_bit(words, (literal + 1 - sign) % 32, zero, one);
        const Weights factor = weights_if_bit(words, (literal + sign) % 32, is_true, unless_true);
        *row_of(scales, scales->factors, literal + sign) = factor;
        if (sign)
          free_variables = weights_add(free_variables, weights_if_positive(factor, summand, zero));
      }
    }
  }
  const Weights total = column_total(scales, free_variables);
  block_sync();
  return weights_add(total, total);
}

// An open width of three weighs 1, like a ternary clause among literals of mean weight.
RULE void weigh_wide(const Scales *scales, const Probing *probing, const Shape *shape) {
  const ProbingTables *tables = &probing->tables;
  const float decay = probing->heuristic.decay;
  const Weights zero = weights_all(0), one = weights_all(1), decays = weights_all(decay);
  COLUMN_EACH(wide, tables->wide_count, scales) {
    Weights weight = weights_all(1 / (decay * decay * decay)), least = one;
    for (uint32_t at = tables->wide_starts[wide]; at < tables->wide_starts[wide + 1]; at++) {
      const Weights factor = factor_of(scales, tables->wide_literals[at]);
      weight = weights_max(weights_times(weight, weights_if_positive(factor, decays, one)),
                           weights_all(LEAST_WIDE_WEIGHT));
      least = weights_min(least, weights_abs(factor));
    }
    *row_of(scales, scales->wide_weights, wide) = weights_if_positive(least, weight, zero);
  }
  block_sync();
  COLUMN_EACH(literal, 2 * shape->variables, scales) {
    Weights sum = zero;
    const uint32_t end = tables->occurrence_starts[literal + 1];
    for (uint32_t at = tables->occurrence_starts[literal]; at < end; at++)
      sum = weights_add(sum, *row_of(scales, scales->wide_weights, tables->occurrences[at]));
    *row_of(scales, scales->wide_sums, literal) = sum;
  }
  block_sync();
}

// Over a literal's open clauses: `all` adds them up, `signed_all` takes the binary ones negative.
typedef struct ClauseSums {
  Weights all, signed_all;
} ClauseSums;

RULE void add_pair(ClauseSums *sums, const Scales *scales, uint32_t pair) {
  const uint32_t row_bytes = scales->columns * (uint32_t)sizeof(Weights);
  const Weights a = *(const Weights *)entry_at(scales->factors, pair, 0, row_bytes);
  const Weights b = *(const Weights *)entry_at(scales->factors, pair, 1, row_bytes);
  sums->all = weights_fma(weights_abs(a), weights_abs(b), sums->all);
  sums->signed_all = weights_fma(a, b, sums->signed_all);
}

RULE ClauseSums sum_clauses(const Scales *scales, const ProbingTables *tables, uint32_t literal) {
  ClauseSums sums;
  sums.all = tables->wide_count ? *row_of(scales, scales->wide_sums, literal) : weights_all(0);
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
  sums.all = weights_min(sums.all, weights_all(MOST_WEIGHT));
  return sums;
}

// A literal with a heavy negation is likely to end up true, which leaves its clauses harmless.
RULE Weights factor_from(const Heuristic *heuristic, Weights own, Weights rival, Weights scale) {
  const Weights kept = weights_fma(weights_times(rival, scale), weights_all(-heuristic->rivalry),
                                   weights_all(1 + heuristic->rivalry));
  const Weights factor =
      weights_times(weights_times(own, scale), weights_max(kept, weights_all(0.25F)));
  return weights_clamp(factor, LEAST_FACTOR, MOST_FACTOR);
}

// One round. Returns one over the mean weight.
RULE Weights refine(const Scales *scales, const Probing *probing, const Shape *shape,
                    Weights free_literals) {
  const Weights zero = weights_all(0), base = weights_all(probing->heuristic.base);
  const Weights is_true = weights_all(-probing->heuristic.binary), summand = summand_scale(shape);
  Weights total = zero;
  COLUMN_EACH(variable, shape->variables, scales) {
    UNROLLED_FOR(uint32_t literal = 2 * variable, i = 0; i < 2; literal++, i++) {
      const Weights sum = weights_add(sum_clauses(scales, &probing->tables, literal ^ 1).all, base);
      const Weights old = factor_of(scales, literal);
      const Weights fixed = weights_if_positive(weights_abs(old), is_true, zero);
      *row_of(scales, scales->sums, literal) = weights_if_positive(old, sum, fixed);
      total = weights_fma(weights_if_positive(old, sum, zero), summand, total);
    }
  }
  const Weights scale = weights_clamp(weights_ratio(free_literals, column_total(scales, total)),
                                      1 / 8192.0F, 1 / LEAST_FACTOR);
  COLUMN_EACH(variable, shape->variables, scales) {
    const Weights both[2] = {*row_of(scales, scales->sums, 2 * variable),
                             *row_of(scales, scales->sums, 2 * variable + 1)};
    UNROLLED_FOR(uint32_t sign = 0; sign < 2; sign++) {
      const Weights factor = factor_from(&probing->heuristic, both[sign], both[1 - sign], scale);
      *row_of(scales, scales->factors, 2 * variable + sign) =
          weights_if_positive(both[sign], factor, both[sign]);
    }
  }
  block_sync();
  return scale;
}

// `binary` times the binary clauses of the sums plus `longer` times the others, both scaled.
RULE Weights mix_sums(ClauseSums sums, Weights scale, float binary, float longer) {
  const Weights part = weights_times(sums.signed_all, weights_all((longer - binary) / 2));
  return weights_times(weights_fma(sums.all, weights_all((longer + binary) / 2), part), scale);
}

// A literal is worth the clauses that it makes binary, less for those that it satisfies. The ones
// that it makes unit count for little, since the literals that they force count for themselves.
RULE Weights worth_of(const Heuristic *heuristic, ClauseSums own, ClauseSums other, Weights scale) {
  const Weights gain = mix_sums(own, scale, heuristic->forcing, 1);
  const Weights loss = mix_sums(other, scale, -heuristic->relief[0], -heuristic->relief[1]);
  const Weights kept = weights_clamp(weights_add(loss, weights_all(1)), 0.125F, 1);
  return weights_clamp(weights_times(gain, weights_times(kept, weights_all(WORTH_UNIT))), 0,
                       MOST_WORTH);
}

// The last round, written out membrane by membrane.
RULE void appraise(const Scales *scales, const Probing *probing, const Shape *shape, Weights scale,
                   Appraisal *appraisals) {
  COLUMN_EACH(variable, shape->variables, scales) {
    ClauseSums sums[2];
    Weights weight[2], worth[2];
    UNROLLED_FOR(uint32_t sign = 0; sign < 2; sign++)
      sums[sign] = sum_clauses(scales, &probing->tables, 2 * variable + sign);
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
RULE void weigh_tile(const Scales *scales, const Probing *probing, const Step *step, uint32_t first,
                     Appraisal *appraisals) {
  const Shape *shape = &step->shape;
  const uint32_t offset = block_rank() % scales->columns * WEIGHTS_WIDTH;
  const Weights free_literals =
      load_factors(scales, step, first + offset, probing->heuristic.first_binary);
  if (probing->tables.wide_count)
    weigh_wide(scales, probing, shape);
  Weights scale = weights_all(1);
  ROLLED_FOR(uint32_t round = 0; round < probing->heuristic.rounds; round++)
    scale = refine(scales, probing, shape, free_literals);
  appraise(scales, probing, shape, scale, appraisals + offset * appraisal_stride(shape));
}

#endif
