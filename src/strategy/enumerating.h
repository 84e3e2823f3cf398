// A problem on its way to the enumerating strategy. Whether that suits it shows only once it has
// been compiled.
#ifndef SRC_STRATEGY_ENUMERATING_H
#define SRC_STRATEGY_ENUMERATING_H

#include "src/circuit/network.h"
#include "src/strategy/strategy.h"

typedef struct Compilation {
  Arena arena;
  Circuit circuit;
  Network network;         // of the quick program
  Enumerating enumerating; // with its tables on the host
} Compilation;

// False if the problem is no circuit of so few inputs, or too large for the device, or the arena is
// exhausted. Free the compilation in either case.
bool enumerating_compile(Compilation *compilation, const Problem *problem, uint32_t most_inputs,
                         bool keep_models, const DeviceArena *store);
void compilation_free(Compilation *compilation);

// Of a search that meets no model, in cells times lanes.
double enumerating_work(Compilation *compilation, const Problem *problem);

void enumerating_prepare(Strategy *strategy, const Compilation *compilation, DeviceArena *store);

#endif
