#include "tests/support/solving.h"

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
                               .mapping = MAPPING_DEFAULT,
                               .batch_limit = 8192},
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

Answer try_to_solve(Trial *trial, const Formula *formula, const SearchOptions *options,
                    Failure *failure) {
  Meter meter = METER_INITIALIZER;
  bool *model = calloc((size_t)formula->variables + 1, sizeof *model);
  EXPECT(model, "memory for a model");
  const Answer answer = search_solve(formula, trial->device, options, &meter, model, failure);
  EXPECT(answer != ANSWER_SAT || options->census || formula_satisfied(formula, model),
         "a true model");
  free(model);
  trial->figures = meter_read(&meter);
  return answer;
}

Solution solve(Trial *trial, const Formula *formula, const SearchOptions *options) {
  Failure failure = {0};
  const Answer answer = try_to_solve(trial, formula, options, &failure);
  EXPECT(answer != ANSWER_UNKNOWN, "%s", failure.message);
  return (Solution){answer == ANSWER_SAT, trial->figures.membranes};
}

static bool add_to_total(void *self, const uint64_t *digits, uint32_t digit_count,
                         uint32_t digit_bits, uint32_t doublings, Failure *failure) {
  for (uint32_t i = 0; i < digit_count; i++) {
    const uint32_t shift = i * digit_bits + doublings;
    if (digits[i] && shift >= 64)
      return fail(failure, "a count of more than 64 bits");
    *(uint64_t *)self += digits[i] ? digits[i] << shift : 0;
  }
  return true;
}

Census census_into(uint64_t *total) { return (Census){.add = add_to_total, .self = total}; }

uint64_t count_models(Trial *trial, const Formula *formula, const SearchOptions *options) {
  uint64_t total = 0;
  const Census census = census_into(&total);
  SearchOptions counting = *options;
  counting.census = &census;
  const bool satisfiable = solve(trial, formula, &counting).satisfiable;
  EXPECT(satisfiable == (total > 0), "the answer to agree with the count");
  return total;
}
