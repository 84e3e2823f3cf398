#include "src/learning/run.h"

#include <math.h>

#include "src/strategy/kinds.h"

static bool check(const LearningRun *run, bool ok) { return search_check(&run->search, ok); }

static void take_model(LearningRun *run, uint32_t slot) {
  const Learning *learning = &run->solvers.learning;
  const size_t literals = 2 * (size_t)run->cnf->variables;
  uint8_t *values = ARENA_TAKE(&run->solvers.arena.host, literals, uint8_t);
  run->satisfiable = check(
      run, values && device_read(run->search.device, values,
                                 slot_memory(learning, slot) + learning->layout.values, literals));
  for (uint32_t variable = 0;
       run->satisfiable && run->model && variable <= run->cnf->formula->variables; variable++)
    run->model[variable] = values[run->cnf->inner[variable]] == IS_TRUE;
}

static uint64_t step_conflicts(const Solvers *solvers) {
  uint64_t conflicts = 0;
  for (uint32_t i = 0; i < solvers->step.count; i++)
    conflicts += solvers->results[i].conflicts;
  return conflicts;
}

// False without memory. An earlier refutation of the same step may have ended a membrane already.
static bool take_results(LearningRun *run, Drat *drat) {
  const Solvers *solvers = &run->solvers;
  const uint32_t open_before = run->tree.open_leaves;
  bool going = !drat || lemmas_add(&run->lemmas, drat);
  for (uint32_t i = 0; going && !run->satisfiable && i < solvers->step.count; i++) {
    const uint32_t slot = solvers->orders.tasks[i].slot;
    const SolverResult *result = &solvers->results[i];
    run->scheduler.latest[slot] = *result;
    if (result->status == STATUS_SATISFIED)
      take_model(run, slot);
    else if (result->status == STATUS_REFUTED && run->tree.leaf_in[slot] != NO_NODE)
      going = cube_tree_refute(&run->tree, slot, run->cnf->outer[result->pick], drat);
  }
  run->scheduler.dissolved = open_before - run->tree.open_leaves;
  return going && (!drat || lemmas_delete_unused(&run->lemmas, drat));
}

// Without a failure, a proof that takes no more was given up, and the search goes on without it.
static bool with_proof(LearningRun *run, bool (*work)(LearningRun *run, Drat *drat)) {
  Search *search = &run->search;
  if (!search->proof)
    return check(run, work(run, NULL));
  const bool going = check(run, work(run, stream_hold(search->proof)));
  if (!stream_release(search->proof, run->stats.done, search->failure)) {
    stream_end_tree(search->proof, run->proof_tree);
    run->proof_tree = NULL;
    search->proof = NULL;
    run->solvers.learning.log = NULL;
  }
  return going && !failed(search->failure);
}

// The bar follows the traffic that readers can cope with. It falls at once, and rises with care.
static void adjust_sharing(LearningRun *run, uint64_t conflicts) {
  LearningStep *step = &run->solvers.step;
  const double wanted = run->tuning->sharing_traffic * (double)conflicts / step->count;
  const double shortfall = log2((wanted + 1) / ((double)run->solvers.counts->offered + 1));
  if (run->tuning->sharing_traffic > 0)
    step->bar = (float)fmin(fmax(step->bar + fmin(shortfall / 2, 0.25), 1), SHARED_WIDTH + 1);
}

// All warps wait between two steps, which counts the more, the more of them have work. But a
// membrane divides, and a vacant slot is filled, only then.
static void adjust_step_time(LearningRun *run) {
  const Tuning *tuning = run->tuning;
  const double active = run->solvers.step.count, load = active / run->solvers.slots;
  const double shortest =
      tuning->learning_step + (tuning->learning_full_step - tuning->learning_step) * load;
  const bool is_changing =
      run->scheduler.dissolved + run->scheduler.vacancies > tuning->learning_turnover * active;
  run->step_seconds = fmin(fmax(run->step_seconds * (is_changing ? 0.8 : 1.1), shortest),
                           tuning->learning_longest_step);
}

static void record_step(LearningRun *run, uint32_t created, const double seconds[STAGE_COUNT]) {
  const Solvers *solvers = &run->solvers;
  const uint64_t conflicts = step_conflicts(solvers);
  run->stats.membranes += created;
  run->stats.conflicts += conflicts;
  run->is_stalled = is_regrowth_due(&run->regrowth, &run->scheduler, conflicts);
  breeder_judge(&run->breeder);
  run->stats.habits = run->breeder.found;
  adjust_sharing(run, conflicts);
  adjust_step_time(run);
  search_post_step(&run->search, &run->stats, seconds,
                   (StepTrace){.batch = solvers->step.count,
                               .dissolved = run->scheduler.dissolved,
                               .satisfied = run->satisfiable,
                               .children = created,
                               .pool = run->tree.open_leaves});
}

bool learning_step(LearningRun *run) {
  Device *device = run->search.device;
  const uint32_t cores = monitor_await_cores(run->search.monitor);
  if (!cores)
    return false;
  uint32_t created;
  double seconds[STAGE_COUNT] = {0};
  if (!check(run, schedule_step(&run->scheduler, &created)))
    return false;
  breeder_deal(&run->breeder);
  size_t turns = 1; // that a thread takes one after the other
  if (device->threads) {
    thread_pool_limit(device->threads, cores);
    turns = divide_up(run->solvers.orders.task_count, min_u32(cores, device->units));
  }
  run->solvers.step.nanoseconds =
      (uint32_t)(1e9 * fmin(run->step_seconds, run->tuning->learning_longest_step / (double)turns));
  if (!check(run, solvers_step(&run->solvers, seconds)))
    return false;
  const bool going = with_proof(run, take_results);
  record_step(run, created, seconds);
  return going && !run->satisfiable && !failed(run->search.failure);
}

static bool regrow_tree(LearningRun *run, Drat *drat) { return regrow(&run->scheduler, drat); }

bool learning_regrow(LearningRun *run) { return with_proof(run, regrow_tree); }

bool learning_begin(LearningRun *run, const Lists *cubes) {
  scheduler_reset(&run->scheduler);
  run->regrowth = (Regrowth){0};
  return check(run, cube_tree_begin(&run->tree, cubes));
}

bool learning_open(LearningRun *run, const Search *search, const Plan *plan) {
  const LearningTables *tables = plan->own;
  const Tuning *tuning = plan->options.tuning;
  *run = (LearningRun){*search, tuning, &tables->cnf, .stats.device = search->device->name};
  Solvers *solvers = &run->solvers;
  if (!solvers_open(solvers, search, tables, tuning))
    return false;
  run->tree.leaf_in = ARENA_TAKE(&solvers->arena.host, solvers->slots, uint32_t);
  if (!check(run, run->tree.leaf_in &&
                      scheduler_create(&run->scheduler, solvers, &run->tree, run->cnf, tuning) &&
                      (!search->proof || lemmas_create(&run->lemmas, solvers, run->cnf, tuning,
                                                       stream_drat(search->proof)))))
    return false;
  solvers->step.conflicts = (uint32_t)tuning->learning_conflicts;
  solvers->step.bar = tuning->sharing_traffic > 0 ? (float)tuning->sharing_width : 0;
  run->step_seconds = tuning->learning_step;
  breeder_begin(&run->breeder, &run->scheduler, search->options.tunes);
  search_post_start(search, &run->stats, &LEARNING_STRATEGY);
  return true;
}

void learning_close(LearningRun *run) {
  monitor_post(run->search.monitor, &run->stats);
  lemmas_free(&run->lemmas);
  cube_tree_free(&run->tree);
  solvers_close(&run->solvers);
}

static bool make_plan(Plan *plan, bool forced, Failure *failure) {
  if (!forced)
    return false;
  LearningTables *tables = ARENA_TAKE(&plan->arena, 1, LearningTables);
  plan->own = tables;
  return (tables && learning_tables_create(tables, plan->cnf, &plan->arena, plan->options.stop)) ||
         (!stop_requested(plan->options.stop) && fail(failure, "out of memory"));
}

const StrategyKind LEARNING_STRATEGY = {.name = "learning",
                                        .can = CAN_DECIDE | CAN_PROVE | CAN_LEARN,
                                        .max_variables = LEARNING_VARIABLES - 1,
                                        .plan = make_plan,
                                        .solve = learning_solve,
                                        .estimate = learning_estimate};
