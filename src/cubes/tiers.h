// How much of a search lies in each of a list of cubes. A search that was cut finer leaves small
// cubes in front of large ones, and its progress is true only if it remembers that.
#ifndef SRC_CUBES_TIERS_H
#define SRC_CUBES_TIERS_H

#include "base/sizes.h"

enum { MAX_TIERS = 8 };

// Consecutive cubes that count the same.
typedef struct Tier {
  size_t cubes;
  double work; // the share of the whole search in all of them
} Tier;

typedef struct Tiers {
  uint32_t count;
  Tier of[MAX_TIERS]; // none is empty
} Tiers;

static inline Tiers tiers_alike(size_t cubes) { return (Tiers){1, {{cubes, 1}}}; }

Tier tiers_total(const Tiers *tiers);

// Without room for the tier, it joins the first.
void tiers_prepend(Tiers *tiers, Tier tier);

// Takes cubes off the first tier, and returns their work.
double tiers_take(Tiers *tiers, size_t cubes);

#endif
