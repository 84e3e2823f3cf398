// Tells which way reversible gates point: a variable that only one gate is left to hold can be its
// output, whatever the rest do.
#include "src/circuit/gates.h"

static bool counts(const Gate *gate, uint32_t min_fanins) {
  return gate->kind != GATE_ONE_SIDED && gate->fanin_count >= min_fanins;
}

// A reversible gate is gone once any of its variables has come off.
static const Gate *remaining_gate(const Gate *gate, const bool *peeled, uint32_t min_fanins) {
  for (; gate; gate = gate->other) {
    bool remains = counts(gate, min_fanins);
    for (uint32_t i = 0; i < gate->fanin_count; i++)
      remains &= !peeled[gate->fanins[i]];
    if (remains)
      break;
  }
  return gate;
}

const bool *peel_outputs(const Gates *gates, uint32_t min_fanins, Arena *arena) {
  const uint32_t variables = gates->source->cnf.variables;
  bool *peeled = ARENA_TAKE(arena, variables, bool);
  uint32_t *holders = ARENA_TAKE(arena, variables, uint32_t); // by variable: remaining gates
  uint32_t *loners = ARENA_TAKE(arena, variables, uint32_t), count = 0;
  if (arena->exhausted)
    return NULL;
  for (const Gate *gate = gates->of; gate < gates->of + gates->fanins.count; gate++) {
    if (gate->repeat || !counts(gate, min_fanins))
      continue;
    holders[gate->output / 2]++;
    for (uint32_t i = 0; i < gate->fanin_count; i++)
      holders[gate->fanins[i]]++;
  }
  for (uint32_t variable = 1; variable < variables; variable++)
    if (holders[variable] == 1)
      loners[count++] = variable;
  while (count) {
    const uint32_t variable = loners[--count];
    const Gate *gate = remaining_gate(gates->last[variable], peeled, min_fanins);
    peeled[variable] = gate != NULL;
    for (uint32_t i = 0; gate && i < gate->fanin_count; i++)
      if (--holders[gate->fanins[i]] == 1)
        loners[count++] = gate->fanins[i];
  }
  return peeled;
}
