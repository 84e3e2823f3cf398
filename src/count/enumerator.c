// Each clause watches one true literal. Models in a row differ little, so checking the next one
// means finding a new literal only for the clauses whose own has turned false.
#include "src/count/enumerator.h"

#include "base/arena.h"
#include "base/array.h"
#include "base/random.h"

enum { MAX_REMEMBERED = 1 << 22 }; // models for each lease, which take about 100 MB

// 128 bits, so that two models of a list are never taken for one. The high half is never 0.
typedef struct Fingerprint {
  uint64_t low, high;
} Fingerprint;

typedef struct Sighting {
  Fingerprint model;
  uint32_t cube;
} Sighting;

typedef struct Watcher {
  const int32_t *clause;
  struct Watcher *next; // in the list that it is in
} Watcher;

struct Enumerator {
  uint32_t variables;
  ModelReceiver *receive;
  void *receiver;
  uint64_t count;
  Arena arena;
  bool *model;
  Fingerprint fingerprint; // of `model`
  uint32_t *free_variables, *changed;
  Watcher **watchers; // by variable: the clauses that watch its present value
  Watcher *unwatched;
  Fingerprint *expected; // a hash table of the models that will come up again
  size_t slots, filled, outstanding;
};

Enumerator *enumerator_create(const Formula *formula, ModelReceiver *receive, void *receiver) {
  Arena arena = {0};
  Enumerator *self = ARENA_TAKE(&arena, 1, Enumerator);
  Watcher *watchers = ARENA_TAKE(&arena, formula->clauses.count, Watcher);
  const Enumerator fresh = {.variables = formula->variables,
                            .receive = receive,
                            .receiver = receiver,
                            .fingerprint.high = 1,
                            .model = ARENA_TAKE(&arena, formula->variables, bool),
                            .free_variables = ARENA_TAKE(&arena, formula->variables, uint32_t),
                            .changed = ARENA_TAKE(&arena, formula->variables, uint32_t),
                            .watchers = ARENA_TAKE(&arena, formula->variables, Watcher *)};
  if (!self || !watchers || arena.exhausted) {
    arena_release(&arena);
    return NULL;
  }
  *self = fresh;
  self->arena = arena;
  const int32_t *clause = formula->clauses.literals;
  for (size_t i = 0; i < formula->clauses.count; i++, clause = list_after(clause)) {
    watchers[i] = (Watcher){clause, self->unwatched};
    self->unwatched = &watchers[i];
  }
  return self;
}

void enumerator_destroy(Enumerator *enumerator) {
  if (!enumerator)
    return;
  free(enumerator->expected);
  Arena arena = enumerator->arena;
  arena_release(&arena);
}

// The slot that holds the model, or else the empty one where it belongs.
static Fingerprint *find_expected(const Enumerator *self, Fingerprint model) {
  for (size_t at = model.low;; at++) {
    Fingerprint *slot = &self->expected[at & (self->slots - 1)];
    if (!slot->high || (slot->low == model.low && slot->high == model.high))
      return slot;
  }
}

static bool reserve_expected(Enumerator *self, size_t more) {
  if (2 * (self->filled + more) < self->slots)
    return true;
  Fingerprint *old = self->expected;
  size_t slots = 1, old_slots = self->slots;
  while (slots <= 2 * (self->filled + more))
    slots *= 2;
  Fingerprint *table = calloc(slots, sizeof *table);
  if (!table)
    return false;
  self->expected = table;
  self->slots = slots;
  while (old_slots--)
    if (old[old_slots].high)
      *find_expected(self, old[old_slots]) = old[old_slots];
  free(old);
  return true;
}

// Keeps the sightings of the cubes below `end` that may yet be searched again.
static void prune(Listed *listed, uint32_t end) {
  const uint32_t first = max_u32(listed->finished, listed->pinned);
  size_t kept = 0;
  for (size_t i = 0; i < listed->count; i++)
    if (first <= listed->models[i].cube && listed->models[i].cube < end)
      listed->models[kept++] = listed->models[i];
  listed->count = kept;
}

bool enumerator_expect_again(Enumerator *enumerator, Listed *listed, uint32_t first) {
  prune(listed, UINT32_MAX);
  if (!reserve_expected(enumerator, listed->count))
    return false;
  for (size_t i = 0; i < listed->count; i++) {
    if (listed->models[i].cube < first)
      continue;
    Fingerprint *slot = find_expected(enumerator, listed->models[i].model);
    enumerator->filled += !slot->high;
    enumerator->outstanding++;
    *slot = listed->models[i].model;
  }
  prune(listed, first);
  return true;
}

static void remember(Listed *listed, Sighting sighting) {
  if (sighting.cube < listed->pinned)
    return;
  if (listed->count == listed->capacity) {
    prune(listed, UINT32_MAX);
    if (2 * listed->count > MAX_REMEMBERED ||
        !ARRAY_RESERVE(listed->models, listed->capacity, listed->count + listed->count / 4 + 1)) {
      listed->pinned = sighting.cube + 1;
      return;
    }
  }
  listed->models[listed->count++] = sighting;
}

static void move_first(Watcher **from, Watcher **to) {
  Watcher *watcher = *from;
  *from = watcher->next;
  watcher->next = *to;
  *to = watcher;
}

static void flip(Enumerator *self, uint32_t variable) {
  self->model[variable] = !self->model[variable];
  self->fingerprint.low ^= hash64(variable);
  self->fingerprint.high ^= hash64(~(uint64_t)variable) << 1;
  while (self->watchers[variable])
    move_first(&self->watchers[variable], &self->unwatched);
}

static bool hand_over(Enumerator *self, Failure *failure) {
  while (self->unwatched) {
    const int32_t *literal = self->unwatched->clause;
    while (*literal && self->model[variable_of(*literal)] != (*literal > 0))
      literal++;
    if (!*literal)
      return fail(failure, "internal error: a model found does not satisfy the formula");
    move_first(&self->unwatched, &self->watchers[variable_of(*literal)]);
  }
  if (self->outstanding && find_expected(self, self->fingerprint)->high) {
    self->outstanding--;
    return true;
  }
  self->receive(self->receiver, self->model);
  self->count++;
  return true;
}

// The free variables run through a Gray code. No list lives to see its counter wrap.
bool enumerator_list(Enumerator *enumerator, const int8_t *values, Listed *listed, uint32_t cube,
                     const Stop *stop, Failure *failure) {
  uint32_t free_count = 0, changed_count = 0;
  // No branch could be foreseen here, so each entry is written down, and only then counted.
  for (uint32_t variable = enumerator->variables; variable > 0; variable--) {
    enumerator->free_variables[free_count] = enumerator->changed[changed_count] = variable;
    free_count += values[variable] == 0;
    changed_count += values[variable] == 1 - 2 * enumerator->model[variable];
  }
  for (uint32_t i = 0; i < changed_count; i++)
    flip(enumerator, enumerator->changed[i]);
  for (uint64_t code = 1; !stop_polled(stop, code) && hand_over(enumerator, failure); code++) {
    remember(listed, (Sighting){enumerator->fingerprint, cube});
    const uint32_t changing = (uint32_t)__builtin_ctzll(code);
    if (changing == free_count)
      return true;
    flip(enumerator, enumerator->free_variables[changing]);
  }
  return false;
}

uint64_t enumerator_count(const Enumerator *enumerator) { return enumerator->count; }
