// Chooses among the possible gates. One is taken as soon as all its fanins are known; when there is
// none, the likeliest variable becomes an input.
#include "src/circuit/circuit.h"

#include "base/keys.h"
#include "src/circuit/peeling.h"

// How sure it is that a variable is an output, by the gates that it could have.
typedef enum Confidence { NO_GATE, DOUBTFUL, REVERSIBLE, SURE } Confidence;

// Gates whose fanins are known, in the order in which they became so.
typedef struct Ready {
  uint32_t *gates;
  uint32_t taken, count;
} Ready;

typedef struct Wiring {
  Circuit *circuit;
  Gates gates;
  uint32_t variables;
  uint32_t *reader_starts, *readers; // by variable: the gates that have it as a fanin
  uint32_t *missing;                 // by gate: its unknown fanins
  Ready ready[2];                    // full gates, which come first, and one-sided ones
  Confidence *confidences;           // by variable
  bool *known;
  uint64_t *order; // keys with a variable in their low bits, the most used first
} Wiring;

static bool list_readers(Wiring *wiring, Arena *arena) {
  const Gates *gates = &wiring->gates;
  uint32_t *starts = wiring->reader_starts = ARENA_TAKE(arena, wiring->variables, uint32_t);
  wiring->readers = ARENA_TAKE(arena, gates->fanin_count, uint32_t);
  wiring->missing = ARENA_TAKE(arena, gates->count, uint32_t);
  wiring->ready[0].gates = ARENA_TAKE(arena, gates->count, uint32_t);
  wiring->ready[1].gates = ARENA_TAKE(arena, gates->count, uint32_t);
  wiring->confidences = ARENA_TAKE(arena, wiring->variables, Confidence);
  wiring->known = ARENA_TAKE(arena, wiring->variables, bool);
  wiring->order = ARENA_TAKE(arena, wiring->variables, uint64_t);
  wiring->circuit->gates = ARENA_TAKE(arena, wiring->variables, Gate);
  if (arena->exhausted)
    return false;
  for (uint32_t at = 0; at < gates->fanin_count; at++)
    starts[gates->fanins[at]]++;
  for (uint32_t variable = 1; variable <= wiring->variables; variable++)
    starts[variable] += starts[variable - 1];
  for (uint32_t gate = gates->count; gate-- > 0;)
    for (uint32_t i = 0; i < gates->of[gate].fanin_count; i++)
      wiring->readers[--starts[gates->of[gate].fanins[i]]] = gate;
  return true;
}

static void make_ready(Wiring *wiring, uint32_t gate) {
  Ready *ready = &wiring->ready[wiring->gates.of[gate].kind == GATE_ONE_SIDED];
  ready->gates[ready->count++] = gate;
}

static void make_known(Wiring *wiring, uint32_t variable) {
  wiring->known[variable] = true;
  for (uint32_t at = wiring->reader_starts[variable]; at < wiring->reader_starts[variable + 1];
       at++)
    if (--wiring->missing[wiring->readers[at]] == 0)
      make_ready(wiring, wiring->readers[at]);
}

static void take_ready_gates(Wiring *wiring, bool one_sided_too) {
  for (;;) {
    Ready *ready = wiring->ready;
    ready += one_sided_too && ready->taken == ready->count;
    if (ready->taken == ready->count)
      return;
    const Gate *gate = &wiring->gates.of[ready->gates[ready->taken++]];
    if (!wiring->known[gate->output / 2]) {
      wiring->circuit->gates[wiring->circuit->gate_count++] = *gate;
      make_known(wiring, gate->output / 2);
    }
  }
}

static void order_by_use(Wiring *wiring) {
  const Residue *residue = &wiring->circuit->residue;
  for (uint32_t variable = 0; variable < wiring->variables; variable++) {
    const uint32_t uses =
        occurrences_of(residue, 2 * variable) + occurrences_of(residue, 2 * variable + 1);
    wiring->order[variable] = (uint64_t)~uses << 16 | variable;
  }
  sort_keys(wiring->order, wiring->variables);
}

// Forgets all but the constants.
static void start_over(Wiring *wiring) {
  wiring->circuit->input_count = wiring->circuit->gate_count = 0;
  for (Ready *ready = wiring->ready; ready < wiring->ready + 2; ready++)
    ready->taken = ready->count = 0;
  for (uint32_t gate = 0; gate < wiring->gates.count; gate++) {
    wiring->missing[gate] = wiring->gates.of[gate].fanin_count;
    if (!wiring->missing[gate])
      make_ready(wiring, gate);
  }
  for (uint32_t variable = 0; variable < wiring->variables; variable++)
    wiring->known[variable] = is_constant(&wiring->circuit->residue.problem, variable);
}

static void set_confidences(Wiring *wiring, const bool *peeled) {
  for (uint32_t variable = 1; variable < wiring->variables; variable++) {
    uint32_t confidence = peeled && peeled[variable] ? SURE : NO_GATE;
    for (const Gate *gate = wiring->gates.last[variable]; gate; gate = gate->other)
      confidence = max_u32(confidence, gate->kind == GATE_ONE_SIDED ? DOUBTFUL
                                       : gate->reversible           ? REVERSIBLE
                                                                    : SURE);
    wiring->confidences[variable] = (Confidence)confidence;
  }
}

// What the reversible gates leave open even if all else is known may well be an input.
static void rehearse(Wiring *wiring) {
  start_over(wiring);
  for (uint32_t variable = 1; variable < wiring->variables; variable++)
    if (wiring->confidences[variable] != REVERSIBLE && !wiring->known[variable])
      make_known(wiring, variable);
  for (uint32_t i = 0; i < wiring->variables; i++) {
    const uint16_t variable = (uint16_t)wiring->order[i];
    take_ready_gates(wiring, false);
    if (!wiring->known[variable]) {
      wiring->confidences[variable] = DOUBTFUL;
      make_known(wiring, variable);
    }
  }
}

// Returns their number, or one more than MAX_INPUTS.
static uint32_t choose_inputs(Wiring *wiring, const bool *peeled) {
  Circuit *circuit = wiring->circuit;
  set_confidences(wiring, peeled);
  rehearse(wiring);
  start_over(wiring);
  for (Confidence confidence = NO_GATE; confidence <= SURE; confidence++) {
    for (uint32_t i = 0; i < wiring->variables; i++) {
      const uint16_t variable = (uint16_t)wiring->order[i];
      take_ready_gates(wiring, true);
      if (wiring->known[variable] || wiring->confidences[variable] != confidence)
        continue;
      if (circuit->input_count == MAX_INPUTS)
        return MAX_INPUTS + 1;
      circuit->inputs[circuit->input_count++] = variable;
      make_known(wiring, variable);
    }
  }
  return circuit->input_count;
}

// Peeling is exact until it meets a constraint that looks like a gate. That is mostly an
// equivalence, but passing those over can mislead it, so each way is tried.
static uint32_t choose_fewest_inputs(Wiring *wiring, Arena *arena) {
  const bool *const hints[] = {NULL, peel_outputs(&wiring->gates, wiring->variables, 1, arena),
                               peel_outputs(&wiring->gates, wiring->variables, 2, arena)};
  uint32_t best = 0, fewest = UINT32_MAX;
  for (uint32_t i = 0; i < COUNT_OF(hints); i++) {
    const uint32_t inputs = choose_inputs(wiring, hints[i]);
    best = inputs < fewest ? i : best;
    fewest = min_u32(fewest, inputs);
  }
  return fewest > MAX_INPUTS ? fewest : choose_inputs(wiring, hints[best]);
}

bool circuit_recover(Circuit *circuit, const Problem *problem, uint32_t most_inputs,
                     bool keep_models, Arena *arena) {
  assert(most_inputs <= MAX_INPUTS);
  *circuit = (Circuit){0};
  Wiring wiring = {.circuit = circuit, .variables = problem->shape.variables};
  arena->exhausted |= !residue_create(&circuit->residue, problem, arena);
  if (arena->exhausted ||
      !gates_find(&wiring.gates, &circuit->residue, most_inputs, !keep_models, arena) ||
      !list_readers(&wiring, arena))
    return false;
  order_by_use(&wiring);
  return choose_fewest_inputs(&wiring, arena) <= most_inputs && !arena->exhausted;
}

void circuit_free(Circuit *circuit) { residue_free(&circuit->residue); }
