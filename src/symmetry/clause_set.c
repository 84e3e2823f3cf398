#include "src/symmetry/clause_set.h"

#include <stdlib.h>

#include "base/random.h"

static bool is_marked(const ClauseSet *set, uint32_t nogood) {
  for (EACH_LITERAL_OF(literal, set->problem, nogood))
    if (set->marks[literal] != set->lookups)
      return false;
  return true;
}

// The table's entry for the nogood's image, or the empty one where it belongs. NULL is the
// identity.
static uint32_t *look_up(ClauseSet *set, uint32_t nogood, const uint16_t *image) {
  const Problem *problem = set->problem;
  const uint64_t lookup = ++set->lookups;
  uint32_t hash = 0;
  for (EACH_LITERAL_OF(own, problem, nogood)) {
    const uint32_t literal = image ? image[own] : own;
    hash += set->keys[literal];
    set->marks[literal] = lookup;
  }
  for (;; hash++) {
    uint32_t *entry = &set->table[hash & set->mask];
    if (!*entry || (nogood_width(problem, *entry - 1) == nogood_width(problem, nogood) &&
                    is_marked(set, *entry - 1)))
      return entry;
  }
}

bool clause_set_create(ClauseSet *set, const Problem *problem) {
  const uint32_t literals = 2 * problem->shape.variables;
  uint32_t entries = 1;
  while (entries <= 3 * problem->count)
    entries *= 2;
  *set = (ClauseSet){.problem = problem,
                     .members = calloc((size_t)problem->count + 1, sizeof *set->members),
                     .table = calloc(entries, sizeof *set->table),
                     .mask = entries - 1,
                     .keys = calloc(literals, sizeof *set->keys),
                     .marks = calloc(literals, sizeof *set->marks)};
  if (!set->members || !set->table || !set->keys || !set->marks)
    return false;
  Random random = {0};
  for (uint32_t literal = 0; literal < literals; literal++)
    set->keys[literal] = (uint32_t)random_bits(&random);
  for (uint32_t nogood = 0; nogood < problem->count; nogood++) {
    uint32_t *entry = look_up(set, nogood, NULL);
    if (!*entry) {
      *entry = nogood + 1;
      set->members[set->count++] = nogood;
    }
  }
  return true;
}

void clause_set_free(ClauseSet *set) {
  free(set->members);
  free(set->table);
  free(set->keys);
  free(set->marks);
}

bool is_symmetry(ClauseSet *set, const uint16_t *image) {
  const Problem *problem = set->problem;
  const uint64_t taken = ++set->lookups;
  for (uint32_t literal = 0; literal < 2 * problem->shape.variables; literal++) {
    if (set->marks[image[literal]] == taken || image[literal ^ 1] != (image[literal] ^ 1) ||
        is_unit(problem, literal) != is_unit(problem, image[literal]))
      return false;
    set->marks[image[literal]] = taken;
  }
  for (uint32_t i = 0; i < set->count; i++)
    if (!*look_up(set, set->members[i], image))
      return false;
  return true;
}
