#include "src/search/restriction.h"

#include "src/cnf/trail.h"

static bool add_open_clauses(Lists *open, const Trail *trail) {
  const Cnf *cnf = trail->cnf;
  bool ok = true;
  for (uint32_t clause = 0; ok && clause < cnf->clauses.count; clause++) {
    if (trail->counts[clause].satisfied)
      continue;
    for (EACH_IN_ROW(literal, &cnf->clauses, clause))
      ok = ok && (!trail_is_free(trail, literal) || lists_add(open, cnf->outer[literal]));
    ok = ok && lists_add(open, 0);
  }
  return ok;
}

// The cube's variables stay, in no clause, so that finer cubes begin with it.
static bool restrict_formula(Restriction *restriction, const Cnf *cnf, const int32_t *cube,
                             Arena *scratch) {
  Trail trail;
  bool *is_decided = ARENA_TAKE(scratch, cnf->variables, bool);
  if (!is_decided || cnf->refuted || !trail_create(&trail, cnf, scratch))
    return false;
  for (const int32_t *literal = cube; *literal && !trail.conflict; literal++) {
    is_decided[inner_literal(cnf, *literal) / 2] = true;
    trail_assume(&trail, inner_literal(cnf, *literal));
  }
  bool ok = !trail.conflict;
  for (uint32_t literal = 2; ok && literal < 2 * cnf->variables; literal++)
    if (trail.is_true[literal] && !is_decided[literal / 2])
      ok = lists_add(&restriction->implied, cnf->outer[literal]);
  restriction->formula.variables = cnf->formula->variables;
  restriction->formula.projection = cnf->formula->projection;
  return ok && add_open_clauses(&restriction->formula.clauses, &trail) &&
         lists_add_list(&restriction->formula.cubes, cube);
}

// A choice of one plan may be the user's.
bool restriction_create(Restriction *restriction, const Choice *whole, const int32_t *cube) {
  const Plan *plan = &whole->plans[0];
  const StrategyOptions *options = &plan->options;
  Arena scratch = {0};
  *restriction = (Restriction){0};
  const bool made =
      restrict_formula(restriction, plan->cnf, cube, &scratch) &&
      (double)formula_literals(&restriction->formula) <=
          options->tuning->descent_open * rows_total(&plan->cnf->clauses) &&
      cnf_create(&restriction->cnf, &restriction->formula, options->stop, &(Failure){0}) &&
      choice_make(&restriction->choice, &restriction->cnf, whole->count == 1 ? plan->kind : NULL,
                  options, &(Failure){0});
  arena_release(&scratch);
  if (!made)
    restriction_free(restriction);
  return made;
}

void restriction_free(Restriction *restriction) {
  choice_free(&restriction->choice);
  cnf_free(&restriction->cnf);
  lists_free(&restriction->formula.clauses);
  lists_free(&restriction->formula.cubes);
  lists_free(&restriction->implied);
  *restriction = (Restriction){0};
}

void restriction_complete(const Restriction *restriction, bool *model) {
  for (size_t i = 0; i < restriction->implied.length; i++)
    model[variable_of(restriction->implied.literals[i])] = restriction->implied.literals[i] > 0;
}
