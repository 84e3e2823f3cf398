// A stream for CaDiCaL's binary DRAT. The steps go on to a Drat, in that one's format and in the
// file's numbering.
#ifndef SRC_CADICAL_RELAY_H
#define SRC_CADICAL_RELAY_H

#include <pthread.h>

#include "src/formula/formula.h"
#include "src/proof/drat.h"

BEGIN_C

// `outer` is that of the Cnf whose numbering the solver has, or NULL. Streams on one Drat have one
// `lock`, and others NULL. With a lock or under cubes no clause of the formula is deleted, since
// other solvers may need it. NULL without memory. Closing the
// stream frees all that it has taken. A failure shows in the Drat.
FILE *relay_open(Drat *drat, const Formula *formula, const int32_t *outer, pthread_mutex_t *lock);

END_C

#endif
