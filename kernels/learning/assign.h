// The trail: assigning literals, and taking them back.
#ifndef KERNELS_LEARNING_ASSIGN_H
#define KERNELS_LEARNING_ASSIGN_H

#include "kernels/learning/solver.h"

typedef uint16_t ALIASING BothValues;

DEVICE_FN void set_values(const Solver *m, uint32_t literal, uint32_t own, uint32_t opposite) {
  ((BothValues *)values_of(m))[literal / 2] =
      (uint16_t)(literal % 2 ? opposite | own << 8 : own | opposite << 8);
}

// The last premise stands for all later places too, and so for the whole cube.
DEVICE_FN uint32_t last_premise(const Solver *m) {
  return 32 * m->learning->rules.premise_words - 1;
}

DEVICE_FN void place_literal(const Solver *m, uint32_t place, uint32_t literal, Reason reason) {
  INVARIANT(place < m->learning->variables && is_unassigned(m, literal | 1));
  set_values(m, literal, IS_TRUE, IS_FALSE);
  stamps_of(m)[literal / 2] =
      (Lit)(m->state.level ? ABOVE_BASE + m->state.level : min_u32(place, last_premise(m)));
  trail_of(m)[place] = (Lit)literal;
  reasons_of(m)[place] = reason;
}

DEVICE_FN void push_literal(Solver *m, uint32_t literal, Reason reason) {
  warp_sync();
  if (is_leader())
    place_literal(m, m->state.top, literal, reason);
  m->state.top++;
  warp_sync();
}

DEVICE_FN void decide_literal(Solver *m, uint32_t literal) {
  m->state.base = base_size(m);
  m->state.level++;
  if (is_leader())
    level_starts_of(m)[m->state.level] = (Lit)m->state.top;
  push_literal(m, literal, no_reason());
}

// Each lane may bring a literal that its reason implies, and that is open or else `is_false`. Lanes
// may agree or contradict each other. False, with the conflict, if there is one.
DEVICE_FN bool assign_implied(Solver *m, bool brings, bool is_false, uint32_t literal,
                              Reason reason, Conflict *conflict) {
  uint32_t failures = warp_ballot(brings && is_false);
  if (!failures) {
    const uint32_t bringers = warp_ballot(brings);
    if (!bringers)
      return true;
    const bool contested = bringers & (bringers - 1);
    uint32_t winners = bringers;
    warp_sync();
    if (contested) { // the value is about to be overwritten, and so can settle whose it is
      if (brings)
        values_of(m)[literal & ~1U] = (uint8_t)lane_id();
      warp_sync();
      winners = warp_ballot(brings && values_of(m)[literal & ~1U] == lane_id());
    }
    if (winners >> lane_id() & 1)
      place_literal(m, m->state.top + votes_before(winners), literal, reason);
    m->state.top += count_ones(winners);
    warp_sync();
    if (winners == bringers)
      return true;
    failures = warp_ballot(brings && values_of(m)[literal] == IS_FALSE);
    if (!failures)
      return true;
  }
  conflict->reason = reason_from(reason, lowest_one(failures));
  conflict->literal = warp_from(literal, lowest_one(failures));
  return false;
}

// For the variables from that place on, which are about to be open again.
DEVICE_FN void raise_bounds(const Solver *m, uint32_t first) {
  ROLLED_FOR(uint32_t at = first; at < m->state.top; at += WARP_SIZE) {
    const uint32_t variable = trail_of(m)[min_u32(at + lane_id(), m->state.top - 1)] / 2U;
    team_max(&bounds_of(m)[variable / GROUP_VARIABLES], score_of(activities_of(m)[variable]));
  }
}

// A variable keeps a liking for the value that it had.
DEVICE_FN void backtrack_to(Solver *m, uint32_t level) {
  if (level >= m->state.level)
    return;
  const uint32_t kept = level ? level_starts_of(m)[level + 1] : m->state.base;
  warp_sync();
  if (has_groups(m))
    raise_bounds(m, kept);
  ROLLED_FOR(uint32_t place = kept + lane_id(); place < m->state.top; place += WARP_SIZE)
    set_values(m, trail_of(m)[place], IS_LIKED, IS_OPEN);
  m->state.top = m->state.short_head = m->state.watch_head = kept;
  m->state.level = level;
  warp_sync();
}

#endif
