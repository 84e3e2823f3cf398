#include "src/learning/tables.h"

#include "src/cnf/trail.h"

// Far less than one conflict gives, so that it only orders the variables that have been in none.
static const float FIRST_ACTIVITY = 1e-3F;

// Of two clauses that imply a literal the narrower makes the better reason, so it should come
// first.
static bool sort_by_width(Rows *occurrences, const Rows *clauses, Arena *arena) {
  uint32_t *sorted = ARENA_TAKE(arena, rows_total(occurrences), uint32_t), *next = sorted;
  for (uint32_t literal = 0; sorted && literal < occurrences->count; literal++)
    for (uint32_t width = 2; width <= SHORT_WIDTH; width++)
      for (EACH_IN_ROW(clause, occurrences, literal))
        if (row_length(clauses, clause) == width)
          *next++ = clause;
  occurrences->items = sorted;
  return sorted != NULL;
}

bool learning_tables_create(LearningTables *tables, const Cnf *cnf, Arena *arena,
                            const Stop *stop) {
  *tables = (LearningTables){.variables = (uint32_t)round_up(cnf->variables, VARIABLE_BATCH)};
  const Rows *clauses = &tables->cnf.clauses;
  tables->activities = ARENA_TAKE(arena, tables->variables, float);
  if (!tables->activities || !cnf_simplify(&tables->cnf, cnf, arena))
    return false;
  for (uint32_t clause = 0; clause < clauses->count; clause++) {
    const uint32_t width = row_length(clauses, clause);
    for (EACH_IN_ROW(literal, clauses, clause))
      tables->activities[literal / 2] += FIRST_ACTIVITY / (float)width / (float)width;
    tables->long_clauses += width > SHORT_WIDTH;
    tables->long_cells += width > SHORT_WIDTH ? cells_for(width, 0, sizeof(uint32_t)) : 0;
  }
  tables->short_clauses = cnf_occurrences(&tables->cnf, 2, SHORT_WIDTH, arena, stop);
  return tables->short_clauses.items && sort_by_width(&tables->short_clauses, clauses, arena);
}
