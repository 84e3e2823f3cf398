// What the workers of a job share, and the first to need it makes: the clause store, the
// simplified formula, and for each membrane search its plans, which the trials may change.
#include <math.h>

#include "src/job/state.h"

typedef bool Maker(Job *job, void *what, Failure *failure);

static bool once(Once *once, Maker *make, Job *job, void *what, Failure *failure) {
  pthread_mutex_lock(&once->lock);
  once->made = once->made || (!failed(&once->failure) && make(job, what, &once->failure));
  const bool made = once->made;
  if (failed(&once->failure))
    fail(failure, "%s", once->failure.message);
  pthread_mutex_unlock(&once->lock);
  return made;
}

static bool make_cnf(Job *job, void *cnf, Failure *failure) {
  const Tuning *tuning = &job->options->tuning;
  cnf_free(cnf);
  if (!cnf_create(cnf, job_formula(job), &job->stop, failure))
    return false;
  const Structure structure = cnf_structure(cnf);
  job->is_plain = structure.binary < tuning->choice_plain_binary &&
                  structure.spread < tuning->choice_plain_spread;
  return true;
}

const Cnf *job_cnf(Job *job, Failure *failure) {
  return once(&job->cnf_once, make_cnf, job, &job->cnf, failure) ? &job->cnf : NULL;
}

void simplified_free(Simplified *simplified) {
  cnf_free(&simplified->cnf);
  variant_free(&simplified->variant);
  simplified->once.made = false;
}

#if HAVE_CADICAL

bool job_may_simplify(const Job *job) {
  return job->options->simplify && !needs_all_models(job->options->goal) &&
         !cdcl_needs_numbering(&job->formula);
}

// Cubes that are refuted under broken symmetries may hold models, so none may leave the process.
static bool may_break_symmetries(const JobOptions *options) {
  return options->symmetry && options->kind == &SOLVE_JOB && options->goal == GOAL_DECIDE;
}

// If the steps cannot be written, the stream knows.
static bool simplify(Job *job, Simplified *simplified, ProofStream *proof, Failure *failure) {
  const double began = clock_seconds();
  const Variant *variant = &simplified->variant;
  simplified_free(simplified);
  const Cnf *cnf = job_cnf(job, failure);
  if (!cnf)
    return false;
  Tuning tuning = job->options->tuning;
  tuning.simplify_seconds *= fmax(1, cnf->variables / tuning.simplify_variables);
  tuning.simplify_seconds = job_repeats_cdcl(job) ? INFINITY : tuning.simplify_seconds;
  const VariantOptions options = {&tuning, may_break_symmetries(job->options),
                                  proof ? stream_hold(proof) : NULL, &job->simplifying};
  const bool made = variant_create(&simplified->variant, cnf, &options, failure);
  if (proof)
    stream_release(proof, 1, failure);
  if (!made || failed(failure) ||
      !cnf_create(&simplified->cnf, &simplified->variant.formula, &job->stop, failure))
    return false;
  if ((double)simplified->cnf.clauses.count < tuning.choice_plain_kept * cnf->clauses.count)
    job->is_plain = false;
  job_notice(job, true,
             "simplified in %.3f s: %u variables, %zu clauses; %zu lemmas from equal gates, "
             "%u symmetries broken",
             clock_seconds() - began, simplified->cnf.variables - 1, variant->formula.clauses.count,
             variant->lemmas, variant->generators);
  return true;
}

#else

bool job_may_simplify(const Job *job) { return (void)job, false; }
#define simplify(job, simplified, proof, failure) \
  ((void)(job), (void)(simplified), (void)(failure), false)

#endif

static bool make_simplified(Job *job, void *simplified, Failure *failure) {
  return simplify(job, simplified, NULL, failure);
}

const Simplified *job_simplified(Job *job, Failure *failure) {
  return job_may_simplify(job) &&
                 once(&job->simplified.once, make_simplified, job, &job->simplified, failure)
             ? &job->simplified
             : NULL;
}

// The steps to half a variant have deleted clauses, so a proof cannot go back to the formula.
CdclPlan seat_plan_cdcl(void *listener, bool with_variant) {
  Seat *seat = listener;
  Job *job = seat->job;
  const Simplified *simplified = NULL;
  if (with_variant && !seat->proof)
    simplified = job_simplified(job, &(Failure){0});
  else if (with_variant && simplify(job, &job->cdcl_proven, seat->proof, &seat->worker.failure))
    simplified = &job->cdcl_proven;
  else if (with_variant)
    return (CdclPlan){0};
  const bool yields = !job->options->engine && simplified && job->is_plain;
  const double share = yields ? job->options->tuning.cdcl_plain_share : 1;
  return (CdclPlan){simplified ? &simplified->variant : NULL,
                    job_repeats_cdcl(job) ? 1 : max_u32(1, (uint32_t)(share * job->threads))};
}

static bool make_proven(Job *job, void *argument, Failure *failure) {
  Seat *seat = argument;
  return simplify(job, &seat->attempt->proven, seat->proof, failure);
}

static const Cnf *take_clauses(Job *job, Seat *seat, const StrategyKind *forced, Failure *failure) {
  Attempt *attempt = seat->attempt;
  attempt->simplified = NULL;
  if (!job_may_simplify(job) ||
      !(attempt->tuning.choice_simplified > 0 || (forced && forced->can & CAN_LEARN)))
    return job_cnf(job, failure);
  if (!job->proof || !seat->proof)
    attempt->simplified = job_simplified(job, failure);
  else if (once(&attempt->proven.once, make_proven, job, seat, failure))
    attempt->simplified = &attempt->proven;
  return attempt->simplified ? &attempt->simplified->cnf : NULL;
}

static bool make_choice(Job *job, void *argument, Failure *failure) {
  const JobOptions *options = job->options;
  Attempt *attempt = ((Seat *)argument)->attempt;
  const StrategyKind *forced = attempt->forced;
  choice_free(&attempt->choice);
  const Cnf *cnf = search_takes(job_formula(job), forced, failure)
                       ? take_clauses(job, argument, forced, failure)
                       : NULL;
  return cnf && choice_make(&attempt->choice, cnf, forced,
                            &(StrategyOptions){options->goal, options->repeatable, &attempt->tuning,
                                               &job->stop},
                            failure);
}

bool job_fill_queue(Job *job, CubeQueue *queue, Failure *failure) {
  return (queue_create(queue, cubes_to_search(&job->formula), &job->label.weights) ||
          fail(failure, "out of memory")) &&
         job_equip_queue(job, queue, failure);
}

// Without the memory for a restart, the search goes on as it was.
static void follow_advice(Job *job, Attempt *attempt) {
  CubeQueue fresh = {0};
  const bool restarts = attempt->has_queue && attempt->pending == ADVICE_RESTART;
  if (!(attempt->has_queue && queue_is_finished(&attempt->queue)) &&
      (!restarts || job_fill_queue(job, &fresh, &(Failure){0}))) {
    if (restarts)
      queue_restart(&attempt->queue, &fresh);
    attempt->once.made = false;
    pthread_mutex_lock(&job->lock);
    attempt->tuning = attempt->next;
    attempt->changes++;
    pthread_mutex_unlock(&job->lock);
  }
  queue_free(&fresh);
  if (attempt->has_queue)
    queue_set_closed(&attempt->queue, false);
  attempt->pending = ADVICE_GO_ON;
}

const Choice *seat_choice(Seat *seat, Failure *failure) {
  Attempt *attempt = seat->attempt;
  pthread_mutex_lock(&attempt->lock);
  while (attempt->pending && attempt->users)
    pthread_cond_wait(&attempt->vacated, &attempt->lock);
  if (attempt->pending) {
    follow_advice(seat->job, attempt);
    pthread_cond_broadcast(&attempt->vacated);
  }
  attempt->users++;
  pthread_mutex_unlock(&attempt->lock);
  return once(&attempt->once, make_choice, seat->job, seat, failure) ? &attempt->choice : NULL;
}

bool seat_let_go(Seat *seat) {
  Attempt *attempt = seat->attempt;
  pthread_mutex_lock(&attempt->lock);
  const bool is_changing = attempt->pending;
  attempt->users--;
  pthread_cond_broadcast(&attempt->vacated);
  pthread_mutex_unlock(&attempt->lock);
  return is_changing;
}

void attempt_change(Attempt *attempt, Advice advice, const Tuning *tuning) {
  pthread_mutex_lock(&attempt->lock);
  attempt->pending = advice;
  attempt->next = *tuning;
  if (attempt->has_queue)
    queue_set_closed(&attempt->queue, true);
  pthread_mutex_unlock(&attempt->lock);
}

bool attempt_is_changing(Attempt *attempt) {
  pthread_mutex_lock(&attempt->lock);
  const bool is_changing = attempt->pending;
  pthread_mutex_unlock(&attempt->lock);
  return is_changing;
}

void attempt_clear(Attempt *attempt) {
  choice_free(&attempt->choice);
  attempt->once.made = false;
  simplified_free(&attempt->proven);
  queue_free(&attempt->queue);
  attempt->has_queue = false;
}
