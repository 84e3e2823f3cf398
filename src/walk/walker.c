#include "src/walk/walker.h"

#include <math.h>

// A variable that a unit or a cube has set counts as breaking this many clauses more. It is flipped
// only in a clause that has no other kind, and is then no longer frozen.
enum { FROZEN_SHIFT = 30, FROZEN = 1 << FROZEN_SHIFT };

// While a clause holds, `mark` is the exclusive or of the variables that satisfy it, which names
// the only one when `support` is 1. While it is falsified, `mark` is its place in that list.
typedef struct ClauseState {
  uint32_t support, mark;
} ClauseState;

// probSAT's published constants: a polynomial for 3-SAT, and for wider clauses an exponential
// whose base grows with the width. Formulas of mixed widths go by the mean.
static void set_odds(Walker *walker) {
  static const double bases[] = {2.5, 2.85, 3.7, 5.1, 5.4}; // for widths 3 to 7
  const Rows *clauses = &walker->clauses;
  const double width = clauses->starts[clauses->count] / fmax(clauses->count, 1);
  const double place = fmin(fmax(width, 3), 7) - 3;
  const size_t below = min_size((size_t)place, COUNT_OF(bases) - 2);
  const double base = bases[below] + (place - (double)below) * (bases[below + 1] - bases[below]);
  for (int breaks = 0; breaks < (int)COUNT_OF(walker->odds); breaks++)
    walker->odds[breaks] = breaks > MAX_BREAKS ? 1e-200
                           : width < 3.5       ? pow(0.9 + breaks, -2.06)
                                               : pow(base, -breaks);
}

bool walker_create(Walker *walker, const Cnf *cnf, const Rows *occurrences, uint64_t seed,
                   Arena *arena) {
  const uint32_t clauses = cnf->clauses.count;
  *walker = (Walker){.clauses = cnf->clauses,
                     .occurrences = *occurrences,
                     .variables = cnf->variables,
                     .random = {seed},
                     .values = ARENA_TAKE(arena, cnf->variables, bool),
                     .breaks = ARENA_TAKE(arena, cnf->variables, uint32_t),
                     .states = ARENA_TAKE(arena, clauses, ClauseState),
                     .falsified = ARENA_TAKE(arena, clauses, uint32_t),
                     .changed = ARENA_TAKE(arena, clauses, uint32_t),
                     .sums = ARENA_TAKE(arena, cnf->variables, double)};
  set_odds(walker);
  return !arena->exhausted;
}

// Each variable starts with its commoner sign: on random formulas that is nearer to a model.
bool walker_start(Walker *walker, const Stop *stop) {
  const Rows *clauses = &walker->clauses;
  for (uint32_t variable = 1; variable < walker->variables; variable++) {
    const uint32_t even = row_length(&walker->occurrences, 2 * variable);
    const uint32_t odd = row_length(&walker->occurrences, 2 * variable + 1);
    walker->values[variable] = even + random_below(&walker->random, 2) > odd;
  }
  for (uint32_t clause = 0; clause < clauses->count; clause++) {
    if (stop_polled(stop, clause))
      return false;
    ClauseState state = {0};
    for (uint32_t i = clauses->starts[clause]; i < clauses->starts[clause + 1]; i++) {
      const bool holds = walker_holds(walker, clauses->items[i]);
      state.support += holds;
      state.mark ^= holds * (clauses->items[i] / 2);
    }
    if (state.support == 1)
      walker->breaks[state.mark]++;
    if (state.support == 0)
      walker->falsified[state.mark = walker->falsified_count++] = clause;
    walker->states[clause] = state;
  }
  walker->fewest_falsified = walker->falsified_count;
  return true;
}

static inline uint32_t pick_literal(Walker *walker, uint32_t clause) {
  const Rows clauses = walker->clauses, occurrences = walker->occurrences;
  const uint32_t *literals = clauses.items + clauses.starts[clause];
  const uint32_t width = row_length(&clauses, clause);
  double sum = 0;
  for (uint32_t i = 0; i < width; i++) {
    __builtin_prefetch(occurrences.items + occurrences.starts[literals[i] | 1]);
    const uint32_t breaks = walker->breaks[literals[i] / 2];
    walker->sums[i] = sum += walker->odds[min_u32(breaks, MAX_BREAKS) + (breaks >> FROZEN_SHIFT)];
  }
  const double drawn = sum * 0x1p-53 * (double)(int64_t)(random_bits(&walker->random) >> 11);
  uint32_t picked = 0;
  for (uint32_t i = 0; i + 1 < width; i++)
    picked += walker->sums[i] <= drawn;
  return literals[picked];
}

// All bits set if the condition holds. How a flip affects a clause is a coin toss to the processor,
// so the loops below have no branches: they mask, or write an entry down and only then count it.
static inline uint32_t mask_if(bool condition) { return -(uint32_t)condition; }

// Adds `step` to the support of a literal's clauses. Lists and counts those whose support was or
// has become 1, since only they affect the breaks and the falsified clauses.
static inline uint32_t shift_support(const Walker *walker, uint32_t literal, int32_t step) {
  const Rows occurrences = walker->occurrences;
  const uint32_t end = occurrences.starts[literal + 1], bound = step > 0 ? 2 : 1;
  ClauseState *states = walker->states;
  uint32_t *changed = walker->changed, count = 0;
  for (uint32_t i = occurrences.starts[literal]; i < end; i++) {
    const uint32_t clause = occurrences.items[i];
    const uint32_t support = states[clause].support += (uint32_t)step;
    states[clause].mark ^= literal / 2;
    changed[count] = clause;
    count += support <= bound;
  }
  return count;
}

static inline __attribute__((always_inline)) void gain_support(Walker *walker, uint32_t literal) {
  const uint32_t variable = literal / 2, count = shift_support(walker, literal, 1);
  ClauseState *states = walker->states;
  uint32_t *changed = walker->changed, *breaks = walker->breaks, mended = 0;
  for (uint32_t i = 0; i < count; i++) {
    const ClauseState state = states[changed[i]];
    breaks[(state.mark ^ variable) & mask_if(state.support == 2)]--;
    changed[mended] = changed[i];
    mended += state.support == 1;
  }
  breaks[variable] = mended;
  // A mended clause's mark is its place, with the variable mixed in, until it leaves the list.
  uint32_t *falsified = walker->falsified, left = walker->falsified_count;
  for (uint32_t i = 0; i < mended; i++) {
    const uint32_t place = states[changed[i]].mark ^ variable, last = falsified[--left];
    falsified[place] = last;
    states[last].mark = place ^ (variable & mask_if(states[last].support == 1));
    states[changed[i]].mark = variable;
  }
  walker->falsified_count = left;
}

static inline __attribute__((always_inline)) void lose_support(Walker *walker, uint32_t literal) {
  const uint32_t count = shift_support(walker, literal, -1);
  uint32_t *breaks = walker->breaks, *falsified = walker->falsified, end = walker->falsified_count;
  for (uint32_t i = 0; i < count; i++) {
    const uint32_t clause = walker->changed[i];
    const ClauseState state = walker->states[clause];
    breaks[state.mark]++;
    walker->states[clause].mark = state.mark | (end & mask_if(state.support == 0));
    falsified[end] = clause;
    end += state.support == 0;
  }
  walker->falsified_count = end;
}

static inline __attribute__((always_inline)) void make_true(Walker *walker, uint32_t literal) {
  walker->values[literal / 2] = !(literal & 1);
  gain_support(walker, literal);
  lose_support(walker, literal ^ 1);
}

void walker_freeze(Walker *walker, uint32_t literal) {
  if (!walker_holds(walker, literal))
    make_true(walker, literal);
  walker->fewest_falsified = min_u32(walker->fewest_falsified, walker->falsified_count);
  walker->breaks[literal / 2] |= FROZEN;
}

void walker_thaw(Walker *walker) {
  for (uint32_t variable = 1; variable < walker->variables; variable++)
    walker->breaks[variable] %= FROZEN;
}

void walker_flip(Walker *walker, size_t most_work) {
  for (size_t work = 0; work < most_work && walker->falsified_count; walker->flips++) {
    const uint32_t clause =
        walker->falsified[random_below(&walker->random, walker->falsified_count)];
    const uint32_t literal = pick_literal(walker, clause);
    make_true(walker, literal);
    walker->fewest_falsified = min_u32(walker->fewest_falsified, walker->falsified_count);
    work += row_length(&walker->clauses, clause) + row_length(&walker->occurrences, literal) +
            row_length(&walker->occurrences, literal ^ 1);
  }
}
