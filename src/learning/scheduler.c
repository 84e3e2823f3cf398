#include "src/learning/scheduler.h"

#include <math.h>

bool scheduler_create(Scheduler *scheduler, Solvers *solvers, CubeTree *tree, const Cnf *cnf,
                      const Tuning *tuning) {
  Arena *arena = &solvers->arena.host;
  *scheduler = (Scheduler){solvers,
                           tree,
                           cnf,
                           tuning,
                           .latest = ARENA_TAKE(arena, solvers->slots, SolverResult),
                           .vacant = ARENA_TAKE(arena, solvers->slots, uint32_t),
                           .order = ARENA_TAKE(arena, solvers->slots, uint32_t),
                           .keys = ARENA_TAKE(arena, solvers->slots, uint32_t),
                           .in_cube = ARENA_TAKE(arena, 2 * (size_t)cnf->variables, bool)};
  return !arena->exhausted;
}

void scheduler_reset(Scheduler *scheduler) {
  scheduler->planted = scheduler->portfolio = 0;
  for (uint32_t slot = 0; slot < scheduler->solvers->slots; slot++)
    scheduler->tree->leaf_in[slot] = NO_NODE;
}

// The literals that the orders have past `first` join the cube.
static void add_task(Scheduler *scheduler, uint32_t slot, uint32_t first) {
  StepOrders *orders = &scheduler->solvers->orders;
  orders->tasks[orders->task_count++] =
      (SolverTask){slot, NO_SPLIT, first, .count = orders->literal_count - first};
}

static uint32_t copy_slot(Scheduler *scheduler, uint32_t parent) {
  StepOrders *orders = &scheduler->solvers->orders;
  const uint32_t child = scheduler->vacant[--scheduler->vacancies];
  orders->copies[orders->copy_count++] = (SlotCopy){parent, child};
  scheduler->latest[child] = (SolverResult){0};
  return child;
}

// A slot has room for one literal of each variable and one more, so repeats are left out, and so is
// all after a contradiction.
static void add_cube(Scheduler *scheduler, const int32_t *cube) {
  StepOrders *orders = &scheduler->solvers->orders;
  const uint32_t first = orders->literal_count;
  for (bool is_consistent = true; *cube && is_consistent; cube++) {
    const uint32_t literal = inner_literal(scheduler->cnf, *cube);
    if (!scheduler->in_cube[literal])
      orders->literals[orders->literal_count++] = literal;
    scheduler->in_cube[literal] = true;
    is_consistent = !scheduler->in_cube[literal ^ 1];
  }
  for (uint32_t i = first; i < orders->literal_count; i++)
    scheduler->in_cube[orders->literals[i]] = false;
}

static void plant_cubes(Scheduler *scheduler) {
  const Solvers *solvers = scheduler->solvers;
  CubeTree *tree = scheduler->tree;
  for (; scheduler->vacancies && scheduler->planted < tree->roots; scheduler->planted++) {
    const CubeNode *root = &tree->nodes[scheduler->planted];
    const uint32_t first = solvers->orders.literal_count;
    if (root->state != CUBE_OPEN)
      continue;
    if (first + min_u32(root->depth, solvers->learning.variables) + 2 * solvers->slots >
        solvers->orders.literal_capacity)
      return;
    const uint32_t slot = copy_slot(scheduler, solvers->slots);
    cube_tree_place(tree, scheduler->planted, slot);
    add_cube(scheduler, root->root);
    add_task(scheduler, slot, first);
  }
}

static void add_to_portfolio(Scheduler *scheduler, uint32_t parent) {
  StepOrders *orders = &scheduler->solvers->orders;
  const uint32_t child = copy_slot(scheduler, parent);
  scheduler->tree->leaf_in[child] = scheduler->tree->leaf_in[parent];
  add_task(scheduler, child, orders->literal_count);
  orders->tasks[orders->task_count - 1].seed = ++scheduler->seeds | 1U << 31;
}

static bool divide_membrane(Scheduler *scheduler, uint32_t parent) {
  StepOrders *orders = &scheduler->solvers->orders;
  const uint32_t literal = scheduler->latest[parent].pick, child = copy_slot(scheduler, parent);
  scheduler->latest[parent] = (SolverResult){0};
  for (uint32_t side = 0; side < 2; side++) {
    orders->literals[orders->literal_count++] = literal ^ side;
    add_task(scheduler, side ? child : parent, orders->literal_count - 1);
  }
  return cube_tree_divide(scheduler->tree, parent, scheduler->cnf->outer[literal], child);
}

// A cube that has lasted long is likely to last longer, and the more so the more levels its
// conflicts span. The hardest has the lowest key.
static uint32_t hardness_key(const Scheduler *scheduler, const SolverResult *result) {
  const float hardness =
      ((float)result->age + 1) * exp2f((float)scheduler->tuning->learning_hardness * result->glue);
  return ~float_bits(hardness) >> 15;
}

// The first divisions shape the whole tree, so they are worth more thought.
static uint32_t split_age(const Scheduler *scheduler, uint32_t slot) {
  const Tuning *tuning = scheduler->tuning;
  const CubeNode *leaf = &scheduler->tree->nodes[scheduler->tree->leaf_in[slot]];
  return (uint32_t)fmax(tuning->learning_patience,
                        tuning->learning_first_patience / (leaf->depth + 1));
}

// With few roots, each leaves a copy behind when it divides, from which its tree can be regrown.
static bool leaves_a_copy(const Scheduler *scheduler, uint32_t slot) {
  const CubeTree *tree = scheduler->tree;
  return tree->leaf_in[slot] < tree->roots && scheduler->vacancies > 1 &&
         tree->roots <= min_u32(MAX_PORTFOLIO_ROOTS, scheduler->solvers->slots / 4);
}

// Lists the vacant slots and the leaves, and returns the number of those. The portfolio keeps one
// membrane for each root that is still open, and as many more as it should have.
static uint32_t take_stock(Scheduler *scheduler) {
  CubeTree *tree = scheduler->tree;
  bool has_one[MAX_PORTFOLIO_ROOTS] = {0};
  uint32_t leaves = 0, more = 0;
  for (uint32_t slot = scheduler->solvers->slots; slot-- > 0;) {
    if (is_in_portfolio(tree, slot)) {
      const uint32_t root = tree->leaf_in[slot];
      if (tree->nodes[root].state > CUBE_DIVIDED ||
          (has_one[root] && more++ >= scheduler->portfolio))
        tree->leaf_in[slot] = NO_NODE;
      has_one[root] = true;
    } else if (tree->leaf_in[slot] != NO_NODE) {
      scheduler->order[leaves++] = slot;
      scheduler->keys[slot] = hardness_key(scheduler, &scheduler->latest[slot]);
    }
    if (tree->leaf_in[slot] == NO_NODE)
      scheduler->vacant[scheduler->vacancies++] = slot;
  }
  scheduler->owed = scheduler->portfolio - min_u32(more, scheduler->portfolio);
  return leaves;
}

// The portfolio doubles with each step until it has its slots.
static void schedule_portfolio(Scheduler *scheduler) {
  const StepOrders *orders = &scheduler->solvers->orders;
  const uint32_t first = orders->task_count;
  for (uint32_t slot = 0; slot < scheduler->solvers->slots; slot++)
    if (is_in_portfolio(scheduler->tree, slot))
      add_task(scheduler, slot, orders->literal_count);
  for (uint32_t i = first, end = orders->task_count;
       i < end && scheduler->owed && scheduler->vacancies; i++) {
    if (scheduler->latest[orders->tasks[i].slot].is_whole) {
      add_to_portfolio(scheduler, orders->tasks[i].slot);
      scheduler->owed--;
    }
  }
}

static void request_splits(Scheduler *scheduler, uint32_t first_old) {
  const StepOrders *orders = &scheduler->solvers->orders;
  const uint32_t count = orders->task_count;
  const uint32_t wanted = min_u32(
      scheduler->vacancies + (uint32_t)(scheduler->tuning->learning_reserve * scheduler->dissolved),
      count);
  for (uint32_t i = 0, requested = 0; i < 2 * count && requested < wanted; i++) {
    SolverTask *task = &orders->tasks[i % count];
    const bool is_old = i % count >= first_old && !task->count;
    if (is_old == (i < count) && !is_in_portfolio(scheduler->tree, task->slot)) {
      task->split_age = split_age(scheduler, task->slot);
      requested++;
    }
  }
}

bool schedule_step(Scheduler *scheduler, uint32_t *created) {
  StepOrders *orders = &scheduler->solvers->orders;
  orders->copy_count = orders->task_count = orders->literal_count = scheduler->vacancies = 0;
  const uint32_t leaves = take_stock(scheduler);
  plant_cubes(scheduler);
  schedule_portfolio(scheduler);
  const uint32_t first_old = orders->task_count;
  uint32_t divisions = 0;
  bool going = sort_order(scheduler->order, leaves, scheduler->keys, NULL);
  for (uint32_t i = 0; going && i < leaves; i++) {
    const uint32_t slot = scheduler->order[i];
    const SolverResult *latest = &scheduler->latest[slot];
    if (scheduler->vacancies > scheduler->owed && latest->is_whole && latest->pick != NEVER) {
      if (leaves_a_copy(scheduler, slot))
        add_to_portfolio(scheduler, slot);
      going = divide_membrane(scheduler, slot);
      divisions++;
    } else {
      add_task(scheduler, slot, orders->literal_count);
    }
  }
  if (going && scheduler->planted == scheduler->tree->roots)
    request_splits(scheduler, first_old);
  *created = orders->copy_count + divisions;
  return going;
}
