#include "src/walk/walk_tables.h"

#include "base/clock.h"
#include "base/random.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_BREAKS = 63, WORK_BETWEEN_POSTS = 1 << 16 };

// While a clause holds, `mark` is the exclusive or of the variables that satisfy it, which names
// the only one when `support` is 1. While it is falsified, `mark` is its place in that list.
typedef struct ClauseState {
  uint32_t support, mark;
} ClauseState;

typedef struct Walker {
  const WalkTables *tables;
  Random random;
  bool *values;
  uint32_t *breaks; // for each variable, the clauses that it alone satisfies; [0] takes idle writes
  ClauseState *states;
  uint32_t *falsified, falsified_count, fewest_falsified;
  uint32_t *changed;           // scratch: see shift_support
  double *sums;                // scratch: running sums of a clause's odds
  double odds[MAX_BREAKS + 1]; // of flipping a variable, by its breaks
  uint64_t flips;
} Walker;

// probSAT's published constants: a polynomial for 3-SAT, and for wider clauses an exponential
// whose base grows with the width. Formulas of mixed widths go by the mean.
static void set_odds(Walker *walker) {
  static const double bases[] = {2.5, 2.85, 3.7, 5.1, 5.4}; // for widths 3 to 7
  const WalkTables *tables = walker->tables;
  const double width = tables->clauses.starts[tables->clause_count] / fmax(tables->clause_count, 1);
  const double place = fmin(fmax(width, 3), 7) - 3;
  const size_t below = min_size((size_t)place, COUNT_OF(bases) - 2);
  const double base = bases[below] + (place - (double)below) * (bases[below + 1] - bases[below]);
  for (int breaks = 0; breaks <= MAX_BREAKS; breaks++)
    walker->odds[breaks] = width < 3.5 ? pow(0.9 + breaks, -2.06) : pow(base, -breaks);
}

// Each variable starts with its commoner sign: on random formulas that is nearer to a model.
static bool start_walk(Walker *walker, Meter *meter) {
  const WalkTables *tables = walker->tables;
  for (uint32_t variable = 1; variable <= tables->variables; variable++) {
    if (time_to_stop(meter, variable))
      return false;
    const uint32_t positive = row_length(tables->occurrences, 2 * variable);
    const uint32_t negative = row_length(tables->occurrences, 2 * variable + 1);
    walker->values[variable] = positive + random_below(&walker->random, 2) > negative;
  }
  for (uint32_t clause = 0; clause < tables->clause_count; clause++) {
    if (time_to_stop(meter, clause))
      return false;
    ClauseState state = {0};
    for (uint32_t i = tables->clauses.starts[clause]; i < tables->clauses.starts[clause + 1]; i++) {
      const uint32_t literal = tables->clauses.items[i];
      const bool holds = walker->values[literal / 2] != (literal & 1);
      state.support += holds;
      state.mark ^= holds * (literal / 2);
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
  const Rows clauses = walker->tables->clauses, occurrences = walker->tables->occurrences;
  const uint32_t *literals = clauses.items + clauses.starts[clause];
  const uint32_t width = row_length(clauses, clause);
  double sum = 0;
  for (uint32_t i = 0; i < width; i++) {
    __builtin_prefetch(occurrences.items + occurrences.starts[literals[i] | 1]);
    walker->sums[i] = sum += walker->odds[min_u32(walker->breaks[literals[i] / 2], MAX_BREAKS)];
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
  const Rows occurrences = walker->tables->occurrences;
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

static inline void gain_support(Walker *walker, uint32_t literal) {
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

static inline void lose_support(Walker *walker, uint32_t literal) {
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

static void walk_a_while(Walker *walker) {
  const WalkTables *tables = walker->tables;
  for (size_t work = 0; work < WORK_BETWEEN_POSTS && walker->falsified_count; walker->flips++) {
    const uint32_t clause =
        walker->falsified[random_below(&walker->random, walker->falsified_count)];
    const uint32_t literal = pick_literal(walker, clause);
    walker->values[literal / 2] = !(literal & 1);
    gain_support(walker, literal);
    lose_support(walker, literal ^ 1);
    walker->fewest_falsified = min_u32(walker->fewest_falsified, walker->falsified_count);
    work += row_length(tables->clauses, clause) + row_length(tables->occurrences, literal) +
            row_length(tables->occurrences, literal ^ 1);
  }
}

static Answer walk(Walker *walker, Meter *meter, bool *model) {
  const WalkTables *tables = walker->tables;
  const double begun = clock_seconds();
  set_odds(walker);
  if (!start_walk(walker, meter))
    return ANSWER_UNKNOWN;
  const double started = clock_seconds();
  do {
    if (meter_stopped(meter))
      return ANSWER_UNKNOWN;
    walk_a_while(walker);
    meter_post(meter, &(Stats){
                          .steps = walker->flips,
                          .done = 1 - walker->fewest_falsified / fmax(tables->clause_count, 1),
                          .setup = started - begun,
                          .seconds = clock_seconds() - started,
                      });
  } while (walker->falsified_count);
  memset(model, 0, ((size_t)tables->declared + 1) * sizeof *model);
  for (uint32_t variable = 1; variable <= tables->variables; variable++)
    model[tables->names[variable]] = walker->values[variable];
  return ANSWER_SAT;
}

Answer walk_solve(const WalkTables *tables, uint64_t seed, Meter *meter, bool *model,
                  Failure *failure) {
  const size_t variables = (size_t)tables->variables + 1;
  const size_t clauses = (size_t)tables->clause_count + 1;
  Walker walker = {
      .tables = tables,
      .random = {seed},
      .values = calloc(variables, sizeof *walker.values),
      .breaks = calloc(variables, sizeof *walker.breaks),
      .states = calloc(clauses, sizeof *walker.states),
      .falsified = calloc(clauses, sizeof *walker.falsified),
      .changed = calloc(clauses, sizeof *walker.changed),
      .sums = calloc((size_t)tables->widest + 1, sizeof *walker.sums),
  };
  Answer answer = ANSWER_UNKNOWN;
  if (walker.values && walker.breaks && walker.states && walker.falsified && walker.changed &&
      walker.sums)
    answer = walk(&walker, meter, model);
  else
    fail(failure, WALK_NO_MEMORY);
  free(walker.values);
  free(walker.breaks);
  free(walker.states);
  free(walker.falsified);
  free(walker.changed);
  free(walker.sums);
  return answer;
}
