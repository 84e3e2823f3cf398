// Each clause watches one true literal. Models in a row differ little, so checking the next one
// means finding a new literal only for the clauses whose own has turned false.
#include "src/count/enumerator.h"

#include "base/arena.h"
#include "base/array.h"
#include "src/count/fingerprint.h"

enum { MAX_REMEMBERED = 1 << 22 }; // models for each lease, which take about 100 MB

typedef struct Sighting {
  Fingerprint model;
  uint32_t cube;
} Sighting;

typedef struct Watcher {
  const int32_t *clause;
  struct Watcher *next; // in the list that it is in
} Watcher;

struct Enumerator {
  const Formula *formula;
  Listing listing;
  uint64_t count;
  bool is_full;
  Arena arena;
  bool *model;
  Fingerprint fingerprint; // of its shown variables
  uint32_t *free_variables, *changed;
  bool *found;        // under a projection: a model as an engine has it,
  bool *repaired;     // and on its way to `model`
  Watcher **watchers; // by variable: the clauses that watch its present value
  Watcher *unwatched;
  Fingerprints expected;  // the models that the search will come to again,
  size_t outstanding;     // and how often it still will
  Fingerprints contested; // those that either engine may come to
  bool is_alone[2];       // the search, or its rival, has listed one that is not among those
};

Enumerator *enumerator_create(const Formula *formula, const Listing *listing) {
  Arena arena = {0};
  Enumerator *self = ARENA_TAKE(&arena, 1, Enumerator);
  Watcher *watchers = ARENA_TAKE(&arena, formula->clauses.count, Watcher);
  const size_t projected = formula->projection.shows ? formula->variables : 0;
  const Enumerator fresh = {.formula = formula,
                            .listing = *listing,
                            .fingerprint = EMPTY_FINGERPRINT,
                            .model = ARENA_TAKE(&arena, formula->variables, bool),
                            .free_variables = ARENA_TAKE(&arena, formula->variables, uint32_t),
                            .changed = ARENA_TAKE(&arena, formula->variables, uint32_t),
                            .found = ARENA_TAKE(&arena, projected, bool),
                            .repaired = ARENA_TAKE(&arena, projected, bool),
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
  free(enumerator->expected.slots);
  free(enumerator->contested.slots);
  Arena arena = enumerator->arena;
  arena_release(&arena);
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
  for (size_t i = 0; i < listed->count; i++) {
    if (listed->models[i].cube < first)
      continue;
    if (!fingerprints_add(&enumerator->expected, listed->models[i].model))
      return false;
    enumerator->outstanding++;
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
  if (is_shown(&self->formula->projection, variable))
    fingerprint_toggle(&self->fingerprint, variable);
  while (self->watchers[variable])
    move_first(&self->watchers[variable], &self->unwatched);
}

static bool check_model(Enumerator *self, Failure *failure) {
  while (self->unwatched) {
    const int32_t *literal = self->unwatched->clause;
    while (*literal && self->model[variable_of(*literal)] != (*literal > 0))
      literal++;
    if (!*literal)
      return fail(failure, "internal error: a model found does not satisfy the formula");
    move_first(&self->unwatched, &self->watchers[variable_of(*literal)]);
  }
  return true;
}

static bool hand_over(Enumerator *self, bool is_rival, Failure *failure) {
  const Listing *listing = &self->listing;
  if (enumerator_is_full(self) || !check_model(self, failure))
    return false;
  if (self->is_alone[!is_rival])
    return fail(failure, "another engine has listed too many models to share the list");
  if (!is_rival && self->outstanding && fingerprints_have(&self->expected, self->fingerprint)) {
    self->outstanding--;
    return true;
  }
  if (fingerprints_have(&self->contested, self->fingerprint))
    return true;
  self->is_alone[is_rival] = self->is_alone[is_rival] ||
                             self->contested.count >= listing->contested ||
                             !fingerprints_add(&self->contested, self->fingerprint);
  listing->receive(listing->receiver, self->model);
  self->count++;
  if (self->count != listing->most)
    return true;
  __atomic_store_n(&self->is_full, true, __ATOMIC_RELEASE);
  stop_raise(listing->stop_when_full);
  return false;
}

// Takes the values that are given, and returns how many variables are free.
static uint32_t take_plain(Enumerator *self, const int8_t *values) {
  uint32_t free_count = 0, changed_count = 0;
  // No branch could be foreseen here, so each entry is written down, and only then counted.
  for (uint32_t variable = self->formula->variables; variable > 0; variable--) {
    self->free_variables[free_count] = self->changed[changed_count] = variable;
    free_count += values[variable] == 0;
    changed_count += values[variable] == 1 - 2 * self->model[variable];
  }
  for (uint32_t i = 0; i < changed_count; i++)
    flip(self, self->changed[i]);
  return free_count;
}

// The hidden variables that simplifying has removed may depend on any shown one.
static void follow_found(Enumerator *self) {
  const Formula *formula = self->formula;
  memcpy(self->repaired, self->found, (size_t)formula->variables + 1);
  if (self->listing.repair)
    self->listing.repair(self->listing.repairer, self->repaired);
  for (uint32_t variable = 1; variable <= formula->variables; variable++)
    if (self->model[variable] !=
        (is_shown(&formula->projection, variable) ? self->found : self->repaired)[variable])
      flip(self, variable);
}

static uint32_t take_projected(Enumerator *self, const int8_t *values) {
  uint32_t free_count = 0;
  for (uint32_t variable = self->formula->variables; variable > 0; variable--) {
    self->found[variable] = values[variable] > 0;
    self->free_variables[free_count] = variable;
    free_count += values[variable] == 0 && is_shown(&self->formula->projection, variable);
  }
  follow_found(self);
  return free_count;
}

// The free variables run through a Gray code. No list lives to see its counter wrap.
bool enumerator_list(Enumerator *enumerator, const int8_t *values, Listed *listed, uint32_t cube,
                     const Stop *stop, Failure *failure) {
  const bool projects = enumerator->formula->projection.shows;
  const uint32_t free_count = (projects ? take_projected : take_plain)(enumerator, values);
  for (uint64_t code = 1; !stop_polled(stop, code) && hand_over(enumerator, !listed, failure);
       code++) {
    if (listed)
      remember(listed, (Sighting){enumerator->fingerprint, cube});
    const uint32_t changing = (uint32_t)__builtin_ctzll(code);
    if (changing == free_count)
      return true;
    const uint32_t variable = enumerator->free_variables[changing];
    if (projects) {
      enumerator->found[variable] = !enumerator->found[variable];
      follow_found(enumerator);
    } else {
      flip(enumerator, variable);
    }
  }
  return false;
}

uint64_t enumerator_count(const Enumerator *enumerator) { return enumerator->count; }

bool enumerator_is_full(const Enumerator *enumerator) {
  return __atomic_load_n(&enumerator->is_full, __ATOMIC_ACQUIRE);
}
