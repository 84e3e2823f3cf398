// The start of a try, a round at a time, so that a large formula can spread it over many steps.
#ifndef KERNELS_WALKING_START_H
#define KERNELS_WALKING_START_H

#include "kernels/walking/greedy.h"

// The odd literal has the commoner sign, which on random formulas is nearer to a model. The cube
// counts as unit clauses of a great weight that are never listed.
DEVICE_FN void start_variables(Walker *walker, bool is_biased, const uint32_t *cube) {
  const uint32_t variable = walker->state.begun_variables + lane_id();
  const uint32_t bits = draw_bits(walker), stamp = bits * (2 * lane_id() + 1) >> (32 - STAMP_BITS);
  const uint32_t is_odd = is_biased || !variable || bits >> lane_id() & 1;
  walker->scores[variable] = ZERO_SCORE | (walker->rule == RULE_ODDS ? 0 : stamp);
  UNROLLED_FOR(uint32_t cell = 0; cell < 2; cell++) {
    const uint32_t literal = cell * WARP_SIZE + lane_id();
    const bool is_true = warp_from(is_odd, literal / 2) == literal % 2;
    const uint32_t truths = warp_ballot(is_true),
                   place = 2 * walker->state.begun_variables + literal;
    if (!are_truths_bits(walker))
      ((uint8_t *)walker->truths)[place] = is_true;
    else if (is_leader())
      ((uint32_t *)walker->truths)[place / 32] = truths;
  }
  walker->state.begun_variables += WARP_SIZE;
  charge(walker, 1, 4);
  warp_sync();
  if (walker->state.begun_variables >= walker->tables.variables && is_leader())
    for (; *cube != NEVER; cube++) {
      if (!truth_of(walker, *cube))
        make_true(walker, *cube);
      walker->scores[*cube / 2] = ZERO_SCORE - FROZEN_LOSS;
    }
  warp_sync();
}

DEVICE_FN void start_clauses(Walker *walker) {
  const WalkTables *tables = &walker->tables;
  const uint32_t clause = walker->state.begun_clauses + lane_id();
  const bool is_in = clause < tables->clauses;
  ClauseRow row = {0, 0};
  if (is_in && clause >= tables->short_clauses) {
    Support support = 0;
    row = clause_row(walker, clause);
    for (uint32_t i = 0; i < row.width; i++) {
      const uint32_t literal = row_literal(walker, row, i), truth = truth_of(walker, literal);
      support = changed_support(walker, support, literal / 2 * truth, (int32_t)truth);
    }
    write_support(walker, has_small_states(walker), clause - tables->short_clauses, support);
  }
  if (is_in && has_weights(walker->rule))
    walker->weights[clause] = (uint8_t)walker->base;
  const uint32_t weight = has_weights(walker->rule) ? walker->base : 1;
  const bool is_falsified = score_clause(walker, is_in, clause, weight * SCORE_POINT);
  walker->state.falsified += list_append(walker, is_falsified, clause);
  walker->state.begun_clauses += min_u32(WARP_SIZE, tables->clauses - walker->state.begun_clauses);
  charge(walker, 1, warp_max(row.width));
  warp_sync();
}

#endif
