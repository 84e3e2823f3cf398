#include "src/trial/trials.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/thread.h"
#include "src/search/descent.h"
#include "src/search/searcher.h"
#include "src/symmetry/breaking.h"
#include "src/symmetry/orbital.h"
#include "src/trial/candidate.h"

enum { VARIANTS = 2, MAX_CANDIDATES = VARIANTS * MAX_PLANS };

// What the lender may know of a candidate.
typedef struct Entry {
  Tuning tuning;
  double seconds; // 0 until it is known
  double gain;    // of all its tuning
  bool is_worth_descending;
} Entry;

// The formula as it is, or simplified.
typedef struct Form {
  bool is_made;
  const Cnf *cnf;  // NULL if it is not worth trying
  Lists symmetric; // the cubes that symmetries leave, if they leave out any
} Form;

struct Trials {
  TrialOptions options;
  Monitor monitor;
  pthread_t thread;
  bool is_started;
  double began;
  Sampling sampling;
  Random random;
  bool *model;
  Form forms[VARIANTS];
  Candidate candidates[MAX_CANDIDATES];
  uint32_t count;

  pthread_mutex_t lock; // of all below
  pthread_cond_t changed;
  bool is_on_host;
  Outlook outlook;
  Entry entries[MAX_CANDIDATES];
  const Entry *best, *in_use; // either may be NULL
  double gain_in_use;
  bool is_surveyed; // every candidate has had its first samples
  bool descends;
  bool has_news; // since the last advice was given
};

static bool is_going(Trials *trials) {
  return !trials->sampling.satisfied && monitor_await_cores(&trials->monitor);
}

// Meanwhile a GPU can go on with the search, whereas a CPU's search would lack the core.
static void set_on_host(Trials *trials, bool is_on_host) {
  pthread_mutex_lock(&trials->lock);
  trials->is_on_host = is_on_host && trials->sampling.whole.is_gpu;
  pthread_cond_signal(&trials->changed);
  pthread_mutex_unlock(&trials->lock);
}

static bool is_in_use(const Trials *trials, const Candidate *candidate) {
  const Tuning *in_use = &trials->options.in_use;
  return candidate->tuning.choice_strategy == in_use->choice_strategy &&
         candidate->tuning.choice_simplified == in_use->choice_simplified;
}

static void publish(Trials *trials, const Candidate *candidate, double gain) {
  if (stop_requested(&trials->monitor.stop) || trials->sampling.satisfied)
    return;
  Entry *entry = &trials->entries[candidate - trials->candidates];
  const bool is_new = entry->seconds == 0;
  pthread_mutex_lock(&trials->lock);
  const double seconds = candidate_seconds(candidate);
  *entry = (Entry){candidate->tuning, seconds, is_new ? 1 : entry->gain * gain,
                   trials->options.given && seconds > candidate->tuning.descent_least &&
                       may_descend(&candidate->plan, &trials->options.search)};
  if (is_new && is_in_use(trials, candidate) && isfinite(candidate->membranes))
    trials->in_use = entry;
  for (const Entry *other = trials->entries; other < trials->entries + trials->count; other++)
    if (other->seconds > 0 && (!trials->best || other->seconds < trials->best->seconds))
      trials->best = other;
  Outlook *outlook = &trials->outlook;
  outlook->seconds = trials->in_use ? trials->best->seconds : 0;
  outlook->failures = gain > 1 ? 0 : outlook->failures + !is_new;
  outlook->has_gained |= gain > 1;
  trials->has_news |= entry == trials->best || entry == trials->in_use;
  pthread_mutex_unlock(&trials->lock);
  char line[160];
  (void)snprintf(line, sizeof line, "trial: %s%s%s: %.3g membranes in %.3g s",
                 candidate->plan.kind->name,
                 candidate->tuning.choice_simplified > 0 ? ", simplified" : "",
                 is_new     ? ""
                 : gain > 1 ? ", tuned"
                            : ", tuned in vain",
                 candidate->membranes, entry->seconds);
  trials->options.tell(trials->options.owner, line);
}

static bool is_worth_trying(const Trials *trials, const Cnf *simplified) {
  const TrialOptions *options = &trials->options;
  const double most = options->in_use.trial_simplified;
  return options->in_use.choice_simplified > 0 ||
         simplified->variables < most * options->original->variables ||
         rows_total(&simplified->clauses) < most * rows_total(&options->original->clauses);
}

static const Form *make_form(Trials *trials, bool is_simplified) {
  const TrialOptions *options = &trials->options;
  Form *form = &trials->forms[is_simplified];
  if (form->is_made)
    return form;
  form->is_made = true;
  const Cnf *cnf = is_simplified ? options->simplified(options->owner) : options->original;
  if (!cnf || (is_simplified && !is_worth_trying(trials, cnf)))
    return form;
  form->cnf = cnf;
  if (search_may_use_symmetry(&options->search, options->goal, cubes_to_search(cnf->formula)) &&
      (!is_simplified || options->symmetric_variant) &&
      !cut_by_symmetry(cnf, &options->in_use, (uint32_t)options->in_use.search_symmetry_cubes,
                       &form->symmetric, &(uint32_t){0}))
    lists_free(&form->symmetric);
  return form;
}

// NULL if the strategy does not take the variant.
static Candidate *add_candidate(Trials *trials, uint32_t strategy, bool is_simplified) {
  const TrialOptions *options = &trials->options;
  const StrategyKind *kind = STRATEGIES[strategy];
  const Form *form = make_form(trials, is_simplified);
  if (!form->cnf)
    return NULL;
  const bool is_cut = kind->can & CAN_USE_SYMMETRY && form->symmetric.count;
  Candidate *candidate = &trials->candidates[trials->count];
  *candidate = (Candidate){.tuning = options->in_use};
  candidate->tuning.choice_strategy = 1 + strategy;
  candidate->tuning.choice_simplified = is_simplified;
  if (!candidate_create(candidate, kind, form->cnf,
                        is_cut ? &form->symmetric : cubes_to_search(form->cnf->formula),
                        (StrategyOptions){options->goal, false, NULL, &trials->monitor.stop},
                        options->given)) {
    plan_free(&candidate->plan);
    return NULL;
  }
  trials->count++;
  return candidate;
}

static void try_strategy(Trials *trials, uint32_t strategy) {
  const TrialOptions *options = &trials->options;
  const StrategyKind *kind = STRATEGIES[strategy];
  if (!(kind->can & CAN_FILL_POOL) || (options->forced && kind != options->forced))
    return;
  for (uint32_t variant = 0; variant < (options->simplified ? VARIANTS : 1) && is_going(trials);
       variant++) {
    set_on_host(trials, true);
    Candidate *candidate = add_candidate(trials, strategy, variant);
    set_on_host(trials, false);
    if (!candidate || !is_going(trials))
      continue;
    candidate_count(candidate, &trials->sampling, &trials->random);
    if (options->speed_in_use > 0 && is_in_use(trials, candidate))
      candidate->speed = options->speed_in_use;
    else if (is_going(trials))
      candidate_time(candidate, &trials->sampling);
    publish(trials, candidate, 1);
  }
}

// The strategy in use comes first: all advice rests on its time, and one that suits the formula
// less can take far longer over its samples.
static void survey(Trials *trials) {
  for (uint32_t pass = 0; pass < 2; pass++)
    for (uint32_t i = 0; STRATEGIES[i]; i++)
      if ((1 + i == trials->options.in_use.choice_strategy) == (pass == 0))
        try_strategy(trials, i);
  pthread_mutex_lock(&trials->lock);
  trials->is_surveyed = true;
  trials->has_news |= trials->best && trials->best->is_worth_descending;
  pthread_mutex_unlock(&trials->lock);
}

// The candidate that might be quickest once it is tuned, if that might beat the best. Each constant
// may gain a factor, and less is hoped for after each failure.
static Candidate *most_promising(Trials *trials) {
  const Tuning *tuning = &trials->options.in_use;
  Candidate *chosen = NULL;
  double least = tuning->tune_hopeless;
  for (uint32_t i = 0; i < trials->count; i++)
    least = fmin(least, candidate_seconds(&trials->candidates[i]));
  for (Candidate *candidate = trials->candidates; candidate < trials->candidates + trials->count;
       candidate++) {
    const double hope =
        pow(tuning->tune_hope, candidate->optimiser.dimensions / (1.0 + 2 * candidate->failures));
    if (candidate_seconds(candidate) / hope < least) {
      least = candidate_seconds(candidate) / hope;
      chosen = candidate;
    }
  }
  return chosen;
}

// What suits one variant is a good start for the other.
static void tune(Trials *trials, Candidate *candidate) {
  for (const Candidate *other = trials->candidates; other < trials->candidates + trials->count;
       other++)
    if (!candidate->has_gained && !candidate->failures && other->has_gained &&
        other->plan.kind == candidate->plan.kind)
      candidate_start_from(candidate, &other->tuning);
  publish(trials, candidate, candidate_tune(candidate, &trials->sampling, &trials->random));
}

static void *conduct(void *argument) {
  Trials *trials = argument;
  survey(trials);
  for (Candidate *candidate; trials_outlook(trials).seconds > 0 && is_going(trials) &&
                             (candidate = most_promising(trials)) != NULL;)
    tune(trials, candidate);
  const Cnf *satisfied = trials->sampling.satisfied;
  pthread_mutex_lock(&trials->lock);
  trials->outlook.is_over = true;
  trials->outlook.model = satisfied ? trials->model : NULL;
  trials->outlook.model_is_variant = satisfied != trials->options.original;
  pthread_cond_signal(&trials->changed);
  pthread_mutex_unlock(&trials->lock);
  return NULL;
}

Trials *trials_start(const TrialOptions *options, Device *device, uint32_t cores) {
  Trials *trials = calloc(1, sizeof *trials);
  if (!trials)
    return NULL;
  trials->options = *options;
  trials->monitor = monitor_make(options->stop, 0);
  trials->random.state = options->seed;
  trials->lock = (pthread_mutex_t)PTHREAD_MUTEX_INITIALIZER;
  trials->changed = (pthread_cond_t)PTHREAD_COND_INITIALIZER;
  trials->began = clock_seconds();
  trials->gain_in_use = 1;
  trials->descends = options->in_use.choice_descent > 0;
  trials->model = calloc((size_t)options->original->formula->variables + MAX_BREAKING_VARIABLES + 1,
                         sizeof(bool));
  trials->sampling = (Sampling){
      .mapping = options->search.mapping, .monitor = &trials->monitor, .model = trials->model};
  trials->is_started = sampling_open(&trials->sampling, device, cores, options->search.memory) &&
                       trials->model &&
                       thread_start(&trials->thread, conduct, trials, &(Failure){0});
  if (trials->is_started)
    return trials;
  trials_end(trials);
  return NULL;
}

void trials_end(Trials *trials) {
  if (!trials)
    return;
  monitor_stop(&trials->monitor);
  if (trials->is_started)
    pthread_join(trials->thread, NULL);
  sampling_close(&trials->sampling);
  while (trials->count)
    plan_free(&trials->candidates[--trials->count].plan);
  for (uint32_t variant = 0; variant < VARIANTS; variant++)
    lists_free(&trials->forms[variant].symmetric);
  free(trials->model);
  free(trials);
}

bool trials_run(Trials *trials, double seconds) {
  pthread_mutex_lock(&trials->lock);
  const bool runs = !trials->is_on_host && !trials->outlook.is_over;
  if (runs) {
    monitor_allow(&trials->monitor, trials->sampling.whole.units);
    thread_wait(&trials->changed, &trials->lock, seconds);
    monitor_allow(&trials->monitor, 0);
  }
  pthread_mutex_unlock(&trials->lock);
  return runs;
}

Outlook trials_outlook(Trials *trials) {
  pthread_mutex_lock(&trials->lock);
  const Outlook outlook = trials->outlook;
  pthread_mutex_unlock(&trials->lock);
  return outlook;
}

// A descent leaves the trials little time, so it waits until they have seen every candidate.
static bool would_descend(const Trials *trials) {
  return trials->best->tuning.choice_descent > 0 ||
         (trials->is_surveyed && trials->best->is_worth_descending);
}

// Late in a search its cubes are kept, unless they are those of another variant. A lopsided tree
// seems to be further on than the samples allow.
static Advice advise(const Trials *trials, double left, bool keeps_variant) {
  const Entry *best = trials->best, *in_use = trials->in_use;
  if (!in_use || !trials->has_news)
    return ADVICE_GO_ON;
  const Tuning *tuning = &best->tuning;
  const bool is_same_variant = tuning->choice_simplified == in_use->tuning.choice_simplified;
  left = fmax(left, 1 - (clock_seconds() - trials->began) / in_use->seconds);
  const bool restarts = !is_same_variant || left > tuning->trial_restart;
  const double staying = left * in_use->seconds * in_use->gain / trials->gain_in_use;
  const double hope = would_descend(trials) && !trials->descends ? tuning->descent_hope : 1;
  const double changing = (restarts ? 1 : left) * best->seconds / hope;
  if ((keeps_variant && !is_same_variant) ||
      !(staying > tuning->trial_margin * changing + tuning->trial_least))
    return ADVICE_GO_ON;
  return restarts ? ADVICE_RESTART : ADVICE_CHANGE;
}

Advice trials_advise(Trials *trials, double left, bool keeps_variant, Tuning *tuning) {
  pthread_mutex_lock(&trials->lock);
  const Advice advice = advise(trials, left, keeps_variant);
  if (advice != ADVICE_GO_ON) {
    const bool is_same_way = trials->in_use == trials->best;
    *tuning = trials->best->tuning;
    trials->descends = would_descend(trials);
    tuning->choice_descent = trials->descends;
    trials->in_use = trials->best;
    trials->gain_in_use = trials->best->gain;
    trials->outlook.has_gained |= !is_same_way;
    trials->has_news = false;
  }
  pthread_mutex_unlock(&trials->lock);
  return advice;
}
