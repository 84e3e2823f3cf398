// Works off a queue's cubes with a CDCL solver in each warp.
//
// The queue is told from time to time which cubes are still open, and that is all that a checkpoint
// or another device gets: learned clauses stay on their device.
#include <math.h>

#include "src/learning/run.h"
#include "src/learning/trade.h"

enum { LEASED_PER_SLOT = 16 };

typedef struct Solve {
  LearningRun run;
  CubeQueue *queue;
  Lease *lease;
  Trader trader;      // without an exchange if there is no trade
  Lists cubes;        // as leased
  double held_weight; // of the cubes that the queue last heard of
} Solve;

// Tells the queue of the open cubes. If it has taken them back, or another worker waits for some,
// their membranes end.
static bool review(Solve *solve) {
  LearningRun *run = &solve->run;
  Lists open = {0};
  double weight;
  if (!search_check(&run->search, cube_tree_list(&run->tree, &open, &weight))) {
    lists_free(&open);
    return false;
  }
  const double part_left = solve->held_weight > 0 ? fmin(weight / solve->held_weight, 1) : 1;
  const LeaseState state = queue_narrow(solve->queue, solve->lease, &open, part_left);
  solve->held_weight = cube_tree_keep(&run->tree, state.unfinished);
  run->stats.done = state.done;
  return true;
}

// The queue gets the roots first. A worker that took the old leaves from it afterwards would refute
// cubes that no tree leads to, and the proof would have a gap. If one has them already, they stay.
static bool regrow_from_roots(Solve *solve) {
  LearningRun *run = &solve->run;
  Lists roots = {0};
  if (!search_check(&run->search, cube_tree_list_roots(&run->tree, &roots))) {
    lists_free(&roots);
    return false;
  }
  return !queue_narrow(solve->queue, solve->lease, &roots, 1).unfinished || learning_regrow(run);
}

// Unit propagation has refuted the formula, and so each cube.
static bool refute_outright(Solve *solve) {
  LearningRun *run = &solve->run;
  for (uint32_t root = 0; run->proof_tree && root < run->tree.roots; root++)
    tree_refute(run->proof_tree, tree_plant(run->proof_tree, run->tree.nodes[root].root));
  cube_tree_keep(&run->tree, 0);
  return review(solve);
}

static bool search_cubes(Solve *solve) {
  LearningRun *run = &solve->run;
  bool going = true;
  while (going && run->tree.open_leaves) {
    const double due = clock_seconds() + run->tuning->learning_review;
    do
      going = learning_step(run);
    while (going && run->tree.open_leaves && !run->is_stalled && clock_seconds() < due);
    if (going && run->tree.open_leaves && run->is_stalled)
      going = regrow_from_roots(solve);
    if (!run->satisfiable && !failed(run->search.failure)) // after a stop, too
      going = review(solve) && going;
    if (going && solve->trader.peer.exchange)
      going = search_check(&run->search, trade_clauses(&solve->trader, &run->solvers, run->cnf,
                                                       (uint32_t)run->tuning->sharing_exchange));
  }
  return going;
}

static bool work_off_lease(Solve *solve) {
  LearningRun *run = &solve->run;
  Search *search = &run->search;
  solve->held_weight = (double)solve->cubes.count;
  if (search->proof)
    run->proof_tree =
        stream_begin_tree(search->proof, &(Shape){.variables = 1}, NULL, solve->lease->serial);
  bool going = learning_begin(run, &solve->cubes) &&
               search_check(search, !search->proof || run->proof_tree) &&
               (run->cnf->refuted ? refute_outright(solve) : search_cubes(solve));
  if (run->proof_tree) {
    if (!cube_tree_defer_lemmas(&run->tree, run->proof_tree)) {
      going = search_check(search, false);
      stream_give_up(search->proof, search->failure);
    }
    stream_end_tree(search->proof, run->proof_tree);
  }
  run->proof_tree = NULL;
  return going;
}

static Grant work_off_leases(Solve *solve) {
  LearningRun *run = &solve->run;
  for (;;) {
    const Grant grant =
        search_await_lease(&run->search, &run->stats, solve->queue, solve->lease,
                           (size_t)LEASED_PER_SLOT * run->solvers.slots, INFINITY, &solve->cubes);
    if (grant != GRANT_CUBES)
      return grant;
    if (!work_off_lease(solve))
      return GRANT_CLOSED;
  }
}

Answer learning_solve(const Search *search, const Plan *plan, CubeQueue *queue, Lease *lease,
                      bool *model) {
  Solve solve = {.queue = queue, .lease = lease};
  Grant grant = GRANT_CLOSED;
  if (learning_open(&solve.run, search, plan)) {
    solve.run.model = model;
    if (search->options.exchange && !search->proof && solve.run.tuning->sharing_exchange > 0)
      solve.trader.peer = exchange_join(search->options.exchange);
    queue_enlist(queue, lease);
    grant = work_off_leases(&solve);
  }
  learning_close(&solve.run);
  lists_free(&solve.cubes);
  return solve.run.satisfiable     ? ANSWER_SAT
         : grant == GRANT_ALL_DONE ? ANSWER_UNSAT
                                   : ANSWER_UNKNOWN;
}
