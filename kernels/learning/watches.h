// The lists of watches. They lie in a pool, and a full one moves to its top with twice the room.
//
// A watch is a blocker, a literal whose truth makes a visit needless, and the clause's cell. One
// that has moved to another list leaves a gap of 0.
#ifndef KERNELS_LEARNING_WATCHES_H
#define KERNELS_LEARNING_WATCHES_H

#include "kernels/learning/solver.h"

// A list is one word, so that a single atomic both takes a place in it and tells where that is.
enum { ROOM_SHIFT = 32, LENGTH_SHIFT = 37 };
#define ONE_WATCH ((uint64_t)1 << LENGTH_SHIFT)

DEVICE_FN uint64_t make_list(uint32_t start, uint32_t room_log, uint32_t length) {
  return start | (uint64_t)room_log << ROOM_SHIFT | length * ONE_WATCH;
}
DEVICE_FN uint32_t list_start(uint64_t list) { return (uint32_t)list; }
DEVICE_FN uint32_t list_room(uint64_t list) { return 1U << (list >> ROOM_SHIFT & 31); }
DEVICE_FN uint32_t list_length(uint64_t list) { return (uint32_t)(list >> LENGTH_SHIFT); }

// Leaves a list at least a third of its room to grow in, and at most two thirds.
DEVICE_FN uint32_t room_log_for(const Solver *m, uint32_t length) {
  return max_u32(highest_one((length + length / 2) | 1) + 1, m->learning->least_list_log);
}

// For the lanes whose places lie past their list's room. With the pool used up, their watches are
// left out, and all lists must be made anew before the next round of propagation.
DEVICE_FN void widen_lists(Solver *m, bool waits, uint32_t literal, uint64_t list, LitPair watch) {
  LitPair *const pool = pool_of(m);
  for (uint32_t waiting; (waiting = warp_ballot(waits)) != 0;) {
    const uint32_t first = lowest_one(waiting), full = warp_from(literal, first);
    const uint32_t start = warp_from(list_start(list), first);
    const uint32_t room = warp_from(list_room(list), first), moved = m->state.pool_top;
    const bool joins = waits && literal == full;
    const uint32_t length = room + count_ones(warp_ballot(joins));
    const uint32_t room_log = room_log_for(m, length);
    const bool fits = moved + (1U << room_log) <= m->learning->pool_limit;
    m->state.pool_top += fits ? 1U << room_log : 0;
    m->state.rebuild = fits ? m->state.rebuild : REBUILD_DUE;
    waits &= !joins;
    const uint32_t copied = fits ? room : 0;
    ROLLED_FOR(uint32_t i = lane_id(); i < copied; i += WARP_SIZE)
      pool[moved + i] = pool[start + i];
    if (joins && fits)
      pool[moved + list_length(list)] = watch;
    if (is_leader())
      lists_of(m)[full] =
          fits ? make_list(moved, room_log, length) : make_list(start, highest_one(room), room);
    warp_sync();
  }
}

// Each lane may add a watch, in two calls. Other work can go between them, while the atomic is on
// its way.
DEVICE_FN uint64_t reserve_watch(const Solver *m, bool adds, uint32_t literal) {
  return adds ? team_add_long(&lists_of(m)[literal], ONE_WATCH) : 0;
}

DEVICE_FN void write_watch(Solver *m, bool adds, uint32_t literal, uint64_t list, LitPair watch) {
  const bool fits = list_length(list) < list_room(list);
  if (adds && fits)
    pool_of(m)[list_start(list) + list_length(list)] = watch;
  warp_sync();
  widen_lists(m, !fits, literal, list, watch);
}

// Watches the clauses of the index from `first` up to `end`, but for those of under two literals.
DEVICE_FN void watch_clauses(Solver *m, uint32_t first, uint32_t end) {
  ROLLED_FOR(uint32_t at = 2 * first; at < 2 * end; at += WARP_SIZE) {
    const uint32_t i = at + lane_id(), cell = i < 2 * end ? index_of(m)[i / 2] : 0;
    const Quartet head = cell ? *(const Quartet *)clause_at(m, cell) : make_quartet(0, 0);
    const bool adds = literal_in(head.pairs, CLAUSE_SIZE) >= 2;
    const uint32_t literal = reason_literal(head, CLAUSE_HEAD + i % 2);
    write_watch(m, adds, literal, reserve_watch(m, adds, literal),
                make_pair(reason_literal(head, CLAUSE_HEAD + 1 - i % 2), cell));
  }
}

#endif
