// Enumerating, the strategy of evolution for circuits with few inputs: each assignment is one bit.
//
// The host compiles the formula into a straight-line program (src/circuit). A membrane with many
// free inputs divides on the first. For one with few, a warp runs the program over all their
// values, thousands to a pass (pass.h), and so settles it (evolve.h). Devices agree exactly.
#ifndef KERNELS_ENUMERATING_ENUMERATING_H
#define KERNELS_ENUMERATING_ENUMERATING_H

#include "kernels/device/device.h"
#include "kernels/pool/step.h"

BEGIN_C

// A set of inputs, or an assignment of them, is one long word.
enum { MAX_INPUTS = 62 };
DEVICE_FN uint32_t count_ones_64(uint64_t bits) {
  return count_ones((uint32_t)bits) + count_ones((uint32_t)(bits >> 32));
}

// A program keeps each live wire in a slot. Slots are numbered in fours, for the sake of entry_at.
// Slot 0 is all zeros, and stands for an output that nothing reads.
enum { SLOT_PITCH = 4, MAX_SLOTS = (1 << 16) / SLOT_PITCH };

// The one kind of gate: a full adder, which with slot 0 also gives AND, OR and XOR. The halves of
// `pairs` are the slots of the three operands, of their sum, and of their majority.
typedef struct Cell {
  alignas(16) uint32_t pairs[3];
  uint32_t flip; // all ones if the majority takes the first operand negated
} Cell;
enum { CELL_SUM = 3, CELL_CARRY = 4 };

typedef enum ActionKind {
  ACTION_INPUT,          // puts the next input in `to`
  ACTION_FORBID,         // the bit lanes in which `from` is true fail
  ACTION_WIRE,           // `from` is the value of `literal`, and must agree with the membrane's
  ACTION_ONE_SIDED_WIRE, // the same, but the membrane is free to make `literal` false
} ActionKind;

// What a program does between runs of cells.
typedef struct Action {
  alignas(16) uint32_t cells; // that come before it, from the start
  uint32_t flip;              // all ones if it takes `from` negated
  uint16_t kind, literal;
  uint16_t from, to; // a wire is copied
} Action;

typedef struct Input {
  uint32_t literal, action;
} Input;

typedef struct Program {
  const Cell *cells; // and one to spare
  const Action *actions;
  const Input *inputs; // in the order in which it reads them
  uint32_t cell_count, action_count, input_count, slots;
  uint32_t leaf_inputs; // a membrane with no more free ones is enumerated
} Program;

typedef struct EnumeratingPlan {
  uint32_t teams; // 0 if the quick program does not fit the device
  uint32_t teams_per_block;
  size_t scratch_bytes; // in all
} EnumeratingPlan;

typedef struct Enumerating {
  // The quick program knows only inputs and constraints. The full one has every variable as a wire:
  // it serves membranes that fix inner wires, counts, and the writing of models.
  Program quick, full;
  const uint32_t *inner; // value words: the literals that the quick program would overlook
  EnumeratingPlan plan;
  char *scratch;
} Enumerating;

typedef struct EnumeratingKernels {
  // Sets the plan from the slots alone. Its scratch exceeds `budget` only with a single team.
  void (*plan)(Device *device, Enumerating *enumerating, size_t budget);
  void (*evolve)(Device *device, const Enumerating *enumerating, const Step *step);
} EnumeratingKernels;

DECLARE_KERNELS(const EnumeratingKernels, enumerating_kernels);

END_C

#endif
