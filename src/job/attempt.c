// What the workers of a job share, and the first to need it makes: the clause store, and for each
// membrane search its variant of the formula and its plans.
#include "src/cadical/cdcl.h"
#include "src/job/state.h"

typedef bool Maker(Job *job, Attempt *attempt, Failure *failure);

static bool once(Once *once, Maker *make, Job *job, Attempt *attempt, Failure *failure) {
  pthread_mutex_lock(&once->lock);
  once->made = once->made || (!failed(&once->failure) && make(job, attempt, &once->failure));
  const bool made = once->made;
  if (failed(&once->failure))
    fail(failure, "%s", once->failure.message);
  pthread_mutex_unlock(&once->lock);
  return made;
}

static bool make_cnf(Job *job, Attempt *attempt, Failure *failure) {
  (void)attempt;
  cnf_free(&job->cnf);
  return cnf_create(&job->cnf, &job->formula, &job->stop, failure);
}

const Cnf *job_cnf(Job *job, Failure *failure) {
  return once(&job->cnf_once, make_cnf, job, NULL, failure) ? &job->cnf : NULL;
}

static void forget_plans(Attempt *attempt) {
  choice_free(&attempt->choice);
  cnf_free(&attempt->cnf);
  variant_free(&attempt->variant);
  attempt->once.made = false;
}

void attempt_clear(Attempt *attempt) {
  forget_plans(attempt);
  queue_free(&attempt->queue);
  attempt->has_queue = false;
}

#if HAVE_CADICAL

// The steps go before all others of the search's proof. If they cannot be written, its stream
// knows.
static bool simplify(Job *job, Attempt *attempt, Failure *failure) {
  const Tuning *tuning = &job->options->tuning;
  ProofStream *proof = job->streams[ENGINE_MEMBRANE];
  const double began = clock_seconds();
  Drat *drat = proof ? stream_hold(proof) : NULL;
  const bool made =
      variant_create(&attempt->variant, &job->formula, (uint32_t)tuning->simplify_rounds,
                     tuning->simplify_seconds, drat, &job->stop, failure);
  if (proof)
    stream_release(proof, 1, failure);
  if (!made || failed(failure) ||
      !cnf_create(&attempt->cnf, &attempt->variant.formula, &job->stop, failure))
    return false;
  job_notice(job, true, "simplified in %.3f s: %u variables, %zu clauses", clock_seconds() - began,
             attempt->cnf.variables - 1, attempt->variant.formula.clauses.count);
  return true;
}

#endif

static const Cnf *clauses_for(Job *job, Attempt *attempt, Failure *failure) {
#if HAVE_CADICAL
  if (job->options->simplify && attempt->forced && attempt->forced->can & CAN_LEARN &&
      !cdcl_needs_numbering(&job->formula))
    return simplify(job, attempt, failure) ? &attempt->cnf : NULL;
#endif
  (void)attempt;
  return job_cnf(job, failure);
}

static bool make_choice(Job *job, Attempt *attempt, Failure *failure) {
  const JobOptions *options = job->options;
  forget_plans(attempt);
  const Cnf *cnf = search_takes(&job->formula, attempt->forced, failure)
                       ? clauses_for(job, attempt, failure)
                       : NULL;
  return cnf && choice_make(&attempt->choice, cnf, attempt->forced,
                            &(StrategyOptions){options->goal, options->repeatable, &options->tuning,
                                               &job->stop},
                            failure);
}

const Choice *seat_choice(Seat *seat, Failure *failure) {
  Attempt *attempt = seat->attempt;
  return once(&attempt->once, make_choice, seat->job, attempt, failure) ? &attempt->choice : NULL;
}
