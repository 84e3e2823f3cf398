// Goes depth first from each constraint in turn, and frees a slot when its last reader has run.
// Which leaf is best to start with depends on the circuit, so each order is tried.
#include <string.h>

#include "src/circuit/cover.h"

typedef enum Order { LATEST_FIRST, EARLIEST_FIRST, ORDERS } Order;

// Where a node's value is, once it has been computed.
typedef struct Value {
  bool computed, negated;
  uint32_t slot;
  uint32_t reads; // so far
} Value;

typedef struct Writer {
  const Aig *aig;
  const Match *matches;
  Order order;
  Program program;
  Cell *cells;
  Action *actions;
  Input *inputs;
  Value *values;
  uint32_t *path;   // the nodes that wait for a leaf
  uint32_t *vacant; // slots
  uint32_t vacant_count;
} Writer;

static uint32_t mask_of(bool flip) { return flip ? UINT32_MAX : 0; }

// Returns the slot, which an output of the same operation may take over.
static uint32_t read_node(Writer *writer, uint32_t node) {
  Value *value = &writer->values[node];
  if (node && ++value->reads == writer->matches[node].readers)
    writer->vacant[writer->vacant_count++] = value->slot;
  return value->slot;
}

static uint32_t place_node(Writer *writer, uint32_t node, bool negated) {
  uint32_t slot = 0;
  if (writer->matches[node].readers)
    slot = writer->vacant_count ? writer->vacant[--writer->vacant_count]
                                : SLOT_PITCH * writer->program.slots++;
  writer->values[node] = (Value){.computed = true, .negated = negated, .slot = slot};
  return slot;
}

// A bit for each leaf whose slot holds the negation of what the match takes.
static uint32_t flips_in_slots(const Writer *writer, const Match *match) {
  uint32_t flips = match->flips;
  for (uint32_t i = 0; i < 3; i++)
    flips ^= (uint32_t)writer->values[match->leaves[i]].negated << i;
  return flips;
}

// Negating all operands negates a majority, so a cell needs to flip one at most.
static void write_cell(Writer *writer, uint32_t node) {
  const Match *matches = writer->matches, *match = &matches[node];
  const uint32_t sum = match->is_sum ? node : match->twin;
  const uint32_t carry = match->is_sum ? match->twin : node;
  const uint32_t flips = flips_in_slots(writer, &matches[carry]);
  const bool negated = count_ones(flips) > 1;
  const uint32_t flipped = negated ? flips ^ 7 : flips, first = flipped / 2;
  uint32_t slots[CELL_CARRY + 1] = {0};
  for (uint32_t i = 0; i < 3; i++)
    slots[i] = read_node(writer, match->leaves[(first + i) % 3]);
  if (sum)
    slots[CELL_SUM] =
        place_node(writer, sum, count_ones(flips_in_slots(writer, &matches[sum])) % 2);
  if (carry)
    slots[CELL_CARRY] = place_node(writer, carry, negated);
  Cell cell = {.flip = mask_of(flipped)};
  for (uint32_t i = 0; i <= CELL_CARRY; i++)
    cell.pairs[i / 2] |= slots[i] << 16 * (i % 2);
  writer->cells[writer->program.cell_count++] = cell;
}

static Action *write_action(Writer *writer, ActionKind kind, uint32_t edge) {
  Action *action = &writer->actions[writer->program.action_count++];
  *action = (Action){.cells = writer->program.cell_count,
                     .flip = mask_of(writer->values[edge / 2].negated != edge % 2),
                     .kind = (uint16_t)kind,
                     .from = (uint16_t)read_node(writer, edge / 2)};
  return action;
}

static void write_node(Writer *writer, uint32_t at) {
  static const ActionKind KINDS[] = {[NODE_INPUT] = ACTION_INPUT,
                                     [NODE_WIRE] = ACTION_WIRE,
                                     [NODE_ONE_SIDED_WIRE] = ACTION_ONE_SIDED_WIRE};
  const Node *node = &writer->aig->nodes[at];
  if (node->kind == NODE_AND) {
    write_cell(writer, at);
    return;
  }
  if (node->kind == NODE_INPUT)
    writer->inputs[writer->program.input_count++] =
        (Input){node->literal, writer->program.action_count};
  Action *action = write_action(writer, KINDS[node->kind], node->edges[0]);
  action->literal = (uint16_t)node->literal;
  action->to = (uint16_t)place_node(writer, at, action->flip);
}

// 0 if all have been computed.
static uint32_t next_leaf(const Writer *writer, uint32_t node) {
  for (uint32_t i = 0; i < 3; i++) {
    const uint32_t leaf = writer->matches[node].leaves[writer->order == LATEST_FIRST ? i : 2 - i];
    if (!writer->values[leaf].computed)
      return leaf;
  }
  return 0;
}

static void compute(Writer *writer, uint32_t root) {
  uint32_t length = 0;
  if (!writer->values[root].computed)
    writer->path[length++] = root;
  while (length) {
    const uint32_t leaf = next_leaf(writer, writer->path[length - 1]);
    if (leaf)
      writer->path[length++] = leaf;
    else
      write_node(writer, writer->path[--length]);
  }
}

static void write_program(Writer *writer, Order order) {
  const Aig *aig = writer->aig;
  writer->order = order;
  writer->program = (Program){writer->cells, writer->actions, writer->inputs, .slots = 1};
  writer->vacant_count = 0;
  memset(writer->values, 0, aig->count * sizeof *writer->values);
  writer->values[0].computed = true;
  for (uint32_t i = 0; i < aig->constraint_count; i++) {
    compute(writer, aig->constraints[i] / 2);
    write_action(writer, ACTION_FORBID, aig->constraints[i]);
  }
  for (uint32_t at = 1; at < aig->count; at++)
    if (aig->nodes[at].kind >= NODE_WIRE)
      compute(writer, at);
}

bool program_compile(Program *program, const Aig *aig, Arena *kept, Arena *scratch) {
  const size_t nodes = aig->count;
  Writer writer = {.aig = aig,
                   .matches = cover_aig(aig, scratch),
                   .cells = ARENA_TAKE(kept, nodes, Cell),
                   .actions = ARENA_TAKE(kept, nodes + aig->constraint_count, Action),
                   .inputs = ARENA_TAKE(kept, MAX_INPUTS, Input),
                   .values = ARENA_TAKE(scratch, nodes, Value),
                   .path = ARENA_TAKE(scratch, nodes, uint32_t),
                   .vacant = ARENA_TAKE(scratch, nodes, uint32_t)};
  if (kept->exhausted || scratch->exhausted)
    return false;
  Order best = 0;
  uint32_t fewest = UINT32_MAX;
  for (Order order = 0; order < ORDERS; order++) {
    write_program(&writer, order);
    if (writer.program.slots < fewest) {
      fewest = writer.program.slots;
      best = order;
    }
  }
  write_program(&writer, best);
  *program = writer.program;
  return fewest <= MAX_SLOTS;
}
