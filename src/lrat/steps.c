#include "src/lrat/steps.h"

#include "base/array.h"

enum { DELETED_AT_ONCE = 64, FRAMING_NUMBERS = 4 };

bool steps_reserve(Steps *steps, size_t numbers) {
  steps->exhausted |=
      !ARRAY_RESERVE(steps->bytes, steps->capacity,
                     steps->length + (numbers + FRAMING_NUMBERS) * DRAT_NUMBER_BYTES);
  return !steps->exhausted;
}

static bool open_step(Steps *steps, bool deletion, size_t numbers) {
  if (!steps_reserve(steps, numbers))
    return false;
  steps->last_id += !deletion;
  if (!steps->binary)
    steps_add(steps, (int64_t)steps->last_id);
  steps->length = (size_t)(drat_open_step(steps->binary, deletion, steps->bytes + steps->length) -
                           steps->bytes);
  if (steps->binary && !deletion)
    steps_add(steps, (int64_t)steps->last_id);
  return true;
}

bool steps_begin(Steps *steps, size_t numbers) {
  if (steps->spent_count >= DELETED_AT_ONCE)
    steps_delete_spent(steps);
  return open_step(steps, false, numbers);
}

void steps_end(Steps *steps) {
  steps_add(steps, 0);
  if (!steps->binary)
    steps->bytes[steps->length - 1] = '\n';
}

void steps_spend(Steps *steps, uint64_t id) {
  if (ARRAY_RESERVE(steps->spent, steps->spent_capacity, steps->spent_count + 1))
    steps->spent[steps->spent_count++] = id;
  else
    steps->exhausted = true;
}

void steps_delete_spent(Steps *steps) {
  if (!steps->spent_count || !open_step(steps, true, steps->spent_count))
    return;
  for (size_t i = 0; i < steps->spent_count; i++)
    steps_add(steps, (int64_t)steps->spent[i]);
  steps->spent_count = 0;
  steps_end(steps);
}

void steps_free(Steps *steps) {
  free(steps->bytes);
  free(steps->spent);
}
