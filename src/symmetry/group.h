// Some members of a problem's group of symmetries. Each is an array of images, by literal.
#ifndef SRC_SYMMETRY_GROUP_H
#define SRC_SYMMETRY_GROUP_H

#include "base/sizes.h"

enum { MAX_SYMMETRIES = 1024 };

typedef struct Group {
  uint32_t literals;
  uint32_t count, capacity;
  uint16_t *images;
  uint32_t hashes[2 * MAX_SYMMETRIES]; // of the members, by open addressing
} Group;

// False without memory. Free the group in either case.
bool group_create(Group *group, uint32_t literals);
void group_free(Group *group);

static inline const uint16_t *symmetry_at(const Group *group, uint32_t index) {
  return group->images + (size_t)index * group->literals;
}

// Adds the symmetry, unless it is the identity, is there already or finds no room.
void group_add(Group *group, const uint16_t *image);

// Takes the members for generators, and adds their conjugates and some products, so that plenty are
// left when an assignment rules some out: from swaps of neighbouring pigeons come all swaps of two.
// False without memory.
bool group_enlarge(Group *group);

#endif
