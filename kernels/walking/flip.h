// A flip. The lanes go through the variable's occurrences without a vote, and each marks in a word
// the few that need more work.
#ifndef KERNELS_WALKING_FLIP_H
#define KERNELS_WALKING_FLIP_H

#include "kernels/walking/list.h"

enum {
  FLIP_BATCH = WARP_SIZE > 1 ? 4 : 1,   // rounds whose loads are in flight together
  FLIP_ROUNDS = WARP_SIZE > 1 ? 12 : 32 // what a flip costs beside its occurrences
};

// A bit for each round of a lane.
#ifdef __CUDACC__
typedef uint32_t Marks;
DEVICE_FN uint32_t first_mark(Marks marks) { return lowest_one(marks); }
#else
typedef uint64_t Marks;
DEVICE_FN uint32_t first_mark(Marks marks) { return (uint32_t)__builtin_ctzll(marks); }
#endif

// Two literals in one word, since nvcc would spend instructions on each half of a struct.
#ifdef NARROW_WALK
typedef uint32_t __attribute__((may_alias)) LiteralPair;
#else
typedef uint64_t __attribute__((may_alias)) LiteralPair;
#endif
enum { HALF_BITS = 8 * sizeof(WalkLiteral) };

DEVICE_FN uint32_t low_literal(LiteralPair pair) { return (WalkLiteral)pair; }
DEVICE_FN uint32_t high_literal(LiteralPair pair) { return (uint32_t)(pair >> HALF_BITS); }

// Some occurrences of a variable that is flipped.
typedef struct Stretch {
  uint32_t variable;
  uint32_t start, middle, end;
  int32_t before, after; // the middle: 1 if the clauses gain a true literal, -1 if they lose one
} Stretch;

DEVICE_FN int32_t change_at(Stretch stretch, uint32_t at) {
  return at < stretch.middle ? stretch.before : stretch.after;
}

DEVICE_FN uint32_t points_for(int32_t change, uint32_t weight) {
  return (uint32_t)change * SCORE_POINT * weight;
}

DEVICE_FN const LiteralPair *others_at(const Walker *walker, uint32_t pairs, uint32_t at) {
  return (const LiteralPair *)walker->tables.others + (size_t)at * pairs;
}

// Where one other literal is true, its variable breaks the clause now, or no longer does. Marks the
// rounds in which none is.
DEVICE_FN uint32_t scan_short(const Walker *walker, Stretch stretch, uint32_t first,
                              uint32_t rounds, uint32_t pairs) {
  const uint32_t at = first + lane_id();
  const int32_t left = WARP_SIZE == 1 ? 1 : (int32_t)(stretch.end - at);
  const LiteralPair *own = others_at(walker, pairs, at);
  const uint32_t *numbers = walker->tables.short_numbers + at;
  LiteralPair others[FLIP_BATCH][2];
  uint32_t clauses[FLIP_BATCH], counts[FLIP_BATCH], soles[FLIP_BATCH], weights[FLIP_BATCH];
  UNROLLED_FOR(uint32_t round = 0; round < rounds; round++) {
    const bool is_in = (int32_t)round * WARP_SIZE < left;
    UNROLLED_FOR(uint32_t pair = 0; pair < pairs; pair++)
      others[round][pair] =
          is_in ? own[round * WARP_SIZE * pairs + pair] : ALWAYS | (LiteralPair)ALWAYS << HALF_BITS;
    clauses[round] = walker->rule == RULE_WEIGHTS && is_in ? numbers[round * WARP_SIZE] : 0;
  }
  UNROLLED_FOR(uint32_t round = 0; round < rounds; round++) {
    counts[round] = 0;
    UNROLLED_FOR(uint32_t pair = 0; pair < pairs; pair++) {
      const LiteralPair two = others[round][pair];
      const uint32_t is_first = truth_of(walker, low_literal(two));
      const uint32_t sole = is_first ? low_literal(two) : high_literal(two);
      soles[round] = pair && counts[round] ? soles[round] : sole;
      counts[round] += is_first + truth_of(walker, high_literal(two));
    }
    weights[round] = weight_if(walker, counts[round] == 1, clauses[round]);
  }
  uint32_t marks = 0;
  UNROLLED_FOR(uint32_t round = 0; round < rounds; round++) {
    const int32_t change = change_at(stretch, at + round * WARP_SIZE);
    add_score_if(walker, counts[round] == 1, soles[round] / 2, points_for(change, weights[round]));
    marks |= (uint32_t)(counts[round] == 0) << round;
  }
  return marks;
}

// In each round some lane of a warp has a long clause with just one other true literal, so a GPU
// deals with those in its scan. A CPU marks them, to keep that short.
enum { CREDITS_IN_SCAN = WARP_SIZE > 1 };

// If it is wanted, `others` has at most one true literal.
DEVICE_FN void credit_sole_support(const Walker *walker, bool wanted, Support others,
                                   uint32_t points) {
  add_score_if(walker, wanted & (others != 0), wanted ? sole_support(walker, others) : 0, points);
}

DEVICE_FN uint32_t long_points(const Walker *walker, bool wanted, uint32_t index, int32_t change) {
  return points_for(change, weight_if(walker, wanted, walker->tables.short_clauses + index));
}

// Changes the states, and marks the rounds that need more. Lanes past the end read a spare state.
DEVICE_FN uint32_t scan_long(const Walker *walker, Stretch stretch, uint32_t first,
                             uint32_t rounds) {
  const uint32_t at = first + lane_id(), *own = walker->tables.long_numbers + at;
  const int32_t left = WARP_SIZE == 1 ? 1 : (int32_t)(stretch.end - at);
  uint32_t indices[FLIP_BATCH], marks = 0;
  Support supports[FLIP_BATCH];
  UNROLLED_FOR(uint32_t round = 0; round < rounds; round++)
    indices[round] = (int32_t)round * WARP_SIZE < left
                         ? own[round * WARP_SIZE]
                         : walker->tables.clauses - walker->tables.short_clauses;
  UNROLLED_FOR(uint32_t round = 0; round < rounds; round++)
    supports[round] = read_support(walker, indices[round]);
  UNROLLED_FOR(uint32_t round = 0; round < rounds; round++) {
    const int32_t change = change_at(stretch, at + round * WARP_SIZE);
    const bool is_in = (int32_t)round * WARP_SIZE < left;
    const Support changed = changed_support(walker, supports[round], stretch.variable, change);
    if (is_in)
      write_support(walker, indices[round], changed);
    bool needs_more = is_in & (support_count(walker, supports[round]) <= 1U + (change < 0));
    if (CREDITS_IN_SCAN) {
      const Support others = change > 0 ? supports[round] : changed;
      credit_sole_support(walker, needs_more, others,
                          long_points(walker, needs_more, indices[round], change));
      needs_more &= !others;
    }
    marks |= (uint32_t)needs_more << round;
  }
  return marks;
}

// With 0 `pairs` for the long clauses.
DEVICE_FN uint32_t scan_rounds(const Walker *walker, Stretch stretch, uint32_t first,
                               uint32_t rounds, uint32_t pairs) {
  return pairs ? scan_short(walker, stretch, first, rounds, pairs)
               : scan_long(walker, stretch, first, rounds);
}

DEVICE_FN Marks scan_stretch(const Walker *walker, Stretch stretch, uint32_t pairs) {
  Marks marks = 0;
  if (WARP_SIZE == 1) { // backwards, which needs no shift by a variable
    for (uint32_t at = stretch.end; at-- > stretch.start;)
      marks = 2 * marks + scan_rounds(walker, stretch, at, 1, pairs);
    return marks;
  }
  const uint32_t rounds = (stretch.end - stretch.start + WARP_SIZE - 1) / WARP_SIZE;
  uint32_t done = 0;
  ROLLED_FOR(; done + FLIP_BATCH / 2 < rounds; done += FLIP_BATCH)
    marks |=
        (Marks)scan_rounds(walker, stretch, stretch.start + done * WARP_SIZE, FLIP_BATCH, pairs)
        << done;
  ROLLED_FOR(; done < rounds; done++)
    marks |= (Marks)scan_rounds(walker, stretch, stretch.start + done * WARP_SIZE, 1, pairs)
             << done;
  return marks;
}

// These two finish a marked occurrence. They return 1 if the clause is mended, and 0 if not.
DEVICE_FN uint32_t settle_short(Walker *walker, bool has_one, Stretch stretch, uint32_t at,
                                uint32_t pairs) {
  const int32_t change = change_at(stretch, at);
  const uint32_t clause = has_one ? walker->tables.short_numbers[at] : 0;
  if (walker->rule != RULE_ODDS && has_one) {
    const uint32_t points = points_for(-change, weight_if(walker, true, clause));
    UNROLLED_FOR(uint32_t pair = 0; pair < pairs; pair++) {
      const LiteralPair two = others_at(walker, pairs, at)[pair];
      add_score_if(walker, low_literal(two) != NEVER, low_literal(two) / 2, points);
      add_score_if(walker, high_literal(two) != NEVER, high_literal(two) / 2, points);
    }
  }
  walker->state.falsified += list_append(walker, has_one && change < 0, clause);
  return has_one && change > 0;
}

DEVICE_FN uint32_t settle_long(Walker *walker, bool has_one, Stretch stretch, uint32_t at) {
  const int32_t change = change_at(stretch, at);
  const uint32_t index = has_one ? walker->tables.long_numbers[at] : 0;
  const uint32_t clause = walker->tables.short_clauses + index;
  const uint32_t points = long_points(walker, has_one, index, change);
  bool is_alone = has_one;
  if (!CREDITS_IN_SCAN) {
    const Support now = read_support(walker, index);
    const Support without = changed_support(walker, now, stretch.variable, -1);
    const Support others = now ^ ((now ^ without) & -(Support)(change > 0));
    credit_sole_support(walker, has_one, others, points);
    is_alone &= !others;
  }
  if (walker->rule != RULE_ODDS)
    credit_long_clauses(walker, is_alone, clause, -points);
  walker->state.falsified += list_append(walker, is_alone & (change < 0), clause);
  return is_alone & (change > 0);
}

// Returns how many clauses this lane saw mended.
DEVICE_FN uint32_t visit_occurrences(Walker *walker, Stretch all, uint32_t pairs) {
  uint32_t mended = 0;
  for (Stretch part = all; part.start < all.end; part.start = part.end) {
    part.end = part.start + min_u32(all.end - part.start, 8 * sizeof(Marks) * WARP_SIZE);
    for (Marks marks = scan_stretch(walker, part, pairs); warp_any(marks); marks &= marks - 1) {
      const uint32_t at = part.start + first_mark(marks) * WARP_SIZE + lane_id();
      mended += pairs ? settle_short(walker, marks, part, at, pairs)
                      : settle_long(walker, marks, part, at);
    }
  }
  charge(walker, all.end - all.start, max_u32(pairs, 1));
  return mended;
}

// A CPU takes the two signs apart, so that each loop knows its change.
DEVICE_FN uint32_t visit_long(Walker *walker, Stretch all) {
  if (WARP_SIZE > 1)
    return visit_occurrences(walker, all, 0);
  const Stretch even = {all.variable, all.start, 0, all.middle, 0, 0};
  const Stretch odd = {all.variable, all.middle, 0, all.end, 0, 0};
  Stretch gaining = all.before > 0 ? even : odd, losing = all.before > 0 ? odd : even;
  gaining.after = 1;
  losing.after = -1;
  const uint32_t mended = visit_occurrences(walker, gaining, 0);
  (void)visit_occurrences(walker, losing, 0);
  return mended;
}

// Makes a false literal true.
DEVICE_FN void flip_literal(Walker *walker, uint32_t literal) {
  INVARIANT(literal > ALWAYS && !truth_of(walker, literal));
  const uint32_t variable = literal / 2, word = walker->scores[variable];
  const OccurrenceSpan span = walker->tables.spans[variable];
  const OccurrenceSpan next = walker->tables.spans[variable + 1];
  const int32_t even = 1 - 2 * (int32_t)(literal % 2);
  const Stretch shorts = {variable, span.short_start, span.short_middle, next.short_start, even,
                          -even};
  const Stretch longs = {variable, span.long_start, span.long_middle, next.long_start, even, -even};
  warp_sync();
  uint32_t mended = WARP_SIZE > 1 && walker->tables.pairs > 1
                        ? visit_occurrences(walker, shorts, 2)
                        : visit_occurrences(walker, shorts, 1);
  mended = warp_sum(mended + (longs.start < longs.end ? visit_long(walker, longs) : 0));
  uint32_t after = ZERO_SCORE - mended * SCORE_POINT;
  if (walker->rule != RULE_ODDS) {
    const uint32_t tenure =
        walker->rule == RULE_TABU ? walker->tenure + draw_below(walker, walker->spread + 1) : 0;
    after = -(word & ~(uint32_t)STAMP_MASK) | ((walker->state.moves + 1 + tenure) & STAMP_MASK);
  }
  warp_sync();
  if (is_leader()) {
    walker->scores[variable] = after;
    invert_variable(walker, variable);
  }
  warp_sync();
  walker->state.falsified -= mended;
  walker->state.flips++;
  charge(walker, 1, FLIP_ROUNDS);
}

#endif
