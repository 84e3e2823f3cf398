// Decisions go to the open variable that has lately been in most conflicts (VSIDS). A warp finds it
// sooner by looking at all of them than by keeping a heap.
#ifndef KERNELS_LEARNING_ACTIVITY_H
#define KERNELS_LEARNING_ACTIVITY_H

#include "kernels/learning/solver.h"

#define MAX_BUMP 0x1p80F

// By one lane, while the variable is assigned. An atomic spares the wait for global memory.
DEVICE_FN void bump_variable(const Solver *m, uint32_t variable) {
  if (m->residence == RESIDENT_VARIABLES)
    activities_of(m)[variable] += m->state.bump;
  else
    team_add_float(&activities_of(m)[variable], m->state.bump);
  team_add_float(&split_scores_of(m)[variable], 1);
}

// The groups' bounds stay bounds.
DEVICE_FN void decay_activities(Solver *m) {
  m->state.bump /= m->scratch->habits.decay;
  if (m->state.bump < MAX_BUMP)
    return;
  m->state.bump /= MAX_BUMP;
  ROLLED_FOR(uint32_t variable = lane_id(); variable < m->learning->variables;
             variable += WARP_SIZE)
    activities_of(m)[variable] /= MAX_BUMP;
  warp_sync();
}

typedef struct ALIASING FourValues {
  alignas(8) uint32_t words[2];
} FourValues;
typedef struct ALIASING FourActivities {
  alignas(16) float of[4];
} FourActivities;

DEVICE_FN Scored most_active_among(const Solver *m, uint32_t first, uint32_t end) {
  Scored best = {0, 0};
  UNROLLED_BY(2)
  for (uint32_t at = first / 4 + lane_id(); at < end / 4; at += WARP_SIZE) {
    const FourValues values = ((const FourValues *)values_of(m))[at];
    const FourActivities activities = ((const FourActivities *)activities_of(m))[at];
    UNROLLED_FOR(uint32_t i = 0; i < 4; i++)
      if (is_open_value(values.words[i / 2] >> i % 2 * 16))
        keep_better(&best, score_of(activities.of[i]), 4 * at + i);
  }
  return warp_best(best);
}

// Searches the group of the highest bound and makes that exact, until none can hold a better one.
DEVICE_FN Scored most_active_by_groups(const Solver *m) {
  Scored best = {0, 0};
  for (;;) {
    Scored group = {0, 0};
    WARP_EACH(i, m->learning->groups) {
      keep_better(&group, bounds_of(m)[i], i);
    }
    group = warp_best(group);
    if (group.score <= best.score)
      return best;
    const uint32_t first = group.item * GROUP_VARIABLES;
    const Scored found =
        most_active_among(m, first, min_u32(first + GROUP_VARIABLES, m->learning->variables));
    keep_better(&best, found.score, found.item);
    if (is_leader())
      bounds_of(m)[group.item] = found.score;
    warp_sync();
  }
}

DEVICE_FN uint32_t liked_literal(const Solver *m, uint32_t variable) {
  return 2 * variable + (values_of(m)[2 * variable] != IS_LIKED);
}

// NEVER if all variables are assigned.
DEVICE_FN uint32_t next_decision(const Solver *m) {
  const Scored best =
      has_groups(m) ? most_active_by_groups(m) : most_active_among(m, 0, m->learning->variables);
  return best.score ? liked_literal(m, best.item) : (uint32_t)NEVER;
}

#endif
