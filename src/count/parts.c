#include "src/count/parts.h"

#include "base/array.h"
#include "base/keys.h"
#include "src/count/counter.h"

// Who has a variable. The other parts are numbered from FIRST_OTHER on.
enum { COUNTED, MAIN, FIRST_OTHER };

typedef struct Sorter {
  Parts *parts;
  const Cnf *cnf;
  Finder finder;
  uint32_t *owners; // by variable
  uint64_t *hard;   // for each component that is not easy: its size, negated, and its place
  size_t hard_count;
  bool is_refuted;
} Sorter;

static void free_others(Parts *parts) {
  while (parts->other_count)
    formula_free(&parts->others[--parts->other_count]);
}

void parts_free(Parts *parts) {
  free_others(parts);
  free(parts->others);
  parts->main.cubes = (Lists){0};
  formula_free(&parts->main);
  total_destroy(parts->factor);
  *parts = (Parts){0};
}

bool parts_multiply(Parts *parts, const char *count) {
  total_multiply(parts->factor, count);
  parts->counted++;
  if (strcmp(count, "0") != 0)
    return true;
  free_others(parts);
  lists_free(&parts->main.clauses);
  projection_free(&parts->main.projection);
  return lists_add(&parts->main.clauses, 0);
}

static void give(Sorter *sorter, size_t first, size_t end, uint32_t owner) {
  for (size_t i = first; i < end; i++)
    sorter->owners[sorter->finder.variables[i]] = owner;
}

// A variable of the cubes that the units have fixed needs its unit.
static bool take_cubes(Sorter *sorter) {
  Finder *finder = &sorter->finder;
  Formula *part = &sorter->parts->main;
  for (size_t i = 0; i < part->cubes.length; i++) {
    const uint32_t even = inner_literal(sorter->cnf, part->cubes.literals[i]) & ~1U;
    if (even == NEVER || sorter->owners[even / 2] == MAIN)
      continue;
    const int32_t unit[] = {sorter->cnf->outer[even + !finder->trail.is_true[even]], 0};
    if (!(trail_is_free(&finder->trail, even) ? finder_push(finder, even / 2, &(Component){0})
                                              : lists_add_list(&part->clauses, unit)))
      return false;
    sorter->owners[even / 2] = MAIN;
    give(sorter, 0, finder->size, MAIN);
    finder->size = 0;
  }
  return true;
}

// The components that are not easy stay on the stack.
static bool count_easy(Sorter *sorter, Counter *counter, const Stop *stop) {
  Finder *finder = &sorter->finder;
  for (uint32_t variable = 1; variable < sorter->cnf->variables && !sorter->is_refuted;
       variable++) {
    Component component;
    if (!finder_is_new(finder, variable, 0))
      continue;
    if (stop_requested(stop) || !finder_push(finder, variable, &component))
      return false;
    const size_t size = component.end - component.first;
    const char *count = size > 1 ? counter_count(counter, &component) : NULL;
    if (size == 1)
      sorter->owners[variable] = MAIN;
    else if (!count)
      sorter->hard[sorter->hard_count++] = (uint64_t)~size << 32 | component.first;
    else if (!parts_multiply(sorter->parts, count))
      return false;
    sorter->is_refuted = count && strcmp(count, "0") == 0;
    finder->size = size == 1 || count ? component.first : component.end;
  }
  return true;
}

static bool make_formulas(Sorter *sorter, bool has_cubes) {
  Parts *parts = sorter->parts;
  const uint32_t variables = parts->main.variables;
  sort_keys(sorter->hard, sorter->hard_count);
  if (!(parts->others = calloc(sorter->hard_count + 1, sizeof *parts->others)))
    return false;
  for (size_t i = 0; i < sorter->hard_count; i++) {
    const size_t first = (uint32_t)sorter->hard[i], size = ~sorter->hard[i] >> 32;
    const bool is_main = i == 0 && !has_cubes;
    give(sorter, first, first + size, is_main ? MAIN : FIRST_OTHER + (uint32_t)parts->other_count);
    if (is_main)
      continue;
    Formula *other = &parts->others[parts->other_count++];
    other->variables = variables;
    if (!projection_create(&other->projection, variables))
      return false;
  }
  return true;
}

// NULL for a variable that is fixed or counted.
static Formula *owner_of(const Sorter *sorter, uint32_t literal) {
  const uint32_t owner = sorter->owners[literal / 2];
  return owner == COUNTED ? NULL
         : owner == MAIN  ? &sorter->parts->main
                          : &sorter->parts->others[owner - FIRST_OTHER];
}

static void deal_variables(const Sorter *sorter) {
  const Cnf *cnf = sorter->cnf;
  assert(sorter->parts);
  for (uint32_t variable = 1; variable <= cnf->formula->variables; variable++) {
    Formula *owner = cnf->inner[variable] == NEVER ? &sorter->parts->main
                                                   : owner_of(sorter, cnf->inner[variable]);
    if (owner && is_shown(&cnf->formula->projection, variable))
      projection_set(&owner->projection, variable, true);
  }
}

static bool deal_clauses(const Sorter *sorter) {
  const Trail *trail = &sorter->finder.trail;
  const Rows *clauses = &sorter->cnf->clauses;
  bool room = true;
  for (uint32_t clause = 0; room && clause < clauses->count; clause++) {
    Formula *owner = NULL;
    for (EACH_IN_ROW(literal, clauses, clause))
      if (!trail->counts[clause].satisfied && trail_is_free(trail, literal) &&
          (owner = owner_of(sorter, literal)))
        room = room && lists_add(&owner->clauses, sorter->cnf->outer[literal]);
    room = room && (!owner || lists_add(&owner->clauses, 0));
  }
  return room;
}

static bool sort_parts(Sorter *sorter, Counter *counter, const Stop *stop) {
  if (sorter->cnf->refuted || sorter->finder.trail.conflict)
    return parts_multiply(sorter->parts, "0");
  if (!take_cubes(sorter))
    return false;
  const bool has_cubes = sorter->finder.found > 0;
  if (!count_easy(sorter, counter, stop))
    return false;
  if (sorter->is_refuted)
    return true;
  if (!make_formulas(sorter, has_cubes))
    return false;
  deal_variables(sorter);
  return deal_clauses(sorter);
}

bool parts_create(Parts *parts, const Cnf *cnf, const Tuning *tuning, const Stop *stop,
                  Failure *failure) {
  const Formula *whole = cnf->formula;
  *parts = (Parts){.main = {whole->variables, .cubes = whole->cubes},
                   .factor = total_create("1", failure)};
  if (!parts->factor)
    return false;
  Sorter sorter = {.parts = parts, .cnf = cnf};
  const bool has_finder = finder_create(&sorter.finder, cnf);
  sorter.owners = ARENA_TAKE(&sorter.finder.arena, cnf->variables, uint32_t);
  sorter.hard = ARENA_TAKE(&sorter.finder.arena, cnf->variables / 2, uint64_t);
  Counter *counter = counter_create(&sorter.finder, tuning, stop);
  const bool made = has_finder && sorter.owners && sorter.hard && counter &&
                    projection_create(&parts->main.projection, whole->variables) &&
                    sort_parts(&sorter, counter, stop);
  counter_destroy(counter);
  finder_free(&sorter.finder);
  return !stop_requested(stop) && (made || fail(failure, "out of memory"));
}
