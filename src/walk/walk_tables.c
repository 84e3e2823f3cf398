#include "src/walk/walk_tables.h"

#include <stdlib.h>

// What only the building needs. Pages of `numbers` that no variable touches cost nothing.
typedef struct Builder {
  WalkTables *tables;
  uint32_t *numbers; // for each variable of the formula, ours; 0 until it occurs
  uint32_t *seen;    // for each literal, the last clause of the formula that held it, from 1
  Meter *meter;
  Failure *failure;
} Builder;

static uint32_t translate(const Builder *builder, int32_t literal) {
  uint32_t *number = &builder->numbers[variable_of(literal)];
  if (*number == 0) {
    *number = ++builder->tables->variables;
    builder->tables->names[*number] = variable_of(literal);
  }
  return 2 * *number + (literal < 0);
}

static bool copy_clauses(const Builder *builder, const Lists *lists) {
  WalkTables *tables = builder->tables;
  uint32_t start = 0, end = 0, clause = 1;
  bool tautology = false;
  for (size_t i = 0; i < lists->length; i++) {
    if (time_to_stop(builder->meter, i))
      return false;
    if (lists->literals[i]) {
      const uint32_t literal = translate(builder, lists->literals[i]);
      tautology |= builder->seen[literal ^ 1] == clause;
      if (builder->seen[literal] != clause)
        tables->clauses.items[end++] = literal;
      builder->seen[literal] = clause;
      continue;
    }
    if (end == start)
      return fail(builder->failure, "the walk cannot satisfy an empty clause");
    if (!tautology) {
      tables->widest = max_u32(tables->widest, end - start);
      tables->clauses.starts[++tables->clause_count] = start = end;
    }
    end = start;
    tautology = false;
    clause++;
  }
  return true;
}

// A counting sort: each row's end is found first, and moves to its start as the row fills.
static bool list_occurrences(WalkTables *tables, Meter *meter) {
  const Rows clauses = tables->clauses, occurrences = tables->occurrences;
  const uint32_t length = clauses.starts[tables->clause_count];
  for (uint32_t i = 0; i < length; i++) {
    if (time_to_stop(meter, i))
      return false;
    occurrences.starts[clauses.items[i]]++;
  }
  for (uint32_t literal = 1; literal <= 2 * tables->variables + 2; literal++) {
    if (time_to_stop(meter, literal))
      return false;
    occurrences.starts[literal] += occurrences.starts[literal - 1];
  }
  for (uint32_t i = length, clause = tables->clause_count; i-- > 0;) {
    if (time_to_stop(meter, i))
      return false;
    clause -= i < clauses.starts[clause];
    occurrences.items[--occurrences.starts[clauses.items[i]]] = clause;
  }
  return true;
}

static uint32_t *zeros(size_t last) { return calloc(last + 1, sizeof(uint32_t)); }

static bool build(WalkTables *tables, const Formula *formula, Meter *meter, Failure *failure) {
  const size_t length = formula_literals(formula);
  const size_t variables = min_size(formula->variables, length), literals = 2 * variables + 2;
  tables->declared = formula->variables;
  tables->names = zeros(variables);
  tables->clauses = (Rows){zeros(formula->clauses.count), zeros(length)};
  tables->occurrences = (Rows){zeros(literals), zeros(length)};
  const Builder builder = {tables, zeros(formula->variables), zeros(literals), meter, failure};
  const bool allocated = tables->names && tables->clauses.starts && tables->clauses.items &&
                         tables->occurrences.starts && tables->occurrences.items &&
                         builder.numbers && builder.seen;
  if (!allocated)
    fail(failure, WALK_NO_MEMORY);
  const bool copied = allocated && copy_clauses(&builder, &formula->clauses);
  free(builder.numbers);
  free(builder.seen);
  return copied && list_occurrences(tables, meter);
}

WalkTables *walk_tables_create(const Formula *formula, Meter *meter, Failure *failure) {
  if (formula->cubes.count) {
    fail(failure, "the walk takes no cubes");
    return NULL;
  }
  if (formula->clauses.length >= UINT32_MAX) {
    fail(failure, "the walk takes fewer than 2^32 literals and clauses together");
    return NULL;
  }
  WalkTables *tables = calloc(1, sizeof *tables);
  if (!tables)
    fail(failure, WALK_NO_MEMORY);
  else if (build(tables, formula, meter, failure))
    return tables;
  walk_tables_destroy(tables);
  return NULL;
}

void walk_tables_destroy(WalkTables *tables) {
  if (!tables)
    return;
  free(tables->names);
  free(tables->clauses.starts);
  free(tables->clauses.items);
  free(tables->occurrences.starts);
  free(tables->occurrences.items);
  free(tables);
}
