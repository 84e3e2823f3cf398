// The search for a witness, a thread to a membrane: DPLL until the phases satisfy the doubtful
// clauses.
//
// A step must stay short, so a long search breaks off, and the membrane goes on as its only child.
// Picks depend on the values alone. So to find its place again the search needs only to know which
// decisions on its path are second tries, and keeps that in the decision bits of the hidden
// variables.
#ifndef KERNELS_WITNESS_BACKTRACK_H
#define KERNELS_WITNESS_BACKTRACK_H

#include "kernels/witness/witness.h"

enum { IS_DECISION = 1 << 16, TRAIL_LITERAL = IS_DECISION - 1 };

// Words of one membrane, and of one thread's trail, lie a stride apart.
typedef struct Backtracker {
  uint32_t *values, *second_tries, *trail;
  size_t value_stride, head_stride;
  uint32_t size, propagated;
  uint64_t work;
} Backtracker;

DEVICE_FN uint32_t *trail_entry(const Backtracker *search, uint32_t place) {
  return search->trail + (size_t)place * block_size();
}

DEVICE_FN void toggle_bit(uint32_t *words, size_t stride, uint32_t index) {
  words[index / 32 * stride] ^= 1U << index % 32;
}

DEVICE_FN bool holds(const Backtracker *search, uint32_t literal) {
  return has_bit(search->values, search->value_stride, literal);
}

DEVICE_FN void extend_trail(Backtracker *search, uint32_t entry) {
  INVARIANT(!holds(search, entry & TRAIL_LITERAL) && !holds(search, (entry & TRAIL_LITERAL) ^ 1));
  toggle_bit(search->values, search->value_stride, entry & TRAIL_LITERAL);
  *trail_entry(search, search->size++) = entry;
}

DEVICE_FN uint32_t retract(Backtracker *search) {
  const uint32_t entry = *trail_entry(search, --search->size);
  toggle_bit(search->values, search->value_stride, entry & TRAIL_LITERAL);
  search->propagated = search->size;
  return entry;
}

// A clause's free literals, and the first of them. A closed one has CLOSED.
enum { CLOSED = INT32_MAX };
typedef struct Openness {
  uint32_t width, first;
} Openness;

// With `by_phases`, a free literal that has its phase closes the clause too.
DEVICE_FN Openness openness_of(Backtracker *search, const Witnessing *tables, uint32_t clause,
                               bool by_phases) {
  Openness open = {0, NEVER};
  const uint32_t end = tables->clause_starts[clause + 1];
  for (uint32_t at = tables->clause_starts[clause]; at < end && open.width != CLOSED; at++) {
    const uint32_t literal = tables->literals[at];
    search->work++;
    if (holds(search, literal ^ 1))
      continue;
    open.first = open.width ? open.first : literal;
    const bool closes =
        holds(search, literal) || (by_phases && has_bit(tables->phases, 1, literal));
    open.width = closes ? (uint32_t)CLOSED : open.width + 1;
  }
  return open;
}

// False at a conflict.
DEVICE_FN bool propagate_hidden(Backtracker *search, const Witnessing *tables) {
  while (search->propagated < search->size) {
    const uint32_t falsified = (*trail_entry(search, search->propagated++) & TRAIL_LITERAL) ^ 1;
    const uint32_t end = tables->occurrence_starts[falsified + 1];
    for (uint32_t at = tables->occurrence_starts[falsified]; at < end; at++) {
      const Openness open = openness_of(search, tables, tables->occurrences[at], false);
      if (open.width == 0)
        return false;
      if (open.width == 1)
        extend_trail(search, open.first);
    }
  }
  return true;
}

// A literal of the shortest clause that the phases would falsify, or NEVER.
DEVICE_FN uint32_t pick_hidden(Backtracker *search, const Witnessing *tables) {
  Openness best = {CLOSED, NEVER};
  for (uint32_t clause = 0; clause < tables->doubtful && best.width > 2; clause++) {
    const Openness open = openness_of(search, tables, clause, true);
    INVARIANT(open.width >= 2);
    best = open.width < best.width ? open : best;
  }
  return best.first;
}

// Goes back to before the last first try, and marks it as failed. False if there is none.
DEVICE_FN bool backtrack(Backtracker *search) {
  while (search->size) {
    const uint32_t entry = retract(search), variable = (entry & TRAIL_LITERAL) / 2;
    if (!(entry & IS_DECISION))
      continue;
    toggle_bit(search->second_tries, search->head_stride, variable);
    if (has_bit(search->second_tries, search->head_stride, variable))
      return true;
  }
  return false;
}

// Returns the membrane's fate. The way back to where it broke off is not charged.
DEVICE_FN uint32_t search_witness(Backtracker *search, const Witnessing *tables) {
  uint64_t limit = 0;
  for (uint32_t literal; (literal = pick_hidden(search, tables)) != NEVER;) {
    extend_trail(search, IS_DECISION | (literal ^ has_bit(search->second_tries, search->head_stride,
                                                          literal / 2)));
    if (propagate_hidden(search, tables))
      continue;
    if (!backtrack(search))
      return 0;
    limit = limit ? limit : search->work + max_size(search->work, tables->work);
    if (search->work > limit) {
      while (search->size)
        retract(search);
      return FATE_FIRST_CHILD;
    }
  }
  return FATE_SATISFIED;
}

// The phases of those variables of a word of values that are free.
DEVICE_FN uint32_t free_phases(const Witnessing *tables, uint32_t word, uint32_t values) {
  return tables->phases[word] & ~(values | (values & 0x55555555) << 1 | (values >> 1 & 0x55555555));
}

DEVICE_FN void witness_membrane(const Witnessing *tables, const Step *step, uint32_t slot,
                                uint32_t *trail) {
  const uint32_t first_word = step->shape.shown / 16;
  uint32_t any_free = 0;
  for (uint32_t word = first_word; word < step->shape.value_words; word++)
    any_free |= free_phases(tables, word, *child_word(step, 0, word, slot));
  if (!any_free)
    return;
  Backtracker search = {child_word(step, 0, 0, slot),
                        column_word(step->batch, FIRST_DECISION_WORD, slot),
                        NULL,
                        step->offspring.stride,
                        step->batch.stride,
                        0,
                        0,
                        0};
  search.trail = trail;
  const uint32_t fate = step->fates[slot] = search_witness(&search, tables);
  for (uint32_t word = first_word; fate == FATE_SATISFIED && word < step->shape.value_words; word++)
    *child_word(step, 0, word, slot) |= free_phases(tables, word, *child_word(step, 0, word, slot));
}

DEVICE_FN void witness_batch(const Witnessing *tables, const Step *step, uint32_t team,
                             uint32_t teams) {
  const size_t hidden = step->shape.variables - step->shape.shown;
  uint32_t *const trail = tables->trails + team * hidden * block_size() + block_rank();
  for (uint32_t first = team * WITNESS_RUN; first < step->count; first += teams * WITNESS_RUN) {
    BLOCK_EACH(i, min_u32(WITNESS_RUN, step->count - first)) {
      if (step->fates[first + i] & FATE_SATISFIED)
        witness_membrane(tables, step, first + i, trail);
    }
  }
}

#endif
