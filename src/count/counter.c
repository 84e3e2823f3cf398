#include "src/count/counter.h"

#if HAVE_GMP

#include <gmp.h>
#include <math.h>

#include "base/array.h"
#include "base/map.h"

enum { MAX_DEPTH = 2000 }; // of decisions, which the thread's stack must hold

typedef struct Yield {
  mpz_t models;
  double leaves; // of a search without components
} Yield;

typedef struct Known {
  uint64_t low; // of the fingerprint, whose other half is the key
  Yield yield;
} Known;

struct Counter {
  Finder *finder;
  const Tuning *tuning;
  const Stop *stop;
  uint64_t began, decisions; // the trail's work before this count, and a clock for the stop
  double most_leaves;        // in a component that it has finished
  Map places;                // by fingerprint: a place in `known`, plus one
  Known *known;
  size_t known_count, known_capacity;
  char *decimal;
  Arena arena;
};

Counter *counter_create(Finder *finder, const Tuning *tuning, const Stop *stop) {
  Arena arena = {0};
  Counter *counter = ARENA_TAKE(&arena, 1, Counter);
  const Map places = map_create(&arena, (size_t)tuning->parts_cache);
  if (!counter || arena.exhausted) {
    arena_release(&arena);
    return NULL;
  }
  *counter = (Counter){finder, tuning, stop, .places = places, .arena = arena};
  return counter;
}

static void forget(Counter *counter) {
  while (counter->known_count)
    mpz_clear(counter->known[--counter->known_count].yield.models);
}

void counter_destroy(Counter *counter) {
  if (!counter)
    return;
  forget(counter);
  free(counter->known);
  free(counter->decimal);
  Arena arena = counter->arena;
  arena_release(&arena);
}

static const Yield *recall(const Counter *counter, Fingerprint component) {
  const uint32_t place = map_find(&counter->places, component.high)->value;
  return place && counter->known[place - 1].low == component.low ? &counter->known[place - 1].yield
                                                                 : NULL;
}

static void keep(Counter *counter, Fingerprint component, const Yield *yield) {
  if (counter->known_count == (size_t)counter->tuning->parts_cache) {
    forget(counter);
    map_clear(&counter->places);
  }
  if (!ARRAY_RESERVE(counter->known, counter->known_capacity, counter->known_count + 1))
    return;
  Known *known = &counter->known[counter->known_count++];
  *known = (Known){component.low, .yield.leaves = yield->leaves};
  mpz_init_set(known->yield.models, yield->models);
  *map_at(&counter->places, component.high) = (uint32_t)counter->known_count;
}

static bool may_go_on(Counter *counter, uint32_t depth) {
  const Tuning *tuning = counter->tuning;
  const double work = (double)(counter->finder->trail.work - counter->began);
  return depth < MAX_DEPTH &&
         work < tuning->parts_work + tuning->parts_leaf_work * counter->most_leaves &&
         (++counter->decisions % 256 || !stop_requested(counter->stop));
}

// The heaviest variable, and a shown one if there is any.
static uint32_t pick(const Finder *finder, const Component *component) {
  const Trail *trail = &finder->trail;
  uint32_t best = 0;
  uint64_t best_key = 0;
  for (size_t i = component->first; i < component->end; i++) {
    const uint32_t variable = finder->variables[i];
    const uint64_t weight =
        (uint64_t)trail->weights[2 * variable] + trail->weights[2 * variable + 1];
    const uint64_t key = (uint64_t)(variable < trail->cnf->shown) << 63 | weight << 28 | variable;
    best = key > best_key ? variable : best;
    best_key = key > best_key ? key : best_key;
  }
  return best;
}

// NOLINTBEGIN(misc-no-recursion): MAX_DEPTH bounds it
static bool count_component(Counter *counter, const Component *component, uint32_t depth,
                            Yield *yield);

// Multiplies the counts of the components that the trail has left of one.
static bool count_rest(Counter *counter, const Component *whole, uint32_t depth, Yield *product) {
  Finder *finder = counter->finder;
  const uint64_t before = finder->found;
  Yield factor;
  mpz_init(factor.models);
  mpz_set_ui(product->models, !finder->trail.conflict);
  product->leaves = 1;
  bool going = true;
  for (size_t i = whole->first; going && i < whole->end && mpz_sgn(product->models); i++) {
    if (!finder_is_new(finder, finder->variables[i], before))
      continue;
    Component part = {.first = finder->size};
    going = finder_push(finder, finder->variables[i], &part) &&
            count_component(counter, &part, depth, &factor);
    finder->size = part.first;
    if (going) {
      mpz_mul(product->models, product->models, factor.models);
      product->leaves =
          mpz_sgn(factor.models) ? fmin(product->leaves * factor.leaves, 1e100) : factor.leaves;
    }
  }
  mpz_clear(factor.models);
  return going;
}

// Once only hidden variables are left, one model is enough.
static bool count_both_values(Counter *counter, const Component *component, uint32_t depth,
                              Yield *sum) {
  Trail *trail = &counter->finder->trail;
  const uint32_t variable = pick(counter->finder, component), size = trail->size;
  Yield branch;
  mpz_init(branch.models);
  mpz_set_ui(sum->models, 0);
  sum->leaves = 0;
  bool going = true;
  for (uint32_t sign = 2;
       going && sign-- && (variable < trail->cnf->shown || !mpz_sgn(sum->models));) {
    trail_assume(trail, 2 * variable + sign);
    going = count_rest(counter, component, depth + 1, &branch);
    trail_shrink(trail, size);
    mpz_add(sum->models, sum->models, branch.models);
    sum->leaves += branch.leaves;
  }
  mpz_clear(branch.models);
  sum->leaves = variable < trail->cnf->shown ? sum->leaves : 1;
  return going;
}

static bool count_component(Counter *counter, const Component *component, uint32_t depth,
                            Yield *yield) {
  const Finder *finder = counter->finder;
  if (component->end == component->first + 1) { // no clause is open on one variable
    mpz_set_ui(yield->models,
               finder->variables[component->first] < finder->trail.cnf->shown ? 2 : 1);
    yield->leaves = 1;
    return true;
  }
  const Yield *known = recall(counter, component->fingerprint);
  if (known) {
    mpz_set(yield->models, known->models);
    yield->leaves = known->leaves;
    return true;
  }
  if (!may_go_on(counter, depth) || !count_both_values(counter, component, depth, yield))
    return false;
  counter->most_leaves = fmax(counter->most_leaves, yield->leaves);
  keep(counter, component->fingerprint, yield);
  return true;
}
// NOLINTEND(misc-no-recursion)

const char *counter_count(Counter *counter, const Component *component) {
  counter->began = counter->finder->trail.work;
  counter->most_leaves = 0;
  free(counter->decimal);
  Yield yield;
  mpz_init(yield.models);
  counter->decimal = count_component(counter, component, 0, &yield)
                         ? malloc(mpz_sizeinbase(yield.models, 10) + 2)
                         : NULL;
  if (counter->decimal)
    mpz_get_str(counter->decimal, 10, yield.models);
  mpz_clear(yield.models);
  return counter->decimal;
}

#else

Counter *counter_create(Finder *finder, const Tuning *tuning, const Stop *stop) {
  (void)finder, (void)tuning, (void)stop;
  return NULL;
}

void counter_destroy(Counter *counter) { (void)counter; }
const char *counter_count(Counter *counter, const Component *component) {
  (void)counter, (void)component;
  return NULL;
}

#endif
