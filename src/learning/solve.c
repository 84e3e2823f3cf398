// The strategy of learning: it works off a queue's cubes with a CDCL solver in each warp.
//
// The queue is told from time to time which cubes are still open, and that is all that a checkpoint
// or another device gets: learned clauses stay on their device.
#include <math.h>

#include "src/learning/lemmas.h"
#include "src/learning/scheduler.h"
#include "src/strategy/kinds.h"

enum { LEASED_PER_SLOT = 16 };

typedef struct Run {
  Search search;
  const Tuning *tuning;
  const Cnf *cnf;
  CubeQueue *queue;
  Lease *lease;
  Lists cubes;        // as leased
  double held_weight; // of the cubes that the queue last heard of
  Solvers solvers;
  CubeTree tree;
  Scheduler scheduler;
  Lemmas lemmas;
  Tree *proof_tree; // of the lease, in the proof
  double step_seconds;
  Stats stats;
  bool satisfiable, *model;
} Run;

static bool check(const Run *run, bool ok) { return search_check(&run->search, ok); }

static void take_model(Run *run, uint32_t slot) {
  const Learning *learning = &run->solvers.learning;
  const size_t literals = 2 * (size_t)run->cnf->variables;
  uint8_t *values = ARENA_TAKE(&run->solvers.arena.host, literals, uint8_t);
  run->satisfiable = check(
      run, values && device_read(run->search.device, values,
                                 slot_memory(learning, slot) + learning->layout.values, literals));
  for (uint32_t variable = 0; run->satisfiable && variable <= run->cnf->formula->variables;
       variable++)
    run->model[variable] = values[run->cnf->inner[variable]] == IS_TRUE;
}

// False without memory. An earlier refutation of the same step may have ended a membrane already.
static bool take_results(Run *run, Drat *drat) {
  const Solvers *solvers = &run->solvers;
  const uint32_t open_before = run->tree.open_leaves;
  bool going = true;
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
  return going;
}

// Without a failure, a proof that takes no more was given up, and the search goes on without it.
static bool take_results_with_proof(Run *run) {
  Search *search = &run->search;
  Drat *drat = stream_hold(search->proof);
  const bool going =
      check(run, (!drat || lemmas_add(&run->lemmas, drat)) && take_results(run, drat) &&
                     (!drat || lemmas_delete_unused(&run->lemmas, drat)));
  if (!stream_release(search->proof, run->stats.done, search->failure)) {
    stream_end_tree(search->proof, run->proof_tree);
    run->proof_tree = NULL;
    search->proof = NULL;
    run->solvers.learning.log = NULL;
  }
  return going && !failed(search->failure);
}

// The bar follows the traffic that readers can cope with. It falls at once, and rises with care.
static void adjust_sharing(Run *run, uint64_t conflicts) {
  LearningStep *step = &run->solvers.step;
  const double wanted = run->tuning->sharing_traffic * (double)conflicts / step->count;
  const double shortfall = log2((wanted + 1) / ((double)run->solvers.counts->offered + 1));
  if (run->tuning->sharing_traffic > 0)
    step->bar = (float)fmin(fmax(step->bar + fmin(shortfall / 2, 0.25), 1), SHARED_WIDTH + 1);
}

// All warps wait between two steps, which counts the more, the more of them have work. But a
// membrane divides, and a vacant slot is filled, only then.
static void adjust_step_time(Run *run) {
  const Tuning *tuning = run->tuning;
  const double active = run->solvers.step.count, load = active / run->solvers.slots;
  const double shortest =
      tuning->learning_step + (tuning->learning_full_step - tuning->learning_step) * load;
  const bool is_changing =
      run->scheduler.dissolved + run->scheduler.vacancies > tuning->learning_turnover * active;
  run->step_seconds = fmin(fmax(run->step_seconds * (is_changing ? 0.8 : 1.1), shortest),
                           tuning->learning_longest_step);
}

static void record_step(Run *run, uint32_t created, const double seconds[STAGE_COUNT]) {
  const Solvers *solvers = &run->solvers;
  uint64_t conflicts = 0;
  for (uint32_t i = 0; i < solvers->step.count; i++)
    conflicts += solvers->results[i].conflicts;
  run->stats.membranes += created;
  run->stats.conflicts += conflicts;
  adjust_sharing(run, conflicts);
  adjust_step_time(run);
  search_post_step(&run->search, &run->stats, seconds,
                   (StepTrace){.batch = solvers->step.count,
                               .dissolved = run->scheduler.dissolved,
                               .satisfied = run->satisfiable,
                               .children = created,
                               .pool = run->tree.open_leaves});
}

// False when the search cannot go on: it was stopped, it has failed, or it has found a model.
static bool take_step(Run *run) {
  Device *device = run->search.device;
  const uint32_t cores = monitor_await_cores(run->search.monitor);
  if (!cores)
    return false;
  uint32_t created;
  double seconds[STAGE_COUNT] = {0};
  if (!check(run, schedule_step(&run->scheduler, &created)))
    return false;
  size_t turns = 1; // that a thread takes one after the other
  if (device->threads) {
    thread_pool_limit(device->threads, cores);
    turns = divide_up(run->solvers.orders.task_count, min_u32(cores, device->units));
  }
  run->solvers.step.nanoseconds =
      (uint32_t)(1e9 * fmin(run->step_seconds, run->tuning->learning_longest_step / (double)turns));
  if (!check(run, solvers_step(&run->solvers, seconds)))
    return false;
  const bool going =
      run->search.proof ? take_results_with_proof(run) : check(run, take_results(run, NULL));
  record_step(run, created, seconds);
  return going && !run->satisfiable && !failed(run->search.failure);
}

// Tells the queue of the open cubes. If it has taken them back, or another worker waits for some,
// their membranes end.
static bool review(Run *run) {
  CubeTree *tree = &run->tree;
  Lists open = {0};
  double weight;
  if (!check(run, cube_tree_list(tree, &open, &weight))) {
    lists_free(&open);
    return false;
  }
  const double part_left = run->held_weight > 0 ? fmin(weight / run->held_weight, 1) : 1;
  const LeaseState state = queue_narrow(run->queue, run->lease, &open, part_left);
  run->held_weight = cube_tree_keep(tree, state.unfinished);
  run->stats.done = state.done;
  return true;
}

// Unit propagation has refuted the formula, and so each cube.
static bool refute_outright(Run *run) {
  for (uint32_t root = 0; root < run->tree.roots; root++) {
    if (run->proof_tree)
      tree_refute(run->proof_tree, tree_plant(run->proof_tree, run->tree.nodes[root].root));
  }
  cube_tree_keep(&run->tree, 0);
  return review(run);
}

static bool search_cubes(Run *run) {
  bool going = true;
  while (going && run->tree.open_leaves) {
    const double due = clock_seconds() + run->tuning->learning_review;
    do
      going = take_step(run);
    while (going && run->tree.open_leaves && clock_seconds() < due);
    if (!run->satisfiable && !failed(run->search.failure)) // after a stop, too
      going = review(run) && going;
  }
  return going;
}

static bool work_off_lease(Run *run) {
  Search *search = &run->search;
  run->scheduler.planted = 0;
  run->held_weight = (double)run->cubes.count;
  if (search->proof)
    run->proof_tree =
        stream_begin_tree(search->proof, &(Shape){.variables = 1}, NULL, run->lease->serial);
  bool going =
      check(run, cube_tree_begin(&run->tree, &run->cubes) && (!search->proof || run->proof_tree)) &&
      (run->cnf->refuted ? refute_outright(run) : search_cubes(run));
  if (run->proof_tree) {
    if (!cube_tree_defer_lemmas(&run->tree, run->proof_tree)) {
      going = check(run, false);
      stream_give_up(search->proof, search->failure);
    }
    stream_end_tree(search->proof, run->proof_tree);
  }
  run->proof_tree = NULL;
  return going;
}

static Grant work_off_leases(Run *run) {
  for (;;) {
    const Grant grant =
        search_await_lease(&run->search, &run->stats, run->queue, run->lease,
                           (size_t)LEASED_PER_SLOT * run->solvers.slots, INFINITY, &run->cubes);
    if (grant != GRANT_CUBES)
      return grant;
    if (!work_off_lease(run))
      return GRANT_CLOSED;
  }
}

static bool open_run(Run *run, const LearningTables *tables) {
  const Search *search = &run->search;
  const Tuning *tuning = run->tuning;
  Solvers *solvers = &run->solvers;
  if (!solvers_open(solvers, search, tables, tuning))
    return false;
  uint32_t *leaf_in = run->tree.leaf_in =
      ARENA_TAKE(&solvers->arena.host, solvers->slots, uint32_t);
  if (!check(run, leaf_in &&
                      scheduler_create(&run->scheduler, solvers, &run->tree, run->cnf, tuning) &&
                      (!search->proof || lemmas_create(&run->lemmas, solvers, run->cnf, tuning,
                                                       stream_drat(search->proof)->binary))))
    return false;
  for (uint32_t slot = 0; slot < solvers->slots; slot++)
    run->tree.leaf_in[slot] = NO_NODE;
  solvers->step.conflicts = (uint32_t)tuning->learning_conflicts;
  solvers->step.bar = tuning->sharing_traffic > 0 ? (float)tuning->sharing_width : 0;
  run->step_seconds = tuning->learning_step;
  search_post_start(search, &run->stats, &LEARNING_STRATEGY);
  return true;
}

static Answer solve(const Search *search, const Plan *plan, CubeQueue *queue, Lease *lease,
                    bool *model) {
  const LearningTables *tables = plan->own;
  Run run = {*search,      plan->options.tuning,
             &tables->cnf, queue,
             lease,        .stats.device = search->device->name};
  run.model = model;
  Grant grant = GRANT_CLOSED;
  if (open_run(&run, tables)) {
    queue_enlist(queue, lease);
    grant = work_off_leases(&run);
  }
  monitor_post(search->monitor, &run.stats);
  lists_free(&run.cubes);
  lemmas_free(&run.lemmas);
  cube_tree_free(&run.tree);
  solvers_close(&run.solvers);
  return run.satisfiable ? ANSWER_SAT : grant == GRANT_ALL_DONE ? ANSWER_UNSAT : ANSWER_UNKNOWN;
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
                                        .solve = solve};
