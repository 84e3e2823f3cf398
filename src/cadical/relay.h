// A stream for CaDiCaL's binary DRAT. The steps go on to a Drat, in that one's format and in the
// file's numbering.
#ifndef SRC_CADICAL_RELAY_H
#define SRC_CADICAL_RELAY_H

#include "src/formula/formula.h"
#include "src/proof/drat.h"

BEGIN_C

// `outer` is that of the Cnf whose numbering the solver has, or NULL. Under cubes no clause of the
// formula is deleted, since the proofs of other cubes may follow. NULL without memory. Closing the
// stream frees all that it has taken. A failure shows in the Drat.
FILE *relay_open(Drat *drat, const Formula *formula, const int32_t *outer);

END_C

#endif
