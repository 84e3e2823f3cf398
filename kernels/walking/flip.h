// A flip. The lanes go through the variable's occurrences without a vote, and each marks in a word
// the few that need more work.
#ifndef KERNELS_WALKING_FLIP_H
#define KERNELS_WALKING_FLIP_H

#include "kernels/walking/list.h"

enum {
  FLIP_BATCH = WARP_SIZE > 1 ? 4 : 1,   // rounds whose loads are in flight together
  MANY_OCCURRENCES = 48,                // that repay a CPU the end of a second loop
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

DEVICE_FN uint32_t pair_literal(LiteralPair pair, uint32_t half) {
  return (WalkLiteral)(pair >> half * HALF_BITS);
}

DEVICE_FN uint32_t pair_truth(const Walker *walker, LiteralPair pair, uint32_t half) {
  return walker->home == HOME_ROOMY
             ? *(const uint8_t *)entry_at(walker->truths, (uint32_t)pair, half, 1)
             : truth_of(walker, pair_literal(pair, half));
}

// Some occurrences of a variable that is flipped.
typedef struct Stretch {
  uint32_t pairs; // 0 for long clauses; this and the next are constants in each copy of the code
  bool is_small;  // of the states
  uint32_t variable;
  uint32_t start, middle, end;
  int32_t before, after; // the middle: 1 if the clauses gain a true literal, -1 if they lose one
} Stretch;

DEVICE_FN Stretch make_stretch(uint32_t variable, uint32_t start, uint32_t middle, uint32_t end,
                               int32_t before) {
  const Stretch stretch = {0, false, variable, start, middle, end, before, -before};
  return stretch;
}

// Whether the occurrence so many rounds after `at` is before `end`. Unrolled rounds then share the
// difference.
DEVICE_FN bool comes_before(uint32_t at, uint32_t round, uint32_t end) {
  return WARP_SIZE == 1 ? at < end : (int32_t)round * WARP_SIZE < (int32_t)(end - at);
}

DEVICE_FN bool is_within(Stretch stretch, uint32_t at, uint32_t round) {
  return WARP_SIZE == 1 || comes_before(at, round, stretch.end);
}

DEVICE_FN int32_t change_at(Stretch stretch, uint32_t at, uint32_t round) {
  return comes_before(at, round, stretch.middle) ? stretch.before : stretch.after;
}

DEVICE_FN uint32_t points_for(int32_t change, uint32_t weight) {
  return (uint32_t)change * SCORE_POINT * weight;
}

DEVICE_FN const LiteralPair *others_at(const Walker *walker, Stretch stretch, uint32_t at) {
  return (const LiteralPair *)walker->tables.others + (size_t)at * stretch.pairs;
}

// Where one other literal is true, its variable breaks the clause now, or no longer does. Marks the
// rounds in which none is.
DEVICE_FN uint32_t scan_short(const Walker *walker, Stretch stretch, uint32_t at, uint32_t rounds) {
  const LiteralPair *own = others_at(walker, stretch, at);
  const uint32_t pairs = stretch.pairs, *numbers = walker->tables.short_numbers + at;
  LiteralPair others[FLIP_BATCH][2];
  uint32_t clauses[FLIP_BATCH], counts[FLIP_BATCH], soles[FLIP_BATCH], weights[FLIP_BATCH];
  UNROLLED_FOR(uint32_t round = 0; round < rounds; round++) {
    const bool is_in = is_within(stretch, at, round);
    UNROLLED_FOR(uint32_t pair = 0; pair < pairs; pair++)
      others[round][pair] =
          is_in ? own[round * WARP_SIZE * pairs + pair] : ALWAYS | (LiteralPair)ALWAYS << HALF_BITS;
    clauses[round] = has_weights(walker->rule) && is_in ? numbers[round * WARP_SIZE] : 0;
  }
  UNROLLED_FOR(uint32_t round = 0; round < rounds; round++) {
    counts[round] = 0;
    UNROLLED_FOR(uint32_t pair = 0; pair < pairs; pair++) {
      const LiteralPair two = others[round][pair];
      const uint32_t is_first = pair_truth(walker, two, 0);
      const uint32_t sole = is_first ? pair_literal(two, 0) : pair_literal(two, 1);
      soles[round] = pair && counts[round] ? soles[round] : sole;
      counts[round] += is_first + pair_truth(walker, two, 1);
    }
    weights[round] = weight_if(walker, counts[round] == 1, clauses[round]);
  }
  uint32_t marks = 0;
  UNROLLED_FOR(uint32_t round = 0; round < rounds; round++) {
    add_score_if(walker, counts[round] == 1, soles[round] / 2,
                 points_for(change_at(stretch, at, round), weights[round]));
    marks |= (uint32_t)(counts[round] == 0) << round;
  }
  return marks;
}

// In each round some lane of a warp has a long clause with just one other true literal, so a GPU
// deals with those in its scan. A CPU marks them, to keep that short.
enum { CREDITS_IN_SCAN = WARP_SIZE > 1 };

DEVICE_FN uint32_t long_points(const Walker *walker, bool wanted, uint32_t index, int32_t change) {
  return points_for(change, weight_if(walker, wanted, walker->tables.short_clauses + index));
}

// Changes the states, and marks the rounds that need more. Lanes past the end read a spare state.
DEVICE_FN uint32_t scan_long(const Walker *walker, Stretch stretch, uint32_t at, uint32_t rounds) {
  const uint32_t *own = walker->tables.long_numbers + at;
  uint32_t indices[FLIP_BATCH], marks = 0;
  Support supports[FLIP_BATCH];
  UNROLLED_FOR(uint32_t round = 0; round < rounds; round++)
    indices[round] = is_within(stretch, at, round)
                         ? own[round * WARP_SIZE]
                         : walker->tables.clauses - walker->tables.short_clauses;
  UNROLLED_FOR(uint32_t round = 0; round < rounds; round++)
    supports[round] = read_support(walker, stretch.is_small, indices[round]);
  UNROLLED_FOR(uint32_t round = 0; round < rounds; round++) {
    const int32_t change = change_at(stretch, at, round);
    const bool is_in = is_within(stretch, at, round);
    const Support changed = changed_support(walker, supports[round], stretch.variable, change);
    if (is_in)
      write_support(walker, stretch.is_small, indices[round], changed);
    if (CREDITS_IN_SCAN) {
      const Support others = change > 0 ? supports[round] : changed;
      const bool is_sole = is_in & (support_count(walker, others) == 1);
      add_score_if(walker, is_sole, sole_support(walker, others),
                   long_points(walker, is_sole, indices[round], change));
      marks |= (uint32_t)(is_in & !others) << round;
    } else {
      marks = support_count(walker, supports[round]) <= 1U + (change < 0);
    }
  }
  return marks;
}

// From the occurrence `first` on.
DEVICE_FN Marks scan_rounds(const Walker *walker, Stretch stretch, uint32_t first,
                            uint32_t rounds) {
  return stretch.pairs ? scan_short(walker, stretch, first + lane_id(), rounds)
                       : scan_long(walker, stretch, first + lane_id(), rounds);
}

DEVICE_FN Marks scan_stretch(const Walker *walker, Stretch stretch) {
  Marks marks = 0;
  if (WARP_SIZE == 1) { // backwards, which needs no shift by a variable
    for (uint32_t at = stretch.end; at-- > stretch.start;)
      marks = 2 * marks + scan_rounds(walker, stretch, at, 1);
    return marks;
  }
  uint32_t first = stretch.start, done = 0;
  ROLLED_FOR(; first + WARP_SIZE < stretch.end; first += FLIP_BATCH * WARP_SIZE) {
    marks |= scan_rounds(walker, stretch, first, FLIP_BATCH) << done;
    done += FLIP_BATCH;
  }
  if (first < stretch.end)
    marks |= scan_rounds(walker, stretch, first, 1) << done;
  return marks;
}

// These two finish a marked occurrence. They return 1 if the clause is mended, and 0 if not.
DEVICE_FN uint32_t settle_short(Walker *walker, bool has_one, Stretch stretch, uint32_t at) {
  const int32_t change = change_at(stretch, at, 0);
  const uint32_t clause = has_one ? walker->tables.short_numbers[at] : 0;
  if (walker->rule != RULE_ODDS && has_one) {
    const uint32_t points = points_for(-change, weight_if(walker, true, clause));
    UNROLLED_FOR(uint32_t pair = 0; pair < stretch.pairs; pair++) {
      const LiteralPair two = others_at(walker, stretch, at)[pair];
      add_score_if(walker, true, pair_literal(two, 0) / 2, points);
      add_score_if(walker, true, pair_literal(two, 1) / 2, points);
    }
  }
  walker->state.falsified += list_append(walker, has_one && change < 0, clause);
  return has_one && change > 0;
}

DEVICE_FN uint32_t settle_long(Walker *walker, bool has_one, Stretch stretch, uint32_t at) {
  const int32_t change = change_at(stretch, at, 0);
  const uint32_t index = has_one ? walker->tables.long_numbers[at] : 0;
  const uint32_t clause = walker->tables.short_clauses + index;
  const uint32_t points = long_points(walker, has_one, index, change);
  bool is_alone = has_one;
  if (!CREDITS_IN_SCAN) {
    const Support now = read_support(walker, stretch.is_small, index);
    const Support without = changed_support(walker, now, stretch.variable, -1);
    const Support others = now ^ ((now ^ without) & -(Support)(change > 0));
    is_alone &= !others;
    add_score_if(walker, !is_alone, sole_support(walker, others), points);
  }
  if (walker->rule != RULE_ODDS)
    credit_long_clauses(walker, is_alone, clause, -points);
  walker->state.falsified += list_append(walker, is_alone & (change < 0), clause);
  return is_alone & (change > 0);
}

// Returns how many clauses this lane saw mended.
DEVICE_FN uint32_t visit_occurrences(Walker *walker, Stretch all, uint32_t pairs, bool is_small) {
  uint32_t mended = 0;
  all.pairs = pairs;
  all.is_small = is_small;
  for (Stretch part = all; part.start < all.end; part.start = part.end) {
    part.end = part.start + min_u32(all.end - part.start, 8 * sizeof(Marks) * WARP_SIZE);
    for (Marks marks = scan_stretch(walker, part); warp_any(marks); marks &= marks - 1) {
      const uint32_t at = part.start + first_mark(marks) * WARP_SIZE + lane_id();
      mended +=
          pairs ? settle_short(walker, marks, part, at) : settle_long(walker, marks, part, at);
    }
  }
  charge(walker, all.end - all.start, max_u32(pairs, 1));
  return mended;
}

// For a CPU, whose loops are quicker if each knows its change.
DEVICE_FN uint32_t visit_by_sign(Walker *walker, Stretch all, uint32_t pairs) {
  const Stretch even = make_stretch(all.variable, all.start, 0, all.middle, 0);
  const Stretch odd = make_stretch(all.variable, all.middle, 0, all.end, 0);
  Stretch gaining = all.before > 0 ? even : odd, losing = all.before > 0 ? odd : even;
  gaining.after = 1;
  losing.after = -1;
  const uint32_t mended = visit_occurrences(walker, gaining, pairs, false);
  (void)visit_occurrences(walker, losing, pairs, false);
  return mended;
}

DEVICE_FN uint32_t visit_short(Walker *walker, Stretch all) {
  if (WARP_SIZE == 1 && all.end - all.start > MANY_OCCURRENCES)
    return visit_by_sign(walker, all, 1);
  return WARP_SIZE > 1 && walker->tables.pairs > 1 ? visit_occurrences(walker, all, 2, false)
                                                   : visit_occurrences(walker, all, 1, false);
}

DEVICE_FN uint32_t visit_long(Walker *walker, Stretch all) {
  if (WARP_SIZE == 1)
    return visit_by_sign(walker, all, 0);
  return has_small_states(walker) ? visit_occurrences(walker, all, 0, true)
                                  : visit_occurrences(walker, all, 0, false);
}

// Makes a false literal true.
DEVICE_FN void flip_literal(Walker *walker, uint32_t literal) {
  INVARIANT(literal > ALWAYS && !truth_of(walker, literal));
  const uint32_t variable = literal / 2, word = walker->scores[variable];
  const OccurrenceSpan span = walker->tables.spans[variable];
  const OccurrenceSpan next = walker->tables.spans[variable + 1];
  const int32_t even = 1 - 2 * (int32_t)(literal % 2);
  const Stretch shorts =
      make_stretch(variable, span.short_start, span.short_middle, next.short_start, even);
  const Stretch longs =
      make_stretch(variable, span.long_start, span.long_middle, next.long_start, even);
  warp_sync();
  uint32_t mended = visit_short(walker, shorts);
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
    make_true(walker, literal);
  }
  warp_sync();
  walker->state.falsified -= mended;
  walker->state.flips++;
  charge(walker, 1, FLIP_ROUNDS);
}

#endif
