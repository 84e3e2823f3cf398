// The 32 lanes of one membrane, which a warp works on, and the stack of what has changed in them.
//
// Lane 0 is the membrane itself; lanes 2j and 2j + 1 try the two values of candidate j. A literal
// has a word with a bit for each lane in which it is true. What holds in the partner of a failed
// lane, or in both lanes of a pair, holds in all. Bits are only ever added, so the result does not
// depend on the order of the work.
#ifndef KERNELS_PROBING_LANES_H
#define KERNELS_PROBING_LANES_H

#include "kernels/probing/probing.h"

enum { LANES = 32, CANDIDATES = LANES / 2 - 1 };
#define EVEN_LANES 0x55555554U // the first lane of each pair
#define ALL_LANES 0xffffffffU

typedef struct Probe {
  uint32_t *lanes;  // by literal
  uint32_t *scores; // by lane
  uint16_t *tried;  // by lane: the literal that it tries
  // The literals that gained lanes. Taking the newest first leads soonest to the failures that
  // dissolve a membrane.
  uint16_t *stack;
  uint32_t literals, room, top;
  uint32_t unscanned, cursor; // literals that must be looked at though they are not on the stack
  uint32_t used, alive;       // lanes
  uint32_t certain;           // lanes whose literals hold in the membrane
  Lemma *lemmas;              // or NULL
  uint32_t found;
  uint32_t before; // the members of the warp that come before this one
} Probe;

HOST_DEVICE uint32_t stack_size(const Shape *shape) { return max_u32(512, 8 * shape->value_words); }

HOST_DEVICE size_t probe_bytes(const Shape *shape) {
  return (32 * (size_t)shape->value_words + LANES) * sizeof(uint32_t) +
         (LANES + stack_size(shape)) * sizeof(uint16_t);
}

// Lays a probe out in probe_bytes of memory.
DEVICE_FN Probe place_probe(const Shape *shape, char *memory) {
  Probe probe = {.lanes = (uint32_t *)memory};
  probe.literals = 32 * shape->value_words;
  probe.before = warp_before();
  probe.room = stack_size(shape) - 1;
  probe.scores = probe.lanes + probe.literals;
  probe.tried = (uint16_t *)(probe.scores + LANES);
  probe.stack = probe.tried + LANES;
  return probe;
}

DEVICE_FN uint32_t partners_of(uint32_t lanes) {
  return (lanes & EVEN_LANES) << 1 | (lanes >> 1 & EVEN_LANES);
}

// What finds no room is simply lost, and refill_stack makes up for that.
DEVICE_FN void push(Probe *probe, bool wanted, uint32_t literal) {
  INVARIANT(!wanted || literal < probe->literals);
  const uint32_t ballot = warp_ballot(wanted);
  if (wanted || WARP_SIZE == 1) // a CPU would mispredict
    probe->stack[min_u32(probe->top + count_ones(ballot & probe->before), probe->room)] =
        (uint16_t)literal;
  probe->top += count_ones(ballot);
}

// After an overflow, every true literal passes through the stack once more.
DEVICE_FN void refill_stack(Probe *probe) {
  if (probe->top - 1 < probe->room)
    return; // neither empty nor overfull
  if (probe->top) {
    probe->top = 0;
    probe->unscanned = probe->literals;
  }
  for (; probe->unscanned && !probe->top; probe->unscanned -= WARP_SIZE) {
    const uint32_t literal = probe->cursor + lane_id();
    push(probe, probe->lanes[literal] & probe->alive, literal);
    probe->cursor = probe->cursor + WARP_SIZE < probe->literals ? probe->cursor + WARP_SIZE : 0;
    warp_sync();
  }
}

DEVICE_FN void imply(Probe *probe, uint32_t literal, uint32_t lanes) {
  // A warp does better without a branch, so its idle threads add nothing to words of their own.
  lanes &= ~team_or(&probe->lanes[lanes ? literal : lane_id()], lanes);
  push(probe, lanes, literal);
  warp_sync();
}

// Logs the lemmas that are wanted while there are fewer than `most`, and says if this one was.
DEVICE_FN bool log_finding(Probe *probe, bool wanted, uint32_t literal, uint32_t cases,
                           uint32_t most) {
  const uint32_t place = probe->found + votes_before(warp_ballot(wanted));
  const bool logged = wanted && place < most;
  if (logged) {
    const Lemma finding = {(uint16_t)literal, (uint16_t)cases};
    probe->lemmas[place] = finding;
  }
  probe->found += count_ones(warp_ballot(logged));
  return logged;
}

// Whether a literal that is true in `lanes` holds in the membrane. A proof must be told of one
// that rests on a pair, so when the log has no room for that, the chance is passed up.
DEVICE_FN bool holds_everywhere(Probe *probe, uint32_t literal, uint32_t lanes) {
  const uint32_t pairs = lanes & lanes >> 1 & EVEN_LANES;
  if (!probe->lemmas)
    return (lanes & probe->certain) | pairs;
  const bool by_cases = pairs && !(lanes & probe->certain);
  const uint32_t cases = by_cases ? probe->tried[lowest_one(pairs)] : (uint32_t)NEVER;
  return log_finding(probe, by_cases, literal, cases, MAX_LEMMAS - CANDIDATES) ||
         (lanes & probe->certain);
}

// Ends the failed lanes and hands their partners to the stack. False if the membrane dissolves.
DEVICE_FN bool fail_lanes(Probe *probe, uint32_t failed) {
  if (failed & probe->certain)
    return false;
  INVARIANT(!(failed & ~probe->alive) && !(probe->certain & ~probe->alive));
  const uint32_t lost_pairs = failed & failed >> 1 & EVEN_LANES;
  const uint32_t winners = lost_pairs ? 1U << lowest_one(lost_pairs) : partners_of(failed);
  WARP_EACH_OF_32(lane) {
    const bool wins = winners >> lane & 1;
    const uint32_t literal = wins ? probe->tried[lane] : (uint32_t)NEVER;
    if (probe->lemmas)
      log_finding(probe, wins && !(probe->lanes[literal] & 1), literal, NEVER, MAX_LEMMAS);
    push(probe, wins, literal);
  }
  warp_sync();
  probe->alive &= ~failed;
  probe->certain |= winners;
  return !lost_pairs;
}

#endif
