#include "src/cnf/trail.h"

#include <stdlib.h>

#include "src/cnf/traversal.h"

static uint32_t weight_of(ClauseCounts nogood) {
  static const uint32_t by_width[] = {0, 0, 512, 128, 48, 16, 8, 6, 4, 3, 2, 2, 1};
  return nogood.falsified ? 0 : by_width[min_u32(nogood.untrue, COUNT_OF(by_width) - 1)];
}

static void restate(Trail *trail, uint32_t nogood, ClauseCounts now) {
  const Problem *problem = trail->problem;
  const uint32_t gain = weight_of(now) - weight_of(trail->nogoods[nogood]); // may wrap around
  trail->nogoods[nogood] = now;
  trail->work++;
  if (!gain)
    return;
  for (uint32_t at = problem->starts[nogood], end = problem->starts[nogood + 1]; at < end; at++)
    trail->weights[problem->literals[at]] += gain;
  trail->work += nogood_width(problem, nogood);
}

static void push(Trail *trail, uint32_t literal) {
  trail->conflict |= trail->is_true[literal ^ 1];
  if (trail_is_free(trail, literal)) {
    trail->is_true[literal] = true;
    trail->literals[trail->size++] = (uint16_t)literal;
  }
}

// All but one of the nogood's literals are true. The last may be so too, though not yet counted.
static void deny_last(Trail *trail, uint32_t nogood) {
  const Problem *problem = trail->problem;
  uint32_t at = problem->starts[nogood];
  while (at + 1 < problem->starts[nogood + 1] && trail->is_true[problem->literals[at]])
    at++;
  push(trail, problem->literals[at] ^ 1U);
}

// Enters a true literal in its variable's nogoods with a `change` of 1, or takes it out with -1.
static void count(Trail *trail, uint32_t literal, int change) {
  for (uint32_t side = 0; side < 2; side++) {
    for (EACH_NOGOOD_WITH(nogood, &trail->all, literal ^ side)) {
      ClauseCounts now = trail->nogoods[nogood];
      if (side)
        now.falsified = (uint16_t)(now.falsified + change);
      else
        now.untrue = (uint16_t)(now.untrue - change);
      restate(trail, nogood, now);
      if (change > 0 && now.untrue == 1 && !now.falsified)
        deny_last(trail, nogood);
    }
  }
}

void trail_assume(Trail *trail, uint32_t literal) {
  push(trail, literal);
  while (!trail->conflict && trail->propagated < trail->size)
    count(trail, trail->literals[trail->propagated++], 1);
}

void trail_shrink(Trail *trail, uint32_t size) {
  while (trail->propagated > size)
    count(trail, trail->literals[--trail->propagated], -1);
  while (trail->size > size)
    trail->is_true[trail->literals[--trail->size]] = false;
  trail->conflict = false;
}

bool trail_create(Trail *trail, const Problem *problem) {
  const uint32_t literals = 2 * problem->shape.variables;
  *trail = (Trail){.problem = problem,
                   .nogoods = calloc((size_t)problem->count + 1, sizeof *trail->nogoods),
                   .is_true = calloc(literals, sizeof *trail->is_true),
                   .weights = calloc(literals, sizeof *trail->weights),
                   .literals = calloc(literals, sizeof *trail->literals)};
  if (!trail->nogoods || !trail->is_true || !trail->weights || !trail->literals ||
      !select_widths(&trail->all, problem, 0, UINT32_MAX))
    return false;
  for (uint32_t nogood = 0; nogood < problem->count; nogood++)
    restate(trail, nogood, (ClauseCounts){.untrue = (uint16_t)nogood_width(problem, nogood)});
  for (uint32_t literal = 0; literal < literals; literal++)
    if (is_unit(problem, literal))
      trail_assume(trail, literal);
  return true;
}

void trail_free(Trail *trail) {
  selection_free(&trail->all);
  free(trail->nogoods);
  free(trail->is_true);
  free(trail->weights);
  free(trail->literals);
}
