// The three ways to deal the items of a launch to its teams.
#ifndef KERNELS_SIMT_MAPPING_H
#define KERNELS_SIMT_MAPPING_H

#include "base/names.h"
#include "kernels/simt/team.h"

#define MAPPINGS(X)                                                      \
  X(MAPPING_RAKE, "rake")             /* a consecutive share for each */ \
  X(MAPPING_STRIP_MINE, "strip-mine") /* interleaved */                  \
  X(MAPPING_DYNAMIC, "dynamic")       /* the next item, to whoever is free */
typedef enum Mapping { MAPPINGS(AS_CONSTANT) } Mapping;
#define MAPPING_DEFAULT MAPPING_DYNAMIC

typedef struct Schedule {
  Mapping mapping;
  uint64_t items;
  uint64_t *drawn; // the shared counter, in device memory; zero before the launch
} Schedule;

// One team's part of a deal. The team works on `item` for as long as it is below `end`.
typedef struct Cursor {
  uint64_t item, end;
  uint32_t teams;
} Cursor;

DEVICE_FN Cursor first_item(const Schedule *deal, uint32_t team, uint32_t teams) {
  INVARIANT(team < teams);
  Cursor hand = {team, deal->items, teams};
  if (deal->mapping == MAPPING_RAKE) {
    const uint64_t share = divide_up(deal->items, teams);
    hand.item = team * share;
    hand.end = min_size(hand.item + share, deal->items);
  }
  return hand;
}

// Only the leader's result counts: the caller passes it to the rest of the team.
DEVICE_FN uint64_t draw_item(const Schedule *deal, const Cursor *hand, bool leader) {
  if (deal->mapping == MAPPING_DYNAMIC)
    return leader ? hand->teams + grid_add(deal->drawn, 1) : 0;
  return hand->item + (deal->mapping == MAPPING_RAKE ? 1 : hand->teams);
}

#define BLOCK_EACH_ITEM(hand, deal, team, teams)                              \
  for (Cursor hand = first_item(deal, team, teams); (hand).item < (hand).end; \
       (hand).item = block_from_leader(draw_item(deal, &(hand), block_rank() == 0)))

// For fewer than 2^32 items.
#define WARP_EACH_ITEM(hand, deal, team, teams)                               \
  for (Cursor hand = first_item(deal, team, teams); (hand).item < (hand).end; \
       (hand).item = warp_from((uint32_t)draw_item(deal, &(hand), lane_id() == 0), 0))

#endif
