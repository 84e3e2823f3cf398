// Sharing. The cheapest clauses pass through a ring, and a membrane takes those that are short and
// not satisfied under its own cube.
#ifndef KERNELS_LEARNING_SHARE_H
#define KERNELS_LEARNING_SHARE_H

#include "kernels/learning/log.h"
#include "kernels/learning/rewrite.h"
#include "kernels/learning/watches.h"

DEVICE_FN Lit *ring_entry(const Solver *m, uint32_t position) {
  return (Lit *)m->learning->ring + position * SHARED_WIDTH;
}

// Breaks ties, so that a bar can let any share of the clauses through.
DEVICE_FN float dithered(const Solver *m, uint32_t size) {
  return (float)size + (float)((m->state.age + m->number) % 16) / 16;
}

DEVICE_FN uint32_t scramble(uint32_t literal) {
  const uint32_t spread = literal * 0x9e3779b1U;
  return (spread ^ spread >> 16) * 0x7feb352dU;
}

// Neighbours often learn the same clause. A hash that is forgotten or confused costs only time.
DEVICE_FN bool is_new_clause(const Solver *m, uint32_t length) {
  uint32_t hash = 0;
  WARP_EACH(i, length) {
    hash += scramble(m->scratch->outgoing[i]);
  }
  hash = scramble(warp_sum(hash)) | 1;
  uint32_t *const known =
      &m->learning->known[hash / 2 & (HASHES_PER_ENTRY * m->learning->ring_size - 1)];
  return warp_any(is_leader() && grid_exchange(known, hash) != hash);
}

DEVICE_FN void export_clause(Solver *m, uint32_t cell) {
  Lit *const clause = clause_at(m, cell), *const outgoing = m->scratch->outgoing;
  const uint32_t size = clause[CLAUSE_SIZE];
  if (dithered(m, size) >= m->step->bar)
    return;
  clear_premises(m);
  add_premises_of(m, clause, size, clause[CLAUSE_QUALITY]);
  warp_sync();
  if (rests_on_whole_cube(m))
    return;
  minimise_premises(m);
  const uint32_t premises = spell_premises(m, NULL), length = size + premises;
  if (length > SHARED_WIDTH ||
      dithered(m, size) + m->learning->rules.premise_cost * (float)premises >= m->step->bar)
    return;
  cite_clause(m, clause);
  cite_base(m);
  WARP_EACH(i, size) {
    outgoing[i] = clause[CLAUSE_HEAD + i];
  }
  spell_premises(m, outgoing + size);
  warp_sync();
  if (!is_new_clause(m, length))
    return;
  const uint32_t rank =
      warp_from(is_leader() ? (uint32_t)grid_add(&m->learning->counts->offered, 1) : 0, 0);
  if (rank >= m->learning->ring_size / 2)
    return;
  const uint32_t position = (m->step->published + rank) & (m->learning->ring_size - 1);
  const ClauseOrigin origin = {m->number,
                               m->logs ? log_clause(m, outgoing, size) : (uint32_t)NO_LEMMA};
  WARP_EACH(i, SHARED_WIDTH) {
    ring_entry(m, position)[i] = i < length ? outgoing[i] : (Lit)NEVER;
  }
  if (is_leader())
    m->learning->origins[position] = origin;
  warp_sync();
}

// On the propagated base: reads a position for each lane. False with a conflict.
DEVICE_FN bool import_clauses(Solver *m, Conflict *conflict) {
  SolverState *const state = &m->state;
  const uint32_t unread =
      min_u32(min_u32(m->step->published - state->ring_read, m->scratch->habits.backlog),
              m->learning->ring_size / 2);
  const uint32_t position =
      (m->step->published - unread + lane_id()) & (m->learning->ring_size - 1);
  state->ring_read = m->step->published - unread + min_u32(unread, WARP_SIZE);
  const LiteralSpan span = {(const Octet *)ring_entry(m, position), 0, SHARED_WIDTH};
  const uint32_t width =
      lane_id() < unread ? open_width(m, span, state->import_width) : (uint32_t)SATISFIED_WIDTH;
  ClauseOrigin origin = {m->number, NO_LEMMA};
  if (width <= state->import_width)
    origin = m->learning->origins[position];
  const bool takes = origin.author != m->number && origin.author != state->author;
  state->author = unread <= WARP_SIZE ? m->number : state->author;
  if (!warp_any(takes))
    return true;

  const uint32_t first = state->clauses, entry = warp_append(&state->clauses, takes);
  const uint32_t cell =
      warp_allot(&state->cells, takes ? learned_cells(width, premise_words(m)) : 0);
  uint32_t unit = NEVER;
  if (takes) {
    Lit *const clause = clause_at(m, cell);
    rewrite_literals(m, span, clause, width, begin_tail(m, clause, width, origin.lemma, NULL, 0));
    close_clause(clause, width, make_quality(max_u32(width, 1), premise_words(m), UNUSED_IMPORT));
    index_of(m)[entry] = (Lit)cell;
    unit = clause[CLAUSE_HEAD];
  }
  state->imports += state->clauses - first;
  warp_sync();
  watch_clauses(m, first, state->clauses);
  return assign_implied(m, takes && width < 2, width == 0, unit, stored_reason(cell, width),
                        conflict);
}

#endif
