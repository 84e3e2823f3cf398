#include "src/cnf/problem.h"

#include <stdlib.h>

typedef struct Usage {
  uint32_t variable;
  uint32_t clauses[2]; // that hold it true, and negated
} Usage;

// Notes the variables of the lists in `usages`, with `inner` as the index into it for now.
static bool note_usage(Problem *problem, const Lists *lists, uint32_t weight, Usage *usages) {
  for (size_t i = 0; i < lists->length; i++) {
    const int32_t literal = lists->literals[i];
    uint16_t *index = &problem->inner[variable_of(literal)];
    if (literal && !*index) {
      if (problem->shape.variables > SEARCH_MAX_VARIABLES)
        return false;
      *index = (uint16_t)problem->shape.variables++;
      usages[*index].variable = variable_of(literal);
    }
    usages[*index].clauses[literal < 0] += weight;
  }
  return true;
}

// Neighbouring threads weigh neighbouring variables, so those should have lists of equal length.
static int compare_usage(const void *left, const void *right) {
  const Usage *a = left, *b = right;
  const uint32_t a_most = max_u32(a->clauses[0], a->clauses[1]);
  const uint32_t b_most = max_u32(b->clauses[0], b->clauses[1]);
  const uint32_t a_all = a->clauses[0] + a->clauses[1], b_all = b->clauses[0] + b->clauses[1];
  if (a_most != b_most)
    return a_most > b_most ? -1 : 1;
  if (a_all != b_all)
    return a_all > b_all ? -1 : 1;
  return a->variable < b->variable ? -1 : 1;
}

// A variable's even literal is the one that more nogoods hold.
static void number_variables(Problem *problem, Usage *usages) {
  qsort(usages + 1, problem->shape.variables - 1, sizeof *usages, compare_usage);
  for (uint32_t variable = 1; variable < problem->shape.variables; variable++) {
    const Usage *usage = &usages[variable];
    const uint32_t literal = 2 * variable + (usage->clauses[0] > usage->clauses[1]);
    problem->inner[usage->variable] = (uint16_t)literal;
    problem->outer[literal] = (int32_t)usage->variable;
    problem->outer[literal ^ 1] = -(int32_t)usage->variable;
  }
}

static void add_unit(Problem *problem, uint32_t literal) {
  problem->refuted |= problem->units[literal / 32] >> (literal ^ 1) % 32 & 1;
  problem->units[literal / 32] |= 1U << literal % 32;
}

// `seen` has, for each literal, the last clause that held it.
static void collect_nogoods(Problem *problem, const Lists *clauses, uint32_t *seen) {
  uint32_t clause = 1, end = 0;
  bool tautology = false;
  for (size_t i = 0; i < clauses->length; i++) {
    if (clauses->literals[i]) {
      const uint32_t literal = inner_literal(problem, -clauses->literals[i]);
      tautology |= seen[literal ^ 1] == clause;
      if (seen[literal] != clause)
        problem->literals[end++] = (uint16_t)literal;
      seen[literal] = clause;
      continue;
    }
    const uint32_t start = problem->starts[problem->count];
    if (end - start < 2)
      add_unit(problem, end == start ? NEVER : problem->literals[start] ^ 1U);
    if (end - start < 2 || tautology)
      end = start;
    else
      problem->starts[++problem->count] = end;
    tautology = false;
    clause++;
  }
}

static bool translate(Problem *problem, const Formula *formula, Usage *usages, Failure *failure) {
  Shape *shape = &problem->shape;
  if (!note_usage(problem, &formula->clauses, 1, usages) ||
      !note_usage(problem, &formula->cubes, 0, usages))
    return fail(failure, "the membrane search takes at most %d occurring variables",
                SEARCH_MAX_VARIABLES);
  const size_t literals = 2 * (size_t)shape->variables;
  shape->head_words = FIRST_DECISION_WORD + (uint32_t)divide_up(shape->variables, 32);
  shape->value_words = (uint32_t)divide_up(literals, 32);
  problem->units = calloc(shape->value_words, sizeof *problem->units);
  problem->starts = calloc(formula->clauses.count + 1, sizeof *problem->starts);
  problem->literals = calloc(formula->clauses.length + 1, sizeof *problem->literals);
  problem->outer = calloc(literals, sizeof *problem->outer);
  uint32_t *seen = calloc(literals, sizeof *seen);
  const bool room =
      problem->units && problem->starts && problem->literals && problem->outer && seen;
  if (room) {
    number_variables(problem, usages);
    add_unit(problem, ALWAYS);
    collect_nogoods(problem, &formula->clauses, seen);
  }
  free(seen);
  return room || fail(failure, "out of memory");
}

bool problem_from_formula(Problem *problem, const Formula *formula, Failure *failure) {
  *problem = (Problem){.formula = formula, .shape.variables = 1, .declared = formula->variables};
  if (max_size(formula->clauses.count, formula_literals(formula)) > SEARCH_MAX_LITERALS)
    return fail(failure, "the membrane search takes at most %d literals", SEARCH_MAX_LITERALS);
  problem->inner = calloc((size_t)formula->variables + 1, sizeof *problem->inner);
  Usage *usages = calloc(min_size(formula->variables, SEARCH_MAX_VARIABLES) + 1, sizeof *usages);
  const bool translated = problem->inner && usages ? translate(problem, formula, usages, failure)
                                                   : fail(failure, "out of memory");
  free(usages);
  return translated;
}

void problem_free(Problem *problem) {
  free(problem->units);
  free(problem->starts);
  free(problem->literals);
  free(problem->inner);
  free(problem->outer);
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
