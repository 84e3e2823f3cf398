// A job's proof: the way from the engines' DRAT to the user's file, on which it may become LRAT and
// be compressed, and what it means for the race.
#include <stdlib.h>

#include "src/cubes/distribute.h"
#include "src/job/state.h"
#include "src/lrat/lrat.h"
#include "src/proof/compressor.h"
#include "src/search/searcher.h"
#include "src/symmetry/orbital.h"

static ProofFile lrat_inlet(const Job *job) {
  return (ProofFile){job->inlet.descriptor, true, .sink = job->lrat, .cites = true};
}

bool job_open_proof(Job *job, const ProofFile *file, Failure *failure) {
  const JobOptions *options = job->options;
  job->inlet = *file;
  job->proof = &job->inlet;
  if (has_compressed_name(options->proof)) {
    job->compressor = compressor_open(file->descriptor, options->proof,
                                      (uint32_t)options->tuning.proof_compression, failure);
    job->inlet = (ProofFile){file->descriptor, file->binary, .sink = job->compressor};
  }
  if (options->lrat && !options->shares && !failed(failure)) {
    job->lrat = lrat_open(&job->formula, job->proof, job->threads, &options->tuning,
                          job->stop.parent, failure);
    job->inlet = lrat_inlet(job);
  }
  return !failed(failure);
}

// LRAT has to wait for the cubes, which are among its inputs.
ProofStream *job_begin_cover(Job *job, Failure *failure) {
  const ProofFile inlet = job->options->lrat ? lrat_inlet(job) : job->inlet;
  return stream_open(&inlet, job->options->lrat, 0, failure);
}

// The formula with a clause against each cube, in the order of the shares' files.
static bool make_cover(Formula *cover, const Formula *formula, const Lists *cubes, uint32_t count) {
  *cover = (Formula){max_u32(formula->variables, 1), .cubes = formula->cubes};
  Lists *shares = calloc(count, sizeof *shares);
  bool ok = shares && distribute_cubes(cubes, count, shares);
  for (size_t i = 0; ok && i < formula->clauses.length; i++)
    ok = lists_add(&cover->clauses, formula->clauses.literals[i]);
  for (uint32_t share = 0; shares && share < count; share++) {
    const Lists *written = cubes_as_written(&shares[share]);
    for (size_t i = 0; ok && i < written->length; i++)
      ok = lists_add(&cover->clauses, -written->literals[i]);
    lists_free(&shares[share]);
  }
  free(shares);
  return ok;
}

bool job_commit_cover(Job *job, ProofStream *stream, const Lists *cubes, Failure *failure) {
  const JobOptions *options = job->options;
  if (options->lrat) {
    if (!make_cover(&job->cover, &job->formula, cubes, options->shares))
      return fail(failure, "out of memory");
    job->lrat = lrat_open(&job->cover, job->proof, job->threads, &options->tuning, job->stop.parent,
                          failure);
    const ProofFile inlet = lrat_inlet(job);
    stream_redirect(stream, &inlet);
  }
  return !failed(failure) && stream_commit(stream, failure);
}

static bool finish_stage(Sink *stage, Result *result) {
  if (!stage)
    return true;
  const bool finished = stage->finish(stage);
  if (failed(&stage->failure))
    fail(&result->failure, "%s", stage->failure.message);
  result->proof_bytes = stage->bytes;
  return finished;
}

void job_finish_proof(Job *job, Result *result) {
  if (!finish_stage(job->lrat, result) || !finish_stage(job->compressor, result))
    *result = (Result){.failure = result->failure};
}

void job_close_proof(Job *job) {
  if (job->lrat)
    job->lrat->destroy(job->lrat);
  if (job->compressor)
    job->compressor->destroy(job->compressor);
  job->lrat = job->compressor = NULL;
  job->proof = NULL;
  lists_free(&job->cover.clauses);
}

// A search tree that is found as soon as CDCL's refutation may take a checker ten times as long.
// That matters less with a checker on each core.
void job_favour_short_proofs(Job *job) {
  const JobOptions *options = job->options;
  if (!HAVE_CADICAL || !options->lrat || !job->streams[ENGINE_CDCL] || job->formula.cubes.count ||
      options->tuning.lrat_head_start == 0)
    return;
  const uint32_t checkers = options->tuning.lrat_parts != 0 ? job->threads : 1;
  for (Seat *seat = job->seats; seat < job->seats + job->seat_count; seat++) {
    if (seat->engine == &ENGINES[ENGINE_CDCL])
      seat->worker.delay = 0;
    else if (seat->engine->can & CAN_LEASE)
      seat->worker.delay += options->tuning.lrat_head_start / checkers;
  }
}

static void tell_of_symmetry(Job *job, const Cnf *cnf) {
  const Tuning *tuning = &job->options->tuning;
  Lists cubes = {0};
  uint32_t generators = 0;
  if (search_may_use_symmetry(&(SearchOptions){.symmetry = job->options->symmetry}, GOAL_DECIDE,
                              &job->formula.cubes) &&
      cut_by_symmetry(cnf, tuning, (uint32_t)tuning->search_symmetry_cubes, &cubes, &generators) &&
      cubes.count)
    job_notice(job, false, "the proof turns off symmetry, which this formula has");
  lists_free(&cubes);
}

static void tell_of_strategy(Job *job, const Cnf *cnf) {
  Choice choice = {0};
  const StrategyOptions options = {GOAL_DECIDE, false, &job->options->tuning, &job->stop};
  if (!job->options->evolution && choice_make(&choice, cnf, NULL, &options, &(Failure){0}) &&
      !can_meet(choice.plans[0].kind->can, GOAL_PROVE))
    job_notice(job, false, "the proof turns off %s, which suits this formula",
               choice.plans[0].kind->name);
  choice_free(&choice);
}

void job_tell_proofs_cost(Job *job) {
  if (!job->proof || job->has_told_cost || !engine_races(job->options, ENGINE_MEMBRANE) ||
      clock_seconds() < job->began + job->options->tuning.proof_notice)
    return;
  job->has_told_cost = true;
  const Cnf *cnf =
      search_takes(&job->formula, NULL, &(Failure){0}) ? job_cnf(job, &(Failure){0}) : NULL;
  if (cnf) {
    tell_of_strategy(job, cnf);
    tell_of_symmetry(job, cnf);
  }
}
