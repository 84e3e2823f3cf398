// Each clause leans on one true literal. Models in a row differ little, so checking the next one
// means finding a new literal only for the clauses whose own has turned false.
#include "src/count/lister.h"

#include <stdlib.h>

typedef struct Clause Clause;
struct Clause {
  const int32_t *literals;
  Clause *next; // in the list that it is in
};

struct Lister {
  uint32_t variables;
  ModelReceiver *receive;
  void *receiver;
  uint64_t count;
  bool *model;
  uint32_t *free_variables;
  Clause *clauses;
  Clause **leaning; // by variable: the clauses that lean on its present value
  Clause *loose;    // those that lean on nothing
};

Lister *lister_create(const Formula *formula, ModelReceiver *receive, void *receiver) {
  const size_t slots = (size_t)formula->variables + 1;
  Lister *lister = malloc(sizeof *lister);
  if (!lister)
    return NULL;
  *lister = (Lister){.variables = formula->variables,
                     .receive = receive,
                     .receiver = receiver,
                     .model = calloc(slots, sizeof(bool)),
                     .free_variables = calloc(slots, sizeof(uint32_t)),
                     .clauses = calloc(formula->clauses.count + 1, sizeof(Clause)),
                     .leaning = calloc(slots, sizeof(Clause *))};
  if (!lister->model || !lister->free_variables || !lister->clauses || !lister->leaning) {
    lister_destroy(lister);
    return NULL;
  }
  const int32_t *literals = formula->clauses.literals;
  for (size_t i = 0; i < formula->clauses.count; i++, literals = list_after(literals)) {
    lister->clauses[i] = (Clause){literals, lister->loose};
    lister->loose = &lister->clauses[i];
  }
  return lister;
}

void lister_destroy(Lister *lister) {
  free(lister->model);
  free(lister->free_variables);
  free(lister->clauses);
  free(lister->leaning);
  free(lister);
}

static void move_first(Clause **from, Clause **to) {
  Clause *clause = *from;
  *from = clause->next;
  clause->next = *to;
  *to = clause;
}

static void flip(Lister *lister, uint32_t variable) {
  lister->model[variable] = !lister->model[variable];
  while (lister->leaning[variable])
    move_first(&lister->leaning[variable], &lister->loose);
}

static bool hand_over(Lister *lister, Failure *failure) {
  while (lister->loose) {
    const int32_t *literal = lister->loose->literals;
    while (*literal && lister->model[variable_of(*literal)] != (*literal > 0))
      literal++;
    if (!*literal)
      return fail(failure, "internal error: a model found does not satisfy the formula");
    move_first(&lister->loose, &lister->leaning[variable_of(*literal)]);
  }
  lister->receive(lister->receiver, lister->model);
  lister->count++;
  return true;
}

// The free variables run through a Gray code. No list lives to see its counter wrap.
static bool list(void *self, const int8_t *values, Failure *failure) {
  Lister *lister = self;
  uint32_t free_count = 0;
  for (uint32_t variable = lister->variables; variable > 0; variable--) {
    if (!values[variable])
      lister->free_variables[free_count++] = variable;
    else if (lister->model[variable] != (values[variable] > 0))
      flip(lister, variable);
  }
  for (uint64_t listed = 1; hand_over(lister, failure); listed++) {
    const uint32_t changing = (uint32_t)__builtin_ctzll(listed);
    if (changing == free_count)
      return true;
    flip(lister, lister->free_variables[changing]);
  }
  return false;
}

// The list is its own count.
static bool ignore_count(void *self, const uint64_t *digits, uint32_t digit_count,
                         uint32_t digit_bits, uint32_t doublings, Failure *failure) {
  (void)self, (void)digits, (void)digit_count, (void)digit_bits, (void)doublings, (void)failure;
  return true;
}

Census lister_census(Lister *lister) {
  return (Census){.add = ignore_count, .list = list, .self = lister};
}

uint64_t lister_count(const Lister *lister) { return lister->count; }
