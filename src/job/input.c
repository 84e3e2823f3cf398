// Reads a job's input, and checks that it suits the job.
#include <inttypes.h>

#include "src/cubes/overlap.h"
#include "src/job/state.h"

bool job_prepare(Job *job, Failure *failure) {
  const JobOptions *options = job->options;
  return !options->shares || folder_open(&job->folder, options->output, options->shares, failure);
}

// False if counting the models would answer another question than the file asks.
static bool check_countable(Job *job, const Stop *stop, Failure *failure) {
  const CountRequest *request = &job->notes.count_request;
  Label *label = &job->label;
  if (request->what)
    return fail(failure, "line %" PRIu64 " asks for %s, which %s does not support", request->line,
                request->what, job->options->all ? "--all" : "--count");
  if (failed(&job->notes.bad_projection))
    return fail(failure, "%s", job->notes.bad_projection.message);
  if (label->kind != KIND_FOREIGN)
    return label->models || fail(failure,
                                 "the models of this %s cannot be counted: it comes from a run "
                                 "without --count, or from input that cannot be counted",
                                 NAMES_OF(KINDS)[label->kind]);
  label->models = cubes_disjoint(&job->formula, stop, failure) ? "0" : NULL;
  return label->models != NULL;
}

// What a file has finished with is gone from its cubes, so it suits only some jobs.
static bool check_input(Job *job, const Stop *stop, Failure *failure) {
  const JobOptions *options = job->options;
  Label *label = &job->label;
  if (options->proof && label->kind == KIND_CHECKPOINT)
    return fail(failure, "a checkpoint gives no proof, since its finished work has none; "
                         "use a finer --split instead");
  if (label->models && strcmp(label->models, "0") != 0 && options->goal != GOAL_COUNT &&
      !options->shares && !options->estimate)
    return fail(failure,
                "this %s holds a count of models that are no longer in its cubes, so it "
                "goes on only with --count",
                NAMES_OF(KINDS)[label->kind]);
  if (needs_all_models(options->goal))
    return check_countable(job, stop, failure);
  // Shares promise that their counts add up, unless that could be wrong.
  if (options->shares && label->kind == KIND_FOREIGN && !check_countable(job, stop, &(Failure){0}))
    label->models = NULL;
  return !stop_requested(stop);
}

// Only the membrane search can say what work is left.
static bool open_checkpoint(Job *job, const Stop *stop, Failure *failure) {
  Failure cause = {0};
  if (!search_takes(&job->formula, job->attempts[0].forced, &cause))
    return fail(failure, "--checkpoint would keep nothing: %s", cause.message);
  return checkpoint_open(&job->checkpoint, job->options->checkpoint, job->options->count,
                         &job->formula, &job->label, stop, failure);
}

bool job_read(Job *job, const Stop *stop, Failure *failure) {
  const JobOptions *options = job->options;
  const double began = clock_seconds();
  if (!dimacs_read(&(DimacsInput){job->input, -1, options->relaxed, stop, options->strict,
                                  options->threads > 1 && !options->batch},
                   &job->formula, &job->notes, failure))
    return false;
  Failure cause = {0};
  if (!label_read(&job->formula, &job->label, &cause))
    return fail(failure, "%.400s is not a good checkpoint or share: %s", job->input, cause.message);
  if (!job_take_projection(job, failure))
    return false;
  if (options->checkpoint || options->shares)
    label_identify(&job->label, &job->formula);
  const bool suits = check_input(job, stop, failure) &&
                     (!options->checkpoint || open_checkpoint(job, stop, failure));
  pthread_mutex_lock(&job->lock);
  if (options->tune && !options->repeatable)
    tuning_inherit(&job->attempts[0].tuning, job->label.settings);
  job->began = clock_seconds();
  job->parse_seconds = job->began - began;
  job->is_read = true;
  pthread_mutex_unlock(&job->lock);
  return suits;
}
