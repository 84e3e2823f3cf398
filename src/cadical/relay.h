// A stream for a solver that writes its own binary DRAT. The steps go on to a Drat, in that one's
// format and in the file's numbering.
#ifndef SRC_CADICAL_RELAY_H
#define SRC_CADICAL_RELAY_H

#include "src/proof/drat.h"

BEGIN_C

typedef uint32_t Renumbering(const void *context, uint32_t variable);

// NULL without memory. Closing the stream frees all that it has taken. A failure shows in the Drat.
FILE *relay_open(Drat *drat, Renumbering *to_file, const void *context);

END_C

#endif
