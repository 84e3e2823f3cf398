// A batch: a few slots of a sheaf's workers and their head, in registers. Until the check-out, a
// slot's future depends on the head alone, so batches run through their steps independently.
#ifndef KERNELS_PSYSTEM_BATCH_H
#define KERNELS_PSYSTEM_BATCH_H

#include "kernels/psystem/words.h"

typedef struct Batch {
  Bytes slots[SLOT_BATCH], head[HEAD_ROWS];
  Bytes *slots_home, *head_home; // only the first batch of a sheaf has a home for the head
} Batch;

DEVICE_FN Bytes *own_word(uint8_t *rows, size_t row) {
  return &ROW((Bytes *)rows + lane_id(), row);
}

DEVICE_FN Batch load_batch(const Workers *workers, uint32_t unit) {
  const uint32_t batches = workers->slots / SLOT_BATCH;
  const size_t head_row = (size_t)(unit / batches) * HEAD_ROWS;
  Batch batch;
  batch.slots_home = own_word(workers->objects, (size_t)unit * SLOT_BATCH);
  batch.head_home = unit % batches == 0 ? own_word(workers->next_heads, head_row) : NULL;
  UNROLLED_FOR(uint32_t i = 0; i < SLOT_BATCH; i++)
    batch.slots[i] = ROW(batch.slots_home, i);
  UNROLLED_FOR(uint32_t i = 0; i < HEAD_ROWS; i++)
    batch.head[i] = *own_word(workers->heads, head_row + i);
  return batch;
}

// Writes the batch to its own sheaf, or to the one so many further on.
DEVICE_FN void store_batch(const Workers *workers, const Batch *batch, size_t sheaves_on) {
  UNROLLED_FOR(uint32_t i = 0; i < SLOT_BATCH; i++)
    ROW(batch->slots_home, sheaves_on * workers->slots + i) = batch->slots[i];
  if (batch->head_home) {
    UNROLLED_FOR(uint32_t i = 0; i < HEAD_ROWS; i++)
      ROW(batch->head_home, sheaves_on * HEAD_ROWS + i) = batch->head[i];
  }
}

DEVICE_FN Bytes where_charge(const Batch *batch, uint32_t charge) {
  return where_byte(batch->head[HEAD_CHARGE], charge);
}

DEVICE_FN Bytes where_present(const Batch *batch, uint32_t head_row) {
  return ~where_byte(batch->head[head_row], NOTHING);
}

DEVICE_FN void set_head(Batch *batch, uint32_t head_row, Bytes mask, Bytes value) {
  batch->head[head_row] = CHOOSE(mask, value, batch->head[head_row]);
}

// [S(c,a) -> S(c,a+1)]0, for so many steps in which no charge changes.
DEVICE_FN void age_marks(Batch *batch, uint32_t steps) {
  Bytes aged[SLOT_BATCH];
  UNROLLED_FOR(uint32_t i = 0; i < SLOT_BATCH; i++)
    aged[i] = batch->slots[i];
  for (uint32_t step = 0; step < steps; step++) {
    UNROLLED_FOR(uint32_t i = 0; i < SLOT_BATCH; i++)
      aged[i] = lower_where(where_top_bit(aged[i]), aged[i]);
  }
  const Bytes neutral = where_charge(batch, NEUTRAL);
  UNROLLED_FOR(uint32_t i = 0; i < SLOT_BATCH; i++)
    batch->slots[i] = CHOOSE(neutral, aged[i], batch->slots[i]);
}

#endif
