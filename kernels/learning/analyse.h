// Conflict analysis. It resolves one reason at a time, a lane to each literal, and leaves a clause
// at the database's end, with its premises in the scratch.
#ifndef KERNELS_LEARNING_ANALYSE_H
#define KERNELS_LEARNING_ANALYSE_H

#include "kernels/learning/activity.h"
#include "kernels/learning/log.h"

// Marks on the values of false literals. The SEEN ones make up the resolvent. An IMPLIED one can be
// resolved away without adding any, by way of those that are then NEEDED.
enum { MARK_SEEN = 32, MARK_IMPLIED = 64, MARK_NEEDED = 128 };

// Of the stamps that a lane has marked.
typedef struct Levels {
  uint32_t lowest, hashed;
} Levels;

typedef struct Resolvent {
  uint32_t size, glue;
  uint32_t jump; // the level of its second literal
} Resolvent;

// Each lane brings a literal. One that is false gets the mark, or becomes a premise. Returns how
// many on the present level had no mark before.
DEVICE_FN uint32_t mark_literals(const Solver *m, uint32_t literal, uint32_t mark, Levels *levels) {
  const uint32_t value = values_of(m)[literal], stamp = stamps_of(m)[literal / 2];
  const bool is_new = (literal != NEVER) & !(value & (TRUTH_BITS | MARK_SEEN));
  const bool is_above = is_new & (stamp >= ABOVE_BASE);
  if (is_new & !is_above)
    add_premise(m, stamp);
  if (is_above)
    values_of(m)[literal] = (uint8_t)(value | mark);
  levels->lowest = is_above ? min_u32(levels->lowest, stamp) : levels->lowest;
  levels->hashed |= (uint32_t)is_above << stamp % 32;
  return count_ones(warp_ballot(is_new & (stamp == ABOVE_BASE + m->state.level)));
}

// As mark_literals, for a whole clause.
DEVICE_FN uint32_t resolve_with(const Solver *m, Conflict with, uint32_t mark, Levels *levels) {
  uint32_t found = 0;
  if (is_stored(with.reason)) {
    Lit *const clause = clause_at(m, reason_cell(with.reason));
    const uint32_t size = reason_size(with.reason), quality = clause[CLAUSE_QUALITY];
    uint32_t literal = lane_id() < size ? clause[CLAUSE_HEAD + lane_id()] : (uint32_t)NEVER;
    add_premises_of(m, clause, size, quality);
    cite_clause(m, clause);
    warp_sync();
    const uint32_t idle = idle_of(quality);
    if ((lane_id() == 0) & (idle != 0) & (idle != RETIRED))
      clause[CLAUSE_QUALITY] = with_idle(quality, 0);
    for (uint32_t at = WARP_SIZE;; at += WARP_SIZE) {
      found += mark_literals(m, literal, mark, levels);
      if (at >= size)
        break;
      literal = at + lane_id() < size ? clause[CLAUSE_HEAD + at + lane_id()] : (uint32_t)NEVER;
    }
  } else {
    for (uint32_t at = 0; at < SHORT_WIDTH; at += WARP_SIZE) {
      const uint32_t i = at + lane_id(),
                     last = i == SHORT_WIDTH - 1 ? with.literal : (uint32_t)NEVER;
      found += mark_literals(m, i < SHORT_WIDTH - 1 ? reason_literal(with.reason, i) : last, mark,
                             levels);
    }
  }
  warp_sync();
  return found;
}

// A warp's worth of the trail, with the latest literal in the first lane.
typedef struct TrailWindow {
  uint32_t falsified; // NEVER past the floor
  Reason reason;
} TrailWindow;

DEVICE_FN TrailWindow window_below(const Solver *m, uint32_t end, uint32_t floor) {
  const bool is_inside = floor + lane_id() < end;
  const uint32_t place = is_inside ? end - 1 - lane_id() : floor;
  const uint32_t falsified = trail_of(m)[place] ^ 1U;
  const TrailWindow window = {is_inside ? falsified : (uint32_t)NEVER, reasons_of(m)[place]};
  return window;
}

// Resolves until one literal of the present level is left, or else until only decisions are. Those
// that it resolves on keep their marks.
DEVICE_FN uint32_t resolve_back(const Solver *m, Conflict with, bool to_decisions, Levels *levels) {
  uint32_t end = m->state.top, unread = WHOLE_WARP, open = 0;
  TrailWindow window = window_below(m, end, m->state.base);
  for (;;) {
    open += resolve_with(m, with, MARK_SEEN, levels);
    uint32_t marked;
    for (;;) {
      const bool is_seen = values_of(m)[window.falsified] == MARK_SEEN;
      marked = unread & warp_ballot(is_seen & !(to_decisions & is_decision(window.reason)));
      if (marked)
        break;
      if (end <= m->state.base + WARP_SIZE)
        return NEVER;
      end -= WARP_SIZE;
      window = window_below(m, end, m->state.base);
      unread = WHOLE_WARP;
    }
    const uint32_t latest = lowest_one(marked);
    if (!to_decisions && --open == 0)
      return warp_from(window.falsified, latest);
    unread = ~1U << latest;
    with.reason = reason_from(window.reason, latest);
    with.literal = NEVER;
  }
}

DEVICE_FN bool is_covered(const Solver *m, uint32_t literal) {
  return values_of(m)[literal] != IS_FALSE || stamps_of(m)[literal / 2] < ABOVE_BASE;
}

// By one lane: a literal of the reason that is neither marked nor on the base, or else NEVER.
DEVICE_FN uint32_t find_obstacle(const Solver *m, Reason reason, uint32_t *quartets_passed) {
  const bool stored = is_stored(reason);
  const Quartet *const quartets = (const Quartet *)clause_at(m, stored ? reason_cell(reason) : 0);
  const uint32_t count = stored ? (CLAUSE_HEAD + reason_size(reason) + 3) / 4 : 1;
  ROLLED_FOR(; *quartets_passed < count; ++*quartets_passed) {
    Quartet quartet = stored ? quartets[*quartets_passed] : reason;
    quartet.pairs[0] = stored && !*quartets_passed ? 0 : quartet.pairs[0];
    uint32_t obstacle = NEVER;
    UNROLLED_FOR(uint32_t i = 0; i < 4; i++)
      obstacle =
          is_covered(m, literal_in(quartet.pairs, i)) ? obstacle : literal_in(quartet.pairs, i);
    if (obstacle != NEVER)
      return obstacle;
  }
  return NEVER;
}

// Minimisation without recursion: in the trail's order, each reason needs one look.
DEVICE_FN void mark_implied(const Solver *m, uint32_t first, uint32_t end, uint32_t hashed_levels) {
  ROLLED_FOR(uint32_t at = first; at < end; at += WARP_SIZE) {
    const uint32_t place = at + lane_id();
    const uint32_t falsified = place < end ? trail_of(m)[place] ^ 1U : (uint32_t)NEVER;
    const bool may_follow = place < end && hashed_levels >> stamps_of(m)[falsified / 2] % 32 & 1;
    const Reason reason = may_follow ? reasons_of(m)[place] : no_reason();
    const uint32_t value = values_of(m)[falsified];
    uint32_t obstacle = is_decision(reason) ? NEVER : ALWAYS, quartets_passed = 0;
    for (bool changed = true; changed;) {
      const bool looks = values_of(m)[obstacle] != IS_FALSE;
      obstacle = looks ? find_obstacle(m, reason, &quartets_passed) : obstacle;
      const bool follows = looks && obstacle == NEVER;
      changed = warp_any(follows && value == IS_FALSE) && WARP_SIZE > 1;
      if (follows)
        values_of(m)[falsified] = (uint8_t)(value | MARK_IMPLIED);
      warp_sync();
    }
  }
}

// The implied literals leave the resolvent, but the premises of their reasons join it.
DEVICE_FN void resolve_implied(const Solver *m, const TrailWindow *window) {
  Levels ignored = {0, 0};
  for (uint32_t unread = WHOLE_WARP;;) {
    const uint32_t value = values_of(m)[window->falsified];
    const uint32_t due = unread & warp_ballot(value & MARK_IMPLIED && value != MARK_IMPLIED);
    if (!due)
      return;
    unread = ~1U << lowest_one(due);
    const Conflict with = {reason_from(window->reason, lowest_one(due)), NEVER};
    resolve_with(m, with, MARK_NEEDED, &ignored);
  }
}

// Goes down the trail, writes the literals that remain after the `head`, which may be NEVER, and
// clears the marks. They remain if they lie below `resolved`, or, in vivifying, are decisions.
DEVICE_FN Resolvent collect_literals(Solver *m, uint32_t head, uint32_t floor, uint32_t resolved) {
  const bool vivifies = m->state.mode == MODE_VIVIFY;
  Lit *const literals = clause_at(m, m->state.cells) + CLAUSE_HEAD;
  Resolvent resolvent = {head != NEVER, head != NEVER, 0};
  uint32_t last_stamp = 0;
  if (is_leader())
    literals[0] = (Lit)head;
  warp_sync();
  ROLLED_FOR(uint32_t end = m->state.top; end > floor; end -= min_u32(end, WARP_SIZE)) {
    const TrailWindow window = window_below(m, end, floor);
    resolve_implied(m, &window);
    const uint32_t value = values_of(m)[window.falsified];
    const uint32_t stamp = stamps_of(m)[window.falsified / 2];
    const bool remains = (value == MARK_SEEN) &
                         (vivifies ? is_decision(window.reason) : end - lane_id() <= resolved);
    if (value)
      values_of(m)[window.falsified] = IS_FALSE;
    if (value & MARK_SEEN && !vivifies)
      bump_variable(m, window.falsified / 2);
    const uint32_t remaining = warp_ballot(remains), earlier = remaining & ((1U << lane_id()) - 1);
    if (remains)
      literals[resolvent.size + count_ones(earlier)] = (Lit)window.falsified;
    warp_sync();
    if (!remaining)
      continue;
    const uint32_t previous = warp_from(stamp, highest_one(earlier | 1));
    resolvent.size += count_ones(remaining);
    resolvent.glue +=
        count_ones(warp_ballot(remains & (stamp != (earlier ? previous : last_stamp))));
    if (!last_stamp)
      resolvent.jump = warp_from(stamp, lowest_one(remaining)) - ABOVE_BASE;
    last_stamp = warp_from(stamp, highest_one(remaining));
  }
  warp_sync();
  return resolvent;
}

// Above the base. Vivifying may have ended on a true literal, `truth`, whose reason then stands in
// for the conflict.
DEVICE_FN Resolvent analyse_conflict(Solver *m, Conflict conflict, uint32_t truth) {
  const bool vivifies = m->state.mode == MODE_VIVIFY;
  Levels levels = {ABOVE_BASE + m->state.level, 0};
  clear_premises(m);
  const uint32_t unique = resolve_back(m, conflict, vivifies, &levels);
  INVARIANT(vivifies || unique != NEVER);
  const uint32_t floor = level_starts_of(m)[~warp_max(~levels.lowest) - ABOVE_BASE];
  const uint32_t resolved = level_starts_of(m)[m->state.level];
  if (!vivifies)
    mark_implied(m, floor, resolved, warp_or(levels.hashed));
  return collect_literals(m, vivifies ? truth : unique, floor, resolved);
}

// On the base: leaves only literals of the cube as premises, and returns the last of them.
DEVICE_FN uint32_t analyse_refutation(const Solver *m, Conflict with) {
  uint32_t *const premises = m->scratch->premises, last = NEVER, place = m->state.top;
  Levels ignored = {0, 0};
  clear_premises(m);
  for (;;) {
    resolve_with(m, with, MARK_SEEN, &ignored);
    if (rests_on_whole_cube(m))
      return m->state.assumed ? cube_of(m)[m->state.assumed - 1] : (uint32_t)NEVER;
    place = min_u32(place, last_premise(m));
    do {
      while (place && !has_place(premises, place - 1))
        place--;
      if (!place--)
        return last;
      with.reason = reasons_of(m)[place];
      last = last == NEVER && is_decision(with.reason) ? trail_of(m)[place] : last;
    } while (is_decision(with.reason));
    with.literal = NEVER;
    warp_sync();
    if (is_leader())
      premises[place / 32] &= ~(1U << place % 32);
    warp_sync();
  }
}

#endif
