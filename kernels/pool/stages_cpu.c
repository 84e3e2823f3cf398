#include "kernels/pool/checking.h"
#include "kernels/pool/division.h"

static Deal deal_shares(const Step *step) {
  return (Deal){MAPPING_RAKE, count_shares(step->count), NULL};
}

static void checking_job(const void *arguments, uint32_t team, uint32_t teams) {
  const Step step = *(const Step *)arguments;
  const Deal deal = deal_shares(&step);
  BLOCK_EACH_ITEM(hand, &deal, team, teams) {
    check_share(&step, (uint32_t)hand.item);
  }
}

static void division_job(const void *arguments, uint32_t team, uint32_t teams) {
  const Step step = *(const Step *)arguments;
  const Deal deal = deal_shares(&step);
  BLOCK_EACH_ITEM(hand, &deal, team, teams) {
    divide_share(&step, (uint32_t)hand.item);
  }
}

static void prepare(Device *device) { (void)device; }

static void check(Device *device, const Step *step) {
  crew_run(device->crew, checking_job, step, count_shares(step->count));
}

static void divide(Device *device, const Step *step) {
  crew_run(device->crew, division_job, step, count_shares(step->count));
}

const StageKernels VECTOR_NAME(stage_kernels_cpu) = {prepare, check, divide};
