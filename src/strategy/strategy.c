#include "src/strategy/strategy.h"

#include <string.h>

#include "src/strategy/kinds.h"

#define AS_ADDRESS(kind, name) &(kind),
const StrategyKind *const STRATEGIES[] = {STRATEGY_KINDS(AS_ADDRESS) NULL};
const char *const STRATEGY_NAMES[] = {"auto", STRATEGY_KINDS(AS_NAME) NULL};

const StrategyKind *strategy_named(const char *name) {
  const StrategyKind *const *kind = STRATEGIES;
  while (*kind && strcmp((*kind)->name, name) != 0)
    kind++;
  return *kind;
}

bool strategy_takes(const StrategyKind *kind, const Formula *formula, uint32_t variables,
                    Failure *failure) {
  if (max_size(formula->clauses.count, formula_literals(formula)) > SEARCH_MAX_LITERALS)
    return fail(failure, "the membrane search takes at most %d literals", SEARCH_MAX_LITERALS);
  return variables <= kind->max_variables ||
         fail(failure, "the membrane search takes at most %u occurring variables",
              kind->max_variables);
}

static bool make_plan(Plan *plan, const StrategyKind *kind, const Cnf *cnf,
                      const StrategyOptions *options, bool forced, Failure *failure) {
  *plan = (Plan){.kind = kind, .cnf = cnf, .options = *options, .breadth = cnf->variables - 1};
  if (!strategy_takes(kind, cnf->formula, plan->breadth, failure))
    return false;
  if (!can_meet(kind->can, options->goal))
    return fail(failure, "%s %s; probing does", kind->name,
                options->goal == GOAL_PROVE ? "writes no proofs" : "does not find all models");
  if (cnf_has_hidden(cnf) && !(kind->can & CAN_PROJECT))
    return fail(failure, "%s takes no projection; probing does", kind->name);
  return kind->plan(plan, forced, failure);
}

bool plan_create(Plan *plan, const StrategyKind *kind, const Cnf *cnf,
                 const StrategyOptions *options, Failure *failure) {
  return make_plan(plan, kind, cnf, options, true, failure);
}

bool plan_offer(Plan *plan, const StrategyKind *kind, const Cnf *cnf,
                const StrategyOptions *options) {
  return make_plan(plan, kind, cnf, options, false, &(Failure){0});
}

void plan_free(Plan *plan) { arena_release(&plan->arena); }

bool strategy_load(Strategy *strategy, const Plan *plan, DeviceArena *arena, Failure *failure) {
  const StrategyKind *kind = plan->kind;
  *strategy = (Strategy){.kind = kind, .own = arena_take(&arena->host, 1, kind->own_bytes)};
  arena->exhausted |= !strategy->own;
  if (strategy->own && !kind->load(strategy, plan, arena, failure))
    return false;
  strategy->witnessing =
      witnessing_load(plan->cnf, plan->options.goal, plan->options.tuning, arena);
  return !stop_requested(plan->options.stop);
}

void append_negated(Rows *negated, const Cnf *cnf, uint32_t min_width, uint32_t max_width) {
  const Rows *clauses = &cnf->clauses;
  for (uint32_t clause = 0; clause < clauses->count; clause++) {
    const uint32_t width = row_length(clauses, clause);
    if (width < min_width || width > max_width)
      continue;
    uint32_t *next = row_items(negated, negated->count);
    for (EACH_IN_ROW(literal, clauses, clause))
      *next++ = literal ^ 1;
    rows_close(negated, width);
  }
}

Rows select_negated(const Cnf *cnf, uint32_t min_width, uint32_t max_width, Arena *arena) {
  Rows negated = rows_create(arena, cnf->clauses.count, rows_total(&cnf->clauses));
  if (negated.items)
    append_negated(&negated, cnf, min_width, max_width);
  return negated;
}
