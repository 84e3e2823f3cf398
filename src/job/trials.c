// When the trials get a device, and what becomes of their advice. They borrow it from look-ahead
// between two steps, for a share of the time so far and a fraction of the time foreseen.
#include <math.h>
#include <string.h>
#include <unistd.h>

#include "src/job/state.h"
#include "src/search/searcher.h"

// A list cannot start anew, and the shares of one split are tuned before they are cut.
bool job_has_trials(const Job *job) {
  const JobOptions *options = job->options;
  const StrategyKind *forced = job->attempts[0].forced;
  return !job->is_rerun && !(job->label.split && job->label.settings && !options->shares) &&
         options->goal != GOAL_LIST && !options->repeatable && !options->trace &&
         options->tuning.trial_fraction > 0 && (!forced || forced->can & CAN_FILL_POOL) &&
         (!forced || options->tune || job_may_simplify(job)) &&
         (double)formula_literals(&job->formula) <= options->tuning.challenge_literals;
}

Settings job_settings(Job *job) {
  pthread_mutex_lock(&job->lock);
  const Settings settings = tuning_describe(&job->attempts[0].tuning, true);
  pthread_mutex_unlock(&job->lock);
  return settings;
}

static const Cnf *simplified_cnf(void *job) {
  const Simplified *simplified = job_simplified(job, &(Failure){0});
  return simplified ? &simplified->cnf : NULL;
}

static void tell(void *job, const char *line) { job_notice(job, true, "%s", line); }

static Tuning tuning_in_use(const Seat *seat, const StrategyKind *kind) {
  Tuning tuning = seat->attempt->tuning;
  tuning.choice_simplified = seat->attempt->simplified != NULL;
  for (uint32_t i = 0; STRATEGIES[i]; i++)
    if (STRATEGIES[i] == kind)
      tuning.choice_strategy = 1 + i;
  return tuning;
}

static void start_trials(Seat *seat, Device *device, uint32_t cores, const StrategyKind *kind,
                         double speed) {
  enum { SHARE_OF_FREE = 4 };
  Job *job = seat->job;
  const JobOptions *given = job->options;
  const size_t memory =
      given->memory ? seat_memory(seat, true) : (size_t)given->tuning.trial_memory * MEBIBYTE;
  TrialOptions options = {
      .original = &job->cnf,
      .simplified = job_may_simplify(job) ? simplified_cnf : NULL,
      .tell = tell,
      .owner = job,
      .forced = seat->attempt->forced,
      .given = given->tune ? &given->tuning : NULL,
      .in_use = tuning_in_use(seat, kind),
      .speed_in_use = speed,
      .goal = given->goal,
      .search = {.mapping = given->mapping,
                 .symmetry = given->symmetry && !given->shares,
                 .samplers = seat_samplers(seat),
                 .memory = min_size(memory, device_free_bytes(device) / SHARE_OF_FREE)},
      .symmetric_variant = !given->checkpoint,
      .seed = given->seed,
      .stop = &seat->worker.monitor.stop};
  seat->has_had_trials = true;
  if (memory && job_cnf(job, &(Failure){0}))
    seat->trials = trials_start(&options, device, cores);
}

// The seconds that the trials may take in all, in a run of so many.
static double allowance(const Job *job, const Outlook *outlook, double seconds) {
  const Tuning *tuning = &job->options->tuning;
  const double fraction =
      job->is_plain && !outlook->has_gained ? tuning->trial_plain_fraction : tuning->trial_fraction;
  return fraction * seconds / pow(tuning->tune_fatigue, outlook->failures);
}

static bool lend_device(Seat *seat) {
  Job *job = seat->job;
  const double began = clock_seconds();
  const bool ran = trials_run(seat->trials, job->options->tuning.trial_turn);
  pthread_mutex_lock(&job->lock);
  seat->trial_seconds += ran ? clock_seconds() - began : 0;
  pthread_mutex_unlock(&job->lock);
  return ran;
}

// The steps to a variant delete clauses of the formula, so a proof cannot go back to that.
static bool takes_advice(Seat *seat, double left) {
  Tuning tuning;
  const Advice advice =
      trials_advise(seat->trials, left, seat->job->proof && seat->attempt->simplified, &tuning);
  if (advice == ADVICE_GO_ON)
    return false;
  attempt_change(seat->attempt, advice, &tuning);
  job_notice(seat->job, true, "%s with --set=%s",
             advice == ADVICE_RESTART ? "starting anew" : "going on",
             tuning_describe(&tuning, true).text);
  return true;
}

// The first GPU has the trials, or the CPU once it is clear that there is none.
static bool leads(Seat *seat) {
  Job *job = seat->job;
  bool has_gpu = false;
  for (const Seat *other = job->seats; other < job->seats + job->seat_count; other++)
    has_gpu |= other->worker.drives_gpu && !other->champion && race_has(&job->race, &other->worker);
  return seat->worker.drives_gpu ? seat->gpu == 0 : !has_gpu;
}

// One root more than have finished keeps the forecast finite.
static void start_if_due(Seat *seat, const Searcher *searcher, uint32_t cores, double left) {
  Job *job = seat->job;
  const Stats *stats = &searcher->stats;
  const Tuning *tuning = &job->options->tuning;
  double busy = 0;
  for (uint32_t stage = 0; stage < STAGE_COUNT; stage++)
    busy += stats->stages[stage].seconds;
  if (busy > tuning->trial_delay && job_has_trials(job) && job_cnf(job, &(Failure){0}) &&
      allowance(job, &(Outlook){0}, busy * left / (1 - left + 1 / tuning->search_frontier)) >=
          tuning->trial_least &&
      leads(seat))
    start_trials(seat, searcher->search.device,
                 seat->worker.drives_gpu ? seat_samplers(seat) : cores, searcher->strategy.kind,
                 (double)stats->membranes / busy);
}

// The challengers' time counts half, or the trials would take all that those leave.
static bool has_credit(Seat *seat, const Outlook *outlook, double left) {
  Job *job = seat->job;
  pthread_mutex_lock(&job->lock);
  seat->sampled = outlook->seconds;
  const double own_time = clock_seconds() - job->began - job->challengers_seconds / 2;
  pthread_mutex_unlock(&job->lock);
  const bool have_more_to_do =
      !outlook->is_over &&
      (outlook->seconds == 0 ||
       seat->trial_seconds < allowance(job, outlook, own_time + left * outlook->seconds));
  __atomic_store_n(&seat->worker.more_cores,
                   have_more_to_do && seat->worker.drives_gpu ? seat_samplers(seat) - 1 : 0,
                   __ATOMIC_RELAXED);
  return have_more_to_do && seat->trial_seconds < job->options->tuning.trial_share * own_time;
}

bool seat_before_step(void *director, const Searcher *searcher, uint32_t cores) {
  Seat *seat = director;
  const double work = weights_total(&seat->job->label.weights).work;
  const double left = work > 0 ? fmin((1 - searcher->stats.done) / work, 1) : 1;
  if (!seat->has_had_trials)
    start_if_due(seat, searcher, cores, left);
  while (seat->trials) {
    const Outlook outlook = trials_outlook(seat->trials);
    if (outlook.model || takes_advice(seat, left))
      return false;
    if (!has_credit(seat, &outlook, left) || !lend_device(seat))
      break;
    if (!monitor_await_cores(&seat->worker.monitor))
      return false;
  }
  return !attempt_is_changing(seat->attempt);
}

double seat_tune_ahead(Seat *seat, Device *device, double most_seconds) {
  Job *job = seat->job;
  if (!job_has_trials(job))
    return 0;
  const double began = clock_seconds();
  const Choice *choice = seat_choice(seat, &(Failure){0});
  if (choice)
    start_trials(seat, device, job->threads, choice->plans[0].kind, 0);
  for (Outlook outlook = {0}; seat->trials && !outlook.is_over;
       outlook = trials_outlook(seat->trials)) {
    const double most = outlook.seconds > 0 ? allowance(job, &outlook, outlook.seconds) : INFINITY;
    if (clock_seconds() - began >= fmin(most, most_seconds) || stop_requested(&job->stop))
      break;
    if (!lend_device(seat))
      (void)usleep((useconds_t)(1e6 * job->options->tuning.trial_turn));
  }
  const bool is_cut_short = clock_seconds() - began >= most_seconds;
  // Naming the strategy that has stood its trials spares the shares theirs.
  if (choice && seat->trials && !takes_advice(seat, 1) &&
      seat->trial_seconds >= job->options->tuning.trial_least) {
    const Tuning tuning = tuning_in_use(seat, choice->plans[0].kind);
    attempt_change(seat->attempt, ADVICE_CHANGE, &tuning);
  }
  const double foreseen = seat->trials ? trials_outlook(seat->trials).seconds : 0;
  trials_end(seat->trials);
  seat->trials = NULL;
  seat_let_go(seat);
  return foreseen > 0 || !is_cut_short ? foreseen : INFINITY;
}

Answer seat_end_trials(Seat *seat, Answer answer) {
  Job *job = seat->job;
  const Outlook outlook = seat->trials ? trials_outlook(seat->trials) : (Outlook){0};
  if (answer == ANSWER_UNKNOWN && outlook.model) {
    const Formula *formula =
        outlook.model_is_variant ? &job->simplified.variant.formula : &job->formula;
    memcpy(seat->worker.model, outlook.model, ((size_t)formula->variables + 1) * sizeof(bool));
    if (outlook.model_is_variant)
      variant_repair(&job->simplified.variant, seat->worker.model);
    answer = ANSWER_SAT;
  }
  if (answer != ANSWER_UNKNOWN)
    stop_raise(&job->simplifying);
  trials_end(seat->trials);
  seat->trials = NULL;
  return answer;
}
