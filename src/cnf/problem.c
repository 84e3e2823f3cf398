#include "src/cnf/problem.h"

#include <stdlib.h>

bool problem_from_cnf(Problem *problem, const Cnf *cnf, Arena *arena) {
  const Rows *clauses = &cnf->clauses;
  *problem =
      (Problem){cnf_shape(cnf), cnf->refuted,    cnf->units,
                clauses->count, clauses->starts, ARENA_TAKE(arena, rows_total(clauses), uint16_t),
                cnf->outer};
  for (uint32_t at = 0; problem->literals && at < rows_total(clauses); at++)
    problem->literals[at] = (uint16_t)(clauses->items[at] ^ 1);
  return problem->literals != NULL;
}

bool select_widths(Selection *selection, const Problem *problem, uint32_t least, uint32_t most) {
  const uint32_t literals = 2 * problem->shape.variables;
  *selection = (Selection){.nogoods = calloc((size_t)problem->count + 1, sizeof(uint32_t)),
                           .starts = calloc((size_t)literals + 1, sizeof(uint32_t)),
                           .end = 1};
  uint32_t *starts = selection->starts;
  if (!selection->nogoods || !starts)
    return false;
  for (uint32_t nogood = 0; nogood < problem->count; nogood++) {
    if (nogood_width(problem, nogood) < least || nogood_width(problem, nogood) > most)
      continue;
    selection->nogoods[selection->count++] = nogood;
    for (uint32_t at = problem->starts[nogood]; at < problem->starts[nogood + 1]; at++)
      starts[problem->literals[at]]++;
  }
  // Each entry of `starts` is first the end of its list, which then fills from the back.
  for (uint32_t literal = 0; literal <= literals; literal++)
    starts[literal] = selection->end += starts[literal];
  selection->occurrences = calloc(selection->end, sizeof(uint32_t));
  if (!selection->occurrences)
    return false;
  for (uint32_t index = selection->count; index-- > 0;) {
    const uint32_t nogood = selection->nogoods[index];
    for (uint32_t at = problem->starts[nogood]; at < problem->starts[nogood + 1]; at++)
      selection->occurrences[--starts[problem->literals[at]]] = index;
  }
  return true;
}

void selection_free(Selection *selection) {
  free(selection->nogoods);
  free(selection->starts);
  free(selection->occurrences);
}
