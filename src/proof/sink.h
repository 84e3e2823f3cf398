// A stage between a proof and its file, which changes the bytes on their way.
#ifndef SRC_PROOF_SINK_H
#define SRC_PROOF_SINK_H

#include "base/failure.h"

BEGIN_C

// The first member of a stage. Once a call has given false, only `destroy` may follow.
typedef struct Sink {
  bool (*put)(struct Sink *sink, const uint8_t *bytes, size_t count);
  bool (*finish)(struct Sink *sink); // after the last byte; it does not finish the next stage
  void (*destroy)(struct Sink *sink);
  uint64_t bytes;  // that it has passed on, once it is finished
  Failure failure; // empty if it was only stopped
} Sink;

// To the sink, or without one to the descriptor. Gives an errno or 0.
int write_fully(int descriptor, Sink *sink, const uint8_t *bytes, size_t count);

END_C

#endif
