// How many instances of CaDiCaL the memory has room for.
#ifndef SRC_CADICAL_FOOTPRINT_H
#define SRC_CADICAL_FOOTPRINT_H

#include "base/tuning.h"
#include "src/formula/formula.h"

BEGIN_C

// Beside all that the process holds now, by an estimate. Negative if that is too much already.
double room_for_instances(const Formula *formula, const Tuning *tuning);

END_C

#endif
