#include "src/lrat/hints.h"

#include "base/array.h"

// A reason, and those of its literals that have yet to be looked at.
typedef struct Explanation {
  const uint32_t *next, *end;
  uint32_t clause;
} Explanation;

void hinter_create(Hinter *hinter, const Window *window, bool *is_needed) {
  *hinter = (Hinter){.is_needed = is_needed, .previous = NO_CLAUSE};
  Propagator *propagator = &hinter->propagator;
  propagator_create(propagator, window, is_needed);
  hinter->explained = ARENA_TAKE(&propagator->arena, window->variables, uint32_t);
  hinter->stack = ARENA_TAKE(&propagator->arena, window->variables, Explanation);
  hinter->hints = ARENA_TAKE(&propagator->arena, window->variables, uint32_t);
  propagator->exhausted |= propagator->arena.exhausted;
}

void hinter_free(Hinter *hinter) {
  propagator_free(&hinter->propagator);
  free(hinter->waiting.items);
}

// Lets each waiting clause fire that can. The others are left in the opposite order, since a chain
// may run either way.
static bool propagate_cited(Hinter *hinter) {
  Propagator *propagator = &hinter->propagator;
  const Window *window = propagator->window;
  uint32_t *const waiting = hinter->waiting.items;
  const size_t count = hinter->waiting.count;
  size_t first = count;
  for (size_t at = count; at-- > 0;) {
    const uint32_t clause = waiting[at], *literals = literals_of(window, clause);
    uint32_t open = 0, last = 0, i = window->clauses[clause].size;
    for (; i > 0 && open < 2 && propagator->values[*literals] <= 0; i--, literals++) {
      open += !propagator->values[*literals];
      last = propagator->values[*literals] ? last : *literals;
    }
    if (open == 2) {
      waiting[--first] = clause;
    } else if (i == 0) {
      propagator->conflict = clause;
      if (!open || !propagate_implied(propagator, last, clause))
        return false;
    }
  }
  indices_reverse(&hinter->waiting);
  hinter->waiting.count = count - first;
  return true;
}

static void await_citations(Hinter *hinter, uint32_t lemma) {
  const Window *window = hinter->propagator.window;
  hinter->waiting.count = 0;
  for (uint32_t i = 0; i < window->clauses[lemma].citations; i++) {
    const uint32_t clause = citations_in(window, lemma)[i];
    __builtin_prefetch(literals_of(window, clause));
    hinter->propagator.exhausted |= !indices_add(&hinter->waiting, clause);
  }
}

// The lemmas of a search tree begin with their cube, which the next one mostly shares.
static uint32_t shared_literals(const Window *window, uint32_t lemma, uint32_t other) {
  const uint32_t most =
      other == NO_CLAUSE ? 0 : min_u32(window->clauses[lemma].size, window->clauses[other].size);
  uint32_t shared = 0;
  while (shared < most && literals_of(window, lemma)[shared] == literals_of(window, other)[shared])
    shared++;
  return shared;
}

static bool reach_conflict(Hinter *hinter, uint32_t lemma) {
  Propagator *propagator = &hinter->propagator;
  const Window *window = propagator->window;
  const uint32_t *literals = literals_of(window, lemma);
  const uint32_t shared = shared_literals(window, lemma, hinter->previous);
  hinter->previous = lemma;
  propagator_rewind(propagator, lemma, shared);
  await_citations(hinter, lemma);
  if (!propagate_units(propagator))
    return true;
  for (uint32_t i = propagator->level - propagator->unit_levels; i < shared; i++)
    if (!propagate_negations(propagator, literals + i, 1))
      return true;
  if (!propagate_negations(propagator, literals + shared, window->clauses[lemma].size - shared))
    return true;
  for (uint32_t cursor = propagator->levels[propagator->unit_levels].start;;) {
    const uint32_t top = propagator->top;
    if (!propagate_cited(hinter) ||
        (propagator->top == top && !propagate_spare(propagator, &cursor)))
      return true;
    if (propagator->top == top)
      return false;
  }
}

// A unit clause spares all that stands behind the literal's reason.
static uint32_t reason_of(const Propagator *propagator, uint32_t literal) {
  const uint32_t unit = propagator->window->unit_of[literal];
  return unit < propagator->now ? unit : propagator->assignments[literal / 2].reason;
}

static void add_hint(Hinter *hinter, uint32_t clause) {
  hinter->hints[hinter->hint_count++] = clause;
  mark_needed(hinter->is_needed, clause);
}

static Explanation explanation_by(const Window *window, uint32_t clause) {
  return (Explanation){literals_of(window, clause), citations_in(window, clause), clause};
}

// A checker negates the whole lemma at once. So if propagation has made any of its literals true,
// the checker's conflict is the reason of the first.
static void explain_conflict(Hinter *hinter, uint32_t lemma) {
  const Propagator *propagator = &hinter->propagator;
  const Window *window = propagator->window;
  uint32_t conflict = propagator->conflict, first = UINT32_MAX;
  for (const uint32_t *literal = literals_of(window, lemma); literal < citations_in(window, lemma);
       literal++) {
    hinter->explained[*literal / 2] = lemma + 1;
    if (propagator->values[*literal] > 0 && propagator->assignments[*literal / 2].place < first) {
      first = propagator->assignments[*literal / 2].place;
      conflict = reason_of(propagator, *literal);
    }
  }
  Explanation *const stack = hinter->stack;
  stack[0] = explanation_by(window, conflict);
  for (uint32_t depth = 1; depth > 0;) {
    Explanation *top = &stack[depth - 1];
    while (top->next < top->end && hinter->explained[*top->next / 2] == lemma + 1)
      top->next++;
    if (top->next == top->end) {
      add_hint(hinter, stack[--depth].clause);
    } else {
      hinter->explained[*top->next / 2] = lemma + 1;
      stack[depth++] = explanation_by(window, reason_of(propagator, *top->next ^ 1));
    }
  }
}

bool find_hints(Hinter *hinter, uint32_t lemma) {
  const Window *window = hinter->propagator.window;
  hinter->hint_count = 0;
  if (window->empty < lemma) {
    add_hint(hinter, window->empty);
    return true;
  }
  if (!reach_conflict(hinter, lemma))
    return false;
  explain_conflict(hinter, lemma);
  propagator_conclude(&hinter->propagator);
  return true;
}
