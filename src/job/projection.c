// Which variables a job counts or lists over.
#include <stdlib.h>

#include "src/job/state.h"

// Cubes that differ only in a hidden variable would share projections.
static bool check_cubes(const Formula *formula, Failure *failure) {
  for (size_t i = 0; i < formula->cubes.length; i++) {
    const uint32_t variable = variable_of(formula->cubes.literals[i]);
    if (variable && !is_shown(&formula->projection, variable))
      return fail(failure, "a cube has variable %u, which is not in the projection", variable);
  }
  return true;
}

static bool record(Job *job, Failure *failure) {
  size_t length = 0;
  FILE *text = open_memstream(&job->counting.show, &length);
  if (!text)
    return fail(failure, "out of memory");
  projection_print(&job->formula.projection, text);
  const bool printed = !ferror(text), room = fclose(text) == 0 && printed;
  job->label.show = job->counting.show;
  return (room && job->label.show) || fail(failure, "out of memory");
}

// The cubes and the count of a labelled file hold for its own projection alone.
static bool take_recorded(Job *job, Failure *failure) {
  const Label *label = &job->label;
  const char *kind = NAMES_OF(KINDS)[label->kind];
  Projection asked = job->formula.projection, *recorded = &job->formula.projection;
  *recorded = (Projection){0};
  if ((!label->show || projection_parse(recorded, label->show, job->formula.variables, failure)) &&
      asked.shows && !projections_equal(&asked, recorded)) {
    if (label->show)
      fail(failure, "this %s counts over another projection, %.200s", kind, label->show);
    else
      fail(failure, "this %s was made without a projection", kind);
  }
  projection_free(&asked);
  return !failed(failure);
}

bool job_take_projection(Job *job, Failure *failure) {
  const JobOptions *options = job->options;
  Projection *projection = &job->formula.projection;
  Failure *fault = &job->notes.bad_projection;
  if (!needs_all_models(options->goal)) {
    if (projection->shows) // so that its shares promise no counts
      fail(fault, "the file asks for a projection");
    projection_free(projection);
    return !options->shares || !job->label.show ||
           fail(failure, "this %s records a projection, so it is split only with --count",
                NAMES_OF(KINDS)[job->label.kind]);
  }
  if (options->project) {
    *fault = (Failure){0};
    projection_free(projection);
    if (!projection_parse(projection, options->project, job->formula.variables, failure))
      return false;
  }
  if (!(job->label.kind != KIND_FOREIGN
            ? take_recorded(job, failure)
            : !projection->shows || (check_cubes(&job->formula, failure) && record(job, failure))))
    return false;
  if (projection->shows)
    return options->kind != &SIMULATE_JOB ||
           fail(failure, "the P system takes no projection: leave out -s");
  return failed(fault) || job_options_leave_to_search(&job->own_options, failure);
}
