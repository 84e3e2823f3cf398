// The list of falsified clauses: a ring, which need not be exact, since their count is kept apart.
// A clause that has been mended stays until a move comes upon it, so no clause needs to know its
// place. One that finds no room is left out, and is found again when the list runs low.
#ifndef KERNELS_WALKING_LIST_H
#define KERNELS_WALKING_LIST_H

#include "kernels/walking/clauses.h"

DEVICE_FN uint32_t *list_entry(const Walker *walker, uint32_t place) {
  return &walker->list[(walker->state.head + place) & (walker->list_room - 1)];
}

// Returns how many lanes wanted it. One place stays free for the needless writes.
DEVICE_FN uint32_t list_append(Walker *walker, bool wanted, uint32_t clause) {
  const uint32_t before = walker->state.listed;
  uint32_t end = before;
  const uint32_t place = warp_append(&end, wanted);
  if (SHUNS_BRANCHES || (wanted && place < walker->list_room))
    *list_entry(walker, place) = clause;
  walker->state.listed = min_u32(end, walker->list_room - 1);
  return end - before;
}

DEVICE_FN void list_drop_first(Walker *walker, uint32_t count) {
  walker->state.head += count;
  walker->state.listed -= count;
}

DEVICE_FN uint32_t list_take_random(Walker *walker) {
  uint32_t *entry = list_entry(walker, draw_below(walker, walker->state.listed));
  const uint32_t clause = *entry, first = *list_entry(walker, 0);
  warp_sync();
  if (is_leader())
    *entry = first;
  list_drop_first(walker, 1);
  warp_sync();
  return clause;
}

DEVICE_FN bool list_runs_low(const Walker *walker) {
  return walker->state.listed < min_u32(walker->state.falsified, walker->list_room / 4);
}

// One round of a search through the clauses. It begins with an empty list, or some would be listed
// twice.
DEVICE_FN void list_refill(Walker *walker) {
  WalkerState *state = &walker->state;
  const uint32_t clauses = walker->tables.clauses;
  if (!state->is_refilling)
    state->listed = 0;
  const uint32_t clause = state->next_listed + lane_id();
  (void)list_append(walker, !view_clause(walker, clause < clauses, clause).count, clause);
  state->next_listed =
      clauses - state->next_listed > WARP_SIZE ? state->next_listed + WARP_SIZE : 0;
  state->is_refilling = state->listed < min_u32(state->falsified, walker->list_room / 2);
  charge(walker, 1, 4);
  warp_sync();
}

#endif
