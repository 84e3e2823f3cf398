// Writes to a descriptor on a thread of its own. The system takes as long over a proof's bytes as
// the search does to make them, and so the two overlap.
#ifndef SRC_PROOF_SPOOL_H
#define SRC_PROOF_SPOOL_H

#include "src/proof/sink.h"

BEGIN_C

typedef struct Spool Spool;

// It writes as write_fully does. NULL without memory or a thread.
Spool *spool_open(int descriptor, Sink *sink);

// These return the errno of the first failed write, or 0. Closing waits for all that was put.
int spool_put(Spool *spool, const uint8_t *bytes, size_t count);
int spool_close(Spool *spool);

END_C

#endif
