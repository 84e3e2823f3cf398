// Advises the young membranes of a batch on their pick.
//
// Recursive weights pick far better than open widths do, at several times the cost of a whole
// evolution. But a better pick shrinks the whole subtree, and the membranes with large subtrees are
// few. So those are gathered from all over the batch, and weighed a tile at a time.
#ifndef KERNELS_SLICING_ADVISE_H
#define KERNELS_SLICING_ADVISE_H

#include "kernels/slicing/tile.h"
#include "kernels/weighing/scales.h"

// A block's arrays.
typedef struct Desk {
  Scales scales;
  uint32_t *keys;    // by membrane of the tile
  uint32_t *waiting; // the slots of young membranes
  uint32_t *arrived; // how many those are
} Desk;

HOST_DEVICE size_t desk_bytes(const Shape *shape, uint32_t columns, uint32_t warps) {
  const size_t words = 2 * (size_t)columns * WEIGHTS_WIDTH + 32 * (size_t)warps + 1;
  return round_up((2 * factor_rows(shape) + warps) * columns * sizeof(Weights) +
                      words * sizeof(uint32_t),
                  LINE_BYTES);
}

// The slots that a warp looks through at a time.
HOST_DEVICE uint32_t advice_turn(uint32_t columns) {
  return WARP_SIZE == 1 ? 32 : min_u32(32, columns * WEIGHTS_WIDTH);
}

DEVICE_FN Desk place_desk(const Shape *shape, uint32_t columns, char *memory) {
  Weights *const factors = (Weights *)memory, *const sums = factors + factor_rows(shape) * columns;
  Weights *const partials = sums + factor_rows(shape) * columns;
  Desk desk;
  desk.scales = place_scales(columns, factors, partials, sums);
  desk.arrived = (uint32_t *)(partials + (size_t)block_warps() * columns);
  desk.keys = desk.arrived + 1;
  desk.waiting = desk.keys + (size_t)columns * WEIGHTS_WIDTH;
  return desk;
}

// Each true literal puts `binary` into a product, which `unit` takes out again for all but one.
DEVICE_FN Weights add_class(const Scales *scales, const WidthClass *nogoods, uint32_t width,
                            uint32_t literal, float unit, Weights sum) {
  if (!nogoods->count)
    return sum;
  const uint32_t entry_bytes = scales->columns * (uint32_t)sizeof(Weights) / 2;
  const uint32_t end = nogoods->occurrence_starts[literal + 1];
  uint32_t at = nogoods->occurrence_starts[literal];
  ROLLED_FOR(Record next = load_record(nogoods->others, at, width - 1); at < end;) {
    const Record others = next;
    next = load_record(nogoods->others, ++at, width - 1);
    Weights product = weights_all(unit);
    UNROLLED_FOR(uint32_t i = 0; i + 1 < width; i++) {
      const Weights factor = weights_abs(*(const Weights *)entry_at(
          scales->factors, others.quads[i / 4].pairs[i / 2 % 2], i % 2, entry_bytes));
      product = i + 2 < width ? weights_times(product, factor) : weights_fma(product, factor, sum);
    }
    sum = product;
  }
  return sum;
}

DEVICE_FN Weights sum_nogoods(const Scales *scales, const Slicing *slicing, uint32_t literal) {
  Weights sum = weights_all(0);
  if (!weights_any_positive(factor_of(scales, literal)))
    return sum;
  float unit = slicing->adviser.recursion.binary;
  const float step = 1 / unit;
#define ADD(width)                                                              \
  sum = add_class(scales, &slicing->classes[width], width, literal, unit, sum); \
  unit *= step;
  SHORT_WIDTHS(ADD)
#undef ADD
  return weights_min(sum, weights_all(MAX_WEIGHT));
}

// Enters each variable in the contest of the membranes in which it is free and has weight.
DEVICE_FN void hold_contests(const Desk *desk, const Slicing *slicing, const Shape *shape) {
  const Scales *scales = &desk->scales;
  COLUMN_EACH(variable, shape->variables, scales) {
    Weights sums[2] = {weights_all(0), weights_all(0)};
    ROLLED_FOR(uint32_t literal = 2 * variable; literal < 2 * variable + 2; literal++) {
      const Weights sum = sum_nogoods(scales, slicing, literal);
      sums[0] = sums[1];
      sums[1] = weights_if_positive(factor_of(scales, literal), sum, weights_all(0));
    }
    UNROLLED_FOR(uint32_t i = 0; i < WEIGHTS_WIDTH; i++) {
      const float first = weight_value(weights_member(sums[0], i));
      const float second = weight_value(weights_member(sums[1], i));
      const float merit = first * second + first + second;
      team_max(&desk->keys[scales->column * WEIGHTS_WIDTH + i],
               (float_bits(merit) & ~(uint32_t)KEY_VARIABLE_MASK) | variable);
    }
  }
  block_sync();
}

// `scale` and `free_literals` are those of the membrane, as the scales give them.
DEVICE_FN uint32_t advice_from(const Adviser *adviser, const Shape *shape, uint32_t key,
                               Weight scale, Weight free_literals) {
  if (key <= KEY_VARIABLE_MASK)
    return 0;
  const float unit = weight_value(weights_member(summand_scale(shape), 0));
  const float values = (float)shape->variables - weight_value(free_literals) / (2 * unit);
  const bool young = weight_value(scale) * adviser->young_weight > 1 &&
                     bits_float(key) < adviser->young_merit && values < adviser->young_values;
  return 2 * (key & KEY_VARIABLE_MASK) | (young ? (uint32_t)ADVICE_YOUNG : 0);
}

// Advises the `count` membranes that wait from `first` on.
DEVICE_FN void advise_tile(const Desk *desk, const Slicing *slicing, const Step *step,
                           uint32_t first, uint32_t count) {
  const Scales *scales = &desk->scales;
  const Recursion *recursion = &slicing->adviser.recursion;
  const Shape *shape = &step->shape;
  uint32_t slots[WEIGHTS_WIDTH];
  UNROLLED_FOR(uint32_t i = 0; i < WEIGHTS_WIDTH; i++)
    slots[i] = desk->waiting[first + min_u32(scales->column * WEIGHTS_WIDTH + i, count - 1)];
  BLOCK_EACH(i, scales->columns * WEIGHTS_WIDTH) {
    desk->keys[i] = 0;
  }
  const Weights free_literals = load_factors(scales, step, slots, recursion->binary);
  Weights scale = weights_all(1);
  ROLLED_FOR(uint32_t round = 0; round < recursion->rounds; round++) {
    Weights total = weights_all(0);
    COLUMN_EACH(variable, shape->variables, scales) {
      ROLLED_FOR(uint32_t literal = 2 * variable; literal < 2 * variable + 2; literal++)
        total = post_sum(scales, recursion, shape, literal,
                         sum_nogoods(scales, slicing, literal ^ 1), total);
    }
    scale = renew_factors(scales, recursion, shape, free_literals, total);
  }
  hold_contests(desk, slicing, shape);
  UNROLLED_FOR(uint32_t i = 0; i < WEIGHTS_WIDTH; i++) {
    const uint32_t membrane = scales->column * WEIGHTS_WIDTH + i;
    if (block_rank() < scales->columns && membrane < count)
      ((uint32_t *)step->slot_scratch)[desk->waiting[first + membrane]] =
          advice_from(&slicing->adviser, shape, desk->keys[membrane], weights_member(scale, i),
                      weights_member(free_literals, i));
  }
  block_sync();
}

// Young membranes lie in clusters, so the teams take the batch in short turns.
DEVICE_FN void advise_batch(const Desk *desk, const Slicing *slicing, const Step *step,
                            uint32_t team, uint32_t teams) {
  const uint32_t tile = desk->scales.columns * WEIGHTS_WIDTH;
  const uint32_t turn = advice_turn(desk->scales.columns);
  const uint32_t stride = turn * teams * block_warps();
  uint32_t count = 0;
  for (uint32_t start = turn * team; start < step->count; start += stride) {
    if (block_rank() == 0)
      *desk->arrived = count;
    block_sync();
    WARP_EACH_OF_32(i) {
      const uint32_t slot = start + turn * teams * desk->scales.warp + i;
      if (i < turn && slot < step->count) {
        ((uint32_t *)step->slot_scratch)[slot] = 0;
        if (*column_word(step->batch, TAG_WORD, slot) & TAG_YOUNG)
          desk->waiting[team_add(desk->arrived, 1)] = slot;
      }
    }
    block_sync();
    count = *desk->arrived;
    INVARIANT(count <= tile + 32 * block_warps()); // what desk_bytes has room for
    block_sync();
    ROLLED_FOR(const uint32_t least = start + stride < step->count ? tile : 1; count >= least;) {
      const uint32_t taken = min_u32(count, tile);
      count -= taken;
      advise_tile(desk, slicing, step, count, taken);
    }
  }
}

#endif
