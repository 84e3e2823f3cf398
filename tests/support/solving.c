#include "tests/support/solving.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void check_property(const Property *property, Device *device, uint32_t rounds) {
  bool checked = false;
  for (uint32_t evolution = 0; STRATEGY_NAMES[evolution]; evolution++) {
    if (!strstr(property->strategies, STRATEGY_NAMES[evolution]))
      continue;
    (void)fprintf(stderr, "%s, %s\n", property->name, STRATEGY_NAMES[evolution]);
    Device own = *device; // a property may change what the device reports
    Trial trial = {.device = &own,
                   .options = {.strategy = strategy_named(STRATEGY_NAMES[evolution]),
                               .search = {.mapping = MAPPING_DEFAULT, .batch_limit = 8192}},
                   .random = {evolution},
                   .rounds = rounds};
    property->check(&trial);
    checked = true;
  }
  EXPECT(checked, "a strategy among '%s'", property->strategies);
}

int check_properties(const Property *properties, size_t count, int argc, char **argv) {
  EXPECT(argc > 2, "usage: %s cpu|gpu PROPERTY[:ROUNDS]...", argv[0]);
  Device device;
  open_test_device(&device, argv[1], 2);
  for (int i = 2; i < argc; i++) {
    char *rounds = argv[i];
    const char *name = strsep(&rounds, ":");
    size_t found = 0;
    while (found < count && strcmp(properties[found].name, name) != 0)
      found++;
    EXPECT(found < count, "a property named %s", name);
    check_property(&properties[found], &device,
                   rounds ? scaled_rounds((uint32_t)strtoul(rounds, NULL, 10)) : 1);
  }
  device_close(&device);
  return 0;
}

Answer try_to_solve(Trial *trial, const Formula *formula, const Request *options,
                    Failure *failure) {
  bool *model = calloc((size_t)formula->variables + 1, sizeof *model);
  EXPECT(model, "memory for a model");
  const Answer answer = search_once(formula, options, trial->device, model, &trial->stats, failure);
  EXPECT(answer != ANSWER_SAT || formula_satisfied(formula, model), "a true model");
  free(model);
  return answer;
}

Solution solve(Trial *trial, const Formula *formula, const Request *options) {
  Failure failure = {0};
  const Answer answer = try_to_solve(trial, formula, options, &failure);
  EXPECT(answer != ANSWER_UNKNOWN, "%s", failure.message);
  return (Solution){answer == ANSWER_SAT, trial->stats.membranes};
}

Formula unsatisfiable_formula(Trial *trial, uint32_t variables, uint32_t clauses, uint32_t width) {
  for (;;) {
    Formula formula = uniform_formula(&trial->random, variables, clauses, width);
    if (!solve(trial, &formula, &trial->options).satisfiable)
      return formula;
    formula_free(&formula);
  }
}

uint64_t count_models(Trial *trial, const Formula *formula, const Request *options) {
  Request counting = *options;
  counting.goal = options->goal == GOAL_LIST ? GOAL_LIST : GOAL_COUNT;
  Task task;
  Failure failure = {0};
  Monitor monitor = monitor_make(NULL, trial->device->units);
  EXPECT(task_open(&task, formula, &counting, &failure), "%s", failure.message);
  const Search search = task_search(&task, trial->device, &monitor, &failure);
  EXPECT(search_alone(&search, &task.queue, NULL) == ANSWER_UNSAT, "%s", failure.message);
  const uint64_t models = task_models(&task);
  trial->stats = monitor_read(&monitor);
  task_close(&task);
  return models;
}

typedef struct Countdown {
  Monitor monitor;
  uint64_t steps;
} Countdown;

static void count_down(void *listener, const StepTrace *step) {
  Countdown *countdown = listener;
  if (step->step >= countdown->steps)
    monitor_stop(&countdown->monitor);
}

Answer search_for_steps(Trial *trial, Formula *formula, Request options, uint64_t steps,
                        CubeWeights *weights, uint64_t *models) {
  Countdown countdown = {monitor_make(NULL, 1), steps};
  options.goal = models ? GOAL_COUNT : GOAL_DECIDE;
  options.search.trace = count_down;
  options.search.listener = &countdown;
  Task task;
  CubeQueue queue;
  Failure failure = {0};
  bool *model = calloc((size_t)formula->variables + 1, sizeof *model);
  EXPECT(task_open(&task, formula, &options, &failure) &&
             queue_create(&queue, cubes_to_search(formula), weights),
         "%s", failure.message);
  queue.total = models ? total_create("0", &failure) : NULL;
  queue.checkpointed = true;
  const Search search = task_search(&task, trial->device, &countdown.monitor, &failure);
  const bool has_model = search_alone(&search, &queue, model) == ANSWER_SAT;
  EXPECT(!has_model || formula_satisfied(formula, model), "a true model");
  const double before = weights_total(weights).work;
  const char *counted = NULL;
  lists_free(&formula->cubes);
  EXPECT(!failed(&failure) && queue_snapshot(&queue, &formula->cubes, weights, &counted), "%s",
         failure.message);
  const Span left = weights_total(weights);
  EXPECT(left.cubes == formula->cubes.count && left.work < before + 1e-9,
         "the work left never to grow");
  EXPECT(fabs(left.work + queue.done - 1) < 1e-9, "the rest to be done");
  if (models && counted)
    *models += strtoull(counted, NULL, 10);
  trial->stats = monitor_read(&countdown.monitor);
  queue_free(&queue);
  task_close(&task);
  free(model);
  return has_model ? ANSWER_SAT : left.cubes ? ANSWER_UNKNOWN : ANSWER_UNSAT;
}
