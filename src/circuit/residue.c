#include "src/circuit/residue.h"

#include "src/cnf/trail.h"

static bool propagate(Problem *left, const Problem *problem, Arena *arena) {
  left->units = ARENA_TAKE(arena, problem->shape.value_words, uint32_t);
  Trail trail;
  const bool room = trail_create(&trail, problem) && left->units;
  for (uint32_t i = 0; room && i < trail.size; i++)
    left->units[trail.literals[i] / 32] |= 1U << trail.literals[i] % 32;
  left->refuted |= trail.conflict;
  trail_free(&trail);
  return room;
}

static bool shorten(Problem *left, const Problem *problem, Arena *arena) {
  left->starts = ARENA_TAKE(arena, problem->count, uint32_t);
  left->literals = ARENA_TAKE(arena, problem->starts[problem->count], uint16_t);
  left->count = 0;
  for (uint32_t nogood = 0; !arena->exhausted && nogood < problem->count; nogood++) {
    uint32_t end = left->starts[left->count];
    bool open = true;
    for (EACH_LITERAL_OF(literal, problem, nogood)) {
      open &= !is_unit(left, literal ^ 1);
      if (!is_unit(left, literal))
        left->literals[end++] = (uint16_t)literal;
    }
    if (open && end >= left->starts[left->count] + 2) // a shorter one has refuted the problem
      left->starts[++left->count] = end;
  }
  return !arena->exhausted;
}

bool residue_create(Residue *residue, const Problem *problem, Arena *arena) {
  *residue = (Residue){.problem = *problem};
  Problem *left = &residue->problem;
  return propagate(left, problem, arena) && shorten(left, problem, arena) &&
         select_widths(&residue->all, left, 2, UINT32_MAX);
}

void residue_free(Residue *residue) { selection_free(&residue->all); }
