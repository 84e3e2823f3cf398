#include "kernels/pool/checking.h"
#include "kernels/pool/division.h"

static Schedule deal_shares(const Step *step) {
  return (Schedule){MAPPING_RAKE, count_segments(step->count), NULL};
}

static void checking_job(const void *arguments, uint32_t team, uint32_t teams) {
  const Step step = *(const Step *)arguments;
  const Schedule deal = deal_shares(&step);
  BLOCK_EACH_ITEM(hand, &deal, team, teams) {
    check_segment(&step, (uint32_t)hand.item);
  }
}

static void division_job(const void *arguments, uint32_t team, uint32_t teams) {
  const Step step = *(const Step *)arguments;
  const Schedule deal = deal_shares(&step);
  BLOCK_EACH_ITEM(hand, &deal, team, teams) {
    divide_segment(&step, (uint32_t)hand.item);
  }
}

static void prepare(Device *device) { (void)device; }

static void check(Device *device, const Step *step) {
  thread_pool_run(device->threads, checking_job, step, count_segments(step->count));
}

static void divide(Device *device, const Step *step) {
  thread_pool_run(device->threads, division_job, step, count_segments(step->count));
}

const StageKernels VECTOR_NAME(stage_kernels_cpu) = {prepare, check, divide};
