#include "src/walk/blocked.h"

typedef struct Blocker {
  const Rows *clauses;
  Rows occurrences;
  bool *is_removed; // by clause
  bool *in_clause;  // by literal, as are the next two
  bool *is_in_cube;
  bool *is_due;
  uint32_t *due, due_count; // literals that may block a clause
  uint64_t work;
} Blocker;

static void make_due(Blocker *blocker, uint32_t literal) {
  if (!blocker->is_due[literal] && !blocker->is_in_cube[literal]) {
    blocker->is_due[literal] = true;
    blocker->due[blocker->due_count++] = literal;
  }
}

static void mark_clause(Blocker *blocker, uint32_t clause, bool mark) {
  for (EACH_IN_ROW(literal, blocker->clauses, clause))
    blocker->in_clause[literal] = mark;
  blocker->work += row_length(blocker->clauses, clause);
}

// Whether the marked clause is blocked by its `literal`.
static bool blocks(Blocker *blocker, uint32_t literal) {
  for (EACH_IN_ROW(other, &blocker->occurrences, literal ^ 1)) {
    blocker->work++;
    if (blocker->is_removed[other])
      continue;
    uint32_t clashes = 0;
    for (EACH_IN_ROW(member, blocker->clauses, other))
      clashes += blocker->in_clause[member ^ 1];
    blocker->work += row_length(blocker->clauses, other);
    if (clashes < 2)
      return false;
  }
  return true;
}

static void remove_clause(Blocker *blocker, uint32_t clause, uint32_t blocking, Rows *blocked) {
  uint32_t *row = row_items(blocked, blocked->count), width = 0;
  row[width++] = blocking;
  for (EACH_IN_ROW(literal, blocker->clauses, clause)) {
    if (literal != blocking)
      row[width++] = literal;
    make_due(blocker, literal ^ 1);
  }
  rows_close(blocked, width);
  blocker->is_removed[clause] = true;
}

static void try_literal(Blocker *blocker, uint32_t literal, uint64_t work, Rows *blocked) {
  blocker->is_due[literal] = false;
  for (EACH_IN_ROW(clause, &blocker->occurrences, literal)) {
    if (++blocker->work >= work || blocker->is_removed[clause])
      continue;
    mark_clause(blocker, clause, true);
    if (blocks(blocker, literal))
      remove_clause(blocker, clause, literal, blocked);
    mark_clause(blocker, clause, false);
  }
}

bool remove_blocked_clauses(const Cnf *cnf, uint64_t work, Rows *kept, Rows *blocked,
                            Arena *arena) {
  const Rows *clauses = &cnf->clauses;
  const Lists *cubes = &cnf->formula->cubes;
  const uint32_t literals = 2 * cnf->variables;
  Arena scratch = {0};
  Blocker blocker = {.clauses = clauses,
                     .occurrences = cnf_occurrences(cnf, 0, UINT32_MAX, &scratch, NULL),
                     .is_removed = ARENA_TAKE(&scratch, clauses->count, bool),
                     .in_clause = ARENA_TAKE(&scratch, literals, bool),
                     .is_in_cube = ARENA_TAKE(&scratch, literals, bool),
                     .is_due = ARENA_TAKE(&scratch, literals, bool),
                     .due = ARENA_TAKE(&scratch, literals, uint32_t)};
  *kept = rows_create(arena, clauses->count, rows_total(clauses));
  *blocked = rows_create(arena, clauses->count, rows_total(clauses));
  const bool ok = !scratch.exhausted && !arena->exhausted;
  for (size_t i = 0; ok && i < cubes->length; i++) {
    const uint32_t literal = inner_literal(cnf, cubes->literals[i]);
    blocker.is_in_cube[literal] = blocker.is_in_cube[literal ^ 1] = true;
  }
  for (uint32_t literal = 2; ok && literal < literals; literal++)
    make_due(&blocker, literal);
  while (blocker.due_count && blocker.work < work)
    try_literal(&blocker, blocker.due[--blocker.due_count], work, blocked);
  for (uint32_t clause = 0; ok && clause < clauses->count; clause++)
    if (!blocker.is_removed[clause])
      rows_append(kept, clauses, clause);
  arena_release(&scratch);
  return ok;
}

void satisfy_blocked_clauses(const Rows *blocked, bool *truths) {
  for (uint32_t clause = blocked->count; clause-- > 0;) {
    bool holds = false;
    for (EACH_IN_ROW(literal, blocked, clause))
      holds |= truths[literal];
    const uint32_t blocking = *row_items(blocked, clause);
    truths[blocking] |= !holds;
    truths[blocking ^ 1] = !truths[blocking];
  }
}
