// Properties of totals, of lists of models, and of the check that cubes are disjoint.
#include <stdlib.h>
#include <string.h>

#include "src/cubes/overlap.h"
#include "tests/support/solving.h"

enum { MAX_LISTED_VARIABLES = 12 };

typedef struct Seen {
  const Formula *formula;
  bool assignments[1 << MAX_LISTED_VARIABLES];
} Seen;

static void note_model(void *receiver, const bool *model) {
  Seen *seen = receiver;
  uint32_t assignment = 0;
  for (uint32_t variable = 1; variable <= seen->formula->variables; variable++)
    assignment = 2 * assignment + model[variable];
  EXPECT(formula_satisfied(seen->formula, model) && !seen->assignments[assignment], "a new model");
  seen->assignments[assignment] = true;
}

static void lists_each_model_once(Trial *trial) {
  for (uint32_t round = 0; round < trial->rounds; round++) {
    Formula formula = mixed_formula(&trial->random, MAX_LISTED_VARIABLES);
    Seen seen = {.formula = &formula};
    Request options = trial->options;
    options.goal = GOAL_LIST;
    options.receive = note_model;
    options.receiver = &seen;
    options.search.batch_limit = 1 + random_below(&trial->random, 50);
    EXPECT(count_models(trial, &formula, &options) == count_by_brute_force(&formula),
           "all in round %u", round);
    formula_free(&formula);
  }
}

// Leaving both variables of a clause free claims a model that is none.
static void lists_no_false_model(Trial *trial) {
  Formula formula = uniform_formula(&trial->random, 2, 1, 2);
  Seen seen = {.formula = &formula};
  Enumerator *enumerator = enumerator_create(&formula, &(Listing){note_model, .receiver = &seen});
  Failure failure = {0};
  Listed listed = {0};
  EXPECT(!enumerator_list(enumerator, (int8_t[3]){0}, &listed, 0, NULL, &failure) &&
             failed(&failure),
         "a refusal");
  free(listed.models);
  enumerator_destroy(enumerator);
  formula_free(&formula);
}

// One clause of 70 variables among 100 has 2^100 - 2^30 models.
static void totals_any_size(Trial *trial) {
  Formula formula = uniform_formula(&trial->random, 100, 1, 70);
  Failure failure = {0};
  Task task;
  EXPECT(
      task_open(&task, &formula, &(Request){trial->options.strategy, .goal = GOAL_COUNT}, &failure),
      "%s", failure.message);
  total_destroy(task.queue.total);
  task.queue.total = total_create("1073741825", &failure);
  Monitor monitor = monitor_make(NULL, 1);
  const Search search = task_search(&task, trial->device, &monitor, &failure);
  search_alone(&search, &task.queue, NULL);
  EXPECT(strcmp(total_decimal(task.queue.total), "1267650600228229401496703205377") == 0,
         "2^100 + 1");
  EXPECT(!total_create("", &failure) && !total_create("-1", &failure), "digits only");
  task_close(&task);
  formula_free(&formula);
}

// Divides random leaves of a decision tree. A stray literal or a lost one may spoil it.
static Lists nearly_a_tree(Random *random, uint32_t variables) {
  int32_t leaves[12][16] = {{0}};
  const uint32_t count = 1 + random_below(random, COUNT_OF(leaves));
  for (uint32_t fresh = 1; fresh < count; fresh++) {
    int32_t *leaf = leaves[random_below(random, fresh)];
    const ptrdiff_t depth = list_after(leaf) - leaf - 1;
    memcpy(leaves[fresh], leaf, sizeof *leaves);
    leaf[depth] = random_literal(random, variables);
    leaves[fresh][depth] = -leaf[depth];
  }
  Lists cubes = {0};
  for (uint32_t i = 0; i < count; i++) {
    for (const int32_t *literal = leaves[i]; *literal; literal++)
      add_literal(&cubes, random_below(random, 10) ? *literal : random_literal(random, variables));
    add_literal(&cubes, 0);
  }
  return cubes;
}

// Cubes are disjoint just if their sizes add up to that of their union.
static void finds_any_overlap(Trial *trial) {
  uint32_t disjoint = 0;
  for (uint32_t round = 0; round < trial->rounds; round++) {
    Formula formula = {.variables = 8, .cubes = nearly_a_tree(&trial->random, 8)}, one = formula;
    uint64_t sizes = 0;
    for (size_t i = 0; i < formula.cubes.count; i++, one.cubes.literals += one.cubes.length) {
      one.cubes.length = (size_t)(list_after(one.cubes.literals) - one.cubes.literals);
      sizes += count_by_brute_force(&one);
    }
    const bool expected = sizes == count_by_brute_force(&formula);
    EXPECT(cubes_disjoint(&formula, NULL, &(Failure){0}) == expected, "round %u", round);
    disjoint += expected;
    formula_free(&formula);
  }
  EXPECT(disjoint > trial->rounds / 5 && disjoint < trial->rounds * 4 / 5, "both, not %u",
         disjoint);
}

int main(int argc, char **argv) {
  static const Property properties[] = {
      PROPERTY(lists_each_model_once), PROPERTY_UNDER(lists_no_false_model, "auto"),
      PROPERTY(totals_any_size), PROPERTY_UNDER(finds_any_overlap, "auto")};
  return check_properties(properties, COUNT_OF(properties), argc, argv);
}
