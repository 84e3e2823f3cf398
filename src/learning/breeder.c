#include "src/learning/breeder.h"

#include <math.h>

static_assert((int)BREEDS == (int)GENERATION_SIZE, "a breed for each member of a generation");

// The optimiser has the logarithm of a factor on each constant, or for the decay of a power.
enum { RESTART, DECAY, BACKLOG, HABIT_COUNT };

// Few digits keep the line of settings short.
static double rounded_unless(double given, double value, double scale) {
  return value == given ? given : round(scale * value) / scale;
}

static HabitConstants constants_at(const Tuning *tuning, const double point[HABIT_COUNT]) {
  const double decay = tuning->learning_decay, backlog = tuning->sharing_backlog;
  return (HabitConstants){ceil(tuning->learning_restart * exp(point[RESTART])),
                          rounded_unless(decay, pow(decay, exp(point[DECAY])), 1e4),
                          rounded_unless(backlog, backlog * exp(point[BACKLOG]), 100)};
}

// What suits a formula changes as its cubes deepen, so the spread is never narrowed.
static void begin_generation(Breeder *breeder) {
  const Tuning *tuning = breeder->scheduler->tuning;
  for (uint32_t i = 0; i < HABIT_COUNT; i++)
    breeder->optimiser.spread[i] = tuning->habits_spread;
  optimiser_draw(&breeder->optimiser, &breeder->random);
  for (uint32_t breed = 0; breed < BREEDS; breed++) {
    double point[HABIT_COUNT];
    optimiser_member(&breeder->optimiser, breed, point);
    const HabitConstants own = constants_at(tuning, point);
    const double backlog = fmin(own.backlog * tuning->sharing_traffic * own.restart, INT32_MAX);
    breeder->scheduler->solvers->step.habits[breed] =
        (Habits){(uint32_t)own.restart, (uint32_t)backlog + 1, (float)own.decay};
    breeder->turns[breed] = breeder->refutations[breed] = 0;
  }
}

void breeder_begin(Breeder *breeder, const Scheduler *scheduler, bool tunes) {
  const Tuning *tuning = scheduler->tuning;
  const bool is_usual[] = {[RESTART] = tuning->learning_restart == DEFAULT_TUNING.learning_restart,
                           [DECAY] = tuning->learning_decay == DEFAULT_TUNING.learning_decay,
                           [BACKLOG] = tuning->sharing_backlog == DEFAULT_TUNING.sharing_backlog};
  *breeder = (Breeder){scheduler, .optimiser.dimensions = HABIT_COUNT};
  for (uint32_t i = 0; i < HABIT_COUNT; i++) {
    breeder->optimiser.most[i] = tunes && is_usual[i] ? log(tuning->habits_reach) : 0;
    breeder->optimiser.least[i] = -breeder->optimiser.most[i];
  }
  begin_generation(breeder);
}

// By the cube, so that a CPU's few slots try all breeds, and by the slot, so that the portfolio
// does.
void breeder_deal(const Breeder *breeder) {
  const StepOrders *orders = &breeder->scheduler->solvers->orders;
  for (SolverTask *task = orders->tasks; task < orders->tasks + orders->task_count; task++)
    task->breed = (breeder->scheduler->tree->leaf_in[task->slot] + task->slot) % BREEDS;
}

void breeder_judge(Breeder *breeder) {
  const Solvers *solvers = breeder->scheduler->solvers;
  const Tuning *tuning = breeder->scheduler->tuning;
  for (uint32_t i = 0; i < solvers->step.count; i++) {
    const uint32_t breed = solvers->orders.tasks[i].breed;
    breeder->turns[breed]++;
    breeder->refutations[breed] += solvers->results[i].status == STATUS_REFUTED;
  }
  double losses[BREEDS], refutations = 0;
  for (uint32_t breed = 0; breed < BREEDS; breed++) {
    losses[breed] = -(double)breeder->refutations[breed] / fmax((double)breeder->turns[breed], 1);
    refutations += (double)breeder->refutations[breed];
  }
  if (refutations < tuning->habits_generation)
    return;
  optimiser_learn(&breeder->optimiser, losses);
  breeder->found = constants_at(tuning, breeder->optimiser.mean);
  begin_generation(breeder);
}
