#include "src/circuit/aig.h"

#include "base/keys.h"
#include "base/map.h"

enum { FALSE_EDGE, TRUE_EDGE };

typedef struct Builder {
  Aig *aig;
  const GateSource *source;
  const Rows *clauses;
  bool wires;
  Map conjunctions;
  uint32_t *edges;   // by literal
  uint32_t *readers; // by variable: the last output to have it as a fanin
  uint32_t *holders; // by literal: one more than the last defining clause to hold it
  bool *implied;     // by clause: the gates see to it
  uint64_t *keys;    // room to sort a clause, or the constraints
} Builder;

static uint32_t add_node(Aig *aig, Node node) {
  const Node *a = &aig->nodes[node.edges[0] / 2], *b = &aig->nodes[node.edges[1] / 2];
  node.depth = max_u32(a->depth, b->depth) + 1;
  node.support |= a->support | b->support;
  aig->nodes[aig->count] = node;
  return 2 * aig->count++;
}

static uint32_t both(Builder *builder, uint32_t a, uint32_t b) {
  const uint32_t low = min_u32(a, b), high = max_u32(a, b);
  if (low == FALSE_EDGE || low == (high ^ 1))
    return FALSE_EDGE;
  if (low == TRUE_EDGE || low == high)
    return high;
  uint32_t *edge = map_at(&builder->conjunctions, (uint64_t)low << 32 | high);
  if (!*edge)
    *edge = add_node(builder->aig, (Node){.kind = NODE_AND, .edges = {low, high}});
  return *edge;
}

static uint32_t differ(Builder *builder, uint32_t a, uint32_t b) {
  const uint32_t sign = (a ^ b) & 1, x = a & ~1U, y = b & ~1U;
  const uint32_t ones = both(builder, x, y), zeros = both(builder, x ^ 1, y ^ 1);
  return both(builder, ones ^ 1, zeros ^ 1) ^ sign;
}

// Sorts an edge by how soon its value is known.
static uint64_t key_of(const Aig *aig, uint32_t edge) {
  const Node *node = &aig->nodes[edge / 2];
  return ((uint64_t)count_ones_64(node->support) << NODE_BITS | node->depth) << 32 | edge;
}

// Whether all of the clause but one literal is false. The chain takes each operand as it is ready.
static uint32_t conjoin(Builder *builder, uint32_t clause, uint32_t left_out) {
  uint32_t count = 0, edge = TRUE_EDGE;
  for (EACH_IN_ROW(literal, builder->clauses, clause))
    if (literal != left_out)
      builder->keys[count++] = key_of(builder->aig, builder->edges[literal ^ 1]);
  sort_keys(builder->keys, count);
  for (uint32_t i = 0; i < count; i++)
    edge = both(builder, edge, (uint32_t)builder->keys[i]);
  return edge;
}

static void define(Builder *builder, uint32_t literal, uint32_t edge, NodeKind wire) {
  if (builder->wires)
    edge = add_node(builder->aig, (Node){.kind = wire, .literal = literal, .edges = {edge}});
  builder->edges[literal] = edge;
  builder->edges[literal ^ 1] = edge ^ 1;
}

static bool is_within(const Builder *builder, uint32_t clause, const Gate *gate) {
  if (row_length(builder->clauses, clause) > gate->fanin_count + 1)
    return false;
  for (EACH_IN_ROW(literal, builder->clauses, clause))
    if (builder->readers[literal / 2] != gate->output)
      return false;
  return true;
}

// A clause with the output is implied only if it clashes with each one that defines it.
static void keep_unless_clashing(Builder *builder, const Gate *gate, uint32_t defining) {
  for (EACH_IN_ROW(literal, builder->clauses, defining))
    builder->holders[literal] = literal / 2 == gate->output / 2 ? 0 : defining + 1;
  for (EACH_IN_ROW(clause, &builder->source->occurrences, gate->output)) {
    if (!builder->implied[clause])
      continue;
    bool clashes = false;
    for (EACH_IN_ROW(literal, builder->clauses, clause))
      clashes |= builder->holders[literal ^ 1] == defining + 1;
    builder->implied[clause] = clashes;
  }
}

// Whether a clause within a parity rules out a row in which that is false. The search for gates may
// have passed over others.
static bool is_even_row(const Builder *builder, uint32_t clause, const Gate *gate) {
  uint32_t ones = 0;
  for (EACH_IN_ROW(literal, builder->clauses, clause))
    ones += literal / 2 != gate->output / 2 && literal % 2;
  return row_length(builder->clauses, clause) == gate->fanin_count + 1 && ones % 2 == 0;
}

// A clause can be within only the gate of its last variable, so `implied` is this gate's to set.
static void add_gate(Builder *builder, const Gate *gate) {
  const Rows *occurrences = &builder->source->occurrences;
  const uint32_t negation = gate->output ^ 1; // the clauses that hold this define the output
  const bool parity = gate->kind == GATE_PARITY, one_sided = gate->kind == GATE_ONE_SIDED;
  uint32_t edge = parity ? FALSE_EDGE : TRUE_EDGE;
  builder->readers[gate->output / 2] = gate->output;
  for (uint32_t i = 0; i < gate->fanin_count; i++) {
    builder->readers[gate->fanins[i]] = gate->output;
    if (parity)
      edge = differ(builder, edge, builder->edges[2 * (size_t)gate->fanins[i]]);
  }
  uint32_t defining = 0;
  for (EACH_IN_ROW(clause, occurrences, negation))
    defining += is_within(builder, clause, gate);
  const bool checked = !one_sided && defining <= builder->source->tuning->circuit_clash_checks;
  for (EACH_IN_ROW(clause, occurrences, gate->output))
    builder->implied[clause] = checked && is_within(builder, clause, gate);
  for (EACH_IN_ROW(clause, occurrences, negation)) {
    if (!is_within(builder, clause, gate))
      continue;
    builder->implied[clause] = !parity || is_even_row(builder, clause, gate);
    if (checked)
      keep_unless_clashing(builder, gate, clause);
    if (!parity)
      edge = both(builder, edge, conjoin(builder, clause, negation) ^ 1);
  }
  define(builder, gate->output, edge, one_sided ? NODE_ONE_SIDED_WIRE : NODE_WIRE);
}

// Takes the constraint that needs the fewest further inputs, and all that then need no more.
static void order_constraints(Aig *aig, uint64_t *keys, uint32_t count) {
  sort_keys(keys, count);
  for (uint64_t read = 0; count;) {
    uint64_t fewest = UINT64_MAX;
    for (uint32_t i = 0; i < count; i++) {
      const uint64_t further = aig->nodes[(uint32_t)keys[i] / 2].support & ~read;
      fewest = count_ones_64(further) < count_ones_64(fewest) ? further : fewest;
    }
    read |= fewest;
    uint32_t left = 0;
    for (uint32_t i = 0; i < count; i++) {
      if (aig->nodes[(uint32_t)keys[i] / 2].support & ~read)
        keys[left++] = keys[i];
      else
        aig->constraints[aig->constraint_count++] = (uint32_t)keys[i];
    }
    count = left;
  }
}

static void add_constraints(Builder *builder) {
  Aig *aig = builder->aig;
  uint32_t count = 0;
  if (builder->source->cnf.refuted)
    aig->constraints[count++] = TRUE_EDGE;
  for (uint32_t clause = 0; clause < builder->clauses->count; clause++) {
    aig->constraints[count] =
        builder->implied[clause] ? FALSE_EDGE : conjoin(builder, clause, NEVER);
    count += aig->constraints[count] != FALSE_EDGE;
  }
  for (uint32_t i = 0; i < count; i++)
    builder->keys[i] = key_of(aig, aig->constraints[i]);
  order_constraints(aig, builder->keys, count);
}

bool aig_build(Aig *aig, const Circuit *circuit, bool wires, Arena *arena) {
  const Cnf *cnf = &circuit->source.cnf;
  const size_t variables = cnf->variables, literals = rows_total(&cnf->clauses);
  *aig = (Aig){.nodes = ARENA_TAKE(arena, literals + 2 * variables, Node),
               .constraints = ARENA_TAKE(arena, cnf->clauses.count, uint32_t),
               .count = 1};
  Builder builder = {.aig = aig,
                     .source = &circuit->source,
                     .clauses = &cnf->clauses,
                     .wires = wires,
                     .conjunctions = map_create(arena, literals),
                     .edges = ARENA_TAKE(arena, 2 * variables, uint32_t),
                     .readers = ARENA_TAKE(arena, variables, uint32_t),
                     .holders = ARENA_TAKE(arena, 2 * variables, uint32_t),
                     .implied = ARENA_TAKE(arena, cnf->clauses.count, bool),
                     .keys = ARENA_TAKE(arena, max_size(variables, cnf->clauses.count), uint64_t)};
  if (arena->exhausted)
    return false;
  for (uint32_t literal = 2; literal < 2 * variables; literal++)
    if (cnf_is_unit(cnf, literal))
      define(&builder, literal, TRUE_EDGE, NODE_WIRE);
  for (uint32_t i = 0; i < circuit->input_count; i++) {
    const Node input = {NODE_INPUT, 2 * circuit->inputs[i], .support = UINT64_C(1) << i};
    define(&builder, input.literal, add_node(aig, input), NODE_WIRE);
  }
  for (uint32_t i = 0; i < circuit->gate_count; i++)
    add_gate(&builder, &circuit->gates[i]);
  add_constraints(&builder);
  return true;
}
