#include "src/lrat/order.h"

#include "base/array.h"

// A lemma, and the first of its hints that may have no place yet.
typedef struct Visit {
  uint32_t lemma, next;
} Visit;

typedef struct Descent {
  Order *order;
  const Window *window;
  uint32_t *const *hints;
  uint32_t *places; // by clause, plus 1; 0 for none
  Visit *stack;
  size_t capacity;
} Descent;

static void place_clause(Descent *descent, uint32_t clause) {
  Order *order = descent->order;
  const uint32_t place = order->count++;
  uint32_t *const hints = descent->hints[clause];
  const uint32_t count = hints ? hints[0] : 0;
  for (uint32_t i = 1; i <= count; i++) {
    hints[i] = descent->places[hints[i]] - 1;
    order->last_uses[hints[i]] = place;
  }
  descent->places[clause] = place + 1;
  order->clauses[place] = clause;
  order->hints[place] = hints;
  order->numbers[place + 1] =
      order->numbers[place] + (hints ? count + descent->window->clauses[clause].size : 0);
}

static bool enter(Descent *descent, size_t depth, uint32_t lemma) {
  if (!ARRAY_RESERVE(descent->stack, descent->capacity, depth + 1))
    return false;
  __builtin_prefetch(&descent->window->clauses[lemma]);
  descent->stack[depth] = (Visit){lemma, 1};
  return true;
}

static bool descend(Descent *descent, uint32_t root) {
  if (!enter(descent, 0, root))
    return false;
  for (size_t depth = 1; depth > 0;) {
    Visit *const top = &descent->stack[depth - 1];
    const uint32_t *const hints = descent->hints[top->lemma];
    uint32_t next = top->next;
    while (next <= hints[0] && descent->places[hints[next]])
      next++;
    top->next = next + 1;
    if (next > hints[0])
      place_clause(descent, descent->stack[--depth].lemma);
    else if (!enter(descent, depth++, hints[next]))
      return false;
  }
  return true;
}

bool order_lemmas(Order *order, const Window *window, Derivations *derivations,
                  const bool *wanted) {
  Arena *arena = &derivations->arena;
  const uint32_t count = (uint32_t)window->count;
  *order = (Order){.clauses = ARENA_RESERVE(arena, count, uint32_t),
                   .hints = ARENA_RESERVE(arena, count, const uint32_t *),
                   .last_uses = ARENA_TAKE(arena, count, uint32_t),
                   .numbers = ARENA_TAKE(arena, count, uint64_t)};
  Descent descent = {order, window, derivations->hints,
                     .places = ARENA_TAKE(arena, count, uint32_t)};
  bool ok = !arena->exhausted;
  for (uint32_t clause = 0; ok && clause < window->old; clause++)
    if (window->clauses[clause].id)
      place_clause(&descent, clause);
  order->old = order->count;
  for (uint32_t clause = 0; ok && clause < count; clause++)
    ok = !wanted[clause] || descent.places[clause] || descend(&descent, clause);
  for (uint32_t clause = 0; ok && clause < count; clause++)
    if (wanted[clause])
      order->last_uses[descent.places[clause] - 1] = OUTLASTS;
  free(descent.stack);
  return ok;
}
