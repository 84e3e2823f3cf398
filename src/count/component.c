#include "src/count/component.h"

#include "base/array.h"

bool finder_create(Finder *finder, const Cnf *cnf) {
  *finder = (Finder){0};
  finder->variable_marks = ARENA_TAKE(&finder->arena, cnf->variables, uint64_t);
  finder->clause_marks = ARENA_TAKE(&finder->arena, cnf->clauses.count, uint64_t);
  return trail_create(&finder->trail, cnf, &finder->arena);
}

void finder_free(Finder *finder) {
  free(finder->variables);
  arena_release(&finder->arena);
}

static void reach(Finder *finder, uint32_t variable, Component *component) {
  if (!finder_is_new(finder, variable, finder->found - 1))
    return;
  finder->variable_marks[variable] = finder->found;
  finder->variables[finder->size++] = variable;
  fingerprint_toggle(&component->fingerprint, 2 * (uint64_t)variable);
}

static void follow_clauses(Finder *finder, uint32_t of, Component *component) {
  Trail *trail = &finder->trail;
  const Rows *clauses = &trail->cnf->clauses;
  trail->work += 1 + row_length(&trail->occurrences, of);
  for (EACH_IN_ROW(clause, &trail->occurrences, of)) {
    if (trail->counts[clause].satisfied || finder->clause_marks[clause] == finder->found)
      continue;
    finder->clause_marks[clause] = finder->found;
    fingerprint_toggle(&component->fingerprint, 2 * (uint64_t)clause + 1);
    trail->work += row_length(clauses, clause);
    for (EACH_IN_ROW(literal, clauses, clause))
      reach(finder, literal / 2, component);
  }
}

bool finder_push(Finder *finder, uint32_t seed, Component *component) {
  if (!ARRAY_RESERVE(finder->variables, finder->capacity,
                     finder->size + finder->trail.cnf->variables))
    return false;
  *component = (Component){.first = finder->size, .fingerprint = EMPTY_FINGERPRINT};
  finder->found++;
  reach(finder, seed, component);
  for (size_t i = component->first; i < finder->size; i++)
    for (uint32_t sign = 0; sign < 2; sign++)
      follow_clauses(finder, 2 * finder->variables[i] + sign, component);
  component->end = finder->size;
  return true;
}
