// The bytes of a file as they are stored, from a reader that can be stopped while it waits.
#ifndef SRC_FORMULA_FEED_H
#define SRC_FORMULA_FEED_H

#include "base/failure.h"
#include "base/stop.h"

typedef struct Feed {
  int descriptor;
  const Stop *stop;
  uint64_t allowance; // bytes that may yet be read or unpacked
} Feed;

// A descriptor for a Feed, even of a named pipe that has no writer yet. Negative with a failure.
int feed_open(const char *path, Failure *failure);

// Gives 0 at the end, and with a failure.
size_t feed_read(Feed *feed, void *bytes, size_t size, Failure *failure);

// Takes bytes from the allowance. Fails once that is used up, or a stop is requested.
bool feed_spend(Feed *feed, size_t bytes, Failure *failure);

#endif
