// Looks at clauses under the present assignment, and enters their weights in the scores. Each lane
// may bring a clause.
#ifndef KERNELS_WALKING_CLAUSES_H
#define KERNELS_WALKING_CLAUSES_H

#include "kernels/walking/rows.h"

// A lane's clause under the present assignment.
typedef struct ClauseView {
  bool is_short, is_long;             // neither if the lane has none
  uint32_t literals[MAX_SHORT_WIDTH]; // of a short one
  uint32_t count, sole;               // of its true literals; the variable, if there is just one
} ClauseView;

// Goes in place of a `for`.
#define EACH_SHORT_PLACE(i, walker)                          \
  UNROLLED_FOR(uint32_t i = 0; (i) < MAX_SHORT_WIDTH; (i)++) \
    if ((i) < 3 || (WARP_SIZE > 1 && (walker)->tables.pairs > 1))

DEVICE_FN ClauseView view_clause(const Walker *walker, bool has_one, uint32_t clause) {
  const bool is_short = clause < walker->tables.short_clauses;
  ClauseView view = {has_one && is_short, has_one && !is_short, {NEVER}, 2, 0};
  if (view.is_short) {
    const ClauseRow row = clause_row(walker, clause);
    EACH_SHORT_PLACE(i, walker)
      view.literals[i] = row_literal(walker, row, i);
    view.count = 0;
    EACH_SHORT_PLACE(i, walker) {
      const uint32_t truth = truth_of(walker, view.literals[i]);
      view.count += truth;
      view.sole ^= view.literals[i] / 2 * truth;
    }
  } else if (view.is_long) {
    const Support support =
        read_support(walker, has_small_states(walker), clause - walker->tables.short_clauses);
    view.count = support_count(walker, support);
    view.sole = sole_support(walker, support);
  }
  return view;
}

// Adds to the scores of all variables in the long clauses of the lanes that want it.
DEVICE_FN void credit_long_clauses(Walker *walker, bool wanted, uint32_t clause, uint32_t points) {
  for (Reading reading = begin_reading(walker, wanted, clause, 1); begin_pass(walker, &reading);) {
    const uint32_t amount = warp_from(points, reading.lane);
    do
      add_score_if(walker, has_literal(&reading), literal_read(&reading) / 2, amount);
    while (read_on(&reading));
  }
}

// Enters so many more points of a clause's weight in the scores. True if it is falsified.
DEVICE_FN bool score_clause(Walker *walker, bool has_one, uint32_t clause, uint32_t points) {
  const ClauseView view = view_clause(walker, has_one, clause);
  add_score_if(walker, view.count == 1, view.count == 1 ? view.sole : 0, -points);
  if (walker->rule != RULE_ODDS) {
    if (view.is_short && !view.count)
      EACH_SHORT_PLACE(i, walker)
        add_score_if(walker, true, view.literals[i] / 2, points);
    credit_long_clauses(walker, view.is_long && !view.count, clause, points);
  }
  charge(walker, 1, 8);
  return !view.count;
}

#endif
