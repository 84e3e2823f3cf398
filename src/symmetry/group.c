#include "src/symmetry/group.h"

bool group_suits(const Cnf *cnf, const Tuning *tuning) {
  return !cnf->refuted && cnf->variables <= tuning->symmetry_max_variables &&
         2 * (size_t)cnf->variables - 1 <= UINT16_MAX &&
         rows_total(&cnf->clauses) <= tuning->symmetry_max_literals;
}

bool group_create(Group *group, const Cnf *cnf, const Tuning *tuning, Arena *arena) {
  const uint32_t literals = 2 * cnf->variables;
  const uint32_t capacity = min_u32((uint32_t)tuning->symmetry_max_members,
                                    (uint32_t)tuning->symmetry_max_images / literals);
  *group = (Group){.cnf = cnf,
                   .tuning = tuning,
                   .literals = literals,
                   .capacity = capacity,
                   .images = ARENA_RESERVE(arena, (size_t)capacity * literals, uint16_t),
                   .scratch = ARENA_TAKE(arena, literals, uint16_t),
                   .known = map_create(arena, capacity)};
  return !arena->exhausted;
}

// A symmetry's hash is the sum of these over the literals that it moves.
static uint32_t hash_move(uint32_t from, uint32_t to) { return (uint32_t)hash64(from << 16 | to); }

// Room for the images of a new member, or NULL. Two with one hash only cost the group a member.
static uint16_t *admit(Group *group, uint32_t hash) {
  if (!hash || group->count == group->capacity || (*map_at(&group->known, hash))++)
    return NULL;
  return group->images + (size_t)group->count++ * group->literals;
}

void group_add(Group *group, const uint16_t *image) {
  uint32_t hash = 0;
  for (uint32_t literal = 0; literal < group->literals; literal++)
    hash += image[literal] == literal ? 0 : hash_move(literal, image[literal]);
  uint16_t *room = admit(group, hash);
  if (room)
    memcpy(room, image, group->literals * sizeof *image);
}

void group_divide(Group *group, uint32_t member, uint32_t divisor) {
  uint16_t *image = group->images + (size_t)member * group->literals, *inverse = group->scratch;
  for (uint32_t literal = 0; literal < group->literals; literal++)
    inverse[symmetry_at(group, divisor)[literal]] = (uint16_t)literal;
  for (uint32_t literal = 0; literal < group->literals; literal++)
    image[literal] = inverse[image[literal]];
}

// Adds the member as each generator renames it, and returns the work. Most of these are known
// already, which the few literals in `moved` suffice to tell.
static size_t add_conjugates(Group *group, uint32_t index, uint32_t generators) {
  uint16_t *moved = group->scratch;
  const uint16_t *image = symmetry_at(group, index);
  uint32_t count = 0;
  for (uint32_t literal = 0; literal < group->literals; literal++)
    if (image[literal] != literal)
      moved[count++] = (uint16_t)literal;
  for (uint32_t generator = 0; generator < generators; generator++) {
    const uint16_t *name = symmetry_at(group, generator);
    uint32_t hash = 0;
    for (uint32_t i = 0; i < count; i++)
      hash += hash_move(name[moved[i]], name[image[moved[i]]]);
    uint16_t *conjugate = admit(group, hash);
    for (uint32_t literal = 0; conjugate && literal < group->literals; literal++)
      conjugate[name[literal]] = name[image[literal]];
  }
  return (size_t)generators * count;
}

static void add_products(Group *group, uint32_t index, uint32_t generators) {
  for (uint32_t generator = 0; generator < generators; generator++) {
    for (uint32_t literal = 0; literal < group->literals; literal++)
      group->scratch[literal] = symmetry_at(group, generator)[symmetry_at(group, index)[literal]];
    group_add(group, group->scratch);
  }
}

void group_enlarge(Group *group) {
  const uint32_t generators = group->count;
  const size_t max_work = (size_t)group->tuning->symmetry_conjugate_work;
  // One generator's conjugates at a time: the first generators move least, and are the most useful.
  size_t work = 0;
  for (uint32_t first = 0, next = generators; first < generators && work < max_work; first++) {
    work += add_conjugates(group, first, generators);
    while (next < group->count && group->count < group->capacity && work < max_work)
      work += add_conjugates(group, next++, generators);
  }
  for (uint32_t index = 0;
       index < group->count && group->count < group->tuning->symmetry_small_group; index++)
    add_products(group, index, generators);
}
