// The rules that treat a slot as a whole, between two turns of evolution.
#ifndef KERNELS_LEARNING_SLOTS_H
#define KERNELS_LEARNING_SLOTS_H

#include "kernels/learning/evolve.h"

// Checking, by one thread.
DEVICE_FN void check_solver(const Learning *learning, const LearningStep *step, uint32_t item) {
  const SlotHeader *const header =
      (const SlotHeader *)slot_memory(learning, step->tasks[item].slot);
  const SolverState *const state = &header->state;
  const SolverResult result = {state->status,     state->pick, state->age,
                               header->conflicts, state->glue, state->rebuild != REBUILD_UNDER_WAY};
  step->results[item] = result;
}

// The threads of `parts` blocks share the copying of one child.
DEVICE_FN void inherit_bytes(const Learning *learning, SlotCopy copy, uint32_t offset, size_t bytes,
                             uint32_t part, uint32_t parts) {
  const Bytes16 *const from = (const Bytes16 *)(slot_memory(learning, copy.parent) + offset);
  Bytes16 *const to = (Bytes16 *)(slot_memory(learning, copy.child) + offset);
  const size_t count = divide_up(bytes, sizeof(Bytes16));
  for (size_t i = part * block_size() + block_rank(); i < count; i += parts * block_size())
    to[i] = from[i];
}

// Division: the child is its parent's twin, down to the trail, until each gets its own literal.
DEVICE_FN void divide_solver(const Learning *learning, SlotCopy copy, uint32_t part,
                             uint32_t parts) {
  const SlotLayout *const layout = &learning->layout;
  const SolverState *const state = &((const SlotHeader *)slot_memory(learning, copy.parent))->state;
  const uint32_t index = state->side ? layout->indices[1] : layout->indices[0];
  const uint32_t database = state->side ? layout->databases[1] : layout->databases[0];
  inherit_bytes(learning, copy, 0, layout->indices[0], part, parts);
  inherit_bytes(learning, copy, index, state->clauses * sizeof(Lit), part, parts);
  inherit_bytes(learning, copy, database, state->cells * sizeof(Lit) * CELL, part, parts);
  inherit_bytes(learning, copy, layout->pool, state->pool_top * sizeof(LitPair), part, parts);
}

DEVICE_FN void mark_lemma(LemmaMarks marks, uint32_t lemma) {
  grid_or(&marks.words[(lemma & marks.mask) / 32], 1U << lemma % 32);
}

// By a block, for one of the step's membranes, or with the item past them for the ring. A reduction
// that is under way has copied only from the database in use.
DEVICE_FN void mark_held_lemmas(const Learning *learning, const LearningStep *step,
                                LemmaMarks marks, uint32_t item) {
  if (item == step->count) {
    BLOCK_EACH(position, learning->ring_size) {
      mark_lemma(marks, learning->origins[position].lemma);
    }
    return;
  }
  char *const slot = slot_memory(learning, step->tasks[item].slot);
  const SolverState *const state = &((const SlotHeader *)slot)->state;
  BLOCK_EACH(i, state->clauses) {
    Lit *const clause =
        clause_on(learning, slot, state->side, index_on(learning, slot, state->side)[i]);
    if (glue_of(clause[CLAUSE_QUALITY]))
      mark_lemma(marks, tail_of(clause, clause[CLAUSE_SIZE])[TAIL_LEMMA]);
  }
}

#endif
