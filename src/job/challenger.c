// The time of look-ahead can be foreseen, and that of learning and of the walk cannot. So where
// look-ahead promises to be long, they challenge it on its own GPU. All take turns and keep their
// state, until one has the answer or a challenger has used up a fraction of the time foreseen.
#include <float.h>
#include <math.h>
#include <stdlib.h>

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

// Waits for the first turn, and opens the GPU once more, to have a stream and clocks of its own.
static Answer challenge(Seat *seat, Answer (*run)(Seat *seat, Device *device)) {
  Monitor *monitor = &seat->worker.monitor;
  Device *device = &seat->own_device;
  Answer answer = ANSWER_UNKNOWN;
  monitor_post(monitor, &(Stats){.idle = true});
  __atomic_store_n(&seat->is_ready, true, __ATOMIC_RELEASE);
  if (monitor_await_cores(monitor) &&
      device_open_gpu(device, machine_gpu_number(seat->job->machine, seat->gpu)))
    answer = run(seat, device);
  device_close(device);
  return answer;
}

static bool has_gpu(Seat *seat) {
  return seat_awaits_gpu(seat) && device_count_gpus(&(Failure){0}) &&
         job_cnf(seat->job, &(Failure){0});
}

// The trials' first sample takes longer than learning needs for many formulas. A rough one can tell
// sooner that look-ahead is hopeless, and the challengers then need not wait. The tree says nothing
// about enumerating.
static void glance_at_champion(Seat *seat) {
  Job *job = seat->job;
  const Tuning *tuning = &job->options->tuning;
  const Stop stop = {false, clock_seconds() + tuning->challenge_glance, &seat->worker.monitor.stop};
  const double enough = tuning->challenge_hopeless * tuning->challenge_speed;
  const Choice *choice = seat_choice(seat->champion, &(Failure){0});
  const bool looks_ahead = choice && choice->plans[0].kind->can & CAN_DESCEND;
  seat_let_go(seat->champion);
  const StrategyOptions options = {job->options->goal, false, tuning, &stop};
  Plan plan = {0};
  if (looks_ahead && job->threads > 1 &&
      plan_create(&plan, STRATEGIES[0], &job->cnf, &options, &(Failure){0})) {
    const double membranes = glance_at_tree(&plan, enough, &stop, &(Failure){0});
    __atomic_store_n(&seat->champion->seems_hopeless, membranes > enough, __ATOMIC_RELAXED);
  }
  plan_free(&plan);
}

// It simplifies the formula while look-ahead still has the GPU.
static Answer run_learning(Worker *worker) {
  Seat *seat = worker->context;
  if (!has_gpu(seat))
    return ANSWER_UNKNOWN;
  glance_at_champion(seat);
  seat_choice(seat, &(Failure){0});
  seat_let_go(seat);
  const Answer answer = challenge(seat, seat_solve);
  queue_leave(&seat->attempt->queue, &seat->lease);
  return answer;
}

// A formula that is too large for look-ahead is walked better on the CPU.
static Answer run_walk(Worker *worker) {
  return has_gpu(worker->context) ? challenge(worker->context, seat_walk) : ANSWER_UNKNOWN;
}

static void enter_challenger(Job *job, Seat *champion, uint32_t engine, Attempt *attempt,
                             Answer (*run)(Worker *worker), const char *dropout) {
  Seat *seat = job_add_seat(job, engine, (int32_t)champion->gpu, true);
  pthread_mutex_lock(&job->lock);
  seat->attempt = attempt;
  seat->champion = champion;
  seat->proof = NULL;
  seat->worker.run = run;
  seat->worker.dropout = dropout;
  seat->worker.demanded = false;
  seat->worker.delay = champion->worker.delay;
  pthread_mutex_unlock(&job->lock);
  monitor_allow(&seat->worker.monitor, 0);
}

void enter_challengers(Job *job, Seat *champion) {
  job->attempts[1].forced = learning_strategy();
  enter_challenger(job, champion, ENGINE_MEMBRANE, &job->attempts[1], run_learning,
                   "learning drops out");
  if (engine_races(job->options, ENGINE_WALK))
    enter_challenger(job, champion, ENGINE_WALK, champion->attempt, run_walk, NULL);
}

// The seconds that learning may try beside a search of so many: a smaller part of a longer one.
static double learning_share(const Job *job, double foreseen) {
  const Tuning *tuning = &job->options->tuning;
  const double seconds =
      (job->is_plain ? tuning->challenge_plain_learning : tuning->challenge_learning) *
      pow(foreseen, tuning->challenge_power);
  return seconds >= tuning->challenge_least ? seconds : 0;
}

double seat_try_learning(Seat *champion, Device *device, double foreseen) {
  Job *job = champion->job;
  const Tuning *tuning = &job->options->tuning;
  Attempt *attempt = &job->attempts[1];
  if (!champion->worker.drives_gpu || job->options->evolution ||
      job->options->goal != GOAL_DECIDE || tuning->challenge_fraction == 0 ||
      learning_share(job, foreseen) == 0)
    return 0;
  attempt->forced = learning_strategy();
  attempt->has_queue = job_fill_queue(job, &attempt->queue, &(Failure){0});
  Seat *seat = job_add_seat(job, ENGINE_MEMBRANE, (int32_t)champion->gpu, false);
  pthread_mutex_lock(&job->lock);
  seat->attempt = attempt;
  seat->champion = champion;
  pthread_mutex_unlock(&job->lock);
  const double began = clock_seconds();
  seat->worker.monitor.stop.deadline = began + tuning->sample_learning;
  seat->worker.model = calloc((size_t)job->race.variables + 1, sizeof(bool));
  const bool decides =
      attempt->has_queue && seat->worker.model && seat_solve(seat, device) != ANSWER_UNKNOWN;
  monitor_post(&seat->worker.monitor, &(Stats){0}); // the report is of the samples
  return decides ? clock_seconds() - began : 0;
}

// What is known of a champion's search, in seconds without those of its trials.
typedef struct Forecast {
  double spent, whole;
  bool is_sampled;
} Forecast;

// The trials' samples count until the search has outlasted them. Its own progress is slow to show,
// and one root more than have finished keeps that forecast finite.
static Forecast forecast(Job *job, Seat *champion) {
  const Tuning *tuning = &job->options->tuning;
  pthread_mutex_lock(&job->lock);
  const double spent = fmax(champion->served - champion->trial_seconds, 0),
               sampled = champion->sampled;
  if (champion->changes != champion->attempt->changes)
    champion->spent_before = spent;
  champion->changes = champion->attempt->changes;
  pthread_mutex_unlock(&job->lock);
  const double since = spent - champion->spent_before;
  if (!race_has(&job->race, &champion->worker))
    return (Forecast){spent, INFINITY, false};
  if (tuning->challenge_trust * sampled > since)
    return (Forecast){spent, champion->spent_before + fmin(sampled, DBL_MAX), true};
  if (sampled == 0 && __atomic_load_n(&champion->seems_hopeless, __ATOMIC_RELAXED))
    return (Forecast){spent, spent + tuning->challenge_hopeless, true};
  const double left = 1 - monitor_read(&champion->worker.monitor).done;
  const double gain =
      fmax(weights_total(&job->label.weights).work - left, 0) + 1 / tuning->search_frontier;
  return (Forecast){spent, spent + since * left / gain, false};
}

// The seconds that learning may have had by now. It gets most once samples bear the forecast out.
// But checking a large search tree takes so much longer than the search that no forecast counts.
static double learning_allowance(const Job *job, const Seat *seat, Forecast forecast) {
  const Tuning *tuning = &job->options->tuning;
  const double fraction =
      job->is_plain ? tuning->challenge_plain_learning : tuning->challenge_fraction;
  if (isinf(forecast.whole))
    return INFINITY;
  if (job->options->lrat && job->proof && stream_was_given_up(job->streams[ENGINE_MEMBRANE]))
    return tuning->lrat_learning * forecast.spent;
  const bool is_hopeless =
      !job->is_plain && forecast.is_sampled && forecast.whole >= tuning->challenge_hopeless;
  if (!is_hopeless && fraction * forecast.spent < tuning->challenge_warm_up)
    return 0;
  const double ratio = is_hopeless           ? tuning->challenge_hopeless_ratio
                       : forecast.is_sampled ? tuning->challenge_ratio
                                             : tuning->challenge_early_ratio;
  return fmin(learning_share(job, forecast.whole), ratio * (forecast.spent - seat->spent_before));
}

// A forecast bounds what the walk's turns cost only if it rests on samples, since a search's early
// progress can be a hundred times too slow, and only where learning is not about to win.
static double walk_allowance(const Job *job, Forecast forecast, double others) {
  const Tuning *tuning = &job->options->tuning;
  const bool is_favoured = job->options->sat;
  const double fraction = is_favoured     ? 1
                          : job->is_plain ? tuning->challenge_plain_walk
                                          : tuning->challenge_fraction;
  const bool is_bounded = job->is_plain && forecast.is_sampled;
  const double ratio = is_favoured || is_bounded ? 1 : tuning->challenge_walk_ratio;
  return fraction * forecast.spent < tuning->challenge_warm_up
             ? 0
             : fmin(fraction * forecast.whole, ratio * others);
}

// The last of the champion's challengers that is owed a whole turn, or NULL. None is owed anything
// for the time before it was ready.
static Seat *next_holder(Job *job, Seat *champion) {
  const Forecast known = forecast(job, champion);
  double others = champion->served;
  Seat *holder = NULL;
  for (Seat *seat = champion + 1; seat < job->seats + job->seat_count && seat->champion == champion;
       seat++) {
    if (!__atomic_load_n(&seat->is_ready, __ATOMIC_ACQUIRE))
      seat->spent_before = known.spent;
    else if (race_has(&job->race, &seat->worker) &&
             seat->served + job->options->tuning.challenge_turn <=
                 (seat->engine->can & CAN_LEASE ? learning_allowance(job, seat, known)
                                                : walk_allowance(job, known, others)))
      holder = seat;
    others += seat->served;
  }
  return holder;
}

static void share_gpu(Job *job, Seat *champion, double seconds) {
  Seat *const holder = champion->holder ? champion->holder : champion;
  const bool has_begun = champion->holder || monitor_read(&champion->worker.monitor).began > 0;
  pthread_mutex_lock(&job->lock);
  holder->served += has_begun ? seconds : 0;
  job->challengers_seconds += champion->holder && champion->gpu == 0 ? seconds : 0;
  pthread_mutex_unlock(&job->lock);
  champion->turn_seconds += seconds;
  Seat *const next = champion->turn_seconds < job->options->tuning.challenge_turn
                         ? champion->holder
                         : next_holder(job, champion);
  if (next == champion->holder)
    return;
  champion->holder = next;
  champion->turn_seconds = 0;
  monitor_allow(&holder->worker.monitor, 0);
  monitor_allow(&(next ? next : champion)->worker.monitor, 1);
}

void job_share_gpus(Job *job, double seconds) {
  for (Seat *seat = job->seats; seat + 1 < job->seats + job->seat_count; seat++)
    if (seat[1].champion == seat)
      share_gpu(job, seat, seconds);
}
