// A formula as it was read: the file's own numbering, with nothing dropped or reordered.
#ifndef SRC_FORMULA_FORMULA_H
#define SRC_FORMULA_FORMULA_H

#include "src/formula/projection.h"

BEGIN_C

// Clauses or cubes as DIMACS writes them: signed literals, each list closed by 0.
typedef struct Lists {
  int32_t *literals;
  size_t length, capacity; // of `literals`, the zeros included
  size_t count;            // closed lists
} Lists;

#define LABEL_MARK "pcudasat-icnf"

typedef struct Formula {
  uint32_t variables; // as declared; some may never occur
  Lists clauses;
  Lists cubes; // if there are any, a model must also agree with one of them
  char *label; // the comments that open with LABEL_MARK, without it, a line each; NULL if none
  Projection projection; // only for a count or a list, whose cubes then have no hidden variable
} Formula;

// Appends a literal, or closes the list with 0. False if memory ran out.
bool lists_add(Lists *lists, int32_t literal);
bool lists_add_list(Lists *lists, const int32_t *list);
bool lists_add_all(Lists *lists, const Lists *others);
void lists_free(Lists *lists);

void formula_free(Formula *formula);

// The formula's cubes, or the one empty cube.
const Lists *cubes_to_search(const Formula *formula);

// A model is an array of `variables + 1` truth values, indexed by variable.
bool formula_satisfied(const Formula *formula, const bool *model);

// Of the clauses, without their closing zeros.
static inline size_t formula_literals(const Formula *formula) {
  return formula->clauses.length - formula->clauses.count;
}

static inline uint32_t formula_shown(const Formula *formula) {
  return formula->projection.shows ? formula->projection.count : formula->variables;
}

static inline uint32_t variable_of(int32_t literal) {
  return (uint32_t)(literal < 0 ? -literal : literal);
}

// The list that follows the one at `list`.
static inline const int32_t *list_after(const int32_t *list) {
  while (*list++) {
  }
  return list;
}

END_C

#endif
