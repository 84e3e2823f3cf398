// Properties of projected counts and lists, and of counts by parts.
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#include "src/count/witnessing.h"
#include "src/job/job.h"
#include "src/search/split.h"
#include "tests/support/solving.h"

enum { MOST_TRIED = 14 }; // variables of which all values are tried

typedef struct Seen {
  const Formula *formula;
  bool projections[1 << MOST_TRIED];
  uint64_t count;
} Seen;

static bool is_new(Seen *seen, const bool *model) {
  uint32_t index = 0;
  for (uint32_t variable = 1; variable <= seen->formula->variables; variable++)
    if (is_shown(&seen->formula->projection, variable))
      index = 2 * index + model[variable];
  const bool known = seen->projections[index];
  seen->projections[index] = true;
  seen->count += !known;
  return !known;
}

static void note_model(void *receiver, const bool *model) {
  Seen *seen = receiver;
  EXPECT(formula_satisfied(seen->formula, model) && is_new(seen, model), "a new projection");
}

static uint64_t project_by_brute_force(const Formula *formula) {
  Seen seen = {.formula = formula};
  bool model[MOST_TRIED + 1] = {0};
  for (uint32_t code = 1;; code++) {
    if (formula_satisfied(formula, model))
      is_new(&seen, model);
    if (code >> formula->variables)
      return seen.count;
    model[1 + lowest_one(code)] ^= 1;
  }
}

// Now and then none or all.
static void show_some(Formula *formula, Random *random) {
  const uint32_t eighths = random_below(random, 9);
  EXPECT(projection_create(&formula->projection, formula->variables), "memory");
  for (uint32_t variable = 1; variable <= formula->variables; variable++)
    projection_set(&formula->projection, variable, random_below(random, 8) < eighths);
}

// The cubes x, -x y, -x -y z and so on, of shown variables.
static void add_disjoint_cubes(Formula *formula, Random *random) {
  int32_t path[3];
  size_t length = 0;
  for (uint32_t variable = 1; variable <= formula->variables && length < COUNT_OF(path);
       variable++) {
    if (!is_shown(&formula->projection, variable) || random_below(random, 2))
      continue;
    path[length] = random_below(random, 2) ? (int32_t)variable : -(int32_t)variable;
    for (size_t i = 0; i <= length; i++)
      add_literal(&formula->cubes, i < length ? -path[i] : path[i]);
    add_literal(&formula->cubes, 0);
    length++;
  }
}

// Variable v is in part v modulo `parts`.
static Formula formula_in_parts(Random *random, uint32_t parts) {
  const uint32_t each = 3 + random_below(random, MOST_TRIED / parts - 2);
  Formula formula = {.variables = parts * each};
  for (uint32_t part = 0; part < parts; part++) {
    Formula own = uniform_formula(random, each, 1 + random_below(random, 4 * each), 3);
    for (size_t i = 0; i < own.clauses.length; i++) {
      const int32_t literal = own.clauses.literals[i];
      const int32_t variable = (int32_t)(variable_of(literal) * parts - part);
      add_literal(&formula.clauses, literal > 0 ? variable : literal < 0 ? -variable : 0);
    }
    formula_free(&own);
  }
  return formula;
}

static Formula small_formula(Random *random, bool projected) {
  const uint32_t parts = random_below(random, 4);
  Formula formula = parts ? formula_in_parts(random, parts) : mixed_formula(random, MOST_TRIED - 3);
  if (projected)
    show_some(&formula, random);
  if (!random_below(random, 3))
    add_disjoint_cubes(&formula, random);
  const int32_t last = (int32_t)formula.variables; // iCNF declares none, so it must occur
  EXPECT(!formula.cubes.count || lists_add_list(&formula.clauses, (int32_t[]){last, -last, 0}),
         "memory");
  return formula;
}

// Some searches for a witness break off at every conflict, and some have poor phases.
static Request varied_request(Trial *trial) {
  static const char *const SETTINGS[] = {NULL, "witness.work=0", "witness.work=0,witness.passes=0"};
  Request request = trial->options;
  request.settings = SETTINGS[random_below(&trial->random, COUNT_OF(SETTINGS))];
  request.search.batch_limit = 1 + random_below(&trial->random, 600);
  return request;
}

static void expect_count_and_list(Trial *trial, const Formula *formula, uint64_t expected) {
  Seen seen = {.formula = formula};
  Request request = varied_request(trial);
  EXPECT(count_models(trial, formula, &request) == expected, "a count of %" PRIu64, expected);
  request.goal = GOAL_LIST;
  request.receive = note_model;
  request.receiver = &seen;
  EXPECT(count_models(trial, formula, &request) == expected && seen.count == expected,
         "a list of %" PRIu64, expected);
}

static void projects_like_brute_force(Trial *trial) {
  for (uint32_t round = 0; round < trial->rounds; round++) {
    Formula formula = small_formula(&trial->random, true);
    expect_count_and_list(trial, &formula, project_by_brute_force(&formula));
    formula_free(&formula);
  }
}

// Random 3-SAT with a few shown variables, whose values are decided one by one without a
// projection.
static Formula with_hard_witnesses(Trial *trial, uint64_t *projections) {
  enum { SHOWN = 4 };
  const uint32_t variables = 30 + random_below(&trial->random, 20);
  Formula formula = uniform_formula(&trial->random, variables, 7 * variables / 2, 3);
  *projections = 0;
  for (uint32_t values = 0; values < 1 << SHOWN; values++) {
    for (int32_t variable = 1; variable <= SHOWN; variable++)
      add_literal(&formula.cubes, values >> (variable - 1) & 1 ? variable : -variable);
    add_literal(&formula.cubes, 0);
    Device cpu;
    open_test_device(&cpu, "cpu", 1);
    *projections += solve(&(Trial){.device = &cpu}, &formula, &trial->options).satisfiable;
    device_close(&cpu);
    lists_free(&formula.cubes);
  }
  EXPECT(projection_parse(&formula.projection, "1-4", variables, &(Failure){0}), "memory");
  return formula;
}

static void finds_hard_witnesses(Trial *trial) {
  for (uint32_t round = 0; round < trial->rounds; round++) {
    uint64_t expected;
    Formula formula = with_hard_witnesses(trial, &expected);
    expect_count_and_list(trial, &formula, expected);
    formula_free(&formula);
  }
}

// Membranes become cubes while they are in the middle of their search for a witness.
static void splits_on_shown_variables(Trial *trial) {
  for (uint32_t round = 0; round < trial->rounds; round++) {
    uint64_t expected;
    Formula formula = with_hard_witnesses(trial, &expected);
    Request request = trial->options;
    request.goal = GOAL_COUNT;
    request.settings = "witness.work=0";
    Task task;
    Failure failure = {0};
    Monitor monitor = monitor_make(NULL, 1);
    EXPECT(task_open(&task, &formula, &request, &failure), "%s", failure.message);
    const Search search = task_search(&task, trial->device, &monitor, &failure);
    Lists cubes = {0};
    EXPECT(search_split(&search, 2 + random_below(&trial->random, 20), &cubes), "%s",
           failure.message);
    task_close(&task);
    for (size_t i = 0; i < cubes.length; i++)
      EXPECT(variable_of(cubes.literals[i]) <= formula.projection.count, "a shown variable");
    formula.cubes = cubes;
    EXPECT((cubes.count ? count_models(trial, &formula, &request) : 0) == expected, "round %u",
           round);
    formula_free(&formula);
  }
}

// Horn clauses in the hidden variables, under a renaming, leave a count nothing to look for.
static void sees_through_renamed_horn_clauses(Trial *trial) {
  for (uint32_t round = 0; round < trial->rounds; round++) {
    Formula formula = uniform_formula(&trial->random, 40, 1 + random_below(&trial->random, 200), 4);
    const uint64_t renamed = random_bits(&trial->random);
    for (size_t i = 0; i < formula.clauses.length; i++) {
      const int32_t variable = (int32_t)variable_of(formula.clauses.literals[i]);
      if (variable > 8)
        formula.clauses.literals[i] =
            (i % 5 == 0) == (renamed >> variable & 1) ? variable : -variable;
    }
    Cnf cnf;
    DeviceArena arena = {.device = trial->device, .left = MEBIBYTE};
    EXPECT(projection_parse(&formula.projection, "1-8", 40, &(Failure){0}) &&
               cnf_create(&cnf, &formula, NULL, &(Failure){0}),
           "memory");
    EXPECT(!witnessing_load(&cnf, GOAL_COUNT, &DEFAULT_TUNING, &arena).teams && !arena.exhausted,
           "round %u", round);
    device_arena_release(&arena);
    cnf_free(&cnf);
    formula_free(&formula);
  }
}

// Each engine lists all eight models in turn. With too little room, the second is sent away.
static void shares_a_list_with_a_rival(Trial *trial) {
  (void)trial;
  const Formula formula = {.variables = 3};
  for (uint32_t round = 0; round < 4; round++) {
    Seen seen = {.formula = &formula};
    Listed listed = {0};
    Failure failure = {0};
    const bool has_room = round < 2;
    Enumerator *list =
        enumerator_create(&formula, &(Listing){note_model, &seen, .contested = has_room ? 8 : 7});
    EXPECT(enumerator_list(list, (int8_t[4]){0}, round % 2 ? &listed : NULL, 0, NULL, &failure),
           "the first");
    EXPECT(enumerator_list(list, (int8_t[4]){0}, round % 2 ? NULL : &listed, 0, NULL, &failure) ==
                   has_room &&
               failed(&failure) != has_room && seen.count == 8,
           "round %u", round);
    free(listed.models);
    enumerator_destroy(list);
  }
}

static void ignore_notice(void *listener, bool detail, const char *line) {
  (void)listener, (void)detail, (void)line;
}

static uint64_t count_by_job(const Formula *formula, JobOptions options) {
  FILE *file = fdopen(memfd_create("formula", 0), "w");
  EXPECT(file, "a file");
  if (formula->projection.shows)
    (void)fputs("c p show 0\n", file);
  for (uint32_t variable = 1; formula->projection.shows && variable <= formula->variables;
       variable++)
    if (formula->projection.shows[variable])
      (void)fprintf(file, "c p show %u 0\n", variable);
  write_formula(file, formula);
  char path[32];
  (void)snprintf(path, sizeof path, "/proc/self/fd/%d", fileno(file));
  Seen seen = {.formula = formula};
  Machine machine = {0};
  Failure failure = {0};
  EXPECT(fflush(file) == 0 && job_options_settle(&options, &failure), "%s", failure.message);
  machine_init(&machine, &options.placement);
  Job *job = job_create(&machine, &options, path,
                        &(Observer){ignore_notice, note_model, .listener = &seen});
  EXPECT(job && job_read(job, NULL, &failure), "%s", failure.message);
  const Result result = job_run(job, options.threads, NULL, NULL);
  EXPECT(result.models, "%s", result.failure.message);
  const uint64_t models = strtoull(result.models, NULL, 10);
  EXPECT(!options.all || seen.count == models, "as many as were listed");
  job_destroy(job);
  (void)fclose(file);
  return models;
}

// With simplifying, parts that are counted on the host or by jobs of their own, and either engine.
static void jobs_agree_with_brute_force(Trial *trial) {
  static const char *const SETTINGS[] = {"parts.work=0,parts.leaf_work=0", "parts.work=100",
                                         "parts.cache=2", "race.head_start=0"};
  Random *random = &trial->random;
  for (uint32_t round = 0; round < trial->rounds; round++) {
    Formula formula = small_formula(random, round % 3);
    JobOptions options = default_job_options();
    options.placement.place = PLACE_CPU;
    options.threads = 2;
    *(round % 4 ? &options.count : &options.all) = true;
    options.simplify = random_below(random, 8);
    options.engine = round % 3 && HAVE_CADICAL ? random_below(random, 3) : 0;
    EXPECT(tuning_set(&options.tuning, SETTINGS[random_below(random, COUNT_OF(SETTINGS))],
                      &(Failure){0}),
           "a constant");
    EXPECT(count_by_job(&formula, options) == project_by_brute_force(&formula), "round %u", round);
    formula_free(&formula);
  }
}

int main(int argc, char **argv) {
  static const Property properties[] = {PROPERTY(projects_like_brute_force),
                                        PROPERTY(finds_hard_witnesses),
                                        PROPERTY(splits_on_shown_variables),
                                        PROPERTY_UNDER(sees_through_renamed_horn_clauses, "auto"),
                                        PROPERTY_UNDER(shares_a_list_with_a_rival, "auto"),
                                        PROPERTY_UNDER(jobs_agree_with_brute_force, "auto")};
  return check_properties(properties, COUNT_OF(properties), argc, argv);
}
