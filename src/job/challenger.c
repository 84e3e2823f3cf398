// The time of look-ahead can be foreseen, and that of learning cannot. So where look-ahead promises
// to be long, learning challenges it: a second search on the same GPU, with a queue of its own.
// They take turns, and each keeps its state, until one has the answer or the challenger has used up
// a fraction of the time foreseen.
#include <math.h>

#include "src/job/state.h"

static const StrategyKind *learning_strategy(void) {
  const StrategyKind *const *kind = STRATEGIES;
  while (!((*kind)->can & CAN_LEARN))
    kind++;
  return *kind;
}

// The proof of a search that runs alone is not held back, so no other search can take over.
bool job_has_challenger(const Job *job) {
  const JobOptions *options = job->options;
  const bool suits =
      options->goal == GOAL_DECIDE || (options->goal == GOAL_PROVE && !options->engine);
  return options->kind->can & CAN_LEASE && suits && !job->is_rerun && !options->evolution &&
         !options->repeatable && !options->trace && options->placement.place != PLACE_CPU &&
         engine_races(options, ENGINE_MEMBRANE) && options->tuning.challenge_fraction > 0 &&
         (double)formula_literals(&job->formula) <= options->tuning.challenge_literals;
}

// It opens the GPU once more, to have a stream and clocks of its own. Where it is likely to get a
// turn, it has simplified the formula by then.
static Answer run_challenger(Worker *worker) {
  Seat *seat = worker->context;
  Job *job = seat->job;
  Monitor *monitor = &worker->monitor;
  if (!seat_awaits_gpu(seat) || !device_count_gpus(&(Failure){0}) || !job_cnf(job, &(Failure){0}))
    return ANSWER_UNKNOWN;
  if (!job->is_plain) {
    seat_choice(seat, &(Failure){0});
    seat_let_go(seat);
  }
  __atomic_store_n(&seat->is_ready, true, __ATOMIC_RELEASE);
  monitor_post(monitor, &(Stats){.idle = true});
  Answer answer = ANSWER_UNKNOWN;
  Device *device = &seat->own_device;
  if (monitor_await_cores(monitor) &&
      device_open_gpu(device, machine_gpu_number(job->machine, seat->gpu)))
    answer = seat_solve(seat, device);
  queue_leave(&seat->attempt->queue, &seat->lease);
  device_close(device);
  return answer;
}

void enter_challenger(Job *job, Seat *champion) {
  Attempt *attempt = &job->attempts[1];
  attempt->forced = learning_strategy();
  Seat *seat = job_add_seat(job, ENGINE_MEMBRANE, (int32_t)champion->gpu, true);
  pthread_mutex_lock(&job->lock);
  seat->attempt = attempt;
  seat->champion = champion;
  seat->proof = NULL;
  seat->worker.run = run_challenger;
  seat->worker.dropout = "learning drops out";
  seat->worker.demanded = false;
  pthread_mutex_unlock(&job->lock);
  monitor_allow(&seat->worker.monitor, 0);
}

// One root more than have finished keeps the forecast finite.
static bool is_due(Job *job, Seat *seat, const Stats *first) {
  const Tuning *tuning = &job->options->tuning;
  const Seat *champion = seat->champion;
  if (!race_has(&job->race, &seat->worker) || !__atomic_load_n(&seat->is_ready, __ATOMIC_ACQUIRE))
    return false;
  if (!race_has(&job->race, &champion->worker))
    return true;
  const double fraction =
      job->is_plain ? tuning->challenge_plain_fraction : tuning->challenge_fraction;
  const double gain = fmax(first->done - champion->done_before, 0) + 1 / tuning->search_frontier;
  const double rest = (champion->served - champion->served_before) * (1 - first->done) / gain;
  const double allowed = fraction * (champion->served + rest);
  return fraction * champion->served >= tuning->challenge_warm_up &&
         allowed >= tuning->challenge_least &&
         seat->served < fmin(allowed, tuning->challenge_ratio * champion->served);
}

void job_share_gpus(Job *job, double seconds) {
  for (Seat *seat = job->seats; seat < job->seats + job->seat_count; seat++) {
    Seat *champion = seat->champion;
    if (!champion)
      continue;
    const Stats first = monitor_read(&champion->worker.monitor);
    pthread_mutex_lock(&job->lock);
    if (champion->served == 0 || champion->changes != champion->attempt->changes) {
      champion->changes = champion->attempt->changes;
      champion->served_before = champion->served;
      champion->done_before = 1 - weights_total(&job->label.weights).work;
    }
    if (first.began > 0)
      (seat->has_turn ? seat : champion)->served += seconds;
    if (seat->gpu == 0)
      job->challengers_seconds = seat->served;
    pthread_mutex_unlock(&job->lock);
    seat->turn_seconds += seconds;
    if (seat->turn_seconds < job->options->tuning.challenge_turn ||
        is_due(job, seat, &first) == seat->has_turn)
      continue;
    seat->has_turn = !seat->has_turn;
    seat->turn_seconds = 0;
    monitor_allow(&seat->worker.monitor, seat->has_turn);
    monitor_allow(&champion->worker.monitor, !seat->has_turn);
  }
}
