#include "src/formula/formula.h"

#include "base/array.h"

bool lists_add(Lists *lists, int32_t literal) {
  if (!ARRAY_RESERVE(lists->literals, lists->capacity, lists->length + 1))
    return false;
  lists->literals[lists->length++] = literal;
  lists->count += literal == 0;
  return true;
}

bool lists_add_list(Lists *lists, const int32_t *list) {
  while (lists_add(lists, *list))
    if (!*list++)
      return true;
  return false;
}

bool lists_add_all(Lists *lists, const Lists *others) {
  size_t i = 0;
  while (i < others->length && lists_add(lists, others->literals[i]))
    i++;
  return i == others->length;
}

void lists_free(Lists *lists) {
  free(lists->literals);
  *lists = (Lists){0};
}

void formula_free(Formula *formula) {
  lists_free(&formula->clauses);
  lists_free(&formula->cubes);
  free(formula->label);
  formula->label = NULL;
  projection_free(&formula->projection);
}

static const Lists WHOLE_FORMULA = {.literals = (int32_t[]){0}, .length = 1, .count = 1};

const Lists *cubes_to_search(const Formula *formula) {
  return formula->cubes.count ? &formula->cubes : &WHOLE_FORMULA;
}

// The number of lists that hold a literal of the given truth value.
static size_t count_holding(const Lists *lists, const bool *model, bool value) {
  size_t count = 0;
  bool found = false;
  for (size_t i = 0; i < lists->length; i++) {
    const int32_t literal = lists->literals[i];
    count += literal == 0 && found;
    found = literal != 0 && (found || (model[variable_of(literal)] == (literal > 0)) == value);
  }
  return count;
}

bool formula_satisfied(const Formula *formula, const bool *model) {
  const Lists *cubes = &formula->cubes;
  return count_holding(&formula->clauses, model, true) == formula->clauses.count &&
         (cubes->count == 0 || count_holding(cubes, model, false) < cubes->count);
}
