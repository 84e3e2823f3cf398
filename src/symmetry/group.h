// Some members of a formula's group of symmetries. Each is an array of images, by literal.
#ifndef SRC_SYMMETRY_GROUP_H
#define SRC_SYMMETRY_GROUP_H

#include "base/map.h"
#include "base/tuning.h"
#include "src/cnf/cnf.h"

typedef struct Group {
  const Cnf *cnf; // whose literals fit in 16 bits
  const Tuning *tuning;
  uint32_t literals;
  uint32_t count, capacity;
  uint16_t *images;
  uint16_t *scratch; // by literal
  Map known;         // by the members' hashes
} Group;

// Whether the formula is small enough to be looked at.
bool group_suits(const Cnf *cnf, const Tuning *tuning);

// It starts empty. False without memory.
bool group_create(Group *group, const Cnf *cnf, const Tuning *tuning, Arena *arena);

static inline const uint16_t *symmetry_at(const Group *group, uint32_t index) {
  return group->images + (size_t)index * group->literals;
}

// Orbits are a forest of literals, each of which names its parent. Finding a root halves its path.
static inline uint16_t orbit_root(uint16_t *orbits, uint32_t literal) {
  while (orbits[literal] != literal)
    literal = orbits[literal] = orbits[orbits[literal]];
  return (uint16_t)literal;
}

// Adds the symmetry, unless it is the identity, is there already or finds no room.
void group_add(Group *group, const uint16_t *image);

// Replaces a member by itself followed by the divisor's inverse. Nothing may be added after that.
void group_divide(Group *group, uint32_t member, uint32_t divisor);

// Adds symmetries to the empty group within a fixed amount of work, each checked against the
// clauses. They may generate only a part of the formula's group, and are none if that leaves the
// most frequent variables alone. False without memory.
bool find_generators(Group *group, Arena *arena);

// Takes the members for generators, and adds their conjugates and some products, so that plenty are
// left when an assignment rules some out: from swaps of neighbouring pigeons come all swaps of two.
void group_enlarge(Group *group);

#endif
