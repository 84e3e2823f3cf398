#include "tests/support/stint.h"

#include "tests/support/support.h"

void stint_count_down(void *listener, const StepTrace *step) {
  Stint *stint = listener;
  if (step->step >= stint->steps)
    meter_stop(&stint->meter);
}

bool stint_keep(void *self, const Lists *unfinished, const Tiers *tiers, Failure *failure) {
  (void)failure;
  Stint *stint = self;
  lists_free(&stint->left);
  for (size_t i = 0; i < unfinished->length; i++)
    add_literal(&stint->left, unfinished->literals[i]);
  stint->tiers = *tiers;
  stint->keeps++;
  EXPECT(tiers_total(tiers).cubes == unfinished->count, "a tier for every cube");
  return true;
}
