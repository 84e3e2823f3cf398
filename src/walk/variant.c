#include "src/walk/variant.h"

#include "src/cnf/trail.h"
#include "src/symmetry/clause_set.h"
#include "src/walk/blocked.h"

// `seen` has, by literal, the last clause that held it, plus one.
static void add_folded_clause(Cnf *folded, const WalkVariant *variant, uint32_t clause,
                              uint32_t *seen) {
  uint32_t *row = row_items(&folded->clauses, folded->clauses.count), width = 0;
  for (EACH_IN_ROW(own, &variant->whole->clauses, clause)) {
    const uint32_t literal = variant->fold[own];
    if (seen[literal ^ 1] == clause + 1)
      return;
    if (seen[literal] != clause + 1)
      row[width++] = literal;
    seen[literal] = clause + 1;
  }
  if (width == 1)
    cnf_add_unit(folded, row[0]);
  else
    rows_close(&folded->clauses, width);
}

// Clauses that the fold makes equal are kept once.
static bool fold_clauses(Cnf *folded, WalkVariant *variant) {
  const Cnf *whole = variant->whole;
  Arena scratch = {0};
  uint32_t *seen = ARENA_TAKE(&scratch, 2 * (size_t)whole->variables, uint32_t);
  Rows distinct = rows_create(&variant->arena, whole->clauses.count, rows_total(&whole->clauses));
  folded->clauses = rows_create(&scratch, whole->clauses.count, rows_total(&whole->clauses));
  folded->units = ARENA_TAKE(&variant->arena, cnf_shape(whole).value_words, uint32_t);
  bool ok = !scratch.exhausted && !variant->arena.exhausted;
  for (uint32_t literal = 0; ok && literal < 2 * whole->variables; literal++)
    if (cnf_is_unit(whole, literal))
      cnf_add_unit(folded, variant->fold[literal]);
  for (uint32_t clause = 0; ok && clause < whole->clauses.count; clause++)
    add_folded_clause(folded, variant, clause, seen);
  ClauseSet set;
  ok = ok && clause_set_create(&set, folded, &scratch);
  for (uint32_t i = 0; ok && i < set.count; i++)
    rows_append(&distinct, &folded->clauses, set.members[i]);
  folded->clauses = distinct;
  arena_release(&scratch);
  return ok;
}

// The variables of cubes stay even without a clause, so that a try can set them.
static void number_variables(WalkVariant *variant) {
  const Cnf *open = &variant->open;
  const Lists *cubes = &open->formula->cubes;
  for (uint32_t i = 0; i < rows_total(&open->clauses); i++)
    variant->numbers[open->clauses.items[i] / 2] = 1;
  for (size_t i = 0; !variant->fold && i < cubes->length; i++) {
    const uint32_t literal = inner_literal(open, cubes->literals[i]);
    variant->numbers[literal / 2] = !cnf_is_unit(open, literal) && !cnf_is_unit(open, literal ^ 1);
  }
  for (uint32_t variable = 1; variable < open->variables; variable++)
    variant->numbers[variable] = variant->numbers[variable] ? variant->variables++ : 0;
}

bool walk_variant_create(WalkVariant *variant, const Cnf *cnf, Fold fold,
                         const WalkOptions *options) {
  const Tuning *tuning = options->tuning;
  *variant = (WalkVariant){.whole = cnf, .fold = fold, .variables = 1};
  Arena *arena = &variant->arena;
  Cnf folded = *cnf;
  if ((fold && !fold_clauses(&folded, variant)) || !cnf_simplify(&variant->open, &folded, arena))
    return false;
  Rows kept = variant->open.clauses;
  if (options->simplify && rows_total(&kept) <= tuning->walk_blocking_literals &&
      !remove_blocked_clauses(&variant->open, (uint64_t)tuning->walk_blocking_work, &kept,
                              &variant->blocked, arena))
    return false;
  variant->open.clauses = kept;
  variant->numbers = ARENA_TAKE(arena, cnf->variables, uint32_t);
  variant->truths = ARENA_TAKE(arena, 2 * (size_t)cnf->variables, bool);
  if (!arena->exhausted)
    number_variables(variant);
  return !arena->exhausted;
}

void walk_variant_free(WalkVariant *variant) { arena_release(&variant->arena); }

static bool meets_a_cube(const Formula *formula, const bool *model) {
  return formula_satisfied(&(Formula){.cubes = formula->cubes}, model);
}

bool walk_variant_restore(const WalkVariant *variant, const bool *truths, bool *model) {
  const Cnf *open = &variant->open;
  bool *values = variant->truths;
  for (uint32_t even = 0; even < 2 * open->variables; even += 2) {
    values[even] = variant->numbers[even / 2] ? truths[walker_literal(variant, even)]
                                              : cnf_is_unit(open, even);
    values[even + 1] = !values[even];
  }
  satisfy_blocked_clauses(&variant->blocked, values);
  for (uint32_t even = 2; even < 2 * open->variables; even += 2)
    model[variable_of(open->outer[even])] =
        values[variant->fold ? variant->fold[even] : even] == (open->outer[even] > 0);
  return meets_a_cube(open->formula, model);
}
