#include "src/count/fingerprint.h"

#include <stdlib.h>

// The slot that holds the set, or else the empty one where it belongs.
static Fingerprint *find(const Fingerprints *table, Fingerprint set) {
  for (size_t at = set.low;; at++) {
    Fingerprint *slot = &table->slots[at & (table->capacity - 1)];
    if (!slot->high || (slot->low == set.low && slot->high == set.high))
      return slot;
  }
}

bool fingerprints_have(const Fingerprints *table, Fingerprint set) {
  return table->count && find(table, set)->high;
}

static bool grow(Fingerprints *table) {
  Fingerprints larger = {NULL, max_size(2 * table->capacity, 2), table->count};
  if (!(larger.slots = calloc(larger.capacity, sizeof *larger.slots)))
    return false;
  for (size_t i = 0; i < table->capacity; i++)
    if (table->slots[i].high)
      *find(&larger, table->slots[i]) = table->slots[i];
  free(table->slots);
  *table = larger;
  return true;
}

bool fingerprints_add(Fingerprints *table, Fingerprint set) {
  if (2 * table->count >= table->capacity && !grow(table))
    return false;
  Fingerprint *slot = find(table, set);
  table->count += !slot->high;
  *slot = set;
  return true;
}
