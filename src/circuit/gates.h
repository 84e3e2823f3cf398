// Finds the ways in which a variable could be the output of a gate.
#ifndef SRC_CIRCUIT_GATES_H
#define SRC_CIRCUIT_GATES_H

#include "base/tuning.h"
#include "src/cnf/cnf.h"

// What gates are sought in: a formula whose units have been propagated.
typedef struct GateSource {
  Cnf cnf;
  Rows occurrences;
  const Tuning *tuning;
} GateSource;

static inline bool is_constant(const Cnf *cnf, uint32_t variable) {
  return cnf_is_unit(cnf, 2 * variable) || cnf_is_unit(cnf, 2 * variable + 1);
}

typedef enum GateKind {
  GATE_FULL,   // the fanins leave the output no choice
  GATE_PARITY, // the same, with the output as the XOR of the fanins' even literals
  // Half a gate (Plaisted and Greenbaum, 1986): no other clause holds the negated output, so it
  // does no harm to make that true whenever these allow. That keeps satisfiability, but loses
  // models.
  GATE_ONE_SIDED,
} GateKind;

// The output is true unless a clause forbids that whose other variables are all among the fanins.
typedef struct Gate {
  GateKind kind;
  uint32_t output; // a literal
  uint32_t fanin_count;
  const uint32_t *fanins;   // variables
  const struct Gate *other; // the one before it with the same variable, or NULL
  // Its variables also form a gate with another of them as the output, as those of an XOR do. All
  // such gates but the first are repeats.
  bool reversible, repeat;
} Gate;

typedef struct Gates {
  const GateSource *source;
  Gate *of;
  Rows fanins; // a row for each gate
  uint32_t max_fanins;
  const Gate **last; // by variable
  uint32_t *marks;   // by literal
  bool *claimed;     // by clause
  uint64_t work;     // scopes visited so far
} Gates;

// False if the arena is exhausted, or as soon as more than `max_inputs` variables have no gate,
// which is how most formulas leave.
bool gates_find(Gates *gates, const GateSource *source, uint32_t max_inputs, bool one_sided_too,
                Arena *arena);

// Tells by variable whether it is the output of a gate with at least `min_fanins`, as far as that
// shows from the outputs backwards. NULL without memory.
const bool *peel_outputs(const Gates *gates, uint32_t min_fanins, Arena *arena);

#endif
