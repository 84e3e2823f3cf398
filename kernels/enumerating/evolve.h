// Evolves membranes, a warp to each, from the batch to the fates and the children.
#ifndef KERNELS_ENUMERATING_EVOLVE_H
#define KERNELS_ENUMERATING_EVOLVE_H

#include "kernels/enumerating/pass.h"

#define NO_ASSIGNMENT UINT64_MAX

// Where a warp has the slots of each program.
typedef struct ProgramSlots {
  char *quick, *full;
} ProgramSlots;

DEVICE_FN uint64_t warp_or_64(uint64_t bits) {
  return (uint64_t)warp_or((uint32_t)(bits >> 32)) << 32 | warp_or((uint32_t)bits);
}

// Sets the program to work on the first child of a slot.
DEVICE_FN Execution start_execution(const Program *program, char *slots, const Step *step,
                                    uint32_t slot) {
  const Columns values = {child_word(step, 0, 0, slot), step->offspring.stride};
  Execution run = {*program, (Wire *)(void *)slots + lane_id(), values, 0, 0, 0};
  *run.slots = wire_all(0);
  WARP_EACH(input, program->input_count) {
    const uint32_t literal = program->inputs[input].literal;
    const bool is_true = has_bit(values.words, values.stride, literal);
    run.ones |= (uint64_t)is_true << input;
    run.free |= (uint64_t)(!is_true && !has_bit(values.words, values.stride, literal ^ 1)) << input;
  }
  run.ones = warp_or_64(run.ones);
  run.free = warp_or_64(run.free);
  run.free_count = count_ones_64(run.free);
  return run;
}

DEVICE_FN Input first_free_input(const Execution *run) {
  INVARIANT(run->free);
  const uint32_t low = (uint32_t)run->free;
  return run->program.inputs[low ? lowest_one(low) : 32 + lowest_one((uint32_t)(run->free >> 32))];
}

// The lowest assignment that survives so many of the actions. A pass that fails before it has read
// some inputs would fail for all their values, and those are skipped.
DEVICE_FN uint64_t find_assignment(const Execution *run, uint32_t actions) {
  for (uint64_t first = 0; first >> run->free_count == 0;) {
    const Pass pass = run_pass(run, first, actions, false);
    if (!pass.failed)
      return first + lowest_bit_lane(&pass.alive);
    first = (first | ((UINT64_C(1) << pass.unread) - 1) | (PASS_BIT_LANES - 1)) + 1;
  }
  return NO_ASSIGNMENT;
}

DEVICE_FN void assign_inputs(const Execution *run, uint64_t assignment) {
  for (uint32_t input = run->program.input_count; input-- > 0;) {
    if (run->free >> input & 1) {
      assign_literal(run, run->program.inputs[input].literal ^ (uint32_t)(~assignment & 1));
      assignment /= 2;
    }
  }
}

// Returns the fate. A satisfied membrane's first child has only the program's inputs so far.
DEVICE_FN uint32_t settle(const Program *program, char *slots, const Step *step, uint32_t slot) {
  const Execution run = start_execution(program, slots, step, slot);
  const bool leaf = run.free_count <= program->leaf_inputs;
  const uint64_t found =
      find_assignment(&run, leaf ? program->action_count : first_free_input(&run).action);
  if (found == NO_ASSIGNMENT)
    return 0;
  warp_sync();
  if (leaf && !(step->counts && run.free)) { // a count goes on dividing, down to single models
    if (lane_id() == 0)
      assign_inputs(&run, found);
    return FATE_SATISFIED;
  }
  const uint32_t decision = first_free_input(&run).literal ^ 1;
  WARP_EACH(word, step->shape.value_words) {
    const uint32_t values = *child_word(step, 0, word, slot), here = word == decision / 32;
    *child_word(step, 0, word, slot) = values | here << decision % 32;
    *child_word(step, 1, word, slot) = values | here << (decision ^ 1) % 32;
  }
  return FATE_FIRST_CHILD | FATE_SECOND_CHILD | decision << FATE_LITERAL_SHIFT;
}

DEVICE_FN uint32_t evolve_membrane(const Enumerating *enumerating, ProgramSlots slots,
                                   const Step *step, uint32_t slot) {
  bool fixes_inner = false;
  WARP_EACH(word, step->shape.value_words) {
    const uint32_t values = *value_word(step, word, slot);
    *child_word(step, 0, word, slot) = values;
    fixes_inner |= (values & enumerating->inner[word]) != 0;
  }
  warp_sync();
  const uint32_t fate = warp_any(fixes_inner) || step->counts
                            ? settle(&enumerating->full, slots.full, step, slot)
                            : settle(&enumerating->quick, slots.quick, step, slot);
  if (fate == FATE_SATISFIED) {
    warp_sync();
    const Execution run = start_execution(&enumerating->full, slots.full, step, slot);
    const Pass model = run_pass(&run, 0, run.program.action_count, true);
    INVARIANT(!model.failed);
  }
  return fate;
}

// Works through a team's part of the batch.
DEVICE_FN void evolve_membranes(const Enumerating *enumerating, ProgramSlots slots,
                                const Step *step, uint32_t team, uint32_t teams) {
  const Schedule schedule = schedule_tiles(step, 1, 0);
  WARP_EACH_ITEM(cursor, &schedule, team, teams) {
    const uint32_t fate = evolve_membrane(enumerating, slots, step, (uint32_t)cursor.item);
    if (lane_id() == 0)
      step->fates[cursor.item] = fate;
  }
}

#endif
