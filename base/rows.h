// Lists of numbers that lie end to end, such as clauses, or the occurrences of each literal.
#ifndef BASE_ROWS_H
#define BASE_ROWS_H

#include "base/arena.h"
#include "base/stop.h"

BEGIN_C

typedef struct Rows {
  uint32_t count;
  uint32_t *starts, *items; // `starts` has an entry more, for the end of the last row
} Rows;

// No rows yet, but room for so many. `items` is NULL without memory.
Rows rows_create(Arena *arena, size_t max_rows, size_t max_items);

static inline uint32_t row_length(const Rows *rows, uint32_t row) {
  return rows->starts[row + 1] - rows->starts[row];
}

static inline uint32_t *row_items(const Rows *rows, uint32_t row) {
  return rows->items + rows->starts[row];
}

// The items of all rows.
static inline uint32_t rows_total(const Rows *rows) { return rows->starts[rows->count]; }

// Appends the row that has been written at row_items(rows, rows->count).
static inline void rows_close(Rows *rows, uint32_t length) {
  rows->starts[rows->count + 1] = rows_total(rows) + length;
  rows->count++;
}

// Appends a row of `from`.
void rows_append(Rows *rows, const Rows *from, uint32_t row);

// Goes in the parentheses of a `for`, and declares `item`.
// NOLINTBEGIN(bugprone-macro-parentheses)
#define EACH_IN_ROW(item, rows, row)                                                          \
  uint32_t *item##_at = row_items(rows, row), *item##_end = row_items(rows, (row) + 1), item; \
  item##_at < item##_end && (item = *item##_at, true);                                        \
  item##_at++
// NOLINTEND(bugprone-macro-parentheses)

// A counting sort: for each number below `bound`, the rows that hold it, ascending. Rows of other
// lengths are left out. `items` is NULL on a shortage or a stop.
Rows rows_transpose(const Rows *rows, uint32_t bound, uint32_t min_length, uint32_t max_length,
                    Arena *arena, const Stop *stop);

// Sorts indices into `keys` by rising key, and keeps equals in their order. It takes linear time.
// False on a shortage or a stop.
bool sort_order(uint32_t *order, uint32_t count, const uint32_t *keys, const Stop *stop);

END_C

#endif
