#include "src/cnf/trail.h"

static uint32_t weight_of(ClauseCounts counts) {
  static const uint32_t by_width[] = {0, 0, 512, 128, 48, 16, 8, 6, 4, 3, 2, 2, 1};
  return counts.satisfied ? 0 : by_width[min_u32(counts.unfalsified, COUNT_OF(by_width) - 1)];
}

static void restate(Trail *trail, uint32_t clause, ClauseCounts now) {
  const uint32_t gain = weight_of(now) - weight_of(trail->counts[clause]); // may wrap around
  trail->counts[clause] = now;
  trail->work++;
  if (!gain)
    return;
  for (EACH_IN_ROW(literal, &trail->cnf->clauses, clause))
    trail->weights[literal] += gain;
  trail->work += row_length(&trail->cnf->clauses, clause);
}

static void push(Trail *trail, uint32_t literal) {
  trail->conflict |= trail->is_true[literal ^ 1];
  if (trail_is_free(trail, literal)) {
    trail->is_true[literal] = true;
    trail->literals[trail->size++] = literal;
  }
}

// All but one of the clause's literals are false. The last may be so too, though not yet counted.
static void push_last(Trail *trail, uint32_t clause) {
  const uint32_t *literal = row_items(&trail->cnf->clauses, clause);
  while (literal + 1 < row_items(&trail->cnf->clauses, clause + 1) && trail->is_true[*literal ^ 1])
    literal++;
  push(trail, *literal);
}

// Enters a true literal in its variable's clauses with a `change` of 1, or takes it out with -1.
static void count(Trail *trail, uint32_t literal, int change) {
  for (EACH_IN_ROW(clause, &trail->occurrences, literal ^ 1)) {
    ClauseCounts now = trail->counts[clause];
    now.unfalsified -= (uint32_t)change;
    restate(trail, clause, now);
    if (change > 0 && now.unfalsified == 1 && !now.satisfied)
      push_last(trail, clause);
  }
  for (EACH_IN_ROW(clause, &trail->occurrences, literal)) {
    ClauseCounts now = trail->counts[clause];
    now.satisfied += (uint32_t)change;
    restate(trail, clause, now);
  }
}

void trail_assume(Trail *trail, uint32_t literal) {
  push(trail, literal);
  while (!trail->conflict && trail->propagated < trail->size)
    count(trail, trail->literals[trail->propagated++], 1);
}

void trail_shrink(Trail *trail, uint32_t size) {
  while (trail->propagated > size)
    count(trail, trail->literals[--trail->propagated], -1);
  while (trail->size > size)
    trail->is_true[trail->literals[--trail->size]] = false;
  trail->conflict = false;
}

bool trail_create(Trail *trail, const Cnf *cnf, Arena *arena) {
  const uint32_t literals = 2 * cnf->variables;
  *trail = (Trail){.cnf = cnf,
                   .occurrences = cnf_occurrences(cnf, 0, UINT32_MAX, arena, NULL),
                   .counts = ARENA_TAKE(arena, cnf->clauses.count, ClauseCounts),
                   .is_true = ARENA_TAKE(arena, literals, bool),
                   .weights = ARENA_TAKE(arena, literals, uint32_t),
                   .literals = ARENA_TAKE(arena, cnf->variables, uint32_t)};
  if (arena->exhausted)
    return false;
  for (uint32_t clause = 0; clause < cnf->clauses.count; clause++)
    restate(trail, clause, (ClauseCounts){.unfalsified = row_length(&cnf->clauses, clause)});
  for (uint32_t literal = 0; literal < literals; literal++)
    if (cnf_is_unit(cnf, literal))
      trail_assume(trail, literal);
  return true;
}

// Copies the open clauses without their false literals. A shorter one has refuted the formula.
static void copy_open_clauses(Rows *open, const Trail *trail) {
  for (uint32_t clause = 0; clause < trail->cnf->clauses.count; clause++) {
    uint32_t *kept = row_items(open, open->count), width = 0;
    bool satisfied = false;
    for (EACH_IN_ROW(literal, &trail->cnf->clauses, clause)) {
      satisfied |= trail->is_true[literal];
      if (!trail->is_true[literal ^ 1])
        kept[width++] = literal;
    }
    if (!satisfied && width >= 2)
      rows_close(open, width);
  }
}

bool cnf_simplify(Cnf *simplified, const Cnf *cnf, Arena *arena) {
  *simplified = *cnf;
  simplified->arena = (Arena){0};
  uint32_t first_unit = 2;
  while (first_unit < 2 * cnf->variables && !cnf_is_unit(cnf, first_unit))
    first_unit++;
  if (first_unit == 2 * cnf->variables)
    return true;
  simplified->units = ARENA_TAKE(arena, cnf_shape(cnf).value_words, uint32_t);
  simplified->clauses = rows_create(arena, cnf->clauses.count, rows_total(&cnf->clauses));
  Arena scratch = {0};
  Trail trail;
  arena->exhausted |= !trail_create(&trail, cnf, &scratch);
  if (!arena->exhausted) {
    simplified->refuted |= trail.conflict;
    for (uint32_t i = 0; i < trail.size; i++)
      cnf_add_unit(simplified, trail.literals[i]);
    copy_open_clauses(&simplified->clauses, &trail);
  }
  arena_release(&scratch);
  return !arena->exhausted;
}
