// Where the user wants membranes to run.
#ifndef SRC_RACE_PLACEMENT_H
#define SRC_RACE_PLACEMENT_H

#include "base/names.h"
#include "base/sizes.h"

#define PLACES(X)                                               \
  X(PLACE_AUTO, "auto") /* the GPU if it works, else the CPU */ \
  X(PLACE_CPU, "cpu")                                           \
  X(PLACE_GPU, "gpu")
typedef enum Place { PLACES(AS_CONSTANT) } Place;

typedef struct Placement {
  Place place;
  uint32_t gpu;     // its number
  uint32_t threads; // the cores to keep busy; at least 1
} Placement;

#endif
