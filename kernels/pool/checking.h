// Checking: sorts a batch into dissolved, satisfied and dividing, and gives each child its place.
#ifndef KERNELS_POOL_CHECKING_H
#define KERNELS_POOL_CHECKING_H

#include "kernels/pool/segment.h"

// One prefix sum serves three counters, side by side in a word.
enum { DISSOLVED_SHIFT = 11, SATISFIED_SHIFT = 21 };
enum { CHILDREN_MASK = (1 << DISSOLVED_SHIFT) - 1 };
enum { DISSOLVED_MASK = (1 << (SATISFIED_SHIFT - DISSOLVED_SHIFT)) - 1 };
static_assert(2 * SEGMENT_SLOTS <= CHILDREN_MASK && SEGMENT_SLOTS - DISSOLVED_MASK <= 0,
              "a segment overflows a counter");

// A satisfied membrane stands for every way of setting its free shown variables.
DEVICE_FN void count_models(const Step *step, uint32_t slot) {
  const uint32_t literals = 2 * step->shape.shown;
  uint32_t unset = step->shape.shown;
  for (uint32_t first = 0; first < literals; first += 32)
    unset -=
        count_ones(*child_word(step, 0, first / 32, slot) << (32 - min_u32(32, literals - first)));
  const uint32_t root = *column_word(step->batch, TAG_WORD, slot) & TAG_ROOT;
  grid_add(&step->counts[root * count_digits(&step->shape) + unset / COUNT_DIGIT_BITS],
           1U << unset % COUNT_DIGIT_BITS);
}

// A child that lives has its parent's values and its decision, and no literal with its negation.
DEVICE_FN bool is_sound(const Step *step, uint32_t slot, uint32_t child, uint32_t decision) {
  bool sound = decision == NEVER ||
               has_bit(child_word(step, child, 0, slot), step->offspring.stride, decision ^ child);
  for (uint32_t word = 0; word < step->shape.value_words; word++) {
    const uint32_t values = *child_word(step, child, word, slot);
    sound &= !(*value_word(step, word, slot) & ~values) && !(values & values >> 1 & 0x55555555);
  }
  return sound;
}

// Returns what the membrane adds to the three counters.
DEVICE_FN uint32_t check_membrane(const Step *step, uint32_t slot) {
  const uint32_t fate = step->fates[slot], decision = fate_literal(fate);
  INVARIANT(decision < 2 * step->shape.variables);
  INVARIANT(!decision ||
            !(*value_word(step, decision / 32, slot) >> (decision & 30) & 3)); // is free
  INVARIANT(fate_lemmas(fate) <= (step->lemmas ? (uint32_t)MAX_LEMMAS : 0));
  INVARIANT(!(fate & FATE_SATISFIED) || (!fate_children(fate) && is_sound(step, slot, 0, NEVER)));
  INVARIANT(!(fate & FATE_FIRST_CHILD) || is_sound(step, slot, 0, decision));
  INVARIANT(!(fate & FATE_SECOND_CHILD) || (decision && is_sound(step, slot, 1, decision)));
  if (!(fate & (FATE_FIRST_CHILD | FATE_SECOND_CHILD | FATE_SATISFIED)))
    return 1U << DISSOLVED_SHIFT;
  // Division writes over the batch, so what the children inherit moves out of its way.
  const Columns batch = step->batch, offspring = step->offspring;
  *column_word(offspring, TAG_WORD, slot) =
      (*column_word(batch, TAG_WORD, slot) & TAG_ROOT) |
      (fate & FATE_SHALLOW_CHILDREN ? (uint32_t)TAG_SHALLOW : 0);
  copy_words(column_word(offspring, FIRST_DECISION_WORD, slot), offspring.stride,
             column_word(batch, FIRST_DECISION_WORD, slot), batch.stride,
             inherited_words(step) - FIRST_DECISION_WORD, 0, 0);
  if (!(fate & FATE_SATISFIED))
    return fate_children(fate);
  if (step->counts)
    count_models(step, slot);
  else
    grid_max(&step->totals->model_slot, slot);
  return 1U << SATISFIED_SHIFT;
}

DEVICE_FN void check_segment(const Step *step, uint32_t segment) {
  const uint32_t end = segment_end(step, segment);
  uint32_t counters = 0;
  for (uint32_t first = segment * SEGMENT_SLOTS; first < end; first += block_size()) {
    const uint32_t slot = first + block_rank();
    uint32_t total;
    const uint32_t before = block_prefix(slot < end ? check_membrane(step, slot) : 0, &total);
    if (slot < end)
      step->places[slot] = (counters + before) & CHILDREN_MASK;
    counters += total;
  }
  if (block_rank() == 0) {
    step->segment_children[segment] = counters & CHILDREN_MASK;
    grid_add(&step->totals->children, counters & CHILDREN_MASK);
    grid_add(&step->totals->dissolved, counters >> DISSOLVED_SHIFT & DISSOLVED_MASK);
    grid_add(&step->totals->satisfied, counters >> SATISFIED_SHIFT);
  }
}

#endif
