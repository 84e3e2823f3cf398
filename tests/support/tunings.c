#include "tests/support/tunings.h"

#include <math.h>
#include <string.h>

Tuning random_tuning(Random *random) {
  Tuning tuning = DEFAULT_TUNING;
  for (const TuningRow *row = TUNING_ROWS; row->name; row++) {
    const double between =
        row->min + ldexp(row->max - row->min, -1 - (int)random_below(random, 20));
    const double values[] = {row->min, row->max, row->whole ? floor(between) : between};
    const uint32_t pick = random_below(random, 2 * COUNT_OF(values));
    if (pick < COUNT_OF(values))
      memcpy((char *)&tuning + row->offset, &values[pick], sizeof(double));
  }
  return tuning;
}
