#include "src/symmetry/group.h"

#include <stdlib.h>
#include <string.h>

#include "base/random.h"

enum { MAX_IMAGES = 1 << 20, MAX_WORK = 1 << 22 };
enum { SMALL_GROUP = 64 }; // products are worth adding only if they may complete the group

bool group_create(Group *group, uint32_t literals) {
  *group =
      (Group){.literals = literals, .capacity = min_u32(MAX_SYMMETRIES, MAX_IMAGES / literals)};
  group->images = malloc((size_t)group->capacity * literals * sizeof *group->images);
  return group->images != NULL;
}

void group_free(Group *group) { free(group->images); }

// A symmetry's hash is the sum of these over the literals that it moves.
static uint32_t hash_move(uint32_t from, uint32_t to) {
  return (uint32_t)random_bits(&(Random){from << 16 | to});
}

// Room for the images of a new member, or NULL. Two with one hash only cost the group a member.
static uint16_t *admit(Group *group, uint32_t hash) {
  uint32_t at = hash % COUNT_OF(group->hashes);
  while (group->hashes[at] && group->hashes[at] != hash)
    at = (at + 1) % COUNT_OF(group->hashes);
  if (!hash || group->hashes[at] || group->count == group->capacity)
    return NULL;
  group->hashes[at] = hash;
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

// Adds the member as each generator renames it, and returns the work. Most of these are known
// already, which the few literals in `moved` suffice to tell.
static size_t add_conjugates(Group *group, uint32_t index, uint32_t generators, uint16_t *moved) {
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

static void add_products(Group *group, uint32_t index, uint32_t generators, uint16_t *product) {
  for (uint32_t generator = 0; generator < generators; generator++) {
    for (uint32_t literal = 0; literal < group->literals; literal++)
      product[literal] = symmetry_at(group, generator)[symmetry_at(group, index)[literal]];
    group_add(group, product);
  }
}

bool group_enlarge(Group *group) {
  const uint32_t generators = group->count;
  uint16_t *scratch = calloc(group->literals, sizeof *scratch);
  if (!scratch)
    return false;
  // One generator's conjugates at a time: the first generators move least, and are the most useful.
  size_t work = 0;
  for (uint32_t first = 0, next = generators; first < generators && work < MAX_WORK; first++) {
    work += add_conjugates(group, first, generators, scratch);
    while (next < group->count && group->count < group->capacity && work < MAX_WORK)
      work += add_conjugates(group, next++, generators, scratch);
  }
  for (uint32_t index = 0; index < group->count && group->count < SMALL_GROUP; index++)
    add_products(group, index, generators, scratch);
  free(scratch);
  return true;
}
