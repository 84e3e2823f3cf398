#include "src/search/membranes.h"

#include <stdlib.h>

bool membranes_reserve(Membranes *membranes, const Shape *shape, uint32_t capacity) {
  membranes->count = 0;
  if (capacity <= membranes->columns.stride)
    return true;
  membranes_free(membranes);
  const size_t words = membrane_words(shape);
  uint32_t *block = calloc((words + 3) * capacity, sizeof *block);
  if (block)
    *membranes = (Membranes){.columns = {block, capacity},
                             .nodes = block + words * capacity,
                             .order = block + (words + 1) * capacity,
                             .scratch = block + (words + 2) * capacity};
  return block != NULL;
}

void membranes_free(Membranes *membranes) {
  free(membranes->columns.words);
  *membranes = (Membranes){0};
}

static bool is_true(const Membranes *membranes, const Shape *shape, uint32_t slot,
                    uint32_t literal) {
  return *column_word(membranes->columns, shape->head_words + literal / 32, slot) >> literal % 32 &
         1;
}

bool membranes_add_cube(Membranes *membranes, const Cnf *cnf, const int32_t *cube) {
  const Shape whole = cnf_shape(cnf), *shape = &whole;
  const Columns columns = membranes->columns;
  const uint32_t slot = membranes->count;
  assert(slot < columns.stride);
  if (cnf->refuted)
    return false;
  for (uint32_t word = 0; word < membrane_words(shape); word++)
    *column_word(columns, word, slot) =
        word < shape->head_words ? 0 : cnf->units[word - shape->head_words];
  *column_word(columns, TAG_WORD, slot) = TAG_RAW;
  for (; *cube; cube++) {
    const uint32_t literal = inner_literal(cnf, *cube), variable = literal / 2;
    if (is_true(membranes, shape, slot, literal ^ 1))
      return false;
    *column_word(columns, shape->head_words + literal / 32, slot) |= 1U << literal % 32;
    *column_word(columns, FIRST_DECISION_WORD + variable / 32, slot) |= 1U << variable % 32;
  }
  membranes->count++;
  return true;
}

// The nodes lie behind the columns, as one more of them.
void membranes_arrange(Membranes *membranes, const Shape *shape, uint32_t count) {
  for (uint32_t word = 0; count && word <= membrane_words(shape); word++) {
    uint32_t *column = column_word(membranes->columns, word, 0);
    for (uint32_t slot = 0; slot < count; slot++)
      membranes->scratch[slot] = column[membranes->order[slot]];
    memcpy(column, membranes->scratch, count * sizeof *column);
  }
  membranes->count = count;
}

uint32_t membrane_assigned(const Membranes *membranes, const Shape *shape, uint32_t slot) {
  uint32_t assigned = 0;
  for (uint32_t word = shape->head_words; word < membrane_words(shape); word++)
    assigned += count_ones(*column_word(membranes->columns, word, slot));
  return assigned;
}

bool membrane_to_cube(const Membranes *membranes, const Cnf *cnf, uint32_t slot, Lists *cubes) {
  const Shape shape = cnf_shape(cnf);
  for (uint32_t word = FIRST_DECISION_WORD; word < shape.head_words; word++) {
    WARP_EACH_BIT(bit, *column_word(membranes->columns, word, slot)) {
      const uint32_t even = 2 * (32 * (word - FIRST_DECISION_WORD) + bit);
      if (even < 2 * shape.shown &&
          !lists_add(cubes, cnf->outer[even + !is_true(membranes, &shape, slot, even)]))
        return false;
    }
  }
  return lists_add(cubes, 0);
}

void membrane_to_values(const Membranes *membranes, const Cnf *cnf, uint32_t slot, int8_t *values) {
  const Shape shape = cnf_shape(cnf);
  uint32_t bits = *column_word(membranes->columns, shape.head_words, slot);
  for (uint32_t even = 2; even < 2 * shape.variables; even += 2) {
    bits = even % 32 ? bits >> 2
                     : *column_word(membranes->columns, shape.head_words + even / 32, slot);
    const int value = (int)(bits & 1) - (int)(bits >> 1 & 1);
    values[variable_of(cnf->outer[even])] = (int8_t)(cnf->outer[even] > 0 ? value : -value);
  }
}
