// Division: writes the children onto the pool in tree order, a first child above its sibling.
#ifndef KERNELS_POOL_DIVISION_H
#define KERNELS_POOL_DIVISION_H

#include "kernels/pool/segment.h"

DEVICE_FN void place_child(const Step *step, uint32_t slot, uint32_t fate, uint32_t child,
                           uint32_t place) {
  const Columns pool = step->batch, offspring = step->offspring;
  const uint32_t decided = fate_literal(fate) / 2;
  INVARIANT(place < step->totals->children);
  copy_words(column_word(pool, 0, place), pool.stride, column_word(offspring, 0, slot),
             offspring.stride, inherited_words(step), FIRST_DECISION_WORD + decided / 32,
             (uint32_t)(decided != 0) << decided % 32);
  copy_words(value_word(step, 0, place), pool.stride, child_word(step, child, 0, slot),
             offspring.stride, step->shape.value_words, 0, 0);
}

DEVICE_FN void divide_segment(const Step *step, uint32_t segment) {
  uint32_t part = 0, first_place;
  BLOCK_EACH(earlier, segment) {
    part += step->segment_children[earlier];
  }
  block_prefix(part, &first_place);
  const uint32_t end = segment_end(step, segment);
  for (uint32_t slot = segment * SEGMENT_SLOTS + block_rank(); slot < end; slot += block_size()) {
    const uint32_t fate = step->fates[slot];
    uint32_t place = first_place + step->places[slot];
    if (fate & FATE_SECOND_CHILD)
      place_child(step, slot, fate, 1, place++);
    if (fate & FATE_FIRST_CHILD)
      place_child(step, slot, fate, 0, place);
  }
}

#endif
