#include "src/symmetry/clause_set.h"

// Marks the literals of the clause's image, and returns their hash. NULL is the identity.
static uint64_t mark_image(ClauseSet *set, uint32_t clause, const uint16_t *image) {
  const uint64_t lookup = ++set->lookups;
  uint64_t hash = 0;
  for (EACH_IN_ROW(own, &set->cnf->clauses, clause)) {
    const uint32_t literal = image ? image[own] : own;
    hash += set->hashes[literal];
    set->marks[literal] = lookup;
  }
  return hash | 1;
}

// Whether a value of the map is the marked image of `clause`.
static bool is_marked(const ClauseSet *set, uint32_t value, uint32_t clause) {
  const Rows *clauses = &set->cnf->clauses;
  if (!value || row_length(clauses, value - 1) != row_length(clauses, clause))
    return false;
  for (EACH_IN_ROW(literal, clauses, value - 1))
    if (set->marks[literal] != set->lookups)
      return false;
  return true;
}

bool clause_set_create(ClauseSet *set, const Cnf *cnf, Arena *arena) {
  const uint32_t literals = 2 * cnf->variables;
  *set = (ClauseSet){.cnf = cnf,
                     .members = ARENA_TAKE(arena, cnf->clauses.count, uint32_t),
                     .by_hash = map_create(arena, cnf->clauses.count),
                     .hashes = ARENA_TAKE(arena, literals, uint64_t),
                     .marks = ARENA_TAKE(arena, literals, uint64_t)};
  if (arena->exhausted)
    return false;
  for (uint32_t literal = 0; literal < literals; literal++)
    set->hashes[literal] = hash64(literal);
  for (uint32_t clause = 0; clause < cnf->clauses.count; clause++) {
    uint32_t *value = map_at(&set->by_hash, mark_image(set, clause, NULL));
    if (!is_marked(set, *value, clause)) {
      *value = clause + 1;
      set->members[set->count++] = clause;
    }
  }
  return true;
}

bool is_symmetry(ClauseSet *set, const uint16_t *image) {
  const uint64_t taken = ++set->lookups;
  for (uint32_t literal = 0; literal < 2 * set->cnf->variables; literal++) {
    if (set->marks[image[literal]] == taken || image[literal ^ 1] != (image[literal] ^ 1) ||
        cnf_is_unit(set->cnf, literal) != cnf_is_unit(set->cnf, image[literal]))
      return false;
    set->marks[image[literal]] = taken;
  }
  for (const uint32_t *clause = set->members; clause < set->members + set->count; clause++)
    if (!is_marked(set, map_find(&set->by_hash, mark_image(set, *clause, image))->value, *clause))
      return false;
  return true;
}
