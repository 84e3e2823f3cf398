#include "kernels/witness/backtrack.h"

typedef struct Job {
  const Witnessing *witnessing;
  const Step *step;
} Job;

static void witness_job(const void *arguments, uint32_t team, uint32_t teams) {
  const Job *job = arguments;
  const Witnessing tables = *job->witnessing; // copies, which no store through a pointer can change
  const Step step = *job->step;
  witness_batch(&tables, &step, team, teams);
}

static void prepare(Device *device) { (void)device; }

static void find(Device *device, const Witnessing *witnessing, const Step *step) {
  const Job job = {witnessing, step};
  thread_pool_run(device->threads, witness_job, &job,
                  min_size(witnessing->teams, divide_up(step->count, WITNESS_RUN)));
}

const WitnessKernels VECTOR_NAME(witness_kernels_cpu) = {1, 1, prepare, find};
