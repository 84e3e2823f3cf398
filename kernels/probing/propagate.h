// Unit propagation in 32 lanes of one membrane at once, a warp to a membrane.
//
// Lane 0 is the membrane itself; lanes 2j and 2j + 1 try the two values of candidate j. A literal
// has a word with a bit for each lane in which it is true. What holds in the partner of a failed
// lane, or in both lanes of a pair, holds in all. Bits are only ever added, so the result does not
// depend on the order of the work.
#ifndef KERNELS_PROBING_PROPAGATE_H
#define KERNELS_PROBING_PROPAGATE_H

#include "kernels/probing/probing.h"

enum { LANES = 32, CANDIDATES = LANES / 2 - 1 };
enum { URGENT_LANES = 3 };
#define EVEN_LANES 0x55555554U // the first lane of each pair
#define ALL_LANES 0xffffffffU

typedef struct Probe {
  uint32_t *lanes;  // by literal
  uint32_t *scores; // by lane
  uint16_t *tried;  // by lane: the literal that it tries
  uint16_t *queue;  // a ring of the literals that gained lanes
  uint32_t literals, queue_mask, head, tail;
  uint32_t unscanned, cursor; // literals that must be looked at though they are not in the queue
  uint32_t used, alive;       // lanes
  uint32_t certain;           // lanes whose literals hold in the membrane
  Finding *findings;          // or NULL
  uint32_t found;
} Probe;

// A thread's walk through the nogoods of a literal that is true in `lanes`.
typedef struct Visit {
  uint32_t lanes, chunk, chunk_end, occurrence, occurrence_end;
} Visit;

ANYWHERE uint32_t queue_size(const Shape *shape) {
  uint32_t size = 512;
  while (2 * size <= shape->variables)
    size *= 2;
  return size;
}

ANYWHERE size_t probe_bytes(const Shape *shape) {
  return (32 * (size_t)shape->value_words + LANES) * sizeof(uint32_t) +
         (LANES + queue_size(shape)) * sizeof(uint16_t);
}

// Lays a probe out in probe_bytes of memory.
RULE Probe place_probe(const Shape *shape, char *memory) {
  Probe probe = {.lanes = (uint32_t *)memory};
  probe.literals = 32 * shape->value_words;
  probe.queue_mask = queue_size(shape) - 1;
  probe.scores = probe.lanes + probe.literals;
  probe.tried = (uint16_t *)(probe.scores + LANES);
  probe.queue = probe.tried + LANES;
  return probe;
}

RULE uint32_t partners_of(uint32_t lanes) {
  return (lanes & EVEN_LANES) << 1 | (lanes >> 1 & EVEN_LANES);
}

// A full ring is simply written over, and refill_queue makes up for the loss. A lone thread takes
// urgent literals first; a warp, which takes 32 at a time, gains nothing by that.
RULE void enqueue(Probe *probe, bool wanted, bool urgent, uint32_t literal) {
  const uint32_t front = WARP_SIZE == 1 && urgent, back = warp_ballot(wanted) ^ front;
  probe->head -= front;
  if (wanted)
    probe->queue[(front ? probe->head : probe->tail + votes_before(back)) & probe->queue_mask] =
        (uint16_t)literal;
  probe->tail += count_ones(back);
}

// After an overflow, every true literal passes through the queue once more.
RULE void refill_queue(Probe *probe) {
  if (probe->tail - probe->head > probe->queue_mask) {
    probe->head = probe->tail;
    probe->unscanned = probe->literals;
  }
  for (; probe->unscanned && probe->head == probe->tail; probe->unscanned -= WARP_SIZE) {
    const uint32_t literal = probe->cursor + warp_rank();
    enqueue(probe, probe->lanes[literal] & probe->alive, false, literal);
    probe->cursor = probe->cursor + WARP_SIZE < probe->literals ? probe->cursor + WARP_SIZE : 0;
    warp_sync();
  }
}

// What holds in many lanes leads soonest to the failures that dissolve a membrane.
RULE void imply(Probe *probe, uint32_t literal, uint32_t lanes) {
  if (lanes)
    lanes &= ~team_or(&probe->lanes[literal], lanes);
  enqueue(probe, lanes, count_ones(lanes) >= URGENT_LANES, literal);
  warp_sync();
}

// Logs the findings that are wanted while there are fewer than `most`, and says if this one was.
RULE bool log_finding(Probe *probe, bool wanted, uint32_t literal, uint32_t cases, uint32_t most) {
  const uint32_t place = probe->found + votes_before(warp_ballot(wanted));
  const bool logged = wanted && place < most;
  if (logged) {
    const Finding finding = {(uint16_t)literal, (uint16_t)cases};
    probe->findings[place] = finding;
  }
  probe->found += count_ones(warp_ballot(logged));
  return logged;
}

// Whether a literal that is true in `lanes` holds in the membrane. A proof must be told of one
// that rests on a pair, so when the log has no room for that, the chance is passed up.
RULE bool holds_everywhere(Probe *probe, uint32_t literal, uint32_t lanes) {
  const uint32_t pairs = lanes & lanes >> 1 & EVEN_LANES;
  if (!probe->findings)
    return (lanes & probe->certain) | pairs;
  const bool by_cases = pairs && !(lanes & probe->certain);
  const uint32_t cases = by_cases ? probe->tried[lowest_one(pairs)] : (uint32_t)NEVER;
  return log_finding(probe, by_cases, literal, cases, MOST_FINDINGS - CANDIDATES) ||
         (lanes & probe->certain);
}

// Ends the failed lanes and hands their partners to the queue. False if the membrane dissolves.
RULE bool fail_lanes(Probe *probe, uint32_t failed) {
  if (failed & probe->certain)
    return false;
  const uint32_t lost_pairs = failed & failed >> 1 & EVEN_LANES;
  const uint32_t winners = lost_pairs ? 1U << lowest_one(lost_pairs) : partners_of(failed);
  WARP_EACH_OF_32(lane) {
    const bool wins = winners >> lane & 1;
    const uint32_t literal = wins ? probe->tried[lane] : (uint32_t)NEVER;
    if (probe->findings)
      log_finding(probe, wins && !(probe->lanes[literal] & 1), literal, NEVER, MOST_FINDINGS);
    enqueue(probe, wins, wins, literal);
  }
  warp_sync();
  probe->alive &= ~failed;
  probe->certain |= winners;
  return !lost_pairs;
}

RULE bool is_idle(const Visit *visit, bool wide) {
  return visit->chunk == visit->chunk_end && (!wide || visit->occurrence == visit->occurrence_end);
}

// Gives the idle threads a literal each from the queue. Returns the lanes that fail because this
// thread's literal has turned out to hold everywhere.
RULE uint32_t start_visits(Probe *probe, const ProbingTables *tables, bool wide, Visit *visit,
                           uint32_t idlers) {
  const uint32_t waiting = probe->tail - probe->head, turn = votes_before(idlers);
  uint32_t literal = NEVER, lanes = 0, opposed = 0;
  if (is_idle(visit, wide) && turn < waiting) {
    literal = probe->queue[(probe->head + turn) & probe->queue_mask];
    visit->lanes = lanes = probe->lanes[literal] & probe->alive;
    visit->chunk = tables->chunk_starts[literal];
    visit->chunk_end = lanes ? tables->chunk_starts[literal + 1] : visit->chunk;
    if (wide && lanes) {
      visit->occurrence = tables->occurrence_starts[literal];
      visit->occurrence_end = tables->occurrence_starts[literal + 1];
    }
  }
  probe->head += min_u32(count_ones(idlers), waiting);
  warp_sync();
  if (holds_everywhere(probe, literal, lanes)) {
    visit->lanes = probe->alive;
    team_or(&probe->lanes[literal], ALL_LANES);
    opposed = team_or(&probe->lanes[literal ^ 1], 0); // a read that may meet the line above
  }
  warp_sync();
  return opposed;
}

// A chunk, with the lanes of each of its literals.
typedef struct ChunkView {
  Chunk chunk;
  uint32_t lanes[2 * CHUNK_PAIRS];
} ChunkView;

// Returns the lanes in which both literals of some pair are true.
RULE uint32_t view_chunk(const Probe *probe, const ProbingTables *tables, Visit *visit,
                         ChunkView *view) {
  const bool busy = visit->chunk < visit->chunk_end;
  view->chunk = tables->chunks[busy ? visit->chunk : 0]; // chunk 0 is blank
  visit->chunk += busy;
  uint32_t whole = 0;
  UNROLLED for (uint32_t i = 0; i < 2 * CHUNK_PAIRS; i++) {
    view->lanes[i] = *(const uint32_t *)entry_at(probe->lanes, view->chunk.pairs[i / 2], i % 2,
                                                 sizeof(uint32_t));
    whole |= i % 2 ? view->lanes[i] & view->lanes[i - 1] : 0;
  }
  return whole;
}

// The entry of four that the one set bit of `bit` names, if each entry has two bits.
RULE uint32_t one_of_four(uint32_t bit, uint32_t a, uint32_t b, uint32_t c, uint32_t d) {
  const uint32_t low = bit & 0xcc ? b : a, high = bit & 0xcc ? d : c;
  return bit & 0xf0 ? high : low;
}

// Where one literal of a pair is true beside the visited one, the other is false.
RULE void follow_chunk(Probe *probe, const ChunkView *view, uint32_t visited) {
  const uint32_t *pairs = view->chunk.pairs, *all = view->lanes;
  uint32_t pending = 0;
  UNROLLED for (uint32_t i = 0; i < 2 * CHUNK_PAIRS; i++) pending |=
      (uint32_t)((all[i] & visited) != 0) << i;
  while (warp_any(pending)) {
    const uint32_t bit = pending & -pending;
    pending ^= bit;
#ifdef __CUDACC__ // indexing would move the view out of registers
    const uint32_t pair = one_of_four(bit, pairs[0], pairs[1], pairs[2], pairs[3]);
    const uint32_t even = one_of_four(bit, all[0], all[2], all[4], all[6]);
    const uint32_t odd = one_of_four(bit, all[1], all[3], all[5], all[7]);
    const uint32_t lanes = bit & 0xaa ? odd : even;
#else
    const uint32_t pair = pairs[lowest_one(bit) / 2], lanes = all[lowest_one(bit)];
#endif
    imply(probe, (bit & 0xaa ? pair & 0xffff : pair >> 16) ^ 1, lanes & visited);
  }
}

// A wide nogood, with the lanes in which at most one of its literals is not true.
typedef struct WideView {
  uint32_t at, end, lanes;
} WideView;

// Looks for a wide nogood that is nearly whole, and returns the lanes in which it is whole.
RULE uint32_t view_wide(const Probe *probe, const ProbingTables *tables, Visit *visit,
                        WideView *view) {
  enum { PATIENCE = 4 }; // the rest of the warp is waiting
  uint32_t whole = 0;
  for (uint32_t seen = 0;
       seen < PATIENCE && !view->lanes && visit->occurrence < visit->occurrence_end; seen++) {
    const uint32_t wide = tables->occurrences[visit->occurrence++];
    view->at = tables->wide_starts[wide];
    view->end = tables->wide_starts[wide + 1];
    view->lanes = whole = visit->lanes;
    for (uint32_t at = view->at; at < view->end && view->lanes; at++) {
      const uint32_t lanes = probe->lanes[tables->wide_literals[at]];
      view->lanes = (view->lanes & lanes) | whole;
      whole &= lanes;
    }
  }
  return whole;
}

// Makes the missing literal false. If it has become true meanwhile, its own visit will tell.
RULE void follow_wide(Probe *probe, const ProbingTables *tables, WideView view) {
  for (view.lanes &= probe->alive; warp_any(view.lanes && view.at < view.end);) {
    uint32_t literal = NEVER, missing = 0;
    while (view.lanes && view.at < view.end && !missing) {
      literal = tables->wide_literals[view.at++];
      missing = view.lanes & ~probe->lanes[literal];
    }
    view.lanes &= ~missing;
    warp_sync();
    imply(probe, literal ^ 1, missing);
  }
}

// Runs until nothing changes, and returns false if the membrane dissolves. `wide` says whether the
// tables may hold wide nogoods; it is a constant, so that a kernel without them stays small.
RULE bool propagate(Probe *probe, const ProbingTables *tables, bool wide) {
  Visit visit = {0, 0, 0, 0, 0};
  for (;;) {
    refill_queue(probe);
    const uint32_t idlers = warp_ballot(is_idle(&visit, wide));
    if (probe->head == probe->tail && idlers == WHOLE_WARP)
      return true;
    uint32_t failed =
        WARP_SIZE > 1 || idlers ? start_visits(probe, tables, wide, &visit, idlers) : 0;
    ChunkView chunk;
    WideView nogood = {0, 0, 0};
    failed |= view_chunk(probe, tables, &visit, &chunk) & visit.lanes;
    if (wide)
      failed |= view_wide(probe, tables, &visit, &nogood);
    failed = warp_or(failed) & probe->alive;
    warp_sync();
    if (failed && !fail_lanes(probe, failed))
      return false;
    follow_chunk(probe, &chunk, visit.lanes & probe->alive);
    if (wide)
      follow_wide(probe, tables, nogood);
  }
}

#endif
