#include "base/rows.h"

#include <string.h>

enum { DIGIT_BITS = 11, DIGITS = 1 << DIGIT_BITS }; // the counters of one digit stay in the cache

Rows rows_create(Arena *arena, size_t max_rows, size_t max_items) {
  uint32_t *starts = ARENA_RESERVE(arena, max_rows, uint32_t);
  if (!starts)
    return (Rows){0};
  starts[0] = 0;
  return (Rows){0, starts, ARENA_RESERVE(arena, max_items, uint32_t)};
}

void rows_append(Rows *rows, const Rows *from, uint32_t row) {
  const uint32_t length = row_length(from, row);
  memcpy(row_items(rows, rows->count), row_items(from, row), length * sizeof *rows->items);
  rows_close(rows, length);
}

Rows rows_transpose(const Rows *rows, uint32_t bound, uint32_t min_length, uint32_t max_length,
                    Arena *arena, const Stop *stop) {
  uint32_t *starts = ARENA_TAKE(arena, bound, uint32_t);
  if (!starts)
    return (Rows){0};
  for (uint32_t row = 0; row < rows->count; row++) {
    if (stop_polled(stop, row))
      return (Rows){0};
    if (row_length(rows, row) >= min_length && row_length(rows, row) <= max_length)
      for (EACH_IN_ROW(item, rows, row))
        starts[item]++;
  }
  // Each entry of `starts` is first the end of its row, which then fills from the back.
  for (uint32_t item = 0; item < bound; item++)
    starts[item + 1] += starts[item];
  uint32_t *items = ARENA_TAKE(arena, starts[bound], uint32_t);
  for (uint32_t row = rows->count; items && row-- > 0;) {
    if (stop_polled(stop, row))
      return (Rows){0};
    if (row_length(rows, row) >= min_length && row_length(rows, row) <= max_length)
      for (EACH_IN_ROW(item, rows, row))
        items[--starts[item]] = row;
  }
  return (Rows){bound, starts, items};
}

// `digits` has a row of one item for each place in the order.
static bool sort_by_digit(uint32_t *order, const Rows *digits, uint32_t bound, const Stop *stop) {
  Arena arena = {0};
  uint32_t *places = rows_transpose(digits, bound, 1, 1, &arena, stop).items;
  for (uint32_t i = 0; places && i < digits->count; i++)
    places[i] = order[places[i]];
  const bool sorted = places != NULL;
  if (sorted)
    memcpy(order, places, digits->count * sizeof *order);
  arena_release(&arena);
  return sorted;
}

bool sort_order(uint32_t *order, uint32_t count, const uint32_t *keys, const Stop *stop) {
  Arena arena = {0};
  Rows digits = rows_create(&arena, count, count);
  bool going = digits.items != NULL;
  uint32_t bits = 0;
  for (uint32_t i = 0; going && i < count; i++) {
    bits |= keys[order[i]];
    rows_close(&digits, 1);
  }
  for (uint32_t shift = 0; going && (uint64_t)bits >> shift; shift += DIGIT_BITS) {
    for (uint32_t i = 0; i < count; i++)
      digits.items[i] = (keys[order[i]] >> shift) % DIGITS;
    going = sort_by_digit(order, &digits, min_u32(bits >> shift, DIGITS - 1) + 1, stop);
  }
  arena_release(&arena);
  return going;
}
