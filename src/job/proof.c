// The way from the engines' DRAT to the user's file: it may become LRAT, and may be compressed.
#include "src/job/state.h"
#include "src/lrat/lrat.h"
#include "src/proof/compressor.h"

bool job_open_proof(Job *job, const ProofFile *file, const Stop *stop, Failure *failure) {
  const JobOptions *options = job->options;
  ProofFile *inlet = &job->inlet;
  *inlet = *file;
  job->proof = inlet;
  if (has_compressed_name(options->proof)) {
    job->compressor = compressor_open(file->descriptor, options->proof,
                                      (uint32_t)options->tuning.proof_compression, failure);
    *inlet = (ProofFile){file->descriptor, file->binary, .sink = job->compressor};
  }
  if (options->lrat && !failed(failure)) {
    job->lrat = lrat_open(&job->formula, inlet, job->threads, &options->tuning, stop, failure);
    *inlet = (ProofFile){file->descriptor, true, .sink = job->lrat, .cites = true};
  }
  return !failed(failure);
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
}
