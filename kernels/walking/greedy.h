// The greedy choice: among the literals of the falsified clauses, the one with the best score, and
// of those the one that was flipped longest ago.
#ifndef KERNELS_WALKING_GREEDY_H
#define KERNELS_WALKING_GREEDY_H

#include "kernels/walking/list.h"

// Losses of score. They keep a flip from being chosen while there is any other.
enum { TABU_LOSS = SCORE_POINT << 16, FROZEN_LOSS = SCORE_POINT << 17 };

typedef struct Survey {
  Scored best;    // a word with its age in place of its stamp, and the literal
  uint32_t found; // falsified clauses, which are now the last of the list
} Survey;

DEVICE_FN void consider_literal(const Walker *walker, Scored *best, bool is_real,
                                uint32_t literal) {
  const uint32_t word = walker->scores[literal / 2];
  const uint32_t age = (walker->state.moves - word) & STAMP_MASK;
  const bool is_tabu =
      walker->rule == RULE_TABU && age > STAMP_MASK - walker->tenure - walker->spread;
  const uint32_t key = ((word & ~(uint32_t)STAMP_MASK) | age) - (is_tabu ? TABU_LOSS : 0);
  keep_better(best, is_real ? key | 1 : 0, literal);
}

DEVICE_FN void consider_long_clauses(Walker *walker, Scored *best, bool wanted, uint32_t clause) {
  for (Reading reading = begin_reading(walker, wanted, clause, 2); begin_pass(walker, &reading);)
    do
      consider_literal(walker, best, has_literal(&reading), literal_read(&reading));
    while (read_on(&reading));
}

// Takes a window of clauses from the front of the list, and puts those that are still falsified at
// its back.
DEVICE_FN Survey survey_list(Walker *walker) {
  Survey survey = {{0, NEVER}, 0};
  for (uint32_t left = min_u32(walker->state.listed, walker->window); left;) {
    const uint32_t count = min_u32(left, WARP_SIZE), clause = *list_entry(walker, lane_id());
    const ClauseView view = view_clause(walker, lane_id() < count, clause);
    if (view.is_short && !view.count)
      EACH_SHORT_PLACE(i, walker)
        consider_literal(walker, &survey.best, view.literals[i] != NEVER, view.literals[i]);
    consider_long_clauses(walker, &survey.best, view.is_long && !view.count, clause);
    warp_sync();
    list_drop_first(walker, count);
    survey.found += list_append(walker, !view.count, clause);
    left -= count;
    charge(walker, 1, 8);
    warp_sync();
  }
  survey.best = warp_best(survey.best);
  return survey;
}

#endif
