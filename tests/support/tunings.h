// Settings of the table of constants that no one would choose, and that must still work.
#ifndef TESTS_SUPPORT_TUNINGS_H
#define TESTS_SUPPORT_TUNINGS_H

#include "base/random.h"
#include "base/tuning.h"

// Each constant has its default, an end of its range, or a value in between.
Tuning random_tuning(Random *random);

#endif
