#include "src/search/membranes.h"

#include <stdlib.h>

bool membranes_reserve(Membranes *membranes, const Shape *shape, uint32_t capacity) {
  membranes->count = 0;
  if (capacity <= membranes->columns.stride)
    return true;
  membranes_free(membranes);
  membranes->columns.words = calloc((size_t)capacity * membrane_words(shape), sizeof(uint32_t));
  membranes->nodes = calloc(capacity, sizeof *membranes->nodes);
  if (!membranes->columns.words || !membranes->nodes)
    return false;
  membranes->columns.stride = capacity;
  return true;
}

void membranes_free(Membranes *membranes) {
  free(membranes->columns.words);
  free(membranes->nodes);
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

bool membranes_arrange(Membranes *membranes, const Shape *shape, const uint32_t *order,
                       uint32_t count) {
  uint32_t *copy = calloc((size_t)count + 1, sizeof *copy);
  if (!copy)
    return false;
  for (uint32_t word = 0; count && word <= membrane_words(shape); word++) {
    uint32_t *row =
        word < membrane_words(shape) ? column_word(membranes->columns, word, 0) : membranes->nodes;
    for (uint32_t slot = 0; slot < count; slot++)
      copy[slot] = row[order[slot]];
    memcpy(row, copy, count * sizeof *row);
  }
  membranes->count = count;
  free(copy);
  return true;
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
      if (!lists_add(cubes, cnf->outer[even + !is_true(membranes, &shape, slot, even)]))
        return false;
    }
  }
  return lists_add(cubes, 0);
}

void membrane_to_values(const Membranes *membranes, const Cnf *cnf, uint32_t slot, int8_t *values) {
  const Shape whole = cnf_shape(cnf), *shape = &whole;
  for (uint32_t even = 2; even < 2 * shape->variables; even += 2) {
    const int value =
        is_true(membranes, shape, slot, even) - is_true(membranes, shape, slot, even + 1);
    values[variable_of(cnf->outer[even])] = (int8_t)(cnf->outer[even] > 0 ? value : -value);
  }
}
