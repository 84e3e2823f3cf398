#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

#include "src/job/state.h"

static void forget_reduction(Counting *counting) {
  counting->formula = NULL;
  counting->unit = NULL;
  parts_free(&counting->parts);
  variant_free(&counting->variant);
}

void counting_free(Counting *counting) {
  forget_reduction(counting);
  total_destroy(counting->cdcl_total);
  free(counting->cdcl_values);
  free(counting->show);
}

const Formula *job_formula(const Job *job) {
  return job->counting.formula ? job->counting.formula : &job->formula;
}

// Eliminating a shown variable would change the count, so CaDiCaL keeps those.
static bool eliminate_hidden(Job *job, Failure *failure) {
#if HAVE_CADICAL
  const JobOptions *options = job->options;
  const Formula *formula = &job->formula;
  Variant *variant = &job->counting.variant;
  if (formula_shown(formula) == formula->variables || cdcl_needs_numbering(formula))
    return true;
  Tuning tuning = options->tuning;
  tuning.simplify_rounds = tuning.projection_rounds;
  tuning.simplify_seconds = options->repeatable ? INFINITY : tuning.simplify_seconds;
  if (!variant_preprocess(variant, formula, NULL, &(VariantOptions){&tuning, .stop = &job->stop},
                          failure))
    return false;
  job->counting.formula = &variant->formula;
  job_notice(job, true, "simplified to %zu clauses", variant->formula.clauses.count);
#endif
  (void)job, (void)failure;
  return true;
}

// The last of the other parts gets a job of its own.
static bool count_other_part(Job *job, Failure *failure) {
  Parts *parts = &job->counting.parts;
  Formula *formula = &parts->others[parts->other_count - 1];
  JobOptions options = *job->options;
  options.kind = &SOLVE_JOB;
  options.checkpoint = NULL;
  Job *part = job_create(job->machine, &options, job->input, &job->observer);
  if (!part)
    return fail(failure, "out of memory");
  job_notice(job, false, "counting an independent part with %zu clauses", formula->clauses.count);
  part->formula = *formula;
  part->counting.is_reduced = true;
  part->began = clock_seconds();
  (void)label_read(&part->formula, &part->label, failure);
  const Result result = job_run(part, job->threads, NULL, &job->stop);
  job->limit = result.limit;
  if (failed(&result.failure))
    fail(failure, "%s", result.failure.message);
  parts->other_count -= result.models != NULL;
  const bool counted =
      result.models && (parts_multiply(parts, result.models) || fail(failure, "out of memory"));
  if (!result.models)
    *formula = (Formula){0};
  job_destroy(part);
  return counted;
}

// An estimate and a split are of the main part, so they need no count of the others.
static bool count_parts(Job *job, Failure *failure) {
  Parts *parts = &job->counting.parts;
  Tuning tuning = job->options->tuning;
  if (job->options->estimate) // which must end soon
    tuning.parts_leaf_work = 0;
  Cnf cnf;
  bool going = cnf_create(&cnf, job_formula(job), &job->stop, failure) &&
               parts_create(parts, &cnf, &tuning, &job->stop, failure);
  cnf_free(&cnf);
  const bool is_counted = job->options->kind->can & CAN_LEASE;
  if (going && parts->counted)
    job_notice(job, true, "independent parts counted on the host: %zu", parts->counted);
  if (going && parts->other_count && !is_counted)
    job_notice(job, false, "%s leaves out smaller independent parts that need a search: %zu",
               job->options->kind->option, parts->other_count);
  while (going && parts->other_count && is_counted)
    going = count_other_part(job, failure);
  job->counting.formula = &parts->main;
  return going &&
         ((job->counting.unit = total_decimal(parts->factor)) || fail(failure, "out of memory"));
}

// Whoever asks for a tree, its steps or its strategy gets that of the whole formula.
bool job_reduce(Job *job, Failure *failure) {
  const JobOptions *options = job->options;
  if (job->counting.is_reduced || !needs_all_models(options->goal) || !options->simplify ||
      options->kind == &SIMULATE_JOB || label_is_finished(&job->label))
    return true;
  const bool divides =
      options->goal == GOAL_COUNT && !options->repeatable && !options->trace && !options->evolution;
  forget_reduction(&job->counting);
  job->counting.is_reduced =
      eliminate_hidden(job, failure) && (!divides || count_parts(job, failure));
  return job->counting.is_reduced;
}

// It starts with the models outside the cubes, and multiplies the others by those of the other
// parts.
static Total *make_total(Job *job, Failure *failure) {
  Total *total = total_create(job->label.models, failure);
  if (total && job->counting.unit)
    total_set_unit(total, job->counting.unit);
  return total;
}

static void repair(const void *variant, bool *model) { variant_repair(variant, model); }

bool job_equip_queue(Job *job, CubeQueue *queue, Failure *failure) {
  const JobOptions *options = job->options;
  if (options->goal == GOAL_COUNT)
    return (queue->total = make_total(job, failure)) != NULL;
  const Listing listing = {job->observer.model,
                           job->observer.listener,
                           repair,
                           &job->counting.variant,
                           options->engine ? 0 : (size_t)options->tuning.projection_remembered,
                           options->models,
                           &job->stop};
  return options->goal != GOAL_LIST ||
         (queue->enumerator = enumerator_create(&job->formula, &listing)) ||
         fail(failure, "out of memory");
}

// Both engines must come to every projection, so one that finds them far more slowly will lose.
static bool is_outrun(Job *job) {
  const Tuning *tuning = &job->options->tuning;
  double satisfied = 0;
  for (Seat *seat = job->seats; seat < job->seats + job->seat_count; seat++)
    if (race_has(&job->race, &seat->worker))
      satisfied += (double)monitor_read(&seat->worker.monitor).satisfied;
  return job->options->conflicts == NO_CONFLICT_LIMIT &&
         satisfied > tuning->projection_lead * (double)job->counting.cdcl_models +
                         tuning->projection_models;
}

static bool take_cdcl_model(void *listener, const bool *model) {
  Seat *seat = listener;
  Job *job = seat->job;
  Counting *counting = &job->counting;
  const Cnf *cnf = &job->cnf;
  counting->cdcl_models++;
  if (counting->cdcl_total) {
    total_add(counting->cdcl_total, &(ModelCounts){&(uint64_t){1}, 1, cnf_absent(cnf)}, 1);
    return !is_outrun(job);
  }
  for (size_t literal = 2; literal < 2 * (size_t)cnf->variables; literal += 2) {
    const uint32_t variable = variable_of(cnf->outer[literal]);
    counting->cdcl_values[variable] = model[variable] ? 1 : -1;
  }
  return queue_list(&seat->attempt->queue, NULL, 0, counting->cdcl_values,
                    &seat->worker.monitor.stop, &seat->worker.failure) &&
         !is_outrun(job);
}

bool seat_equip_cdcl(Seat *seat, CdclOptions *options) {
  Job *job = seat->job;
  Counting *counting = &job->counting;
  Failure *failure = &seat->worker.failure;
  if (!needs_all_models(job->options->goal))
    return true;
  options->on_model = take_cdcl_model;
  options->listener = seat;
  if (!(options->numbering = job_cnf(job, failure)))
    return false;
  counting->cdcl_models = 0;
  total_destroy(counting->cdcl_total);
  if (job->options->goal == GOAL_COUNT)
    return (counting->cdcl_total = make_total(job, failure)) != NULL;
  counting->cdcl_values = calloc((size_t)job->formula.variables + 1, sizeof *counting->cdcl_values);
  return counting->cdcl_values || fail(failure, "out of memory");
}

const char *job_models(Job *job, const Seat *winner, Failure *failure) {
  const CubeQueue *queue = &job->attempts[0].queue;
  if (queue->enumerator) {
    (void)snprintf(job->models, sizeof job->models, "%" PRIu64,
                   enumerator_count(queue->enumerator));
    return job->models;
  }
  Total *total = winner->engine->can & CAN_LEASE ? queue->total : job->counting.cdcl_total;
  const char *models = total ? total_decimal(total) : NULL;
  if (total && !models)
    fail(failure, "out of memory");
  return models;
}
