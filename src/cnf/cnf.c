#include "src/cnf/cnf.h"

#include <math.h>

typedef struct Usage {
  uint32_t variable;
  uint32_t clauses[2]; // that hold it true, and negated
} Usage;

enum { AHEAD = 16 }; // literals; about as many misses as a core can have in flight

// A pass over a large formula misses the cache at each literal, and again at what its entry in
// `inner` leads to. This asks for the first early, and returns an entry in time for the second.
static uint32_t entry_ahead(const Cnf *cnf, const Lists *lists, size_t at) {
  if (at + 2 * (size_t)AHEAD >= lists->length)
    return 0;
  __builtin_prefetch(&cnf->inner[variable_of(lists->literals[at + 2 * (size_t)AHEAD])]);
  return cnf->inner[variable_of(lists->literals[at + AHEAD])];
}

// Notes the variables of the lists in `usages`, with `inner` as the index into it for now.
static bool note_usage(Cnf *cnf, const Lists *lists, uint32_t weight, Usage *usages,
                       const Stop *stop) {
  for (size_t i = 0; i < lists->length; i++) {
    if (stop_polled(stop, i))
      return false;
    __builtin_prefetch(&usages[entry_ahead(cnf, lists, i)]);
    const int32_t literal = lists->literals[i];
    uint32_t *index = &cnf->inner[variable_of(literal)];
    if (literal && !*index) {
      *index = cnf->variables++;
      usages[*index].variable = variable_of(literal);
    }
    usages[*index].clauses[literal < 0] += weight;
  }
  return true;
}

// Neighbouring threads weigh neighbouring variables, so those should have lists of equal length.
// The last criterion counts most, and a higher key comes first.
enum { BY_NAME, BY_BOTH_SIGNS, BY_COMMONER_SIGN, BY_SHOWING, CRITERIA };
static uint32_t usage_key(const Cnf *cnf, const Usage *usage, uint32_t criterion) {
  if (criterion == BY_SHOWING)
    return is_shown(&cnf->formula->projection, usage->variable);
  return criterion == BY_NAME         ? cnf->formula->variables - usage->variable
         : criterion == BY_BOTH_SIGNS ? usage->clauses[0] + usage->clauses[1]
                                      : max_u32(usage->clauses[0], usage->clauses[1]);
}

static bool number_variables(Cnf *cnf, const Usage *usages, Arena *scratch, const Stop *stop) {
  const uint32_t count = cnf->variables - 1;
  uint32_t *order = ARENA_TAKE(scratch, count, uint32_t);
  uint32_t *keys = ARENA_TAKE(scratch, count + 1, uint32_t);
  cnf->outer = ARENA_TAKE(&cnf->arena, 2 * (size_t)cnf->variables, int32_t);
  bool going = order && keys && cnf->outer;
  for (uint32_t i = 0; going && i < count; i++)
    order[i] = i + 1;
  const uint32_t criteria = cnf->formula->projection.shows ? CRITERIA : BY_SHOWING;
  for (uint32_t criterion = 0; going && criterion < criteria; criterion++) {
    for (uint32_t i = 1; i <= count; i++)
      keys[i] = usage_key(cnf, &usages[i], criterion);
    going = sort_order(order, count, keys, stop);
  }
  for (uint32_t variable = 1; going && variable <= count; variable++) {
    const Usage *usage = &usages[order[count - variable]];
    const uint32_t literal = 2 * variable + (usage->clauses[0] > usage->clauses[1]);
    cnf->inner[usage->variable] = literal;
    cnf->outer[literal] = (int32_t)usage->variable;
    cnf->outer[literal ^ 1] = -(int32_t)usage->variable;
    cnf->shown += is_shown(&cnf->formula->projection, usage->variable);
    going = !stop_polled(stop, variable);
  }
  return going;
}

// `held` has, by variable, a bit for each sign that the clause holds, and is left blank again.
// Returns where the next clause starts.
static size_t add_clause(Cnf *cnf, size_t at, uint16_t *held) {
  const Lists *given = &cnf->formula->clauses;
  uint32_t *clause = row_items(&cnf->clauses, cnf->clauses.count), width = 0;
  bool tautology = false;
  for (; given->literals[at]; at++) {
    __builtin_prefetch(&held[entry_ahead(cnf, given, at) / 2]);
    const uint32_t literal = inner_literal(cnf, given->literals[at]);
    if (!held[literal / 2])
      clause[width++] = literal;
    held[literal / 2] |= (uint16_t)(1 << literal % 2);
    tautology |= held[literal / 2] == 3;
  }
  for (uint32_t i = 0; i < width; i++)
    held[clause[i] / 2] = 0;
  if (!tautology && width < 2)
    cnf_add_unit(cnf, width ? clause[0] : (uint32_t)NEVER);
  else if (!tautology)
    rows_close(&cnf->clauses, width);
  return at + 1;
}

static bool add_clauses(Cnf *cnf, Arena *scratch, const Stop *stop) {
  const Lists *given = &cnf->formula->clauses;
  uint16_t *held = ARENA_TAKE(scratch, cnf->variables, uint16_t);
  cnf->units = ARENA_TAKE(&cnf->arena, cnf_shape(cnf).value_words, uint32_t);
  cnf->clauses = rows_create(&cnf->arena, given->count, formula_literals(cnf->formula));
  if (!held || cnf->arena.exhausted)
    return false;
  cnf_add_unit(cnf, ALWAYS);
  for (size_t i = 0, next = 0; i < given->count; i++) {
    if (stop_polled(stop, i))
      return false;
    next = add_clause(cnf, next, held);
  }
  return true;
}

bool cnf_create(Cnf *cnf, const Formula *formula, const Stop *stop, Failure *failure) {
  *cnf = (Cnf){.formula = formula, .variables = 1, .shown = 1};
  if (max_size(formula->clauses.count, formula_literals(formula)) >= UINT32_MAX)
    return fail(failure, "a formula must have fewer than %u literals", UINT32_MAX);
  Arena scratch = {0};
  const size_t mentions = formula->clauses.length + formula->cubes.length;
  Usage *usages = ARENA_TAKE(&scratch, min_size(formula->variables, mentions), Usage);
  cnf->inner = ARENA_TAKE(&cnf->arena, formula->variables, uint32_t);
  const bool made = usages && cnf->inner && note_usage(cnf, &formula->clauses, 1, usages, stop) &&
                    note_usage(cnf, &formula->cubes, 0, usages, stop) &&
                    number_variables(cnf, usages, &scratch, stop) &&
                    add_clauses(cnf, &scratch, stop);
  arena_release(&scratch);
  return made || (!stop_requested(stop) && fail(failure, "out of memory"));
}

void cnf_free(Cnf *cnf) { arena_release(&cnf->arena); }

Structure cnf_structure(const Cnf *cnf) {
  Arena scratch = {0};
  uint32_t *occurrences = ARENA_TAKE(&scratch, cnf->variables, uint32_t);
  double binary = 0, squares = 0;
  for (uint32_t clause = 0; occurrences && clause < cnf->clauses.count; clause++) {
    binary += row_length(&cnf->clauses, clause) == 2;
    for (EACH_IN_ROW(literal, &cnf->clauses, clause))
      occurrences[literal / 2]++;
  }
  for (uint32_t variable = 1; occurrences && variable < cnf->variables; variable++)
    squares += pow(occurrences[variable], 2);
  arena_release(&scratch);
  const double variables = fmax(cnf->variables - 1, 1);
  const double mean = fmax(rows_total(&cnf->clauses), 1) / variables;
  return (Structure){binary / variables, sqrt(fmax(squares / variables / (mean * mean) - 1, 0))};
}

Shape cnf_shape(const Cnf *cnf) {
  return (Shape){.variables = cnf->variables,
                 .head_words = FIRST_DECISION_WORD + (uint32_t)divide_up(cnf->variables, 32),
                 .value_words = (uint32_t)divide_up(2 * (size_t)cnf->variables, 32),
                 .shown = cnf->shown};
}

Rows cnf_occurrences(const Cnf *cnf, uint32_t min_width, uint32_t max_width, Arena *arena,
                     const Stop *stop) {
  return rows_transpose(&cnf->clauses, 2 * cnf->variables, min_width, max_width, arena, stop);
}
