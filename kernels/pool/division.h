// Division: writes the children onto the pool in tree order, a first child above its sibling.
#ifndef KERNELS_POOL_DIVISION_H
#define KERNELS_POOL_DIVISION_H

#include "kernels/pool/share.h"

RULE void place_child(const Step *step, uint32_t slot, uint32_t child, uint32_t place) {
  const Shape shape = step->shape;
  const Rack pool = step->batch, brood = step->brood;
  const uint32_t decided = fate_literal(step->fates[slot]) / 2;
  const uint32_t decision = (uint32_t)(decided != 0) << decided % 32;
  *rack_word(pool, TAG_WORD, place) = *rack_word(brood, TAG_WORD, slot) & TAG_ORIGIN;
  for (uint32_t word = FIRST_DECISION_WORD; word < shape.head_words; word++)
    *rack_word(pool, word, place) =
        *rack_word(brood, word, slot) | (word == FIRST_DECISION_WORD + decided / 32 ? decision : 0);
  const uint32_t *__restrict from = child_word(step, child, 0, slot);
  uint32_t *__restrict to = value_word(step, 0, place);
  for (uint32_t word = 0; word < shape.value_words; word++)
    to[word * pool.stride] = from[word * brood.stride];
}

RULE void divide_share(const Step *step, uint32_t share) {
  uint32_t part = 0, first_place;
  BLOCK_EACH(earlier, share) { part += step->share_children[earlier]; }
  block_prefix(part, &first_place);
  const uint32_t end = share_end(step, share);
  for (uint32_t slot = share * SHARE_SLOTS + block_rank(); slot < end; slot += block_size()) {
    const uint32_t fate = step->fates[slot];
    uint32_t place = first_place + step->places[slot];
    if (fate & FATE_SECOND_CHILD)
      place_child(step, slot, 1, place++);
    if (fate & FATE_FIRST_CHILD)
      place_child(step, slot, 0, place);
  }
}

#endif
