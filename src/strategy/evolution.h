// The strategies of evolution, by the names that users give them.
#ifndef SRC_STRATEGY_EVOLUTION_H
#define SRC_STRATEGY_EVOLUTION_H

#include "base/names.h"

#define EVOLUTIONS(X)             \
  X(EVOLUTION_AUTO, "auto")       \
  X(EVOLUTION_PROBING, "probing") \
  X(EVOLUTION_SLICING, "slicing") \
  X(EVOLUTION_ENUMERATING, "enumerating")
typedef enum Evolution { EVOLUTIONS(AS_CONSTANT) } Evolution;

#endif
