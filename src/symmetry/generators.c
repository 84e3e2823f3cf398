// Individualization and refinement (McKay, 1981), with early guesses as in saucy (Darga, Sakallah
// and Markov, 2008) and without backtracking, since a symmetry that is missed costs only time.
//
// The base is a row of literals, individualized one after another until every literal has a colour
// of its own. Individualizing a rival of the same colour in the place of one of them gives a second
// colouring, and the permutation that takes the first to the second may be a symmetry.
#include "base/keys.h"
#include "src/symmetry/group.h"
#include "src/symmetry/refiner.h"

typedef struct Finder {
  const Tuning *tuning;
  ClauseSet set;
  Refiner refiner;
  uint32_t literals, depth;
  uint32_t *base;
  Colour *levels; // the colouring before each literal of the base, and after the last
  Colour *rival;
  uint64_t *keys; // two for each literal
  uint16_t *image;
  uint16_t *orbits; // so far
} Finder;

static Colour *level_at(const Finder *finder, uint32_t level) {
  return finder->levels + (size_t)level * finder->literals;
}

static bool has_time(const Finder *finder) {
  return (double)finder->refiner.work < finder->tuning->symmetry_refine_work;
}

// Most formulas have no symmetry that matters, and show it within two rounds.
static bool colour_root(Finder *finder) {
  const Tuning *tuning = finder->tuning;
  const uint32_t part = (uint32_t)(finder->literals * tuning->symmetry_frequent);
  const uint32_t frequent =
      min_u32(finder->literals, max_u32(2 * (uint32_t)tuning->symmetry_min_frequent, part));
  Colour *colours = level_at(finder, 0);
  colour_afresh(&finder->refiner, colours);
  for (bool going = true; going;) {
    going = refine_once(&finder->refiner, colours);
    uint32_t literal = 0;
    while (literal < frequent && cell_size(&finder->refiner, colours[literal]) == 1)
      literal++;
    if (literal == frequent || !has_time(finder))
      return false;
  }
  return true;
}

static void descend(Finder *finder, const Colour *from, uint32_t literal, Colour *to) {
  memmove(to, from, finder->literals * sizeof *to);
  individualize(&finder->refiner, to, literal);
  while (refine_once(&finder->refiner, to) && has_time(finder)) {
  }
}

// Small cells come first, since their rivals give symmetries that move little.
static void lay_base(Finder *finder) {
  const Refiner *refiner = &finder->refiner;
  const Tuning *tuning = finder->tuning;
  const uint64_t max_work = (uint64_t)(tuning->symmetry_refine_work * tuning->symmetry_base_work);
  while (refiner->cell_count < finder->literals && finder->depth < tuning->symmetry_max_levels &&
         refiner->work < max_work) {
    const Colour *colours = level_at(finder, finder->depth);
    uint32_t *chosen = &finder->base[finder->depth];
    for (uint32_t literal = 0, least = UINT32_MAX; literal < finder->literals; literal++) {
      const uint32_t size = cell_size(refiner, colours[literal]);
      if (size > 1 && size < least) {
        least = size;
        *chosen = literal;
      }
    }
    descend(finder, colours, *chosen, level_at(finder, ++finder->depth));
  }
}

// Leaves alone the literals that have one colour in both colourings, and pairs off the others by
// colour. False if the colourings do not have the same cells.
static bool guess(Finder *finder, const Colour *colours) {
  uint64_t *from = finder->keys, *to = from + finder->literals;
  uint32_t count = 0;
  for (uint32_t literal = 0; literal < finder->literals; literal++) {
    finder->image[literal] = (uint16_t)literal;
    from[count] = (uint64_t)colours[literal] << 32 | literal;
    to[count] = (uint64_t)finder->rival[literal] << 32 | literal;
    count += colours[literal] != finder->rival[literal];
  }
  sort_keys(from, count);
  sort_keys(to, count);
  finder->refiner.work += (uint64_t)finder->tuning->symmetry_sort_work * count;
  for (uint32_t i = 0; i < count; i++) {
    if (from[i] >> 32 != to[i] >> 32)
      return false;
    finder->image[(uint16_t)from[i]] = (uint16_t)to[i];
  }
  return true;
}

// Looks for a symmetry that takes the base's literal at `level` to the rival, and leaves it in
// `image`. After a wrong guess both sides go down a level, by what that guess made of the base.
static bool match(Finder *finder, uint32_t level, uint32_t rival) {
  const Rows *clauses = &finder->set.cnf->clauses;
  descend(finder, level_at(finder, level), rival, finder->rival);
  while (guess(finder, level_at(finder, ++level))) {
    const uint64_t before = finder->set.lookups;
    const bool found = is_symmetry(&finder->set, finder->image);
    finder->refiner.work +=
        2 * (finder->set.lookups - before) * rows_total(clauses) / clauses->count;
    if (found || level == finder->depth || !has_time(finder))
      return found;
    descend(finder, finder->rival, finder->image[finder->base[level]], finder->rival);
  }
  return false;
}

// From the last level up, so that what is known spares the rivals that it already reaches.
static void try_rivals(Finder *finder, Group *group) {
  uint16_t *orbits = finder->orbits;
  for (uint32_t literal = 0; literal < finder->literals; literal++)
    orbits[literal] = (uint16_t)literal;
  for (uint32_t level = finder->depth; level-- > 0;) {
    const Colour *colours = level_at(finder, level);
    const uint32_t chosen = finder->base[level];
    for (uint32_t rival = 0; rival < finder->literals && has_time(finder); rival++) {
      if (colours[rival] != colours[chosen] ||
          orbit_root(orbits, rival) == orbit_root(orbits, chosen) || !match(finder, level, rival))
        continue;
      group_add(group, finder->image);
      for (uint32_t literal = 0; literal < finder->literals; literal++) {
        const uint16_t root = orbit_root(orbits, finder->image[literal]);
        orbits[orbit_root(orbits, literal)] = root;
      }
    }
  }
}

bool find_generators(Group *group, Arena *arena) {
  const size_t literals = group->literals, levels = (size_t)group->tuning->symmetry_max_levels;
  Finder finder = {.tuning = group->tuning,
                   .literals = group->literals,
                   .base = ARENA_TAKE(arena, levels, uint32_t),
                   .levels = ARENA_RESERVE(arena, (levels + 1) * literals, Colour),
                   .rival = ARENA_TAKE(arena, literals, Colour),
                   .keys = ARENA_RESERVE(arena, 2 * literals, uint64_t),
                   .image = ARENA_TAKE(arena, literals, uint16_t),
                   .orbits = ARENA_TAKE(arena, literals, uint16_t)};
  if (!clause_set_create(&finder.set, group->cnf, arena) ||
      !refiner_create(&finder.refiner, &finder.set, group->tuning, arena))
    return false;
  if (finder.set.count && colour_root(&finder)) {
    lay_base(&finder);
    try_rivals(&finder, group);
  }
  return true;
}
