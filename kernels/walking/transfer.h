// Clause weighting by transfer. A falsified clause takes weight from the heaviest satisfied clause
// that has a literal in common with it, so weight stays where the formula is hard. The whole warp
// serves one falsified clause at a time.
#ifndef KERNELS_WALKING_TRANSFER_H
#define KERNELS_WALKING_TRANSFER_H

#include "kernels/walking/list.h"

enum { STRAY_CANDIDATES = 32 };

// A giver is satisfied, and weighs at least what it did at first.
DEVICE_FN void consider_giver(const Walker *walker, Scored *best, uint32_t clause) {
  const uint32_t weight = walker->weights[clause];
  if (weight > best->score && view_clause(walker, true, clause).count)
    keep_better(best, weight, clause);
}

// `first` is the clause that `numbers` count from.
DEVICE_FN void consider_occurrences(Walker *walker, Scored *best, const uint32_t *numbers,
                                    uint32_t first, uint32_t start, uint32_t end) {
  UNROLLED_BY(4)
  WARP_EACH(i, end - start)
    consider_giver(walker, best, first + numbers[start + i]);
  charge(walker, end - start, 1);
}

DEVICE_FN Scored heaviest_neighbour(Walker *walker, Scored best, uint32_t clause) {
  const WalkTables *tables = &walker->tables;
  const ClauseRow row = clause_row(walker, clause);
  for (uint32_t i = 0; i < row.width; i++) {
    const uint32_t literal = row_literal(walker, row, i);
    const OccurrenceSpan span = tables->spans[literal / 2], next = tables->spans[literal / 2 + 1];
    const bool is_odd = literal % 2;
    consider_occurrences(walker, &best, tables->short_numbers, 0,
                         is_odd ? span.short_middle : span.short_start,
                         is_odd ? next.short_start : span.short_middle);
    consider_occurrences(walker, &best, tables->long_numbers, tables->short_clauses,
                         is_odd ? span.long_middle : span.long_start,
                         is_odd ? next.long_start : span.long_middle);
  }
  return warp_best(best);
}

// The first that will do among a few random clauses.
DEVICE_FN Scored stray_giver(Walker *walker, Scored none) {
  const uint32_t clauses = walker->tables.clauses;
  for (uint32_t done = 0; done < STRAY_CANDIDATES; done += WARP_SIZE) {
    Scored own = none;
    consider_giver(walker, &own, (draw_below(walker, clauses) + lane_id()) % clauses);
    const uint32_t found = warp_ballot(own.score > none.score);
    if (found) {
      const Scored first = {warp_from(own.score, lowest_one(found)),
                            warp_from(own.item, lowest_one(found))};
      return first;
    }
  }
  return none;
}

// A clause that has gained nothing gives all that it can. Weights are small, so the others' shares
// are rounded at random.
DEVICE_FN uint32_t gift_of(Walker *walker, uint32_t weight) {
  const GiftTerms *terms = &walker->gifts;
  const float share = terms->fraction * (float)weight + terms->flat + draw_fraction(walker);
  return min_u32(weight == walker->base ? weight : (uint32_t)share, weight - 1);
}

DEVICE_FN void shift_weight(Walker *walker, uint32_t clause, uint32_t amount) {
  if (is_leader())
    walker->weights[clause] = (uint8_t)(walker->weights[clause] + amount);
  (void)score_clause(walker, is_leader(), clause, amount * SCORE_POINT);
}

// For the last `count` clauses of the list. False if one of them can take no more.
DEVICE_FN bool transfer_weights(Walker *walker, uint32_t count) {
  const Scored none = {walker->base - 1, 0};
  bool is_full = false;
  for (uint32_t i = 0; i < count; i++) {
    const uint32_t taker = *list_entry(walker, walker->state.listed - count + i);
    const uint32_t room = UINT8_MAX - walker->weights[taker];
    const bool strays = draw_fraction(walker) < walker->gifts.stray;
    Scored giver = strays ? none : heaviest_neighbour(walker, none, taker);
    if (giver.score == none.score)
      giver = stray_giver(walker, none);
    is_full |= !room || giver.score == none.score;
    const uint32_t gift =
        giver.score > none.score ? min_u32(gift_of(walker, giver.score), room) : 0;
    warp_sync();
    if (gift) {
      shift_weight(walker, giver.item, -gift);
      shift_weight(walker, taker, gift);
    }
    warp_sync();
  }
  return !is_full;
}

#endif
