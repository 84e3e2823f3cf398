// Unit propagation. A round takes as many literals off the trail as the warp has lanes. Short
// original clauses come first, since all membranes read the same lists of them, which stay cached.
#ifndef KERNELS_LEARNING_IMPLICATIONS_H
#define KERNELS_LEARNING_IMPLICATIONS_H

#include "kernels/learning/assign.h"
#include "kernels/learning/watches.h"

// Swaps the open literal, if there is one, for the false one whose list the entry is from.
DEVICE_FN uint32_t take_open_literal(const uint32_t values[4], Quartet *others,
                                     uint32_t falsified) {
  uint32_t open = falsified;
  UNROLLED_FOR(uint32_t i = 0; i < 4; i++)
    open = values[i] ? literal_in(others->pairs, i) : open;
  const uint32_t change = open ^ falsified;
  others->pairs[0] ^= make_pair(values[0] ? change : 0, values[1] ? change : 0);
  others->pairs[1] ^= make_pair(values[2] ? change : 0, values[3] ? change : 0);
  return open;
}

DEVICE_FN Quartet short_entry(const Solver *m, const Chain *chain, uint32_t shift, uint32_t at) {
  return at + lane_id() < chain->total
             ? ((const Quartet *)m->learning->shorts)[shift + at + lane_id()]
             : make_quartet(ALWAYS, NEVER);
}

DEVICE_FN bool propagate_shorts(Solver *m, Conflict *conflict) {
  const uint32_t count = min_u32(m->state.top - m->state.short_head, WARP_SIZE);
  uint32_t falsified = NEVER, first = 0, length = 0;
  if (lane_id() < count) {
    falsified = trail_of(m)[m->state.short_head + lane_id()] ^ 1U;
    team_prefetch(&lists_of(m)[falsified]); // for the round of watches that is to follow
    first = m->learning->short_starts[falsified];
    length = m->learning->short_starts[falsified + 1] - first;
  }
  m->state.short_head += count;
  Chain chain = chain_lists(count, length);
  const uint32_t shift = first - chain.offset;
  uint32_t next_owner = chain_owner(&chain, 0);
  Quartet next = short_entry(m, &chain, warp_from(shift, next_owner), 0);
  ROLLED_FOR(uint32_t at = WARP_SIZE; at < chain.total + WARP_SIZE; at += WARP_SIZE) {
    const uint32_t owner = next_owner;
    Quartet others = next;
    if (at < chain.total) { // loaded a turn ahead
      next_owner = chain_owner(&chain, at);
      next = short_entry(m, &chain, warp_from(shift, next_owner), at);
    }
    uint32_t values[4];
    UNROLLED_FOR(uint32_t i = 0; i < 4; i++)
      values[i] = values_of(m)[literal_in(others.pairs, i)];
    const uint32_t sum = (values[0] + values[1] + values[2] + values[3]) & TRUTH_BITS;
    m->state.shortened += 16U >> sum; // halves with each open literal, and is 0 with a true one
    if (!warp_any(sum <= IS_OPEN))
      continue;
    const uint32_t literal = take_open_literal(values, &others, warp_from(falsified, owner));
    if (!assign_implied(m, sum <= IS_OPEN, sum == IS_FALSE, literal, others, conflict))
      return false;
  }
  return true;
}

// A key sorts literals by their value, and also holds the literal and its place in the octet.
enum { KEY_PLACE_SHIFT = 22, KEY_VALUE_SHIFT = 25 };
static_assert(2 * LEARNING_VARIABLES <= 1 << KEY_PLACE_SHIFT, "a key holds a literal");

DEVICE_FN uint32_t best_key(const Solver *m, const Octet *octet, uint32_t from) {
  uint32_t best = 0;
  UNROLLED_FOR(uint32_t i = from; i < OCTET; i++) {
    const uint32_t literal = literal_in(octet->pairs, i);
    best = max_u32(best, ((uint32_t)values_of(m)[literal] << KEY_VALUE_SHIFT) +
                             (i << KEY_PLACE_SHIFT) + literal);
  }
  return best;
}

// A clause whose two watches are both false may have come to two lanes. Only one goes on with it.
DEVICE_FN bool wins_clause(Solver *m, bool is_doubtful, ClauseVisit visit, uint32_t *waiting) {
  const uint32_t doubtful = warp_ballot(is_doubtful);
  if (!(doubtful & (doubtful - 1)))
    return true;
  uint8_t *const claim = &m->scratch->claims[visit.cell % CLAIMS];
  if (is_doubtful)
    *claim = (uint8_t)lane_id();
  warp_sync();
  const bool loses = is_doubtful && *claim != lane_id();
  const uint32_t place = warp_append(waiting, loses);
  if (loses)
    m->scratch->visits[place] = visit;
  return !loses;
}

// Takes the last of the waiting visits, a lane to each.
DEVICE_FN bool visit_clauses(Solver *m, uint32_t *waiting, Conflict *conflict) {
  const uint32_t count = min_u32(*waiting, WARP_SIZE);
  *waiting -= count;
  bool active = lane_id() < count;
  const ClauseVisit visit = m->scratch->visits[*waiting + (active ? lane_id() : 0)];
  Lit *const clause = clause_at(m, visit.cell);
  const Octet *const octets = (const Octet *)clause;
  const Octet head = octets[0];
  Octet next = octets[1];
  const uint32_t size = literal_in(head.pairs, CLAUSE_SIZE);
  const uint32_t other = first_of(head.pairs[1]) ^ second_of(head.pairs[1]) ^ visit.falsified;
  const uint32_t other_value = values_of(m)[other];
  if (active && idle_of(literal_in(head.pairs, CLAUSE_QUALITY)) == RETIRED) {
    pool_of(m)[visit.place] = 0;
    active = false;
  }
  active &= wins_clause(m, active && other_value == IS_FALSE, visit, waiting);

  uint32_t key = (uint32_t)IS_TRUE << KEY_VALUE_SHIFT | other, at = 0;
  if (active && other_value != IS_TRUE) {
    key = best_key(m, &head, CLAUSE_HEAD + 2);
    while (key >> KEY_VALUE_SHIFT == IS_FALSE && (at += OCTET) < CLAUSE_HEAD + size) {
      const Octet octet = next;
      if (at + OCTET < CLAUSE_HEAD + size)
        next = octets[at / OCTET + 1];
      key = best_key(m, &octet, 0);
    }
  }
  const uint32_t found = key % (1 << KEY_PLACE_SHIFT), value = key >> KEY_VALUE_SHIFT;
  const bool is_stuck = active && value == IS_FALSE, moves = active && is_open_value(value);
  warp_sync();
  if (active)
    pool_of(m)[visit.place] = moves ? 0 : make_pair(is_stuck ? other : found, visit.cell);
  if (moves) {
    clause[at + (key >> KEY_PLACE_SHIFT) % OCTET] = visit.falsified;
    ((Quartet *)clause)->pairs[1] = make_pair(other, found);
  }
  const uint64_t list = reserve_watch(m, moves, found);
  const bool no_conflict = assign_implied(m, is_stuck, other_value == IS_FALSE, other,
                                          stored_reason(visit.cell, size), conflict);
  write_watch(m, moves, found, list, make_pair(other, visit.cell));
  return no_conflict;
}

// Moves each watch down over the gaps before it, and returns its new index in its list. `carried`
// counts the watches that earlier turns kept of a list which goes on in this one.
DEVICE_FN uint32_t close_gaps(const Solver *m, LitPair watch, uint32_t start, uint32_t index,
                              uint32_t *carried) {
  const uint32_t earlier = warp_ballot(watch != 0) & ((1U << lane_id()) - 1);
  const uint32_t closed = index > lane_id() ? *carried + count_ones(earlier)
                                            : count_ones(earlier >> (lane_id() - index));
  const bool moves = watch && closed != index;
  *carried = warp_from(closed + (watch != 0), WARP_SIZE - 1);
  if (moves) // a conflict may end the round in the middle of a list
    pool_of(m)[start + index] = 0;
  warp_sync();
  if (moves)
    pool_of(m)[start + closed] = watch;
  return closed;
}

// One lane's part of a turn through the lists of watches.
typedef struct WatchEntry {
  uint32_t owner, index; // the lane that brought the list, and the place in that
  LitPair watch;         // 0 past the end
} WatchEntry;

DEVICE_FN WatchEntry watch_entry(const Solver *m, Chain *chain, uint64_t list, uint32_t at) {
  const uint32_t owner = chain_owner(chain, at);
  const uint32_t index = at + lane_id() - warp_from(chain->offset, owner);
  const uint32_t start = warp_from(list_start(list), owner);
  const bool is_inside = index < warp_from(list_length(list), owner);
  const WatchEntry entry = {owner, index, is_inside ? pool_of(m)[start + index] : 0};
  return entry;
}

DEVICE_FN void prefetch_list(const Solver *m, uint64_t list) {
  enum { PER_LINE = LINE_BYTES / sizeof(LitPair), LINES = 4 };
  UNROLLED_FOR(uint32_t line = 0; line < LINES; line++)
    if (line * PER_LINE < list_length(list))
      team_prefetch(pool_of(m) + list_start(list) + line * PER_LINE);
}

// Visits are put off until there is one for each lane, so that their clauses are fetched together.
// They change no watch that is yet to be looked at, so each turn can load those of the next.
DEVICE_FN bool propagate_watches(Solver *m, Conflict *conflict) {
  const uint32_t count = min_u32(m->state.top - m->state.watch_head, WARP_SIZE);
  const bool brings = lane_id() < count;
  const uint32_t own = brings ? trail_of(m)[m->state.watch_head + lane_id()] ^ 1U : (uint32_t)NEVER;
  const uint64_t list = brings ? lists_of(m)[own] : 0;
  m->state.watch_head += count;
  prefetch_list(m, list);
  Chain chain = chain_lists(count, max_u32(list_length(list), brings));
  WatchEntry next = watch_entry(m, &chain, list, 0);
  uint32_t waiting = 0, carried = 0;
  for (uint32_t at = 0; at < chain.total || waiting;) {
    if (waiting >= WARP_SIZE || at >= chain.total) {
      if (!visit_clauses(m, &waiting, conflict))
        return false;
      continue;
    }
    const WatchEntry entry = next;
    at += WARP_SIZE;
    if (at < chain.total)
      next = watch_entry(m, &chain, list, at);
    const uint32_t falsified = warp_from(own, entry.owner);
    const uint32_t start = warp_from(list_start(list), entry.owner);
    const uint32_t length = warp_from(list_length(list), entry.owner);
    const uint32_t closed = close_gaps(m, entry.watch, start, entry.index, &carried);
    const uint32_t gaps = length - closed - (entry.watch != 0);
    if ((entry.index + 1 == length) & (gaps != 0))
      team_add_long(&lists_of(m)[falsified], 0 - gaps * ONE_WATCH);
    const bool is_due = (entry.watch != 0) & (values_of(m)[first_of(entry.watch)] != IS_TRUE);
    const ClauseVisit visit = {start + closed, (Lit)falsified, (Lit)second_of(entry.watch)};
    const uint32_t place = warp_append(&waiting, is_due);
    if (is_due)
      m->scratch->visits[place] = visit;
    warp_sync();
  }
  return true;
}

enum { ROUNDS_AT_ONCE = 64 };

// False with a conflict. It may leave work to a later call: to keep a step short, or since a watch
// is missing.
DEVICE_FN bool propagate_trail(Solver *m, Conflict *conflict) {
  ROLLED_FOR(uint32_t round = 0; round < ROUNDS_AT_ONCE; round++) {
    if (m->state.watch_head == m->state.top || m->state.rebuild != REBUILD_NONE)
      break;
    if (m->state.short_head < m->state.top ? !propagate_shorts(m, conflict)
                                           : !propagate_watches(m, conflict))
      return false;
  }
  return true;
}

#endif
