// probSAT's choice (Balint and Schoening, 2012): a literal of a random falsified clause, by odds
// that fall with the number of clauses that its flip would break.
#ifndef KERNELS_WALKING_ODDS_H
#define KERNELS_WALKING_ODDS_H

#include "kernels/walking/list.h"

// As WARP_EACH. A row mostly takes a warp one round, so unrolling would only cost it time. All
// lanes take the same rounds, so that nvcc can tell that they stay together.
#ifdef __CUDACC__
#define ROW_EACH(i, row)                                                     \
  ROLLED_FOR(uint32_t first_ = 0; first_ < (row).width; first_ += WARP_SIZE) \
    if (const uint32_t i = first_ + lane_id(); (i) < (row).width)
#else
#define ROW_EACH(i, row) WARP_EACH(i, (row).width)
#endif

DEVICE_FN float odds_of(const Walker *walker, uint32_t literal) {
  const uint32_t breaks = (ZERO_SCORE - walker->scores[literal / 2]) / SCORE_POINT;
  return literal == NEVER ? 0 : walker->odds[min_u32(breaks, ODDS_ENTRIES - 1)];
}

// A lane, by the odds that each brings. Some must be above 0.
DEVICE_FN uint32_t draw_lane(Walker *walker, float odds) {
  if (WARP_SIZE == 1)
    return 0;
  float sum = odds;
  UNROLLED_FOR(uint32_t distance = 1; distance < WARP_SIZE; distance *= 2) {
    const float earlier = bits_float(warp_from(float_bits(sum), lane_id() - distance));
    sum += lane_id() >= distance ? earlier : 0;
  }
  const float drawn = draw_fraction(walker) * bits_float(warp_from(float_bits(sum), WARP_SIZE - 1));
  return highest_one(warp_ballot(odds > 0 && sum - odds <= drawn));
}

// On a large formula a CPU would wait for the occurrences of whichever literal it draws.
DEVICE_FN void expect_flip(const Walker *walker, uint32_t literal) {
  if (WARP_SIZE > 1 || sizeof(WalkLiteral) == 2)
    return;
  const OccurrenceSpan *span = &walker->tables.spans[literal / 2];
  const WalkLiteral *others = (const WalkLiteral *)walker->tables.others;
  team_prefetch(others + 2 * (size_t)span->short_middle);
  team_prefetch(walker->tables.short_numbers + span->short_middle);
  team_prefetch(walker->tables.long_numbers + span->long_middle);
}

// Each lane draws among its own literals, and then one of the lanes is drawn. NEVER if one is true.
DEVICE_FN uint32_t draw_literal(Walker *walker, ClauseRow row) {
  float sum = 0, passed = 0;
  uint32_t truths = 0, literal = NEVER;
  ROW_EACH(i, row) {
    literal = row_literal(walker, row, i);
    expect_flip(walker, literal);
    truths |= truth_of(walker, literal);
    sum += odds_of(walker, literal);
  }
  charge(walker, row.width, 2);
  if (warp_any(truths))
    return NEVER;
  if (row.width > WARP_SIZE) {
    const float drawn = draw_fraction(walker) * sum;
    uint32_t place = lane_id();
    const ClauseRow but_last = {row.start, row.width - WARP_SIZE};
    ROW_EACH(i, but_last) {
      passed += odds_of(walker, row_literal(walker, row, i));
      place += passed <= drawn ? WARP_SIZE : 0;
    }
    literal = row_literal(walker, row, place);
  }
  return warp_from(literal, draw_lane(walker, sum));
}

// NEVER if the clause had been mended.
DEVICE_FN uint32_t choose_by_odds(Walker *walker) {
  const uint32_t clause = list_take_random(walker);
  if (WARP_SIZE == 1 && clause < walker->tables.short_clauses) { // its loops are then unrolled
    const ClauseRow row = {3 * clause, 3};
    return draw_literal(walker, row);
  }
  return draw_literal(walker, clause_row(walker, clause));
}

#endif
