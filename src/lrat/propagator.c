#include "src/lrat/propagator.h"

#include "base/array.h"

// A copy begins with these words. Its first two literals are watched. A copy that is gone stays on
// its lists until it is visited or collected.
enum { COPY_CLAUSE, COPY_SIZE, COPY_HEAD };
enum { FEW_WORDS = 1 << 15 };

typedef struct Watch {
  uint32_t blocker, copy;
} Watch;

typedef struct Watches {
  Watch *items;
  uint32_t count, capacity;
} Watches;

void propagator_create(Propagator *propagator, const Window *window, const bool *is_needed) {
  const size_t variables = window->variables;
  *propagator = (Propagator){.window = window,
                             .is_needed = is_needed,
                             .endings = window->endings.count,
                             .unit_levels = (uint32_t)window->units.count};
  Arena *arena = &propagator->arena;
  for (ClauseRank rank = 0; rank < RANK_COUNT; rank++)
    propagator->watches[rank] = ARENA_TAKE(arena, 2 * variables, Watches);
  propagator->values = ARENA_TAKE(arena, 2 * variables, int8_t);
  propagator->assignments = ARENA_TAKE(arena, variables, Assignment);
  propagator->trail = ARENA_TAKE(arena, variables, uint32_t);
  propagator->levels = ARENA_TAKE(arena, window->units.count + variables, TrailLevel);
  propagator->exhausted = arena->exhausted;
}

void propagator_free(Propagator *propagator) {
  for (ClauseRank rank = 0; rank < RANK_COUNT; rank++)
    for (size_t i = 0; propagator->watches[rank] && i < 2 * propagator->window->variables; i++)
      free(propagator->watches[rank][i].items);
  free(propagator->copies.items);
  free(propagator->fired.items);
  arena_release(&propagator->arena);
}

static void grow(Propagator *propagator, Watches *list) {
  const uint32_t capacity = 2 * list->capacity + 2;
  Watch *items = realloc(list->items, capacity * sizeof *items);
  propagator->exhausted |= !items;
  if (items)
    *list = (Watches){items, list->count, capacity};
}

static inline void add_watch(Propagator *propagator, Watches *list, Watch watch) {
  if (list->count == list->capacity)
    grow(propagator, list);
  if (list->count < list->capacity)
    list->items[list->count++] = watch;
}

static inline void assign(Propagator *propagator, uint32_t literal, uint32_t reason) {
  propagator->values[literal] = 1;
  propagator->values[literal ^ 1] = -1;
  propagator->assignments[literal / 2] = (Assignment){reason, propagator->level, propagator->top};
  propagator->trail[propagator->top++] = literal;
  propagator->horizon = max_u32(propagator->horizon, reason + 1); // NO_CLAUSE wraps to 0
}

static void open_level(Propagator *propagator) {
  propagator->levels[propagator->level++] = (TrailLevel){propagator->top, propagator->horizon};
}

static void backtrack(Propagator *propagator, uint32_t level) {
  if (level >= propagator->level)
    return;
  const TrailLevel undone = propagator->levels[level];
  for (uint32_t place = undone.start; place < propagator->top; place++)
    memset(&propagator->values[propagator->trail[place] & ~1U], 0, 2);
  propagator->top = propagator->head = undone.start;
  propagator->horizon = undone.horizon;
  propagator->level = level;
}

// Goes through the watches of a false literal. The spare ones stop at the first that fires.
static inline __attribute__((always_inline)) bool visit(Propagator *propagator, ClauseRank rank,
                                                        uint32_t falsified) {
  const int8_t *const values = propagator->values;
  Watches *const lists = propagator->watches[rank], *const list = &lists[falsified];
  if (!list->count)
    return true;
  Watch *next = list->items, *kept = next, *const end = next + list->count;
  bool no_conflict = true;
  while (next < end) {
    const Watch watch = *kept++ = *next++;
    if (values[watch.blocker] > 0)
      continue;
    uint32_t *const copy = propagator->copies.items + watch.copy, *const literals =
                                                                      copy + COPY_HEAD;
    if (copy[COPY_CLAUSE] >= propagator->now) {
      kept--;
      continue;
    }
    const uint32_t other = kept[-1].blocker = literals[0] ^ literals[1] ^ falsified;
    if (values[other] > 0)
      continue;
    uint32_t i = 2;
    while (i < copy[COPY_SIZE] && values[literals[i]] < 0)
      i++;
    if (i < copy[COPY_SIZE]) {
      literals[0] = other;
      literals[1] = literals[i];
      literals[i] = falsified;
      add_watch(propagator, &lists[literals[1]], *--kept);
      continue;
    }
    no_conflict = values[other] == 0;
    if (no_conflict)
      assign(propagator, other, copy[COPY_CLAUSE]);
    else
      propagator->conflict = copy[COPY_CLAUSE];
    if (rank == RANK_SPARE)
      propagator->exhausted |= !indices_add(&propagator->fired, watch.copy);
    if (rank == RANK_SPARE || !no_conflict)
      break;
  }
  if (kept < next)
    memmove(kept, next, (size_t)(end - next) * sizeof *next);
  list->count -= (uint32_t)(next - kept);
  return no_conflict;
}

static bool propagate_core(Propagator *propagator) {
  while (propagator->head < propagator->top)
    if (!visit(propagator, RANK_CORE, propagator->trail[propagator->head++] ^ 1))
      return false;
  return true;
}

bool propagate_implied(Propagator *propagator, uint32_t literal, uint32_t reason) {
  assign(propagator, literal, reason);
  return propagate_core(propagator);
}

bool propagate_spare(Propagator *propagator, uint32_t *cursor) {
  for (const uint32_t top = propagator->top; *cursor < top; ++*cursor) {
    if (!visit(propagator, RANK_SPARE, propagator->trail[*cursor] ^ 1))
      return false;
    if (propagator->top > top)
      return propagate_core(propagator);
  }
  return true;
}

bool propagate_negations(Propagator *propagator, const uint32_t *literals, uint32_t count) {
  open_level(propagator);
  for (uint32_t i = 0; i < count; i++) {
    if (propagator->values[literals[i]] > 0) {
      propagator->conflict = propagator->assignments[literals[i] / 2].reason;
      return false;
    }
    if (!propagator->values[literals[i]])
      assign(propagator, literals[i] ^ 1, NO_CLAUSE);
  }
  return propagate_core(propagator);
}

// These levels last, so the spare clauses are propagated in full too.
bool propagate_units(Propagator *propagator) {
  const Window *window = propagator->window;
  while (propagator->level < propagator->unit_levels) {
    const uint32_t unit = window->units.items[propagator->level];
    const uint32_t literal = *literals_of(window, unit);
    uint32_t cursor = propagator->top;
    open_level(propagator);
    propagator->horizon = max_u32(propagator->horizon, unit + 1);
    propagator->conflict = unit;
    if (propagator->values[literal] < 0 ||
        (!propagator->values[literal] && !propagate_implied(propagator, literal, unit)))
      return false;
    while (cursor < propagator->top)
      if (!propagate_spare(propagator, &cursor))
        return false;
  }
  return true;
}

// A literal that was made true early is the best to watch, and one that was made false early the
// worst.
static uint32_t merit_of(const Propagator *propagator, uint32_t literal) {
  const int8_t value = propagator->values[literal];
  const uint32_t level = propagator->assignments[literal / 2].level;
  return value < 0 ? level : value > 0 ? UINT32_MAX - level : INT32_MAX;
}

static void bring_forward(const Propagator *propagator, uint32_t *literals, uint32_t count) {
  uint32_t best = 0, most = 0;
  for (uint32_t i = count; i-- > 0 && most < INT32_MAX;) {
    const uint32_t merit = merit_of(propagator, literals[i]);
    best = merit > most ? i : best;
    most = max_u32(merit, most);
  }
  const uint32_t literal = literals[best];
  literals[best] = literals[0];
  literals[0] = literal;
}

static bool is_core(const Propagator *propagator, uint32_t clause) {
  return propagator->window->clauses[clause].id ||
         __atomic_load_n(&propagator->is_needed[clause], __ATOMIC_RELAXED);
}

// A level on which the clause would have fired is undone. But the spare clauses are visited anew
// for each lemma, from the first assumption on.
static void watch_copy(Propagator *propagator, uint32_t at) {
  uint32_t *const copy = propagator->copies.items + at, *const literals = copy + COPY_HEAD;
  const ClauseRank rank = is_core(propagator, copy[COPY_CLAUSE]) ? RANK_CORE : RANK_SPARE;
  bring_forward(propagator, literals, copy[COPY_SIZE]);
  bring_forward(propagator, literals + 1, copy[COPY_SIZE] - 1);
  const uint32_t level = propagator->assignments[literals[1] / 2].level;
  if (propagator->values[literals[1]] < 0 &&
      merit_of(propagator, literals[0]) < UINT32_MAX - level &&
      (rank == RANK_CORE || level <= propagator->unit_levels))
    backtrack(propagator, level - 1);
  for (uint32_t side = 0; side < 2; side++)
    add_watch(propagator, &propagator->watches[rank][literals[side]], (Watch){literals[!side], at});
}

static void attach(Propagator *propagator, uint32_t clause) {
  Indices *copies = &propagator->copies;
  const uint32_t size = propagator->window->clauses[clause].size, at = (uint32_t)copies->count;
  const size_t end = copies->count + COPY_HEAD + size;
  propagator->exhausted |= end > UINT32_MAX || !ARRAY_RESERVE(copies->items, copies->capacity, end);
  if (propagator->exhausted)
    return;
  copies->count = end;
  copies->items[at + COPY_CLAUSE] = clause;
  copies->items[at + COPY_SIZE] = size;
  memcpy(copies->items + at + COPY_HEAD, literals_of(propagator->window, clause),
         size * sizeof *copies->items);
  watch_copy(propagator, at);
}

static void plan_collection(Propagator *propagator) {
  propagator->collection_due =
      propagator->copies.count * 3 / 2 + 2 * (size_t)propagator->window->variables + FEW_WORDS;
}

static void collect_copies(Propagator *propagator) {
  Indices *copies = &propagator->copies;
  backtrack(propagator, 0);
  for (ClauseRank rank = 0; rank < RANK_COUNT; rank++)
    for (size_t literal = 0; literal < 2 * propagator->window->variables; literal++)
      propagator->watches[rank][literal].count = 0;
  uint32_t kept = 0;
  for (uint32_t at = 0, words; at < copies->count; at += words) {
    words = COPY_HEAD + copies->items[at + COPY_SIZE];
    if (copies->items[at + COPY_CLAUSE] >= propagator->now)
      continue;
    memmove(copies->items + kept, copies->items + at, words * sizeof *copies->items);
    watch_copy(propagator, kept);
    kept += words;
  }
  copies->count = kept;
  plan_collection(propagator);
}

void propagator_rewind(Propagator *propagator, uint32_t lemma, uint32_t kept) {
  const Window *window = propagator->window;
  propagator->now = lemma;
  propagator->fired.count = 0;
  backtrack(propagator, propagator->unit_levels + kept);
  while (propagator->horizon > lemma)
    backtrack(propagator, propagator->level - 1);
  while (propagator->unit_levels && window->units.items[propagator->unit_levels - 1] >= lemma)
    propagator->unit_levels--;
  if (propagator->copies.count > propagator->collection_due)
    collect_copies(propagator);
  for (; propagator->endings; propagator->endings--) {
    const uint32_t clause = window->endings.items[propagator->endings - 1];
    if (clause >= lemma)
      continue;
    if (window->clauses[clause].end <= lemma)
      break;
    attach(propagator, clause);
  }
  if (!propagator->collection_due)
    plan_collection(propagator);
}

void propagator_conclude(Propagator *propagator) {
  backtrack(propagator, propagator->level - 1);
  for (size_t i = 0; i < propagator->fired.count; i++) {
    uint32_t *copy = propagator->copies.items + propagator->fired.items[i];
    const uint32_t clause = copy[COPY_CLAUSE];
    if (clause == NO_CLAUSE || !is_core(propagator, clause))
      continue;
    copy[COPY_CLAUSE] = NO_CLAUSE;
    attach(propagator, clause);
  }
}
