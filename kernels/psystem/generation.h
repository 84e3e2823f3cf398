// The generation stage. Round v decides variable v in three steps: the workers divide, their
// literals evolve while the trigger leaves, and the trigger returns.
#ifndef KERNELS_PSYSTEM_GENERATION_H
#define KERNELS_PSYSTEM_GENERATION_H

#include "kernels/psystem/batch.h"

// Copies a row's first `count` bytes to the `count` behind them.
DEVICE_FN void append_bytes(Bytes *home, Bytes word, uint32_t count) {
  for (uint32_t element = 0; element < WORD_BYTES && lane_id() * WORD_BYTES + element < count;
       element++)
    ((uint8_t *)home)[count + element] =
        (uint8_t)(count_at((Counts)word, element / 4) >> element % 4 * 8);
}

// Writes the batch behind the workers that there are: to new sheaves, or to the first one's rest.
DEVICE_FN void append_batch(const Workers *workers, const Batch *batch) {
  INVARIANT(count_ones(workers->count) == 1);
  if (workers->count >= SHEAF_BYTES) {
    store_batch(workers, batch, workers->count / SHEAF_BYTES);
    return;
  }
  warp_sync();
  UNROLLED_FOR(uint32_t i = 0; i < SLOT_BATCH; i++)
    append_bytes(&ROW(batch->slots_home, i), batch->slots[i], workers->count);
  if (batch->head_home) {
    UNROLLED_FOR(uint32_t i = 0; i < HEAD_ROWS; i++)
      append_bytes(&ROW(batch->head_home, i), batch->head[i], workers->count);
  }
}

// [D(k)]0 -> [D(k)]+ [D(k)]-, after the marks have aged. While the tile's path lasts, it keeps only
// the child on that path: the other belongs to other tiles.
DEVICE_FN void divide_workers(const PsystemLaunch *launch, uint32_t team, uint32_t teams) {
  const Workers *workers = &launch->workers;
  const uint32_t variable = round_of(workers->first_step);
  const bool on_path = variable <= workers->path_length;
  const bool value = on_path && (workers->path >> (workers->path_length - variable) & 1);
  EACH_UNIT(unit, launch, team, teams) {
    Batch batch = load_batch(workers, unit);
    const Bytes dividing = where_charge(&batch, NEUTRAL) & where_present(&batch, HEAD_TRIGGER);
    age_marks(&batch, 1);
    set_head(&batch, HEAD_CHARGE, dividing, all_bytes(value ? PLUS : MINUS));
    store_batch(workers, &batch, 0);
    if (!on_path) {
      set_head(&batch, HEAD_CHARGE, dividing, all_bytes(PLUS));
      append_batch(workers, &batch);
    }
  }
}

// [P(c,1) -> S(c,1)]+   [P(c,1) -> nothing]-   [P(c,v) -> P(c,v-1)] under either charge,
// and the same for N with the charges exchanged.
DEVICE_FN Bytes evolve_literals(Bytes objects, Bytes plus, Bytes minus, Bytes new_mark) {
  const Bytes positive = where_byte(objects, FIRST_POSITIVE);
  const Bytes negative = where_byte(objects, FIRST_NEGATIVE);
  const Bytes literal =
      ~(where_top_bit(objects) | where_byte(objects, RIPE_MARK) | where_byte(objects, NOTHING));
  const Bytes moving = literal & (plus | minus);
  const Bytes satisfied = (positive & plus) | (negative & minus);
  return CHOOSE(moving & (positive | negative), satisfied & new_mark, lower_where(moving, objects));
}

// The literals evolve, and [D(k)]q -> [ ]0 D(k).
DEVICE_FN void decide_variable(Batch *batch, uint32_t variables) {
  const Bytes plus = where_charge(batch, PLUS), minus = where_charge(batch, MINUS);
  const Bytes new_mark = all_bytes(RIPE_MARK + 2 * variables - 1);
  UNROLLED_FOR(uint32_t i = 0; i < SLOT_BATCH; i++)
    batch->slots[i] = evolve_literals(batch->slots[i], plus, minus, new_mark);
  const Bytes leaving = (plus | minus) & where_present(batch, HEAD_TRIGGER);
  set_head(batch, HEAD_SENT, leaving, batch->head[HEAD_TRIGGER]);
  set_head(batch, HEAD_TRIGGER, leaving, all_bytes(NOTHING));
  set_head(batch, HEAD_CHARGE, leaving, all_bytes(NEUTRAL));
}

// The marks age, and D(k) [ ]0 -> [D(k+1)]0.
DEVICE_FN void return_trigger(Batch *batch) {
  age_marks(batch, 1);
  const Bytes entering = where_charge(batch, NEUTRAL) & where_present(batch, HEAD_SENT);
  set_head(batch, HEAD_TRIGGER, entering, raise_where(entering, batch->head[HEAD_SENT]));
  set_head(batch, HEAD_SENT, entering, all_bytes(NOTHING));
}

// The second step of a round, the third, or both.
DEVICE_FN void evolve_workers(const PsystemLaunch *launch, uint32_t team, uint32_t teams) {
  const Workers *workers = &launch->workers;
  const uint32_t third_step = 3 * round_of(workers->first_step);
  EACH_UNIT(unit, launch, team, teams) {
    Batch batch = load_batch(workers, unit);
    if (workers->first_step < third_step)
      decide_variable(&batch, workers->variables);
    if (workers->end_step > third_step)
      return_trigger(&batch);
    store_batch(workers, &batch, 0);
  }
}

#endif
