#include "src/cubes/tiers.h"

#include <string.h>

static Tier join(Tier a, Tier b) { return (Tier){a.cubes + b.cubes, a.work + b.work}; }

Tier tiers_total(const Tiers *tiers) {
  Tier total = {0};
  for (uint32_t i = 0; i < tiers->count; i++)
    total = join(total, tiers->of[i]);
  return total;
}

void tiers_prepend(Tiers *tiers, Tier tier) {
  if (!tier.cubes)
    return;
  if (tiers->count == MAX_TIERS)
    tier = join(tier, tiers->of[0]);
  else
    memmove(tiers->of + 1, tiers->of, tiers->count++ * sizeof(Tier));
  tiers->of[0] = tier;
}

double tiers_take(Tiers *tiers, size_t cubes) {
  Tier *first = &tiers->of[0];
  assert(tiers->count && cubes <= first->cubes);
  const double work = first->work * ((double)cubes / (double)first->cubes);
  first->cubes -= cubes;
  first->work -= work;
  if (!first->cubes)
    memmove(tiers->of, tiers->of + 1, --tiers->count * sizeof(Tier));
  return work;
}
