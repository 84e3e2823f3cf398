// Properties of the local search: walk cpu|gpu PROPERTY[:ROUNDS]...
#include <sched.h>
#include <stdlib.h>
#include <string.h>

#include "src/walk/folds.h"
#include "src/walk/populations.h"
#include "tests/support/solving.h"

// A walk on a thread of its own.
typedef struct Trip {
  Cnf cnf;
  Device *device;
  WalkOptions options;
  Monitor monitor;
  bool *model;
  Answer answer;
  Failure failure;
  pthread_t thread;
} Trip;

static WalkOptions options_with(const Tuning *tuning, uint64_t seed) {
  return (WalkOptions){tuning, seed, .repeatable = true, .simplify = true, .symmetry = true};
}

// The emulated GPU has two multiprocessors, and makes few flips in a second.
static bool is_emulated(const Device *device) { return strstr(device->name, "emulated") != NULL; }

static Tuning usual_tuning(const Device *device) {
  Tuning tuning = DEFAULT_TUNING;
  tuning.walk_warps = is_emulated(device) ? 2 : tuning.walk_warps;
  return tuning;
}

// Every rule, each form of the tables, and lists that overflow.
static Tuning odd_tuning(const Device *device, Random *random) {
  Tuning tuning = usual_tuning(device);
  const uint32_t rule = random_below(random, RULE_TRANSFER + 1);
  tuning.odds_settings *= rule == RULE_ODDS;
  tuning.tabu_settings *= rule == RULE_TABU;
  tuning.weighting_settings *= rule == RULE_TOKENS;
  tuning.transfer_cpu_settings = tuning.transfer_gpu_settings = rule == RULE_TRANSFER;
  tuning.walk_narrow *= random_below(random, 4) > 0;
  tuning.walk_states *= random_below(random, 2);
  tuning.walk_window = 1 + random_below(random, 100);
  tuning.walk_thread_walkers = 1 + random_below(random, 3);
  tuning.walk_generation = tuning.folding_cpu_delay = tuning.folding_gpu_delay = 0;
  return tuning;
}

static void *travel(void *argument) {
  Trip *trip = argument;
  EXPECT(device_attach(trip->device, true), "%s", trip->device->failure.message);
  trip->answer = walk_solve(&trip->cnf, trip->device, &trip->options, &trip->monitor, trip->model,
                            &trip->failure);
  return NULL;
}

static void set_out(Trip *trip, Device *device, const Formula *formula, WalkOptions options,
                    uint32_t cores) {
  *trip = (Trip){.device = device, .options = options, .monitor = monitor_make(NULL, cores)};
  trip->model = calloc((size_t)formula->variables + 1, sizeof *trip->model);
  EXPECT(trip->model && cnf_create(&trip->cnf, formula, NULL, &trip->failure), "memory");
  EXPECT(pthread_create(&trip->thread, NULL, travel, trip) == 0, "a thread");
}

// Returns a hash of the model.
static uint64_t expect_answer(Trip *trip, Answer answer) {
  const Formula *formula = trip->cnf.formula;
  pthread_join(trip->thread, NULL);
  const Stats stats = monitor_read(&trip->monitor);
  EXPECT(trip->answer == answer, "answer %d: %s", trip->answer, trip->failure.message);
  EXPECT(answer != ANSWER_SAT || formula_satisfied(formula, trip->model), "a model");
  EXPECT(answer != ANSWER_SAT || (stats.done == 1 && !stats.falsified), "all clauses to hold");
  uint64_t hash = 0;
  for (uint32_t variable = 1; variable <= formula->variables; variable++)
    hash = hash64(hash + trip->model[variable]);
  cnf_free(&trip->cnf);
  free(trip->model);
  return hash;
}

static uint64_t find_model(Device *device, const Formula *formula, const Tuning *tuning,
                           uint64_t seed, uint32_t cores) {
  Trip trip;
  set_out(&trip, device, formula, options_with(tuning, seed), cores);
  return expect_answer(&trip, ANSWER_SAT);
}

static Stats await_flips(Trip *trip, uint64_t flips) {
  while (monitor_read(&trip->monitor).flips < flips)
    sched_yield();
  return monitor_read(&trip->monitor);
}

// Every other formula has cubes, of which some may be contradictory or hold no model.
static void finds_models(Trial *trial) {
  for (uint32_t solved = 0; solved < trial->rounds;) {
    Formula formula = mixed_formula(&trial->random, 14);
    const Tuning tuning = odd_tuning(trial->device, &trial->random);
    if (solved % 2)
      add_random_cubes(&formula, &trial->random);
    if (count_by_brute_force(&formula)) {
      (void)find_model(trial->device, &formula, &tuning, solved, 1 + (solved % 8 == 7));
      solved++;
    }
    formula_free(&formula);
  }
  (void)find_model(trial->device, &(Formula){.variables = 0}, &DEFAULT_TUNING, 0, 1);
  (void)find_model(trial->device, &(Formula){.variables = 5}, &DEFAULT_TUNING, 0, 1);
}

// What a walker should know of its assignment, worked out afresh.
static void audit_walker(Populations *populations, const WalkVariant *variant, uint32_t population,
                         uint32_t walker) {
  const WalkSetting *setting = &populations->settings[populations->tasks[population].setting];
  const WalkerLayout *layout = &setting->layout;
  const WalkTables *tables = &populations->walking.variants[0];
  const Rows *clauses = &variant->open.clauses;
  char *memory = malloc(layout->bytes);
  uint32_t *scores = calloc(variant->variables, sizeof *scores);
  EXPECT(memory && scores && populations_read_walker(populations, population, walker) &&
             device_read(populations->arena.device, memory,
                         walker_memory(&populations->walking, setting, population, walker),
                         layout->bytes),
         "to read the walker");
  const WalkerState *state = (const WalkerState *)memory;
  uint32_t falsified = 0, tokens = 0, numbers[2] = {0, tables->short_clauses};
  for (uint32_t clause = 0; clause < clauses->count; clause++) {
    const uint32_t number = numbers[row_length(clauses, clause) > 2 * tables->pairs + 1]++;
    if (number >= state->begun_clauses) // some walkers of a population take longer to start
      continue;
    const uint32_t weight =
        has_weights(setting->rule) ? (uint8_t)memory[layout->weights + number] : 1;
    uint32_t count = 0;
    for (EACH_IN_ROW(literal, clauses, clause))
      count += populations->truths[walker_literal(variant, literal)];
    for (EACH_IN_ROW(literal, clauses, clause)) {
      const uint32_t own = walker_literal(variant, literal);
      scores[own / 2] += !count && setting->rule != RULE_ODDS ? weight : 0;
      scores[own / 2] -= count == 1 && populations->truths[own] ? weight : 0;
    }
    falsified += !count;
    tokens += has_weights(setting->rule) ? weight - setting->base : 0;
  }
  EXPECT(state->falsified == falsified, "%u falsified, not %u", falsified, state->falsified);
  EXPECT(state->tokens == tokens, "%u tokens, not %u", tokens, state->tokens);
  EXPECT(state->fewest == UINT32_MAX || populations->results[population].fewest <= falsified,
         "the fewest to be no more");
  const uint32_t *words = (const uint32_t *)(memory + layout->scores);
  for (uint32_t variable = 1; variable < variant->variables; variable++)
    EXPECT(words[variable] >> STAMP_BITS ==
               (ZERO_SCORE + scores[variable] * SCORE_POINT) >> STAMP_BITS,
           "variable %u to score %d under rule %d", variable, (int)scores[variable], setting->rule);
  free(memory);
  free(scores);
}

// Mixed widths, some beyond a warp, and so dense that a variable has many rounds of occurrences.
static Formula crowded_formula(Random *random) {
  const uint32_t variables = 40 + random_below(random, random_below(random, 4) ? 40 : 1500);
  const uint32_t hub = random_below(random, 4) ? 0 : 2;
  Formula formula = {.variables = variables};
  for (uint32_t left = 300 + random_below(random, 1200) + 600 * hub; left > 0; left--) {
    const uint32_t width = 2 + random_below(random, random_below(random, 16) ? 6 : 60);
    const uint32_t first = 1 + random_below(random, variables);
    for (uint32_t i = 0; i < min_u32(width, variables - 1); i++) {
      const int32_t variable = hub && !i ? 1 : (int32_t)(2 + (first + i) % (variables - 1));
      add_literal(&formula.clauses,
                  random_below(random, width > 7 ? 16 : 2) ? -variable : variable);
    }
    add_literal(&formula.clauses, 0);
  }
  return formula;
}

static void step_and_audit(Populations *populations, const WalkVariant *variant, Random *random) {
  Walking *walking = &populations->walking;
  walking->populations = min_u32(populations->count, 2);
  for (uint32_t population = 0; population < walking->populations; population++)
    populations->tasks[population] = (PopulationTask){
        population, random_below(random, populations->setting_count), true, population, 0, 0};
  for (uint32_t audits = 0; audits < 3;) {
    walking->work = populations->arena.device->is_gpu ? 2000 : 40000;
    walking->seed = random_bits(random);
    EXPECT(populations_step(populations, (double[STAGE_COUNT]){0}), "a step");
    const bool has_started = populations->results[0].fewest < UINT32_MAX &&
                             populations->results[walking->populations - 1].fewest < UINT32_MAX;
    for (uint32_t population = 0; population < walking->populations; population++) {
      PopulationTask *task = &populations->tasks[population];
      const uint32_t walkers = populations->settings[task->setting].walkers;
      for (uint32_t walker = 0; has_started && walker < walkers; walker++)
        audit_walker(populations, variant, population, walker);
      task->is_new = false;
      task->divisions = walkers / 2;
    }
    audits += has_started;
  }
}

// With less and less shared memory, one part after the other has to stay outside.
static void keeps_exact_scores(Trial *trial) {
  Device *device = trial->device;
  const size_t shared_bytes = device->shared_bytes;
  uint32_t homes = 0;
  for (uint32_t round = 0; round < trial->rounds; round++) {
    Formula formula = crowded_formula(&trial->random);
    Tuning tuning = odd_tuning(device, &trial->random);
    tuning.weighting_tokens = round % 2 ? 0.01 : 100;
    tuning.walk_list = 0;
    tuning.walk_least_warps = tuning.walk_warps = min_u32((uint32_t)tuning.walk_warps, 8);
    tuning.walk_weighed_warps = 1;
    WalkOptions options = options_with(&tuning, 0);
    options.simplify = false;
    Failure failure = {0};
    Cnf cnf;
    WalkVariant variant;
    EXPECT(cnf_create(&cnf, &formula, NULL, &failure) &&
               walk_variant_create(&variant, &cnf, NULL, &options),
           "%s", failure.message);
    for (bool can_shrink = true; can_shrink;) {
      Populations populations;
      EXPECT(populations_open(&populations, &variant, device, &options, NULL, &failure), "%s",
             failure.message);
      step_and_audit(&populations, &variant, &trial->random);
      const WalkSetting *first = &populations.settings[0];
      homes |= 1U << first->layout.home;
      can_shrink = first->layout.resident_end > first->layout.scores;
      device->shared_bytes = first->walkers * (first->layout.resident_end - first->layout.odds) - 1;
      populations_close(&populations);
    }
    device->shared_bytes = shared_bytes;
    walk_variant_free(&variant);
    cnf_free(&cnf);
    formula_free(&formula);
  }
  EXPECT(!device->is_gpu || homes >> HOME_MIXED == 7, "each home in shared memory, not %#x", homes);
}

static uint32_t count_falsified(const Formula *formula, const bool *model) {
  uint32_t count = 0;
  bool holds = false;
  for (size_t i = 0; i < formula->clauses.length; i++) {
    const int32_t literal = formula->clauses.literals[i];
    count += !literal && !holds;
    holds = literal && (holds || model[variable_of(literal)] == (literal > 0));
  }
  return count;
}

// Tries all assignments of a variant of few variables. Returns whether one is a model.
static bool check_way_back(const WalkVariant *variant) {
  const Rows *clauses = &variant->open.clauses;
  const Formula *formula = variant->whole->formula;
  bool has_model = false;
  for (uint32_t bits = 0; !variant->open.refuted && bits < 1U << variant->variables; bits += 2) {
    bool truths[32], model[16] = {0};
    for (uint32_t literal = 0; literal < COUNT_OF(truths); literal++)
      truths[literal] = (bits >> literal / 2 & 1) != literal % 2;
    uint32_t falsified = 0;
    for (uint32_t clause = 0; clause < clauses->count; clause++) {
      bool holds = false;
      for (EACH_IN_ROW(literal, clauses, clause))
        holds |= truths[walker_literal(variant, literal)];
      falsified += !holds;
    }
    const bool is_in_cube = walk_variant_restore(variant, truths, model);
    EXPECT((variant->fold && falsified) || count_falsified(formula, model) <= falsified,
           "the way back to falsify nothing more");
    has_model |= is_in_cube && !falsified;
  }
  return has_model;
}

// Any tying of variables will do for a fold.
static void variants_keep_their_models(Trial *trial) {
  const WalkOptions options = options_with(&DEFAULT_TUNING, 0);
  uint32_t blocked = 0, folded_models = 0;
  for (uint32_t round = 0; round < trial->rounds; round++) {
    Formula formula = mixed_formula(&trial->random, 9);
    if (round % 2)
      add_random_cubes(&formula, &trial->random);
    Cnf cnf;
    WalkVariant whole, folded;
    EXPECT(cnf_create(&cnf, &formula, NULL, &(Failure){0}), "memory");
    uint32_t fold[32] = {NEVER, ALWAYS};
    for (uint32_t even = 2; even < 2 * cnf.variables; even += 2) {
      const bool is_tied = even > 2 && !random_below(&trial->random, 4);
      fold[even] = is_tied ? fold[2 + random_below(&trial->random, even - 2)] : even;
      fold[even + 1] = fold[even] ^ 1;
    }
    EXPECT(walk_variant_create(&whole, &cnf, NULL, &options) &&
               walk_variant_create(&folded, &cnf, fold, &options),
           "memory");
    EXPECT(check_way_back(&whole) == (count_by_brute_force(&formula) > 0), "a model to be left");
    folded_models += check_way_back(&folded);
    blocked += whole.blocked.count;
    walk_variant_free(&whole);
    walk_variant_free(&folded);
    cnf_free(&cnf);
    formula_free(&formula);
  }
  EXPECT(blocked > 0 && folded_models > 0, "blocked clauses and folded models to turn up");
}

// No two numbers of one colour have a sum of that colour.
static Formula schur_formula(int32_t colours, int32_t size) {
  Formula formula = {.variables = (uint32_t)(colours * size)};
  for (int32_t sum = 1; sum <= size; sum++) {
    for (int32_t colour = 0; colour <= colours; colour++)
      add_literal(&formula.clauses, colour < colours ? colour * size + sum : 0);
    for (int32_t zero = 0; zero < colours * size; zero += size)
      for (int32_t term = 1; 2 * term <= sum; term++) {
        const int32_t clause[] = {-zero - term, -zero - (sum - term), -zero - sum, 0};
        EXPECT(lists_add_list(&formula.clauses, clause), "memory");
      }
  }
  return formula;
}

static void expect_palindromes(Formula formula, int32_t size) {
  Cnf cnf;
  Arena arena = {0};
  Fold folds[32];
  EXPECT(cnf_create(&cnf, &formula, NULL, &(Failure){0}), "memory");
  const uint32_t count = find_folds(&cnf, &DEFAULT_TUNING, folds, COUNT_OF(folds), &arena);
  bool is_found = false;
  for (uint32_t i = 0; i < count && !is_found; i++) {
    is_found = true;
    for (int32_t variable = 1; variable <= (int32_t)formula.variables; variable++) {
      const int32_t mirrored = variable + size - 1 - 2 * ((variable - 1) % size);
      is_found &=
          folds[i][inner_literal(&cnf, variable)] == folds[i][inner_literal(&cnf, mirrored)];
    }
  }
  EXPECT(is_found, "the palindromes among %u folds", count);
  arena_release(&arena);
  cnf_free(&cnf);
  formula_free(&formula);
}

static void folds_palindromes(Trial *trial) {
  expect_palindromes(waerden_formula(3, 6, 31), 31);
  expect_palindromes(schur_formula(3, 13), 13);
  Formula formula = schur_formula(3, 13);
  Tuning tuning = usual_tuning(trial->device);
  tuning.folding_cpu_delay = tuning.folding_gpu_delay = 0;
  tuning.folding_time = 1e3;
  (void)find_model(trial->device, &formula, &tuning, 0, 1);
  formula_free(&formula);
}

// Out of reach for a walk whose choices are poor, or that meets a long cube only by chance.
static void solves_large_formulas(Trial *trial) {
  static const struct {
    uint32_t variables, clauses, width, cube;
  } shapes[] = {{5000, 20000, 3, 0}, {2000, 18000, 4, 0},  {1000, 17500, 5, 0},  {200, 13000, 7, 0},
                {900, 9, 800, 0},    {3000, 11000, 3, 50}, {40000, 140000, 3, 0}};
  for (size_t i = 0; i < COUNT_OF(shapes); i++) {
    Formula formula =
        uniform_formula(&trial->random, shapes[i].variables, shapes[i].clauses, shapes[i].width);
    for (uint32_t left = shapes[i].cube + (shapes[i].cube > 0); left-- > 0;)
      add_literal(&formula.cubes, (int32_t)left);
    (void)find_model(trial->device, &formula, &DEFAULT_TUNING, i, 1);
    formula_free(&formula);
  }
}

// Either would take the odds alone minutes.
static void solves_colourings(Trial *trial) {
  Formula formulas[] = {waerden_formula(3, 13, 159), schur_formula(5, 130)};
  for (size_t i = 0; i < COUNT_OF(formulas); i++) {
    (void)find_model(trial->device, &formulas[i], &DEFAULT_TUNING, i, 1);
    formula_free(&formulas[i]);
  }
}

// The second walk is paused on its way.
static void repeats_by_seed(Trial *trial) {
  const uint32_t variables = is_emulated(trial->device) ? 60 : 1000;
  Formula formula = uniform_formula(&(Random){3}, variables, 4 * variables, 3);
  Tuning tuning = usual_tuning(trial->device);
  tuning.portfolio_others = 1;
  const uint64_t first = find_model(trial->device, &formula, &tuning, 0, 1);
  Trip trip;
  set_out(&trip, trial->device, &formula, options_with(&tuning, 0), 1);
  (void)await_flips(&trip, 1);
  monitor_allow(&trip.monitor, 0);
  sched_yield();
  monitor_allow(&trip.monitor, 1);
  EXPECT(expect_answer(&trip, ANSWER_SAT) == first, "one model for one seed");
  EXPECT(find_model(trial->device, &formula, &tuning, 1, 1) != first, "another for another seed");
  formula_free(&formula);
}

static Stats stop_after_a_while(Device *device, const Formula *formula) {
  EXPECT(count_by_brute_force(formula) == 0, "no model");
  const Tuning tuning = usual_tuning(device);
  WalkOptions options = options_with(&tuning, 0);
  options.repeatable = false;
  Trip trip;
  set_out(&trip, device, formula, options, 2);
  const Stats stats = await_flips(&trip, is_emulated(device) ? 1000 : 30000);
  monitor_stop(&trip.monitor);
  (void)expect_answer(&trip, ANSWER_UNKNOWN);
  EXPECT(!failed(&trip.failure), "%s", trip.failure.message);
  return stats;
}

// Every assignment of the first formula falsifies one clause of each eight. The second formula has
// models, but none in its cube.
static void stops(Trial *trial) {
  Formula formula = {.variables = 9};
  for (int32_t clause = 0; clause < 24; clause++)
    for (int32_t i = 0; i <= 3; i++)
      add_literal(&formula.clauses,
                  i == 3 ? 0 : (clause / 8 * 3 + i + 1) * (clause >> i & 1 ? 1 : -1));
  const Stats stats = stop_after_a_while(trial->device, &formula);
  EXPECT(stats.falsified == 3 && stats.done == 0.875, "3 falsified, not %u", stats.falsified);
  formula_free(&formula);
  formula = uniform_formula(&(Random){4}, 12, 45, 3);
  for (uint32_t i = 0; i <= 3; i++)
    add_literal(&formula.cubes, -formula.clauses.literals[i]);
  (void)stop_after_a_while(trial->device, &formula);
  formula_free(&formula);
}

static void expect_refusal(Device *device, const Formula *formula, size_t memory,
                           const char *words) {
  WalkOptions options = options_with(&DEFAULT_TUNING, 0);
  options.memory = memory;
  Trip trip;
  set_out(&trip, device, formula, options, 1);
  (void)expect_answer(&trip, ANSWER_UNKNOWN);
  EXPECT(strstr(trip.failure.message, words), "'%s', not '%s'", words, trip.failure.message);
}

static void declines(Trial *trial) {
  Formula formula = uniform_formula(&trial->random, 10, 10, 3);
  expect_refusal(trial->device, &formula, 1000, "out of memory");
  add_literal(&formula.clauses, 0);
  expect_refusal(trial->device, &formula, 0, "empty clause");
  formula_free(&formula);
}

#define WALK_PROPERTY(function) PROPERTY_UNDER(function, "auto")

int main(int argc, char **argv) {
  static const Property properties[] = {WALK_PROPERTY(finds_models),
                                        WALK_PROPERTY(keeps_exact_scores),
                                        WALK_PROPERTY(variants_keep_their_models),
                                        WALK_PROPERTY(folds_palindromes),
                                        WALK_PROPERTY(solves_large_formulas),
                                        WALK_PROPERTY(solves_colourings),
                                        WALK_PROPERTY(repeats_by_seed),
                                        WALK_PROPERTY(stops),
                                        WALK_PROPERTY(declines)};
  return check_properties(properties, COUNT_OF(properties), argc, argv);
}
