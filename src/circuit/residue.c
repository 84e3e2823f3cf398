#include "src/circuit/residue.h"

#include <string.h>

typedef struct Trail {
  uint16_t *literals;
  uint32_t length;
} Trail;

// All of the nogood's literals but one have been propagated, so that one must be false.
static void deny_last(Problem *problem, uint32_t nogood, Trail *trail) {
  for (EACH_LITERAL_OF(literal, problem, nogood)) {
    if (is_unit(problem, literal))
      continue;
    if (!is_unit(problem, literal ^ 1)) {
      problem->units[literal / 32] |= 1U << (literal ^ 1) % 32;
      trail->literals[trail->length++] = (uint16_t)(literal ^ 1);
    }
    return;
  }
  problem->refuted = true;
}

static bool propagate(Problem *problem, const Selection *all, Arena *arena) {
  Trail trail = {ARENA_TAKE(arena, 2 * (size_t)problem->shape.variables, uint16_t), 0};
  uint32_t *held = ARENA_TAKE(arena, problem->count, uint32_t); // by nogood: its true literals
  if (arena->exhausted)
    return false;
  for (uint32_t literal = 0; literal < 2 * problem->shape.variables; literal++)
    if (is_unit(problem, literal))
      trail.literals[trail.length++] = (uint16_t)literal;
  for (uint32_t done = 0; done < trail.length; done++)
    for (EACH_NOGOOD_WITH(nogood, all, trail.literals[done]))
      if (++held[nogood] == nogood_width(problem, nogood) - 1)
        deny_last(problem, nogood, &trail);
  return true;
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

static bool select_all(Residue *residue) {
  selection_free(&residue->all);
  return select_widths(&residue->all, &residue->problem, 2, UINT32_MAX);
}

bool residue_create(Residue *residue, const Problem *problem, Arena *arena) {
  *residue = (Residue){.problem = *problem};
  Problem *left = &residue->problem;
  left->units = ARENA_TAKE(arena, problem->shape.value_words, uint32_t);
  if (arena->exhausted || !select_all(residue))
    return false;
  memcpy(left->units, problem->units, problem->shape.value_words * sizeof *left->units);
  bool any_unit = false;
  for (uint32_t variable = 1; variable < problem->shape.variables; variable++)
    any_unit |= is_constant(problem, variable);
  return !any_unit || (propagate(left, &residue->all, arena) && shorten(left, problem, arena) &&
                       select_all(residue));
}

void residue_free(Residue *residue) { selection_free(&residue->all); }
