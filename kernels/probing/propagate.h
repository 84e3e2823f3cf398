// Unit propagation in all bit lanes at once. Each thread takes a literal from the stack and visits
// its clauses, a chunk of them at a turn.
#ifndef KERNELS_PROBING_PROPAGATE_H
#define KERNELS_PROBING_PROPAGATE_H

#include "kernels/probing/bit_lanes.h"

// A thread's walk through the clauses of a literal that is true in `bit_lanes`.
typedef struct Visit {
  uint32_t bit_lanes, chunk, chunk_step, chunk_end;
  uint32_t followed; // a bit for each literal of the chunk that is done with
  uint32_t occurrence, occurrence_end;
} Visit;

DEVICE_FN bool is_idle(const Visit *visit, bool wide) {
  return visit->chunk >= visit->chunk_end && (!wide || visit->occurrence == visit->occurrence_end);
}

// Gives the idle threads a literal each from the stack, or one between two if it is low. Returns
// the bit lanes that fail because they hold the negation of this thread's literal.
DEVICE_FN uint32_t start_visits(Probe *probe, const ProbingTables *tables, bool wide, Visit *visit,
                                uint32_t idlers) {
  INVARIANT(probe->top <= probe->capacity);
  const uint32_t paired = WARP_SIZE > 1 && !wide && probe->top <= count_ones(idlers);
  const uint32_t taken = min_u32(probe->top, count_ones(idlers) >> paired);
  const uint32_t turn = count_ones(idlers & probe->lanes_below);
  uint32_t literal = NEVER, bit_lanes = 0, opposed = 0;
  probe->top -= taken;
  if (is_idle(visit, wide) && turn >> paired < taken) {
    literal = probe->stack[probe->top + (turn >> paired)];
    visit->bit_lanes = bit_lanes = probe->bit_lanes[literal] & probe->alive;
    visit->chunk = tables->chunk_starts[literal] + (turn & paired);
    visit->chunk_step = 1 + paired;
    visit->chunk_end = tables->chunk_starts[literal + (bit_lanes != 0)];
    if (wide && bit_lanes) {
      visit->occurrence = tables->occurrence_starts[literal];
      visit->occurrence_end = tables->eager_ends[literal];
      // No visit would come to a lazy clause that has implied the opposite.
      opposed = tables->lazy_count ? bit_lanes & probe->bit_lanes[literal ^ 1] : 0;
    }
  }
  warp_sync();
  if (holds_everywhere(probe, literal, bit_lanes)) {
    visit->bit_lanes = probe->alive;
    team_or(&probe->bit_lanes[literal], ALL_BIT_LANES);
    opposed |= team_or(&probe->bit_lanes[literal ^ 1], 0); // a read that may meet the line above
  }
  warp_sync();
  return opposed;
}

// A chunk, with the bit lanes of each of its literals.
typedef struct ChunkView {
  Chunk chunk;
  uint32_t bit_lanes[2 * CHUNK_PAIRS];
} ChunkView;

// Returns the bit lanes in which both literals of some pair are true.
DEVICE_FN uint32_t view_chunk(const Probe *probe, const ProbingTables *tables, const Visit *visit,
                              ChunkView *view) {
  const bool busy = visit->chunk < visit->chunk_end;
  view->chunk = tables->chunks[busy ? visit->chunk : 0]; // chunk 0 is blank
  uint32_t falsified = 0;
  UNROLLED_FOR(uint32_t i = 0; i < 2 * CHUNK_PAIRS; i++) {
    view->bit_lanes[i] = *(const uint32_t *)entry_at(probe->bit_lanes, view->chunk.pairs[i / 2],
                                                     i % 2, sizeof(uint32_t));
    falsified |= i % 2 ? view->bit_lanes[i] & view->bit_lanes[i - 1] : 0;
  }
  return falsified;
}

// The entry of four that the one set bit of `bit` names, if each entry has two bits.
DEVICE_FN uint32_t one_of_four(uint32_t bit, uint32_t a, uint32_t b, uint32_t c, uint32_t d) {
  const uint32_t low = bit & 0xcc ? b : a, high = bit & 0xcc ? d : c;
  return bit & 0xf0 ? high : low;
}

// Where one literal of a pair is true beside the visited one, the other is false. A warp follows
// two such at a turn, and the rare thread that has more stays on its chunk.
DEVICE_FN void follow_chunk(Probe *probe, const ChunkView *view, Visit *visit) {
  const uint32_t *pairs = view->chunk.pairs, *all = view->bit_lanes,
                 visited = visit->bit_lanes & probe->alive;
  uint32_t pending = 0;
  UNROLLED_FOR(uint32_t i = 0; i < 2 * CHUNK_PAIRS; i++)
    pending |= (uint32_t)((all[i] & visited) != 0) << i;
  pending &= ~visit->followed;
  for (uint32_t trip = 0; WARP_SIZE > 1 ? trip < 2 : pending != 0; trip++) {
    const uint32_t bit = pending & -pending;
    pending ^= bit;
#ifdef __CUDACC__ // indexing would move the view out of registers
    const uint32_t pair = one_of_four(bit, pairs[0], pairs[1], pairs[2], pairs[3]);
    const uint32_t even = one_of_four(bit, all[0], all[2], all[4], all[6]);
    const uint32_t odd = one_of_four(bit, all[1], all[3], all[5], all[7]);
    const uint32_t bit_lanes = bit & 0xaa ? odd : even;
#else
    const uint32_t pair = pairs[lowest_one(bit) / 2], bit_lanes = all[lowest_one(bit)];
#endif
    imply(probe, (bit & 0xaa ? pair & 0xffff : pair >> 16) ^ 1, bit ? bit_lanes & visited : 0);
  }
  visit->followed = pending ? ~pending : 0;
  visit->chunk += pending ? 0 : visit->chunk_step;
}

// A wide clause, with the bit lanes in which at most one of its literals is not true.
typedef struct WideView {
  uint32_t at, end, bit_lanes;
} WideView;

// Looks for a wide clause that is unit somewhere, and returns where it is falsified.
DEVICE_FN uint32_t view_wide(const Probe *probe, const ProbingTables *tables, Visit *visit,
                             WideView *view) {
  enum { MAX_SEEN = 4 }; // the rest of the warp is waiting
  uint32_t falsified = 0;
  for (uint32_t seen = 0;
       seen < MAX_SEEN && !view->bit_lanes && visit->occurrence < visit->occurrence_end; seen++) {
    const uint32_t wide = tables->occurrences[visit->occurrence++];
    view->at = tables->wide_starts[wide];
    view->end = tables->wide_starts[wide + 1];
    view->bit_lanes = falsified = visit->bit_lanes;
    for (uint32_t at = view->at; at < view->end && view->bit_lanes; at++) {
      const uint32_t bit_lanes = probe->bit_lanes[tables->wide_literals[at]];
      view->bit_lanes = (view->bit_lanes & bit_lanes) | falsified;
      falsified &= bit_lanes;
    }
  }
  return falsified;
}

// Makes the missing literal false. If it has become true meanwhile, its own visit will tell.
DEVICE_FN void follow_wide(Probe *probe, const ProbingTables *tables, WideView view) {
  for (view.bit_lanes &= probe->alive; warp_any(view.bit_lanes && view.at < view.end);) {
    uint32_t literal = NEVER, missing = 0;
    while (view.bit_lanes && view.at < view.end && !missing) {
      literal = tables->wide_literals[view.at++];
      missing = view.bit_lanes & ~probe->bit_lanes[literal];
    }
    view.bit_lanes &= ~missing;
    warp_sync();
    imply(probe, literal ^ 1, missing);
  }
}

// Runs until nothing changes, and returns false if the membrane dissolves. `wide` says whether the
// tables may hold wide clauses; it is a constant, so that a kernel without them stays small.
DEVICE_FN bool propagate(Probe *probe, const ProbingTables *tables, bool wide) {
  Visit visit = {0, 0, 0, 0, 0, 0, 0};
  if (wide) {
    const uint32_t each = (tables->lazy_count + WARP_SIZE - 1) / WARP_SIZE;
    visit.bit_lanes = probe->alive;
    visit.occurrence = tables->first_lazy + min_u32(lane_id() * each, tables->lazy_count);
    visit.occurrence_end = tables->first_lazy + min_u32((lane_id() + 1) * each, tables->lazy_count);
  }
  for (;;) {
    refill_stack(probe);
    const uint32_t idlers = warp_ballot(is_idle(&visit, wide));
    if (!probe->top && idlers == WHOLE_WARP)
      return true;
    uint32_t failed =
        WARP_SIZE > 1 || idlers ? start_visits(probe, tables, wide, &visit, idlers) : 0;
    ChunkView chunk;
    WideView clause = {0, 0, 0};
    failed |= view_chunk(probe, tables, &visit, &chunk) & visit.bit_lanes;
    if (wide)
      failed |= view_wide(probe, tables, &visit, &clause);
    failed = warp_or(failed) & probe->alive;
    warp_sync();
    if (failed && !fail_bit_lanes(probe, failed))
      return false;
    follow_chunk(probe, &chunk, &visit);
    if (wide)
      follow_wide(probe, tables, clause);
  }
}

#endif
