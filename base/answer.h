// What an engine concludes. With ANSWER_UNKNOWN it was stopped, or its Failure says why it gave up.
#ifndef BASE_ANSWER_H
#define BASE_ANSWER_H

#include "base/names.h"

#define ANSWERS(X)             \
  X(ANSWER_UNKNOWN, "UNKNOWN") \
  X(ANSWER_SAT, "SAT")         \
  X(ANSWER_UNSAT, "UNSAT")
typedef enum Answer { ANSWERS(AS_CONSTANT) } Answer;

#endif
