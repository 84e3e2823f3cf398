// The synchronization stage: marks age until all are ripe, and then each worker takes in an E.
#ifndef KERNELS_PSYSTEM_SYNCHRONIZATION_H
#define KERNELS_PSYSTEM_SYNCHRONIZATION_H

#include "kernels/psystem/batch.h"

// E [ ]0 -> [C(1)]+. The skin has made one E from the trigger that each worker sent it.
DEVICE_FN void start_checking(Batch *batch) {
  const Bytes entering = where_charge(batch, NEUTRAL) & where_present(batch, HEAD_SENT);
  set_head(batch, HEAD_COUNTER, entering, all_bytes(1));
  set_head(batch, HEAD_CHARGE, entering, all_bytes(PLUS));
}

DEVICE_FN void synchronize_workers(const PsystemLaunch *launch, uint32_t team, uint32_t teams) {
  const Workers *workers = &launch->workers;
  uint32_t triggers = 0; // from the first step on they are the skin's clock, which the host runs
  EACH_UNIT(unit, launch, team, teams) {
    Batch batch = load_batch(workers, unit);
    if (workers->first_step == synchronization_start(workers) && batch.head_home)
      triggers += count_bits((Counts)where_present(&batch, HEAD_SENT)) / 8;
    age_marks(&batch, workers->end_step - workers->first_step);
    if (workers->end_step == check_out_start(workers))
      start_checking(&batch);
    store_batch(workers, &batch, 0);
  }
  triggers = warp_sum(triggers);
  if (triggers && lane_id() == 0)
    grid_add(&launch->tally->workers, triggers);
}

#endif
