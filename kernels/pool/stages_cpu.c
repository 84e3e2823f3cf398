#include "kernels/pool/checking.h"
#include "kernels/pool/division.h"

// The copy tells the compiler that no store to a membrane changes the step.
#define DEFINE_JOB(job, rule)                                                   \
  static void job(const void *arguments, uint32_t team, uint32_t teams) {       \
    const Step step = *(const Step *)arguments;                                 \
    const Schedule schedule = {MAPPING_RAKE, count_segments(step.count), NULL}; \
    BLOCK_EACH_ITEM(cursor, &schedule, team, teams)                             \
      rule(&step, (uint32_t)cursor.item);                                       \
  }
DEFINE_JOB(checking_job, check_segment)
DEFINE_JOB(division_job, divide_segment)

static void prepare(Device *device) { (void)device; }

static void check(Device *device, const Step *step) {
  thread_pool_run(device->threads, checking_job, step, count_segments(step->count));
}

static void divide(Device *device, const Step *step) {
  thread_pool_run(device->threads, division_job, step, count_segments(step->count));
}

const StageKernels VECTOR_NAME(stage_kernels_cpu) = {prepare, check, divide};
