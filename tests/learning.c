// Properties of the membranes that learn. Their databases and budgets are tiny here, so that small
// formulas already make them reduce, divide and share.
#include <math.h>
#include <pthread.h>
#include <stdlib.h>

#include "src/cadical/cdcl.h"
#include "src/learning/breeder.h"
#include "src/search/estimate.h"
#include "tests/support/proof_file.h"
#include "tests/support/solving.h"
#include "tests/support/specimen.h"

static double one_of(Random *random, double a, double b, double c) {
  const double values[] = {a, b, c};
  return values[random_below(random, COUNT_OF(values))];
}

// A step ends with its conflicts, or at the first look at the clock.
static Tuning cramped_tuning(Random *random) {
  Tuning tuning = DEFAULT_TUNING;
  tuning.learning_membranes = one_of(random, 2, 5, 12);
  tuning.learning_conflicts = one_of(random, 1, 7, 40);
  tuning.learning_step = tuning.learning_full_step = tuning.learning_longest_step =
      random_below(random, 8) ? 1 : 1e-6;
  tuning.learning_review = one_of(random, 0, 0, 10);
  tuning.learning_room = one_of(random, 8, 30, 100);
  tuning.learning_most_room = one_of(random, 100, 200, 400);
  tuning.learning_pool = one_of(random, 0, 0.02, 3);
  tuning.learning_restart = one_of(random, 2, 5, DEFAULT_TUNING.learning_restart);
  // With both a short memory and a small database, a membrane that cannot divide may never end.
  tuning.learning_decay = one_of(random, tuning.learning_most_room < 400 ? 0.8 : 0.5, 0.9, 0.95);
  tuning.learning_vivify = one_of(random, 0, 0.1, 0.8);
  tuning.learning_premise_words = one_of(random, 1, 2, 32);
  tuning.learning_patience = tuning.learning_first_patience = one_of(random, 1, 4, 20);
  tuning.learning_candidates = one_of(random, 1, 3, 32);
  tuning.learning_narrow = random_below(random, 3) ? DEFAULT_TUNING.learning_narrow : 0;
  tuning.learning_stall = one_of(random, 3, 20, 1e9);
  tuning.learning_stall_share = one_of(random, 0.1, 1, 1e6);
  tuning.learning_portfolio = one_of(random, 0, 0.5, 1);
  tuning.learning_log = one_of(random, 0, 1e-3, 1);
  tuning.learning_sweep = one_of(random, 1, 20, 200);
  tuning.habits_generation = one_of(random, 1, 10, 1e9);
  tuning.sharing_traffic = one_of(random, 0, 2, 100);
  tuning.sharing_ring = one_of(random, 4, 64, 256);
  tuning.sharing_width = one_of(random, 2, 12, 32);
  return tuning;
}

static Solution solve_cramped(Trial *trial, const Formula *formula) {
  const Tuning tuning = cramped_tuning(&trial->random);
  Request options = trial->options;
  options.tuning = &tuning;
  options.search.tunes = true;
  return solve(trial, formula, &options);
}

static void agrees_with_brute_force(Trial *trial) {
  for (uint32_t round = 0; round < trial->rounds; round++) {
    Formula formula = mixed_formula(&trial->random, 14);
    if (round % 2)
      add_random_cubes(&formula, &trial->random);
    EXPECT(solve_cramped(trial, &formula).satisfiable == (count_by_brute_force(&formula) > 0),
           "the answer of brute force in round %u", round);
    formula_free(&formula);
  }
}

static void agrees_with_cadical(Trial *trial) {
  for (uint32_t round = 0, number = 0; round < trial->rounds; number++) {
    Specimen specimen = specimen_create(number);
    if (specimen.size < 0.5) {
      bool *model = calloc(specimen.formula.variables + 1, sizeof *model);
      Answer expected = ANSWER_UNKNOWN;
#if HAVE_CADICAL
      Cdcl *solver = NULL;
      Monitor monitor = monitor_make(NULL, 1);
      expected =
          cdcl_solve(&specimen.formula, &(CdclOptions){0}, &monitor, &solver, model, &(Failure){0});
      cdcl_destroy(solver);
#endif
      EXPECT(expected ==
                 (solve_cramped(trial, &specimen.formula).satisfiable ? ANSWER_SAT : ANSWER_UNSAT),
             "CaDiCaL's answer on specimen %u", number);
      free(model);
      round++;
    }
    formula_free(&specimen.formula);
  }
}

static void add_clause(Formula *formula, const int32_t *literals, uint32_t width) {
  for (uint32_t i = 0; i <= width; i++)
    add_literal(&formula->clauses, i < width ? literals[i] : 0);
}

// Gives a random third of the literals to copies of their variables. That makes for long bases,
// whose premises fill several words.
static void add_copies(Formula *formula, Random *random) {
  const int32_t count = (int32_t)formula->variables;
  for (size_t i = 0; i < formula->clauses.length; i++) {
    int32_t *literal = &formula->clauses.literals[i];
    if (*literal && !random_below(random, 3))
      *literal += *literal > 0 ? count : -count;
  }
  for (int32_t variable = 1; variable <= count; variable++) {
    add_clause(formula, (const int32_t[]){variable, -variable - count}, 2);
    add_clause(formula, (const int32_t[]){-variable, variable + count}, 2);
  }
  formula->variables *= 2;
}

// Some hundred conflicts each, and mostly without a model.
static Formula knotty_formula(Random *random) {
  static const uint32_t kinds[][3] = {{70, 330, 3}, {30, 330, 4}, {18, 430, 5}, {12, 1200, 7}};
  const uint32_t kind = random_below(random, COUNT_OF(kinds) + 1);
  Formula formula = kind < COUNT_OF(kinds)
                        ? uniform_formula(random, kinds[kind][0], kinds[kind][1], kinds[kind][2])
                        : waerden_formula(3, 7, 46);
  if (random_below(random, 2))
    add_copies(&formula, random);
  if (!random_below(random, 3))
    add_random_cubes(&formula, random);
  return formula;
}

static void finds_planted_models(Trial *trial) {
  uint64_t membranes = 0;
  for (uint32_t round = 0; round < trial->rounds; round++) {
    Formula formula = planted_parities(&trial->random, 40 + random_below(&trial->random, 30));
    if (round % 2)
      add_copies(&formula, &trial->random);
    const Solution solution = solve_cramped(trial, &formula);
    EXPECT(solution.satisfiable, "the planted model in round %u", round);
    membranes += solution.membranes;
    formula_free(&formula);
  }
  EXPECT(membranes > 3 * trial->rounds, "divisions");
}

static void note_widest_step(void *widest, const StepTrace *step) {
  *(uint32_t *)widest = max_u32(*(uint32_t *)widest, step->batch);
}

// For a real GPU. A formula counts only if it has given every warp a membrane, and the size keeps
// to where most do.
static void finds_planted_models_with_all_warps(Trial *trial) {
  const uint32_t warps = trial->device->units * (uint32_t)DEFAULT_TUNING.learning_warps;
  uint32_t tried = 0, variables = 230;
  for (uint32_t counted = 0; counted < trial->rounds; tried++) {
    EXPECT(tried < 30 + 2 * counted, "most formulas to keep all warps busy");
    Formula formula = planted_parities(&trial->random, variables);
    if (tried % 2)
      add_copies(&formula, &trial->random);
    uint32_t widest = 0;
    Request options = trial->options;
    options.settings =
        "learning.room=200,learning.most_room=2000,learning.patience=8,learning.first_patience=8";
    options.search.trace = note_widest_step;
    options.search.listener = &widest;
    EXPECT(solve(trial, &formula, &options).satisfiable, "the planted model of formula %u", tried);
    counted += widest == warps;
    variables = widest == warps ? variables - 1 : variables + 4;
    formula_free(&formula);
  }
  printf("%u formulas, of which %u kept all %u warps busy\n", tried, trial->rounds, warps);
}

static Request request_proof(Trial *trial, const Formula *formula, const Tuning *tuning,
                             TestProof *proof) {
  test_proof_open(proof, formula, random_below(&trial->random, 2), &trial->random);
  Request request = trial->options;
  request.tuning = tuning;
  request.goal = GOAL_PROVE;
  request.proof = proof->stream;
  return request;
}

// Checks the proof if the answer is a refutation, closes it, and says whether it is DRAT text with
// a deletion.
static bool check_proof(TestProof *proof, Answer answer) {
  if (answer == ANSWER_UNSAT)
    test_proof_check(proof);
  const bool deletes = proof->bytes && !proof->lrat && !proof->file.binary &&
                       memchr(proof->bytes, 'd', proof->length);
  test_proof_close(proof);
  return deletes;
}

static void proves_its_refutations(Trial *trial) {
  bool any_deletes = false;
  for (uint32_t round = 0; round < trial->rounds || !any_deletes; round++) {
    EXPECT(round < trial->rounds + 50, "deletions");
    Formula formula =
        round % 4 == 3 ? mixed_formula(&trial->random, 14) : knotty_formula(&trial->random);
    const Tuning tuning = cramped_tuning(&trial->random);
    TestProof proof;
    const Request options = request_proof(trial, &formula, &tuning, &proof);
    const Answer answer = solve(trial, &formula, &options).satisfiable ? ANSWER_SAT : ANSWER_UNSAT;
    any_deletes |= check_proof(&proof, answer);
    formula_free(&formula);
  }
}

typedef struct Partner {
  Search search;
  Device device;
  Monitor monitor;
  Failure failure;
  CubeQueue *queue;
  Lease lease;
  bool *model;
  Answer answer;
} Partner;

static void *work_as_partner(void *argument) {
  Partner *partner = argument;
  partner->answer = search_solve(&partner->search, partner->queue, &partner->lease, partner->model);
  queue_leave(partner->queue, &partner->lease);
  if (partner->answer != ANSWER_UNKNOWN)
    queue_set_closed(partner->queue, true);
  return NULL;
}

static void open_partner(Partner *partner, Task *task, const Formula *formula, uint32_t rank) {
  *partner = (Partner){.monitor = monitor_make(NULL, 1),
                       .queue = &task->queue,
                       .lease.rank = rank,
                       .model = calloc(formula->variables + 1, sizeof(bool))};
  EXPECT(partner->model, "memory");
  open_test_device(&partner->device, "cpu", 1);
  partner->search = task_search(task, &partner->device, &partner->monitor, &partner->failure);
}

// Returns its answer, or else the one that is known.
static Answer close_partner(Partner *partner, const Formula *formula, Answer known) {
  EXPECT(!failed(&partner->failure), "%s", partner->failure.message);
  EXPECT(partner->answer != ANSWER_SAT || formula_satisfied(formula, partner->model),
         "a true model");
  device_close(&partner->device);
  free(partner->model);
  return partner->answer != ANSWER_UNKNOWN ? partner->answer : known;
}

// Three devices write one proof. Equals give each other cubes, and a higher rank takes them all.
static void shares_a_queue_and_a_proof(Trial *trial) {
  for (uint32_t round = 0; round < trial->rounds; round++) {
    Formula formula = knotty_formula(&trial->random);
    Tuning tuning = cramped_tuning(&trial->random);
    tuning.learning_review = 0;
    TestProof proof;
    const Request options = request_proof(trial, &formula, &tuning, &proof);
    Task task;
    EXPECT(task_open(&task, &formula, &options, &(Failure){0}), "a plan");
    Partner partners[3];
    pthread_t threads[COUNT_OF(partners)];
    for (uint32_t i = 0; i < COUNT_OF(partners); i++) {
      open_partner(&partners[i], &task, &formula, i > 0 && round % 2);
      EXPECT(pthread_create(&threads[i], NULL, work_as_partner, &partners[i]) == 0, "a thread");
    }
    Answer answer = ANSWER_UNKNOWN;
    for (uint32_t i = 0; i < COUNT_OF(partners); i++) {
      pthread_join(threads[i], NULL);
      answer = close_partner(&partners[i], &formula, answer);
    }
    EXPECT(answer != ANSWER_UNKNOWN, "an answer in round %u", round);
    check_proof(&proof, answer);
    task_close(&task);
    formula_free(&formula);
  }
}

typedef struct Successor {
  Partner partner;
  uint32_t steps; // of the other, until it takes over
} Successor;

static void take_over_in_time(void *listener, const StepTrace *step) {
  (void)step;
  Successor *successor = listener;
  if (successor->steps-- == 0)
    work_as_partner(&successor->partner);
}

// The cubes are taken after any step, so also just as the tree is grown anew.
static void proves_through_a_takeover(Trial *trial) {
  for (uint32_t round = 0; round < trial->rounds; round++) {
    Formula formula = knotty_formula(&trial->random);
    Tuning tuning = cramped_tuning(&trial->random);
    tuning.learning_review = 0;
    tuning.learning_patience = tuning.learning_first_patience = 1;
    tuning.learning_stall = 3;
    tuning.learning_stall_share = 1e6;
    TestProof proof;
    const Request options = request_proof(trial, &formula, &tuning, &proof);
    Task task;
    EXPECT(task_open(&task, &formula, &options, &(Failure){0}), "a plan");
    Partner first;
    Successor successor = {.steps = random_below(&trial->random, 12)};
    open_partner(&first, &task, &formula, 0);
    open_partner(&successor.partner, &task, &formula, 1);
    first.search.options.trace = take_over_in_time;
    first.search.options.listener = &successor;
    work_as_partner(&first);
    const Answer answer = close_partner(&successor.partner, &formula,
                                        close_partner(&first, &formula, ANSWER_UNKNOWN));
    EXPECT(answer != ANSWER_UNKNOWN, "an answer in round %u", round);
    check_proof(&proof, answer);
    task_close(&task);
    formula_free(&formula);
  }
}

static void keeps_its_model_through_checkpoints(Trial *trial) {
  uint32_t stops = 0;
  for (uint32_t round = 0; round < trial->rounds; round++) {
    Formula formula = planted_parities(&trial->random, 60);
    CubeWeights weights = even_weights(1);
    Answer answer = ANSWER_UNKNOWN;
    for (uint64_t steps = 2; answer == ANSWER_UNKNOWN; steps += steps / 2) {
      const Tuning tuning = cramped_tuning(&trial->random);
      Request options = trial->options;
      options.tuning = &tuning;
      answer = search_for_steps(trial, &formula, options, steps, &weights, NULL);
      stops += answer == ANSWER_UNKNOWN && formula.cubes.count > 1;
    }
    EXPECT(answer == ANSWER_SAT, "the planted model in round %u", round);
    formula_free(&formula);
  }
  EXPECT(stops > 0, "a checkpoint with several cubes");
}

// Adds variables that the first few imply, in chains, and a clause over all of them and variable 1.
static void add_ballast(Formula *formula, uint32_t variables) {
  const int32_t first = (int32_t)formula->variables + 1, last = (int32_t)variables;
  for (int32_t variable = first; variable <= last; variable++)
    add_clause(formula, (const int32_t[]){variable, variable < first + 32 ? 1 : -(variable - 32)},
               2);
  for (int32_t variable = first; variable <= last; variable++)
    add_literal(&formula->clauses, variable);
  add_clause(formula, (const int32_t[]){1}, 1);
  formula->variables = variables;
}

static void solve_with_ballast(Trial *trial, uint32_t variables) {
  Request options = trial->options;
  options.settings = "learning.membranes=3,learning.patience=5,learning.first_patience=5,learning."
                     "candidates=2,learning.most_room=200";
  for (uint32_t size = 21; size <= 22; size++) { // w(2; 3, 5) is 22
    Formula formula = waerden_formula(3, 5, size);
    add_ballast(&formula, variables);
    EXPECT(solve(trial, &formula, &options).satisfiable == (size == 21),
           "the answer for %u with %u variables", size, variables);
    formula_free(&formula);
  }
}

// On a GPU, only the values of these fit in shared memory.
static void takes_thousands_of_variables(Trial *trial) { solve_with_ballast(trial, 5000); }

static void takes_200000_variables(Trial *trial) { solve_with_ballast(trial, 200000); }

static void note_step(void *last, const StepTrace *step) {
  StepTrace *seen = last;
  seen->batch = max_u32(seen->batch, step->batch - min_u32(step->pool, step->batch));
  seen->dissolved += step->pool == 1 && seen->pool > 4 && !step->dissolved;
  seen->pool = step->pool;
}

static void regrows_a_stalled_tree(Trial *trial) {
  Formula formula = waerden_formula(3, 9, 77);
  StepTrace seen = {
      0}; // the most membranes that were no leaves, and the times that one leaf was left
  Request options = trial->options;
  options.settings =
      "learning.membranes=16,learning.conflicts=5,learning.step=1,learning.full_step=1,"
      "learning.longest_step=1,learning.patience=5,learning.first_patience=5,"
      "learning.stall=40,learning.stall_share=1e6";
  options.search.trace = note_step;
  options.search.listener = &seen;
  EXPECT(!solve(trial, &formula, &options).satisfiable, "a refutation");
  EXPECT(seen.batch >= 7, "a portfolio, not %u membranes", seen.batch);
  EXPECT(seen.dissolved > 0, "a tree that began anew");
  formula_free(&formula);
}

// The cubes are made up: they dissolve most often with restarts three times as far apart. A slower
// decay would help too, but that has been set. With two slots, the breeds can only take turns.
static void breeds_better_habits(Trial *trial) {
  enum { SLOTS = 2, STEPS = 400000 };
  Tuning tuning = DEFAULT_TUNING;
  tuning.learning_decay = 0.9;
  uint32_t leaves[SLOTS] = {0};
  SolverTask tasks[SLOTS] = {{.slot = 0}, {.slot = 1}};
  SolverResult results[SLOTS] = {0};
  Solvers solvers = {
      .orders = {.tasks = tasks, .task_count = SLOTS}, .results = results, .step.count = SLOTS};
  const Scheduler scheduler = {&solvers, &(CubeTree){.leaf_in = leaves}, .tuning = &tuning};
  Breeder breeder;
  breeder_begin(&breeder, &scheduler, true);
  for (uint32_t step = 0; step < STEPS; step++) {
    breeder_deal(&breeder);
    for (uint32_t slot = 0; slot < SLOTS; slot++) {
      const Habits habits = solvers.step.habits[tasks[slot].breed];
      const double miss = log(habits.restart / (3 * tuning.learning_restart));
      const bool dissolves =
          random_below(&trial->random, 1000) < 200 * habits.decay / (1 + miss * miss);
      results[slot].status = dissolves ? STATUS_REFUTED : STATUS_OPEN;
      leaves[slot] += dissolves;
    }
    breeder_judge(&breeder);
  }
  const double factor = breeder.found.restart / tuning.learning_restart;
  EXPECT(factor > 2 && factor < 4.5, "three times the restart, not %g", factor);
  EXPECT(breeder.found.decay == 0.9, "the decay that was set, not %g", breeder.found.decay);
}

// Each period is a single step, and the samples end with the fewest that give an interval.
static void samples_its_search(Trial *trial) {
  Formula formula = waerden_formula(3, 9, 77);
  Request options = trial->options;
  options.settings =
      "learning.membranes=16,learning.conflicts=20,learning.patience=5,learning.first_patience=5,"
      "learning.step=1,learning.full_step=1,learning.longest_step=1,sample.thinning=2";
  Task task;
  Failure failure = {0};
  Monitor monitor = monitor_make(NULL, 1);
  Estimate estimate;
  EXPECT(task_open(&task, &formula, &options, &failure), "a plan");
  task.tuning.sample_seconds = 1e-9;
  const Search search = task_search(&task, trial->device, &monitor, &failure);
  EXPECT(search_estimate(&search, 0, 0, &estimate), "%s", failure.message);
  EXPECT(estimate.samples == MIN_SAMPLES && !estimate.exact && estimate.seconds > 0,
         "%u whole samples", estimate.samples);
  EXPECT(MIN_SAMPLES * estimate.membranes > 2 * (double)monitor_read(&monitor).membranes,
         "more membranes than it has evolved, not %g", estimate.membranes);
  task_close(&task);
  formula_free(&formula);
}

static void fits_itself_to_the_memory(Trial *trial) {
  Formula formula = waerden_formula(3, 7, 46);
  Request options = trial->options;
  options.search.memory = 4 * MEBIBYTE;
  EXPECT(!solve(trial, &formula, &options).satisfiable, "a refutation");
  options.search.memory = MEBIBYTE;
  Failure failure = {0};
  EXPECT(try_to_solve(trial, &formula, &options, &failure) == ANSWER_UNKNOWN &&
             strstr(failure.message, "by --memory"),
         "a shortage, not '%s'", failure.message);
  formula_free(&formula);
}

// It is given part of one model as units, so all that it gives must hold in that model. Then it is
// given a contradiction, which shows in the answer if it is taken.
static void trades_with_an_exchange(Trial *trial) {
  enum { VARIABLES = 60, CLAUSES = 250 };
  uint32_t given = 0, misled = 0;
  for (uint32_t round = 0; round < trial->rounds; round++) {
    Formula formula = uniform_formula(&trial->random, VARIABLES, CLAUSES, 3),
            learned = {VARIABLES, .clauses = {0}};
    Tuning tuning = cramped_tuning(&trial->random);
    tuning.learning_review = 0;
    // So that the contradiction arrives whole, and is read before a model is found.
    tuning.learning_conflicts = tuning.learning_restart = 1;
    tuning.sharing_ring = tuning.sharing_traffic = 256;
    tuning.sharing_exchange = 8;
    Request options = trial->options;
    options.tuning = &tuning;
    bool model[VARIABLES + 1] = {0};
    const Answer expected =
        search_once(&formula, &options, trial->device, model, NULL, &(Failure){0});
    Peer peer = exchange_join(options.search.exchange = exchange_create(1 << 16));
    for (int32_t variable = 1; variable <= VARIABLES / 10; variable++)
      exchange_give(&peer, (int32_t[]){model[variable] ? variable : -variable, 0});
    EXPECT(solve(trial, &formula, &options).satisfiable == (expected == ANSWER_SAT) &&
               exchange_take(&peer, &learned.clauses) &&
               (expected == ANSWER_UNSAT || formula_satisfied(&learned, model)),
           "round %u", round);
    given += learned.clauses.count > 0;
    exchange_give(&peer, (int32_t[]){model[1] ? -1 : 1, 0});
    misled += expected == ANSWER_SAT && !solve(trial, &formula, &options).satisfiable;
    exchange_destroy(peer.exchange);
    formula_free(&learned);
    formula_free(&formula);
  }
  EXPECT(min_u32(given, misled) > trial->rounds / 5, "trades, not %u and %u", given, misled);
}

#define LEARNING(function) PROPERTY_UNDER(function, "learning")

int main(int argc, char **argv) {
  static const Property properties[] = {
      LEARNING(agrees_with_brute_force),      LEARNING(agrees_with_cadical),
      LEARNING(finds_planted_models),         LEARNING(finds_planted_models_with_all_warps),
      LEARNING(proves_its_refutations),       LEARNING(shares_a_queue_and_a_proof),
      LEARNING(proves_through_a_takeover),    LEARNING(keeps_its_model_through_checkpoints),
      LEARNING(takes_thousands_of_variables), LEARNING(takes_200000_variables),
      LEARNING(regrows_a_stalled_tree),       LEARNING(trades_with_an_exchange),
      LEARNING(samples_its_search),           LEARNING(fits_itself_to_the_memory),
      LEARNING(breeds_better_habits)};
  return check_properties(properties, COUNT_OF(properties), argc, argv);
}
