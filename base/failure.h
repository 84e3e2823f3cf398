// Why something could not be done, in words for the user. Only cli/ prints it.
#ifndef BASE_FAILURE_H
#define BASE_FAILURE_H

#include "base/sizes.h"

BEGIN_C

typedef struct Failure {
  char message[1024]; // empty while all is well
} Failure;

// Records the cause unless an earlier one stands. Returns false, for `return fail(...)`.
bool fail(Failure *failure, const char *format, ...) __attribute__((format(printf, 2, 3)));

static inline bool failed(const Failure *failure) { return failure->message[0] != '\0'; }

END_C

#endif
