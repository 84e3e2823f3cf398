// The three ways to schedule the items of a launch on its teams.
#ifndef KERNELS_SIMT_MAPPING_H
#define KERNELS_SIMT_MAPPING_H

#include "base/names.h"
#include "kernels/simt/team.h"

#define MAPPINGS(X)                                                    \
  X(MAPPING_RAKE, "rake")             /* a consecutive run for each */ \
  X(MAPPING_STRIP_MINE, "strip-mine") /* interleaved */                \
  X(MAPPING_DYNAMIC, "dynamic")       /* the next item, to whoever is free */
typedef enum Mapping { MAPPINGS(AS_CONSTANT) } Mapping;
#define MAPPING_DEFAULT MAPPING_DYNAMIC

typedef struct Schedule {
  Mapping mapping;
  uint64_t items;
  uint64_t *next_item; // the teams' counter, in device memory; zero before the launch
} Schedule;

// One team's part of a schedule. The team works on `item` for as long as it is below `end`.
typedef struct Cursor {
  uint64_t item, end;
  uint32_t teams;
} Cursor;

DEVICE_FN Cursor first_item(const Schedule *schedule, uint32_t team, uint32_t teams) {
  INVARIANT(team < teams);
  Cursor cursor = {team, schedule->items, teams};
  if (schedule->mapping == MAPPING_RAKE) {
    const uint64_t load = divide_up(schedule->items, teams);
    cursor.item = team * load;
    cursor.end = min_size(cursor.item + load, schedule->items);
  }
  return cursor;
}

// Only the leader's result counts: the caller passes it to the rest of the team.
DEVICE_FN uint64_t advance_cursor(const Schedule *schedule, const Cursor *cursor, bool leader) {
  if (schedule->mapping == MAPPING_DYNAMIC)
    return leader ? cursor->teams + grid_add(schedule->next_item, 1) : 0;
  return cursor->item + (schedule->mapping == MAPPING_RAKE ? 1 : cursor->teams);
}

#define BLOCK_EACH_ITEM(cursor, schedule, team, teams)                                  \
  for (Cursor cursor = first_item(schedule, team, teams); (cursor).item < (cursor).end; \
       (cursor).item = block_from_leader(advance_cursor(schedule, &(cursor), block_rank() == 0)))

// For fewer than 2^32 items.
#define WARP_EACH_ITEM(cursor, schedule, team, teams)                                   \
  for (Cursor cursor = first_item(schedule, team, teams); (cursor).item < (cursor).end; \
       (cursor).item =                                                                  \
           warp_from((uint32_t)advance_cursor(schedule, &(cursor), lane_id() == 0), 0))

#endif
