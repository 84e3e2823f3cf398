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
#define EVEN_LANES 0x55555554U // the first lane of each pair
#define ALL_LANES 0xffffffffU

typedef struct Probe {
  uint32_t *lanes;  // by literal
  uint32_t *scores; // by lane
  uint16_t *tried;  // by lane: the literal that it tries
  uint16_t *queue;  // a ring of the literals that gained lanes
  uint32_t literals, queue_size, head, tail;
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
  probe.queue_size = queue_size(shape);
  probe.scores = probe.lanes + probe.literals;
  probe.tried = (uint16_t *)(probe.scores + LANES);
  probe.queue = probe.tried + LANES;
  return probe;
}

RULE uint32_t partners_of(uint32_t lanes) {
  return (lanes & EVEN_LANES) << 1 | (lanes >> 1 & EVEN_LANES);
}

// A full ring is simply written over; refill_queue makes up for the loss.
RULE void enqueue(Probe *probe, bool wanted, uint32_t literal) {
  const uint32_t ballot = warp_ballot(wanted);
  if (wanted)
    probe->queue[(probe->tail + votes_before(ballot)) & (probe->queue_size - 1)] =
        (uint16_t)literal;
  probe->tail += count_ones(ballot);
}

// After an overflow, every true literal passes through the queue once more.
RULE void refill_queue(Probe *probe) {
  if (probe->tail - probe->head > probe->queue_size) {
    probe->head = probe->tail;
    probe->unscanned = probe->literals;
  }
  for (; probe->unscanned && probe->head == probe->tail; probe->unscanned -= WARP_SIZE) {
    const uint32_t literal = probe->cursor + warp_rank();
    enqueue(probe, probe->lanes[literal] & probe->alive, literal);
    probe->cursor = probe->cursor + WARP_SIZE < probe->literals ? probe->cursor + WARP_SIZE : 0;
    warp_sync();
  }
}

RULE void imply(Probe *probe, uint32_t literal, uint32_t lanes) {
  warp_sync();
  if (lanes)
    lanes &= ~team_or(&probe->lanes[literal], lanes);
  enqueue(probe, lanes, literal);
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
  WARP_EACH(lane, LANES) {
    const bool wins = winners >> lane & 1;
    const uint32_t literal = wins ? probe->tried[lane] : (uint32_t)NEVER;
    if (probe->findings)
      log_finding(probe, wins && !(probe->lanes[literal] & 1), literal, NEVER, MOST_FINDINGS);
    enqueue(probe, wins, literal);
  }
  probe->alive &= ~failed;
  probe->certain |= winners;
  return !lost_pairs;
}

// Gives the idle threads a literal each from the queue. Returns the lanes that this shows to fail.
RULE uint32_t start_visits(Probe *probe, const ProbingTables *tables, bool wide, Visit *visit,
                           uint32_t idlers) {
  const uint32_t waiting = probe->tail - probe->head, turn = votes_before(idlers);
  const bool starts = (idlers >> warp_rank() & 1) && turn < waiting;
  uint32_t literal = NEVER, lanes = 0, opposed = 0;
  if (starts) {
    literal = probe->queue[(probe->head + turn) & (probe->queue_size - 1)];
    lanes = probe->lanes[literal] & probe->alive;
    opposed = probe->lanes[literal ^ 1];
    visit->chunk = tables->chunk_starts[literal];
    visit->chunk_end = tables->chunk_starts[literal + 1];
    if (wide) {
      visit->occurrence = tables->occurrence_starts[literal];
      visit->occurrence_end = tables->occurrence_starts[literal + 1];
    }
  }
  probe->head += min_u32(count_ones(idlers), waiting);
  warp_sync();
  if (holds_everywhere(probe, literal, lanes)) {
    lanes = probe->alive;
    team_or(&probe->lanes[literal], ALL_LANES);
  }
  if (starts)
    visit->lanes = lanes;
  if (starts && !lanes) {
    visit->chunk = visit->chunk_end;
    visit->occurrence = visit->occurrence_end;
  }
  warp_sync();
  return warp_or(lanes & opposed);
}

// The pair that holds literal `index` of a chunk, turned so that this literal is its low half.
RULE uint32_t turned_pair(const Chunk *chunk, uint32_t index) {
  const uint32_t low = index & 2 ? chunk->pairs[1] : chunk->pairs[0];
  const uint32_t high = index & 2 ? chunk->pairs[3] : chunk->pairs[2];
  const uint32_t pair = index & 4 ? high : low; // indexing would move the chunk out of registers
  return index & 1 ? pair << 16 | pair >> 16 : pair;
}

// Where one literal of a pair is true beside the visited one, the other is false.
RULE void visit_chunk(Probe *probe, const ProbingTables *tables, Visit *visit) {
  Chunk chunk = {{0}};
  uint32_t pending = 0;
  if (visit->chunk < visit->chunk_end) {
    chunk = tables->chunks[visit->chunk++];
    UNROLLED for (uint32_t i = 0; i < 2 * CHUNK_PAIRS; i++) {
      const uint32_t literal = chunk.pairs[i / 2] >> 16 * (i % 2) & 0xffff;
      pending |= (uint32_t)((probe->lanes[literal] & visit->lanes) != 0) << i;
    }
  }
  while (warp_any(pending)) {
    uint32_t pair = 0, lanes = 0;
    if (pending) {
      const uint32_t index = highest_one(pending);
      pending ^= 1U << index;
      pair = turned_pair(&chunk, index);
      lanes = probe->lanes[pair & 0xffff] & visit->lanes;
    }
    imply(probe, pair >> 16 ^ 1, lanes);
  }
}

// Where all literals of a wide nogood but one are true, that one is false. Where all are true,
// making the first false as well brings about the clash.
RULE void visit_wide(Probe *probe, const ProbingTables *tables, Visit *visit) {
  uint32_t at = 0, all = 0, all_but_one = 0;
  while (!all_but_one && visit->occurrence < visit->occurrence_end) {
    const uint32_t wide = tables->occurrences[visit->occurrence++];
    const uint32_t end = tables->wide_starts[wide + 1];
    at = tables->wide_starts[wide];
    all = all_but_one = visit->lanes;
    for (uint32_t i = at; i < end && all_but_one; i++) {
      const uint32_t lanes = probe->lanes[tables->wide_literals[i]];
      all_but_one = (all_but_one & lanes) | all;
      all &= lanes;
    }
    if (WARP_SIZE > 1 && !all_but_one && visit->occurrence % 4 == 0)
      break; // the rest of the warp is waiting
  }
  const uint32_t end =
      all_but_one ? tables->wide_starts[tables->occurrences[visit->occurrence - 1] + 1] : 0;
  while (warp_any(all_but_one)) {
    uint32_t literal = NEVER, lanes = 0;
    while (all_but_one && !lanes) {
      literal = tables->wide_literals[at++];
      // Lanes can gain literals meanwhile; those that are left at the end have them all.
      lanes = all_but_one & (at == end ? ALL_LANES : ~probe->lanes[literal]);
    }
    all_but_one &= ~lanes;
    imply(probe, literal ^ 1, lanes);
  }
}

// Runs until nothing changes, and returns false if the membrane dissolves. `wide` says whether the
// tables may hold wide nogoods; it is a constant, so that a kernel without them stays small.
RULE bool propagate(Probe *probe, const ProbingTables *tables, bool wide) {
  Visit visit = {0, 0, 0, 0, 0};
  for (;;) {
    refill_queue(probe);
    const uint32_t idlers = warp_ballot(visit.chunk == visit.chunk_end &&
                                        (!wide || visit.occurrence == visit.occurrence_end));
    if (idlers && probe->head != probe->tail) {
      const uint32_t failed = start_visits(probe, tables, wide, &visit, idlers);
      if (failed && !fail_lanes(probe, failed))
        return false;
      visit.lanes &= probe->alive;
    } else if (count_ones(idlers) == WARP_SIZE) {
      return true;
    }
    visit_chunk(probe, tables, &visit);
    if (wide)
      visit_wide(probe, tables, &visit);
    warp_sync();
  }
}

#endif
