// The hybrid mode's three stages: division, evolution and checking, with no ages and no clock.
#ifndef KERNELS_PSYSTEM_HYBRID_H
#define KERNELS_PSYSTEM_HYBRID_H

#include "kernels/psystem/words.h"

// Spreads a unit's words over a warp, as indices into the marks.
#define EACH_SET_WORD(index, ancestors, unit)                              \
  for (uint32_t index = (unit)*UNIT_SET_WORDS + lane_id(),                 \
                end = min_u32(((unit) + 1) * UNIT_SET_WORDS,               \
                              (ancestors).count << (ancestors).set_shift); \
       (index) < end; (index) += WARP_SIZE)

// Ancestors 2i and 2i + 1 become copies of parent i.
DEVICE_FN void divide_ancestors(const PsystemLaunch *launch, uint32_t team, uint32_t teams) {
  const Ancestors ancestors = launch->ancestors;
  const uint32_t shift = ancestors.set_shift, word_mask = (1U << shift) - 1;
  EACH_UNIT(unit, launch, team, teams) {
    EACH_SET_WORD(index, ancestors, unit) {
      ancestors.marks[index] = ancestors.parents[(index / 2 & ~word_mask) | (index & word_mask)];
    }
  }
}

// Each ancestor gains a mark for the clauses that its value of the latest variable satisfies.
DEVICE_FN void evolve_ancestors(const PsystemLaunch *launch, uint32_t team, uint32_t teams) {
  const Ancestors ancestors = launch->ancestors;
  const uint32_t shift = ancestors.set_shift, both_values = (2U << shift) - 1;
  const uint32_t first = (uint32_t)(ancestors.first & 1) << shift;
  EACH_UNIT(unit, launch, team, teams) {
    EACH_SET_WORD(index, ancestors, unit) {
      ancestors.marks[index] |= ancestors.gains[(first + index) & both_values];
    }
  }
}

// One lane's part of the descendants of an ancestor.
typedef struct Descendants {
  Counts words[PLANE_WORDS];
} Descendants;

DEVICE_FN const Counts *own_plane(const Ancestors *ancestors, uint32_t clause) {
  return &ROW((const Counts *)ancestors->planes + lane_id(), (size_t)clause * PLANE_WORDS);
}

DEVICE_FN bool any_descendant(const Descendants *descendants) {
  Counts any = all_counts(0);
  UNROLLED_FOR(uint32_t i = 0; i < PLANE_WORDS; i++)
    any |= descendants->words[i];
  return any_bit(any);
}

// Keeps the descendants that have a mark for every clause, inherited or their own. Says whether
// the warp has any left.
DEVICE_FN bool keep_models(const Ancestors *ancestors, uint32_t ancestor,
                           Descendants *descendants) {
  const uint32_t *marks = ancestors->marks + (ancestor << ancestors->set_shift);
  for (uint32_t first = 0; first < ancestors->clauses; first += 32) {
    for (uint32_t open = ~marks[first / 32]; open; open &= open - 1) {
      const Counts *plane = own_plane(ancestors, first + lowest_one(open));
      UNROLLED_FOR(uint32_t i = 0; i < PLANE_WORDS; i++)
        descendants->words[i] &= ROW(plane, i);
    }
    if (!warp_any(any_descendant(descendants)))
      return false;
  }
  return true;
}

// The place in the plane of the lane's last descendant, or zero if it has none.
DEVICE_FN uint32_t last_descendant(const Descendants *descendants) {
  uint32_t last = 0;
  UNROLLED_FOR(uint32_t i = 0; i < PLANE_WORDS; i++)
    for (uint32_t element = 0; element < WORD_COUNTS; element++) {
      const uint32_t bits = count_at(descendants->words[i], element);
      if (bits)
        last = ((i * WARP_SIZE + lane_id()) * WORD_COUNTS + element) * 32 + highest_one(bits);
    }
  return last;
}

DEVICE_FN void check_descendants(const PsystemLaunch *launch, uint32_t team, uint32_t teams) {
  const Ancestors *ancestors = &launch->ancestors;
  Descendants all;
  UNROLLED_FOR(uint32_t i = 0; i < PLANE_WORDS; i++)
    all.words[i] = ROW(own_plane(ancestors, ancestors->clauses), i);

  uint64_t models = 0;
  uint32_t greatest = 0; // of the ancestors with a model
  EACH_UNIT(unit, launch, team, teams) {
    const uint32_t end = min_u32((unit + 1) * UNIT_ANCESTORS, ancestors->count);
    for (uint32_t ancestor = unit * UNIT_ANCESTORS; ancestor < end; ancestor++) {
      Descendants left = all;
      if (!keep_models(ancestors, ancestor, &left))
        continue;
      uint32_t count = 0;
      UNROLLED_FOR(uint32_t i = 0; i < PLANE_WORDS; i++)
        count += count_bits(left.words[i]);
      models += count;
      greatest = max_u32(greatest, ancestor);
    }
  }
  if (keep_models(ancestors, greatest, &all))
    tally_models(launch->tally, models, (ancestors->first + greatest) << ancestors->plane_variables,
                 last_descendant(&all));
}

#endif
