// A membrane's 32 bit lanes, which a warp works on, and the stack of what has changed in them.
//
// Bit lane 0 is the membrane itself; 2j and 2j + 1 try the two values of candidate j. A literal has
// a word with a bit for each in which it is true. What holds in the partner of a failed bit lane,
// or in both of a pair, holds in all. Bits are only added, so the order of the work is immaterial.
#ifndef KERNELS_PROBING_BIT_LANES_H
#define KERNELS_PROBING_BIT_LANES_H

#include "kernels/probing/probing.h"

enum { BIT_LANES = 32, CANDIDATES = BIT_LANES / 2 - 1 };
#define EVEN_BIT_LANES 0x55555554U // the first bit lane of each pair
#define ALL_BIT_LANES 0xffffffffU

// Whether the quickest form of the rules will do.
HOST_DEVICE bool is_plain(const Probing *probing) {
  return !probing->tables.wide_count && probing->heuristic.candidates <= CANDIDATES;
}

typedef struct Probe {
  uint32_t *bit_lanes; // by literal
  uint32_t *totals;    // by bit lane: the gains of its literals
  uint16_t *tried;     // by bit lane: the literal that it tries
  // The literals that gained bit lanes. Taking the newest first leads soonest to the failures that
  // dissolve a membrane.
  uint16_t *stack;
  uint32_t literals, capacity, top;
  uint32_t unscanned, cursor; // literals that must be looked at though they are not on the stack
  uint32_t alive, certain;    // bit lanes; a certain one's literals hold in the membrane
  uint32_t last_key;          // of the candidates so far, whose keys fall
  Lemma *lemmas;              // or NULL
  uint32_t lemma_count;
  uint32_t lanes_below; // of this thread, kept in a register
} Probe;

HOST_DEVICE uint32_t stack_size(const Shape *shape) { return max_u32(512, 8 * shape->value_words); }

HOST_DEVICE size_t probe_bytes(const Shape *shape) {
  return (32 * (size_t)shape->value_words + BIT_LANES) * sizeof(uint32_t) +
         (BIT_LANES + stack_size(shape)) * sizeof(uint16_t);
}

// Lays a probe out in probe_bytes of memory.
DEVICE_FN Probe place_probe(const Shape *shape, char *memory) {
  Probe probe = {.bit_lanes = (uint32_t *)memory};
  probe.literals = 32 * shape->value_words;
  probe.lanes_below = lanes_below();
  probe.capacity = stack_size(shape) - 1;
  probe.totals = probe.bit_lanes + probe.literals;
  probe.tried = (uint16_t *)(probe.totals + BIT_LANES);
  probe.stack = probe.tried + BIT_LANES;
  return probe;
}

DEVICE_FN uint32_t partners_of(uint32_t bit_lanes) {
  return (bit_lanes & EVEN_BIT_LANES) << 1 | (bit_lanes >> 1 & EVEN_BIT_LANES);
}

// What finds no room is simply lost, and refill_stack makes up for that.
DEVICE_FN void push(Probe *probe, bool wanted, uint32_t literal) {
  INVARIANT(!wanted || literal < probe->literals);
  const uint32_t ballot = warp_ballot(wanted);
  if (wanted || WARP_SIZE == 1) // a CPU would mispredict
    probe->stack[min_u32(probe->top + count_ones(ballot & probe->lanes_below), probe->capacity)] =
        (uint16_t)literal;
  probe->top += count_ones(ballot);
}

// After an overflow, every true literal passes through the stack once more.
DEVICE_FN void refill_stack(Probe *probe) {
  if (probe->top - 1 < probe->capacity)
    return; // neither empty nor overfull
  if (probe->top) {
    probe->top = 0;
    probe->unscanned = probe->literals;
  }
  for (; probe->unscanned && !probe->top; probe->unscanned -= WARP_SIZE) {
    const uint32_t literal = probe->cursor + lane_id();
    push(probe, probe->bit_lanes[literal] & probe->alive, literal);
    probe->cursor = probe->cursor + WARP_SIZE < probe->literals ? probe->cursor + WARP_SIZE : 0;
    warp_sync();
  }
}

DEVICE_FN void imply(Probe *probe, uint32_t literal, uint32_t bit_lanes) {
  // A warp does better without a branch, so its idle threads add nothing to words of their own.
  bit_lanes &= ~team_or(&probe->bit_lanes[bit_lanes ? literal : lane_id()], bit_lanes);
  push(probe, bit_lanes, literal);
  warp_sync();
}

// Logs the lemmas that are wanted while there are fewer than `most`, and says if this one was.
DEVICE_FN bool log_lemma(Probe *probe, bool wanted, uint32_t literal, uint32_t cases,
                         uint32_t most) {
  const uint32_t place = probe->lemma_count + votes_before(warp_ballot(wanted));
  const bool logged = wanted && place < most;
  if (logged) {
    const Lemma lemma = {(uint16_t)literal, (uint16_t)cases};
    probe->lemmas[place] = lemma;
  }
  probe->lemma_count += count_ones(warp_ballot(logged));
  return logged;
}

// Whether a literal that is true in `bit_lanes` holds in the membrane. A proof must be told of one
// that rests on a pair, so when the log has no room for that, the chance is passed up.
DEVICE_FN bool holds_everywhere(Probe *probe, uint32_t literal, uint32_t bit_lanes) {
  const uint32_t pairs = bit_lanes & bit_lanes >> 1 & EVEN_BIT_LANES;
  if (!probe->lemmas)
    return (bit_lanes & probe->certain) | pairs;
  const bool by_cases = pairs && !(bit_lanes & probe->certain);
  const uint32_t cases = by_cases ? probe->tried[lowest_one(pairs)] : (uint32_t)NEVER;
  return log_lemma(probe, by_cases, literal, cases, MAX_LEMMAS - CANDIDATES) ||
         (bit_lanes & probe->certain);
}

// Ends the failed bit lanes and stacks their partners. False if the membrane dissolves.
DEVICE_FN bool fail_bit_lanes(Probe *probe, uint32_t failed) {
  if (failed & probe->certain)
    return false;
  INVARIANT(!(failed & ~probe->alive) && !(probe->certain & ~probe->alive));
  const uint32_t lost_pairs = failed & failed >> 1 & EVEN_BIT_LANES;
  const uint32_t winners = lost_pairs ? 1U << lowest_one(lost_pairs) : partners_of(failed);
  WARP_EACH_OF_32(bit_lane) {
    const bool wins = winners >> bit_lane & 1;
    const uint32_t literal = wins ? probe->tried[bit_lane] : (uint32_t)NEVER;
    if (probe->lemmas)
      log_lemma(probe, wins && !(probe->bit_lanes[literal] & 1), literal, NEVER, MAX_LEMMAS);
    push(probe, wins, literal);
  }
  warp_sync();
  probe->alive &= ~failed;
  probe->certain |= winners;
  return !lost_pairs;
}

#endif
