#include "src/walk/folds.h"

#include "base/keys.h"
#include "src/symmetry/group.h"

// The shape of a permutation. Those that are alike under the group have the same.
typedef struct Orbits {
  uint32_t count; // of variables; 0 if a literal shares one with its negation
  uint32_t fixed;
  uint32_t inner_clauses; // that hold two variables of one orbit
} Orbits;

typedef struct FoldFinder {
  const Cnf *cnf;
  const Tuning *tuning;
  uint32_t literals;
  uint32_t *seen; // by variable
  uint16_t *element, *power;
  uint32_t count;
  uint32_t **folds;
  Orbits *shapes;
} FoldFinder;

static uint32_t count_inner_clauses(const FoldFinder *finder, const uint32_t *fold) {
  const Rows *clauses = &finder->cnf->clauses;
  uint32_t count = 0;
  memset(finder->seen, 0, finder->cnf->variables * sizeof *finder->seen);
  for (uint32_t clause = 0; clause < clauses->count; clause++) {
    bool is_inner = false;
    for (EACH_IN_ROW(literal, clauses, clause)) {
      is_inner |= finder->seen[fold[literal] / 2] == clause + 1;
      finder->seen[fold[literal] / 2] = clause + 1;
    }
    count += is_inner;
  }
  return count;
}

static Orbits trace_orbits(const FoldFinder *finder, const uint16_t *image, uint32_t *fold) {
  Orbits orbits = {0};
  memset(fold, 0, finder->literals * sizeof *fold);
  fold[ALWAYS] = ALWAYS;
  for (uint32_t first = 2; first < finder->literals; first += 2) {
    if (fold[first])
      continue;
    uint32_t literal = first;
    for (; !fold[literal]; literal = image[literal]) {
      fold[literal] = first;
      fold[literal ^ 1] = first ^ 1;
    }
    if (literal != first)
      return (Orbits){0};
    orbits.count++;
    orbits.fixed += image[first] == first;
  }
  return orbits;
}

// Keeps the fold of a permutation that moves most variables, leaves enough orbits, and is unlike
// the others.
static void offer(FoldFinder *finder, const uint16_t *image) {
  const double variables = finder->cnf->variables - 1;
  uint32_t *fold = finder->folds[finder->count];
  Orbits orbits = trace_orbits(finder, image, fold);
  if (!orbits.count || orbits.fixed >= finder->tuning->folding_fixed * variables ||
      orbits.count * finder->tuning->folding_orbit < variables)
    return;
  for (uint32_t i = 0; i < finder->count; i++) // which spares a pass over the clauses
    if (memcmp(fold, finder->folds[i], finder->literals * sizeof *fold) == 0)
      return;
  orbits.inner_clauses = count_inner_clauses(finder, fold);
  for (uint32_t i = 0; i < finder->count; i++)
    if (memcmp(&orbits, &finder->shapes[i], sizeof orbits) == 0)
      return;
  finder->shapes[finder->count++] = orbits;
}

// Where clauses of one width choose a colour for each object, the mirror swaps the first object
// with the last, and so on. It need be no symmetry: Schur's palindromes are none.
static void offer_mirror(FoldFinder *finder) {
  const Cnf *cnf = finder->cnf;
  const Rows *clauses = &cnf->clauses;
  uint32_t *objects = finder->folds[finder->count], count = 0, covered = 0;
  uint16_t *image = finder->power;
  memset(image, 0, finder->literals * sizeof *image);
  for (uint32_t clause = 0; clause < clauses->count; clause++) {
    bool is_choice = !count || row_length(clauses, clause) == row_length(clauses, objects[0]);
    for (EACH_IN_ROW(literal, clauses, clause))
      is_choice &= cnf->outer[literal] > 0 && !image[literal];
    if (!is_choice)
      continue;
    objects[count++] = clause;
    covered += row_length(clauses, clause);
    for (EACH_IN_ROW(literal, clauses, clause))
      image[literal] = 1;
  }
  if (covered != cnf->variables - 1)
    return;
  for (uint32_t object = 0; object < count; object++) {
    const uint32_t *other = row_items(clauses, objects[count - 1 - object]);
    for (EACH_IN_ROW(literal, clauses, objects[object])) {
      image[literal] = (uint16_t)*other;
      image[literal ^ 1] = (uint16_t)(*other++ ^ 1);
    }
  }
  offer(finder, image);
}

static void compose(const FoldFinder *finder, uint16_t *image, const uint16_t *then) {
  for (uint32_t literal = 0; literal < finder->literals; literal++)
    image[literal] = then[image[literal]];
}

// Generators move few variables, so this takes random products of them, and their first powers,
// whose orbits may be shorter.
static void offer_products(FoldFinder *finder, const Group *group, uint32_t room) {
  const size_t bytes = finder->literals * sizeof *finder->element;
  Random random = {0};
  memcpy(finder->element, symmetry_at(group, 0), bytes);
  for (uint32_t i = 0; i < finder->tuning->folding_products; i++) {
    memcpy(finder->power, finder->element, bytes);
    for (uint32_t power = 1; power <= finder->tuning->folding_orbit && finder->count < room;
         power++) {
      offer(finder, finder->power);
      compose(finder, finder->power, finder->element);
    }
    for (uint32_t factors = 0; factors <= group->count; factors++)
      if (random_below(&random, 2))
        compose(finder, finder->element, symmetry_at(group, random_below(&random, group->count)));
  }
}

uint32_t find_folds(const Cnf *cnf, const Tuning *tuning, Fold *folds, uint32_t most,
                    Arena *arena) {
  if (!group_suits(cnf, tuning))
    return 0;
  const uint32_t literals = 2 * cnf->variables;
  Arena scratch = {0};
  FoldFinder finder = {.cnf = cnf,
                       .tuning = tuning,
                       .literals = literals,
                       .seen = ARENA_TAKE(&scratch, cnf->variables, uint32_t),
                       .element = ARENA_TAKE(&scratch, literals, uint16_t),
                       .power = ARENA_TAKE(&scratch, literals, uint16_t),
                       .folds = ARENA_TAKE(&scratch, most, uint32_t *),
                       .shapes = ARENA_TAKE(&scratch, most, Orbits)};
  uint64_t *keys = ARENA_TAKE(&scratch, most, uint64_t);
  for (uint32_t i = 0; finder.folds && i < most; i++)
    finder.folds[i] = ARENA_TAKE(arena, literals, uint32_t);
  Group group;
  uint32_t mirrors = 0;
  if (most && finder.folds && !arena->exhausted && group_create(&group, cnf, tuning, &scratch)) {
    offer_mirror(&finder);
    mirrors = finder.count;
    if (find_generators(&group, &scratch) && group.count)
      offer_products(&finder, &group, most);
  }
  for (uint32_t i = 0; i < finder.count; i++) // a clause that a fold shortens is harder to satisfy
    keys[i] = (uint64_t)(i < mirrors ? 0 : finder.shapes[i].inner_clauses) << 32 | i;
  if (finder.count)
    sort_keys(keys, finder.count);
  for (uint32_t i = 0; i < finder.count; i++)
    folds[i] = finder.folds[(uint32_t)keys[i]];
  arena_release(&scratch);
  return finder.count;
}
