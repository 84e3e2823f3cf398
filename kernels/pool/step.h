// Membranes in device memory, and what the three stages of a step pass to each other.
#ifndef KERNELS_POOL_STEP_H
#define KERNELS_POOL_STEP_H

#include "kernels/simt/mapping.h"

// A literal is twice its variable, plus one for the other sign. Variable 0 is a constant.
//
// The kernels' tables hold each clause negated, and "its literals" means those in the table: it is
// falsified when all are true, and closed (satisfied) when one is false. ALWAYS then pads a short
// clause, and NEVER stands for one that is not there.
enum { NEVER = 0, ALWAYS = 1 };
enum { VARIABLE_BITS = 15 }; // so that a literal fits in 16 bits

// A membrane is a tag, a bit for each variable that was decided, and a bit for each true literal.
typedef struct Shape {
  uint32_t variables;  // the constant included
  uint32_t head_words; // the tag and the decisions, which children inherit
  uint32_t value_words;
  uint32_t shown; // the first so many variables; the others are hidden by a projection
} Shape;

enum { TAG_WORD, FIRST_DECISION_WORD };
enum {
  TAG_ROOT = 0xffff,     // which of the roots in the pool it descends from
  TAG_RAW = 1 << 16,     // a cube as it was given: it may hold unit and falsified clauses
  TAG_SHALLOW = 1 << 17, // a large subtree is expected below it
};

// Membranes side by side, stored word by word so that neighbouring threads read neighbouring words.
typedef struct Columns {
  uint32_t *words;
  size_t stride;
} Columns;

HOST_DEVICE uint32_t *column_word(Columns columns, uint32_t word, uint32_t slot) {
  return columns.words + word * columns.stride + slot;
}

// In a set whose words lie `stride` apart.
HOST_DEVICE bool has_bit(const uint32_t *words, size_t stride, uint32_t index) {
  return words[index / 32 * stride] >> index % 32 & 1;
}

// What evolution made of a membrane. With none of the first three flags it has dissolved.
enum { FATE_FIRST_CHILD = 1, FATE_SECOND_CHILD = 2, FATE_SATISFIED = 4, FATE_SHALLOW_CHILDREN = 8 };
enum {
  FATE_LEMMAS_SHIFT = 8,   // how many lemmas it logged
  FATE_LITERAL_SHIFT = 16, // the decision of the first child, or NEVER; the second has its negation
};

HOST_DEVICE uint32_t fate_children(uint32_t fate) { return (fate & 1) + (fate >> 1 & 1); }
HOST_DEVICE uint32_t fate_lemmas(uint32_t fate) { return fate >> FATE_LEMMAS_SHIFT & 0xff; }
HOST_DEVICE uint32_t fate_literal(uint32_t fate) { return fate >> FATE_LITERAL_SHIFT; }

// For proofs: a literal that holds in the membrane though unit propagation alone does not show it.
// Either its negation fails, or it follows both from `cases` and from the negation of `cases`.
typedef struct Lemma {
  uint16_t literal, cases; // `cases` is NEVER for a failure
} Lemma;
enum { MAX_LEMMAS = 64 };

// A count of models is a sum of powers of two, kept as digits with room for 2^48 carries each.
enum { COUNT_DIGIT_BITS = 16 };

HOST_DEVICE uint32_t count_digits(const Shape *shape) {
  return (uint32_t)divide_up(shape->variables, COUNT_DIGIT_BITS);
}

// Zero before each step.
typedef struct StepCounts {
  uint64_t next_item[2]; // the mapping's counter, for each kernel of evolution
  uint64_t children, dissolved, satisfied;
  uint64_t model_slot; // the highest satisfied slot, which comes first in tree order
} StepCounts;

typedef struct Step {
  Shape shape;
  Mapping mapping;
  uint32_t count;
  bool forgetful;    // the children will never become cubes, so their decisions need not be kept
  Columns batch;     // the pool's top, where the children go; a tile past it can be read
  Columns offspring; // by slot: its head, then both children's values; a model is the first
  uint32_t *fates;
  uint32_t *places;           // of each slot's children, within its segment
  uint32_t *segment_children; // the total of each segment
  StepCounts *totals;
  void *slot_scratch; // the strategy's own, a fixed amount for each slot
  Lemma *lemmas;      // MAX_LEMMAS for each slot; NULL without a proof
  uint64_t *counts;   // the digits of each root's count; NULL unless models are counted
} Step;

HOST_DEVICE bool has_hidden(const Shape *shape) { return shape->shown < shape->variables; }

// The words of its head that a membrane passes on. The search for a witness keeps its place there.
HOST_DEVICE uint32_t inherited_words(const Step *step) {
  return step->forgetful && !has_hidden(&step->shape) ? (uint32_t)FIRST_DECISION_WORD
                                                      : step->shape.head_words;
}

HOST_DEVICE uint32_t *value_word(const Step *step, uint32_t word, uint32_t slot) {
  return column_word(step->batch, step->shape.head_words + word, slot);
}

HOST_DEVICE uint32_t *child_word(const Step *step, uint32_t child, uint32_t word, uint32_t slot) {
  const Shape *shape = &step->shape;
  return column_word(step->offspring, shape->head_words + child * shape->value_words + word, slot);
}

// The batch as tiles of `tile` membranes, for the evolution kernel numbered `kernel`.
HOST_DEVICE Schedule schedule_tiles(const Step *step, uint32_t tile, uint32_t kernel) {
  const Schedule schedule = {step->mapping, divide_up(step->count, tile),
                             &step->totals->next_item[kernel]};
  return schedule;
}

#endif
