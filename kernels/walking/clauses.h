// Reads clauses, and enters their weights in the scores. Each lane may bring a clause: it goes
// through a short one by itself, and the whole warp through the long ones in turn.
#ifndef KERNELS_WALKING_CLAUSES_H
#define KERNELS_WALKING_CLAUSES_H

#include "kernels/walking/walker.h"

// Of the tables' `literals`.
typedef struct ClauseRow {
  uint32_t start, width;
} ClauseRow;

DEVICE_FN uint32_t short_width(const Walker *walker) { return 2 * walker->tables.pairs + 1; }

DEVICE_FN ClauseRow clause_row(const Walker *walker, uint32_t clause) {
  INVARIANT(clause < walker->tables.clauses);
  ClauseRow row = {clause * short_width(walker), short_width(walker)};
  if (clause >= walker->tables.short_clauses) {
    const uint32_t *start = walker->tables.long_starts + (clause - walker->tables.short_clauses);
    row.start = start[0];
    row.width = start[1] - start[0];
  }
  return row;
}

DEVICE_FN ClauseRow row_if(const Walker *walker, bool wanted, uint32_t clause) {
  const ClauseRow none = {0, 0};
  return wanted ? clause_row(walker, clause) : none;
}

DEVICE_FN uint32_t row_literal(const Walker *walker, ClauseRow row, uint32_t i) {
  return ((const WalkLiteral *)walker->tables.literals)[row.start + i];
}

// As WARP_EACH. A row mostly takes a warp one round, so unrolling would only cost it time. All
// lanes take the same rounds, or nvcc could not tell that they stay together where the body has an
// atomic.
#ifdef __CUDACC__
#define ROW_EACH(i, row)                                                     \
  ROLLED_FOR(uint32_t first_ = 0; first_ < (row).width; first_ += WARP_SIZE) \
    if (const uint32_t i = first_ + lane_id(); (i) < (row).width)
#else
#define ROW_EACH(i, row) WARP_EACH(i, (row).width)
#endif

DEVICE_FN ClauseRow row_of_lane(ClauseRow own, uint32_t lane) {
  const ClauseRow row = {warp_from(own.start, lane), warp_from(own.width, lane)};
  return row;
}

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
    const Support support = read_support(walker, clause - walker->tables.short_clauses);
    view.count = support_count(walker, support);
    view.sole = sole_support(walker, support);
  }
  return view;
}

// Adds to the scores of all variables in the long clauses of the lanes that want it.
DEVICE_FN void credit_long_clauses(Walker *walker, bool wanted, uint32_t clause, uint32_t points) {
  const ClauseRow own = row_if(walker, wanted, clause);
  for (uint32_t lanes = warp_ballot(wanted); lanes; lanes &= lanes - 1) {
    const ClauseRow row = row_of_lane(own, lowest_one(lanes));
    const uint32_t amount = warp_from(points, lowest_one(lanes));
    ROW_EACH(i, row)
      add_score_if(walker, true, row_literal(walker, row, i) / 2, amount);
    charge(walker, row.width, 1);
  }
}

// Enters so many more points of a clause's weight in the scores. True if it is falsified.
DEVICE_FN bool score_clause(Walker *walker, bool has_one, uint32_t clause, uint32_t points) {
  const ClauseView view = view_clause(walker, has_one, clause);
  add_score_if(walker, view.count == 1, view.count == 1 ? view.sole : 0, -points);
  if (walker->rule != RULE_ODDS) {
    if (view.is_short && !view.count)
      EACH_SHORT_PLACE(i, walker)
        add_score_if(walker, view.literals[i] != NEVER, view.literals[i] / 2, points);
    credit_long_clauses(walker, view.is_long && !view.count, clause, points);
  }
  charge(walker, 1, 8);
  return !view.count;
}

#endif
