// Chooses among the possible gates. One is taken as soon as all its fanins are known; when there is
// none, the likeliest variable becomes an input.
#include "src/circuit/circuit.h"

#include "src/cnf/trail.h"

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
  Rows readers;            // by variable: the gates that have it as a fanin
  uint32_t *missing;       // by gate: its unknown fanins
  Ready ready[2];          // full gates, which come first, and one-sided ones
  Confidence *confidences; // by variable
  bool *known;
  uint32_t *order; // the variables, the most used first
} Wiring;

static bool prepare_wiring(Wiring *wiring, Arena *arena) {
  const Rows *fanins = &wiring->gates.fanins, *occurrences = &wiring->circuit->source.occurrences;
  uint32_t *rarities = ARENA_TAKE(arena, wiring->variables, uint32_t);
  wiring->readers = rows_transpose(fanins, wiring->variables, 0, UINT32_MAX, arena, NULL);
  wiring->missing = ARENA_TAKE(arena, fanins->count, uint32_t);
  wiring->ready[0].gates = ARENA_TAKE(arena, fanins->count, uint32_t);
  wiring->ready[1].gates = ARENA_TAKE(arena, fanins->count, uint32_t);
  wiring->confidences = ARENA_TAKE(arena, wiring->variables, Confidence);
  wiring->known = ARENA_TAKE(arena, wiring->variables, bool);
  wiring->order = ARENA_TAKE(arena, wiring->variables, uint32_t);
  wiring->circuit->gates = ARENA_TAKE(arena, wiring->variables, Gate);
  if (arena->exhausted)
    return false;
  for (uint32_t variable = 0; variable < wiring->variables; variable++) {
    wiring->order[variable] = variable;
    rarities[variable] = rows_total(occurrences) - row_length(occurrences, 2 * variable) -
                         row_length(occurrences, 2 * variable + 1);
  }
  arena->exhausted = !sort_order(wiring->order, wiring->variables, rarities, NULL);
  return !arena->exhausted;
}

static void make_ready(Wiring *wiring, uint32_t gate) {
  Ready *ready = &wiring->ready[wiring->gates.of[gate].kind == GATE_ONE_SIDED];
  ready->gates[ready->count++] = gate;
}

static void make_known(Wiring *wiring, uint32_t variable) {
  wiring->known[variable] = true;
  for (EACH_IN_ROW(gate, &wiring->readers, variable))
    if (--wiring->missing[gate] == 0)
      make_ready(wiring, gate);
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

// Forgets all but the constants.
static void start_over(Wiring *wiring) {
  wiring->circuit->input_count = wiring->circuit->gate_count = 0;
  for (Ready *ready = wiring->ready; ready < wiring->ready + 2; ready++)
    ready->taken = ready->count = 0;
  for (uint32_t gate = 0; gate < wiring->gates.fanins.count; gate++) {
    wiring->missing[gate] = wiring->gates.of[gate].fanin_count;
    if (!wiring->missing[gate])
      make_ready(wiring, gate);
  }
  for (uint32_t variable = 0; variable < wiring->variables; variable++)
    wiring->known[variable] = is_constant(&wiring->circuit->source.cnf, variable);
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
    const uint32_t variable = wiring->order[i];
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
      const uint32_t variable = wiring->order[i];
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
  const bool *const hints[] = {NULL, peel_outputs(&wiring->gates, 1, arena),
                               peel_outputs(&wiring->gates, 2, arena)};
  uint32_t best = 0, fewest = UINT32_MAX;
  for (uint32_t i = 0; i < COUNT_OF(hints); i++) {
    const uint32_t inputs = choose_inputs(wiring, hints[i]);
    best = inputs < fewest ? i : best;
    fewest = min_u32(fewest, inputs);
  }
  return fewest > MAX_INPUTS ? fewest : choose_inputs(wiring, hints[best]);
}

bool circuit_recover(Circuit *circuit, const Cnf *cnf, const Tuning *tuning, uint32_t max_inputs,
                     bool keep_models, Arena *arena) {
  assert(max_inputs <= MAX_INPUTS);
  *circuit = (Circuit){.source.tuning = tuning};
  GateSource *source = &circuit->source;
  if (!cnf_simplify(&source->cnf, cnf, arena))
    return false;
  source->occurrences = cnf_occurrences(&source->cnf, 0, UINT32_MAX, arena, NULL);
  Wiring wiring = {.circuit = circuit, .variables = cnf->variables};
  return gates_find(&wiring.gates, source, max_inputs, !keep_models, arena) &&
         prepare_wiring(&wiring, arena) && choose_fewest_inputs(&wiring, arena) <= max_inputs &&
         !arena->exhausted;
}
