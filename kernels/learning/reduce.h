// A reduction copies the clauses worth keeping to the other database, and makes all watches anew.
// It takes milliseconds, so it goes in small pieces, and may be spread over several steps.
#ifndef KERNELS_LEARNING_REDUCE_H
#define KERNELS_LEARNING_REDUCE_H

#include "kernels/learning/rewrite.h"
#include "kernels/learning/watches.h"

typedef enum ReductionPhase {
  GRADING,
  COPYING,
  KEEPING_REASONS,
  CLEARING_LISTS,
  COUNTING_WATCHES,
  LAYING_LISTS,
  WATCHING,
  REDUCED
} ReductionPhase;

// The mark of a false literal that has yet to be propagated. It counts as open, so each clause that
// is not satisfied has two literals to watch.
enum { MARK_PENDING = 32 };

DEVICE_FN void mark_pending(const Solver *m, uint8_t value) {
  warp_sync();
  ROLLED_FOR(uint32_t at = m->state.watch_head + lane_id(); at < m->state.top; at += WARP_SIZE)
    values_of(m)[trail_of(m)[at] ^ 1] = value;
  warp_sync();
}

// If only a watch is missing the trail stays, or the same decisions could use up the pool forever.
DEVICE_FN void begin_reduction(Solver *m) {
  const Reduction fresh = {
      (uint32_t)(is_crowded(m) ? GRADING : CLEARING_LISTS), 0, 0, 1, 0, 0, 0, 0};
  m->state.rebuild = REBUILD_UNDER_WAY;
  m->state.pool_top = 0;
  if (is_leader())
    header_of(m)->reduction = fresh;
  warp_sync();
  if (!is_crowded(m))
    return;
  backtrack_to(m, 0);
  m->state.mode = MODE_SEARCH;
  m->state.queued = 0;
  WARP_EACH(grade, GRADES) {
    header_of(m)->grades[grade] = 0;
  }
  mark_pending(m, MARK_PENDING);
}

DEVICE_FN uint32_t idleness(const Solver *m, uint32_t quality) {
  return idle_of(quality) == UNUSED_IMPORT ? m->learning->rules.probation : idle_of(quality);
}

// The lower the better; 0 for an original.
DEVICE_FN uint32_t grade_of(const Solver *m, const Lit *clause) {
  const uint32_t quality = clause[CLAUSE_QUALITY];
  const uint32_t grade = glue_of(quality) + m->learning->rules.ageing * idleness(m, quality) +
                         clause[CLAUSE_SIZE] / CELL;
  return glue_of(quality) ? min_u32(grade, GRADES - 1) : 0;
}

// Satisfied clauses retire. One that is a reason is looked after later.
DEVICE_FN void grade_clauses(const Solver *m, Reduction *reduction, uint32_t i) {
  bool is_unused = false;
  if (i < m->state.clauses) {
    Lit *const clause = clause_at(m, index_of(m)[i]);
    const uint32_t quality = clause[CLAUSE_QUALITY];
    is_unused = idle_of(quality) == UNUSED_IMPORT;
    if (idle_of(quality) == RETIRED ||
        open_width(m, span_of(clause), SATISFIED_WIDTH) == SATISFIED_WIDTH)
      clause[CLAUSE_QUALITY] = with_idle(quality, RETIRED);
    else
      team_add(&header_of(m)->grades[grade_of(m, clause)], 1);
  }
  reduction->unused_imports += count_ones(warp_ballot(is_unused));
}

// Half the room is kept, or less if the clauses are so long that cells run out first. Imports must
// be shorter for as long as few of them find a use.
DEVICE_FN void set_thresholds(Solver *m, Reduction *reduction) {
  const LearningRules *const rules = &m->learning->rules;
  const uint32_t *const grades = header_of(m)->grades;
  SolverState *const state = &m->state;
  if (state->clause_limit) // the initial state has none
    state->room = min_u32((uint32_t)((float)state->room * rules->growth) + 1, rules->most_room);
  const uint32_t quota = state->cells < m->learning->cell_limit
                             ? state->room / 2
                             : min_u32(state->room, state->clauses - grades[0]) / 2;
  uint32_t kept = 0;
  while (reduction->worst_grade < GRADES - 1 && kept <= quota)
    kept += grades[++reduction->worst_grade];
  reduction->surplus = kept - min_u32(kept, quota);
  reduction->permanent = grades[0];
  if ((float)reduction->unused_imports > (float)state->imports * (1 - rules->useful))
    state->import_width = max_u32(state->import_width, 3) - 1;
  else
    state->import_width = min_u32(state->import_width + 1, rules->import_width);
  state->imports = 0;
}

// Takes room in the new database for each lane that asks for some cells.
DEVICE_FN uint32_t take_cells(const Solver *m, Reduction *reduction, uint32_t cells) {
  const uint32_t cell = warp_allot(&reduction->cells, cells);
  const uint32_t entry = warp_append(&reduction->clauses, cells > 0);
  if (cells)
    index_on(m->learning, m->memory, !m->state.side)[entry] = (Lit)cell;
  return cell;
}

// Of the worst grade, the oldest go. Originals come first in the index, and so always find room.
DEVICE_FN void copy_clauses(const Solver *m, Reduction *reduction, uint32_t i) {
  Lit *const old = clause_at(m, i < m->state.clauses ? index_of(m)[i] : 0);
  const uint32_t quality = i < m->state.clauses ? old[CLAUSE_QUALITY] : make_quality(0, 0, RETIRED);
  const uint32_t grade = idle_of(quality) == RETIRED ? (uint32_t)GRADES : grade_of(m, old);
  uint32_t tied = 0;
  const bool is_surplus = warp_append(&tied, grade == reduction->worst_grade) < reduction->surplus;
  reduction->surplus -= min_u32(tied, reduction->surplus);
  const bool stays = grade + is_surplus <= reduction->worst_grade;
  const uint32_t width = stays ? open_width(m, span_of(old), SATISFIED_WIDTH) : 0;
  INVARIANT(!stays || (width >= 2 && width != SATISFIED_WIDTH));
  uint32_t cells = !stays  ? 0
                   : grade ? learned_cells(width, premise_words(m))
                           : cells_for(old[CLAUSE_SIZE], 0, sizeof(Lit));
  const uint32_t end = reduction->cells + warp_running_sum(cells);
  cells = grade && end > m->learning->kept_cells ? 0 : cells;
  Lit *const copy =
      clause_on(m->learning, m->memory, !m->state.side, take_cells(m, reduction, cells));
  if (!cells)
    return;
  const TailWord *const tail = tail_of(old, old[CLAUSE_SIZE]);
  rewrite_literals(
      m, span_of(old), copy, width,
      grade ? begin_tail(m, copy, width, tail[TAIL_LEMMA], tail, premise_words_of(quality)) : NULL);
  if (grade)
    close_clause(copy, width,
                 make_quality(min_u32(glue_of(quality), width), premise_words(m),
                              min_u32(idleness(m, quality) + 1, MAX_IDLE)));
  else
    close_clause(copy, old[CLAUSE_SIZE], (Lit)quality);
}

// A reason on the base shrinks to its true literal and its premises. From the last premise on only
// its lemma matters, which the proof must keep.
DEVICE_FN void keep_reasons(const Solver *m, Reduction *reduction, uint32_t place) {
  const Reason reason = place < m->state.top ? reasons_of(m)[place] : no_reason();
  const uint32_t words = place < last_premise(m) ? (place + 31) / 32 : 0;
  const uint32_t cell = take_cells(m, reduction, is_stored(reason) ? learned_cells(1, words) : 0);
  reduction->permanent += count_ones(warp_ballot(is_stored(reason)));
  if (!is_stored(reason))
    return;
  Lit *const old = clause_at(m, reason_cell(reason));
  Lit *const copy = clause_on(m->learning, m->memory, !m->state.side, cell);
  const uint32_t size = reason_size(reason), quality = old[CLAUSE_QUALITY];
  const TailWord *const inherited = tail_of(old, size);
  TailWord *const tail = tail_of(copy, 1);
  tail[TAIL_LEMMA] = glue_of(quality) ? inherited[TAIL_LEMMA] : (uint32_t)NO_LEMMA;
  ROLLED_FOR(uint32_t word = 0; word < words; word++)
    tail[TAIL_PREMISES + word] =
        word < premise_words_of(quality) ? inherited[TAIL_PREMISES + word] : 0;
  ROLLED_FOR(uint32_t i = 0; words && i < size; i++) {
    const uint32_t stamp = stamps_of(m)[old[CLAUSE_HEAD + i] / 2];
    if (stamp != place)
      tail[TAIL_PREMISES + stamp / 32] |= 1U << stamp % 32;
  }
  copy[CLAUSE_HEAD] = trail_of(m)[place];
  close_clause(copy, 1, make_quality(1, words, RETIRED));
  reasons_of(m)[place] = stored_reason(cell, 1);
}

DEVICE_FN void change_sides(Solver *m, const Reduction *reduction) {
  m->state.side = !m->state.side;
  m->state.clauses = reduction->clauses;
  m->state.cells = reduction->cells;
  m->state.clause_limit = reduction->permanent + m->state.room;
  mark_pending(m, IS_FALSE);
}

DEVICE_FN void count_watches(const Solver *m, uint32_t i) {
  const Quartet head =
      i < m->state.clauses ? *(const Quartet *)clause_at(m, index_of(m)[i]) : make_quartet(0, 0);
  if (literal_in(head.pairs, CLAUSE_SIZE) < 2)
    return;
  team_add_long(&lists_of(m)[literal_in(head.pairs, CLAUSE_HEAD)], ONE_WATCH);
  team_add_long(&lists_of(m)[literal_in(head.pairs, CLAUSE_HEAD + 1)], ONE_WATCH);
}

// No watch moves to a literal that the base has assigned.
DEVICE_FN void lay_lists(Solver *m, uint32_t literal) {
  const uint32_t length = list_length(lists_of(m)[literal]), room_log = room_log_for(m, length);
  const uint32_t start =
      warp_allot(&m->state.pool_top, !length && is_on_base(m, literal) ? 0 : 1U << room_log);
  INVARIANT(m->state.pool_top <= m->learning->pool_limit);
  lists_of(m)[literal] = make_list(start, room_log, 0);
}

DEVICE_FN uint32_t items_in(const Solver *m, uint32_t phase) {
  return phase == KEEPING_REASONS                           ? m->state.top
         : phase == CLEARING_LISTS || phase == LAYING_LISTS ? 2 * m->learning->variables
                                                            : m->state.clauses;
}

// Does a warp's worth of the present phase.
DEVICE_FN void reduce_some(Solver *m, Reduction *reduction) {
  const uint32_t i = reduction->cursor + lane_id();
  switch (reduction->phase) {
  case GRADING:
    grade_clauses(m, reduction, i);
    break;
  case COPYING:
    copy_clauses(m, reduction, i);
    break;
  case KEEPING_REASONS:
    keep_reasons(m, reduction, i);
    break;
  case CLEARING_LISTS:
    lists_of(m)[i] = 0;
    break;
  case COUNTING_WATCHES:
    count_watches(m, i);
    break;
  case LAYING_LISTS:
    lay_lists(m, i);
    break;
  default:
    watch_clauses(m, reduction->cursor, min_u32(reduction->cursor + WARP_SIZE, m->state.clauses));
  }
}

enum { ITEMS_AT_ONCE = 128 };

DEVICE_FN void go_on_reducing(Solver *m) {
  Reduction reduction = header_of(m)->reduction;
  do {
    reduce_some(m, &reduction);
    reduction.cursor += WARP_SIZE;
    if (reduction.cursor < items_in(m, reduction.phase))
      continue;
    warp_sync();
    reduction.cursor = 0;
    if (++reduction.phase == COPYING)
      set_thresholds(m, &reduction);
    else if (reduction.phase == CLEARING_LISTS)
      change_sides(m, &reduction);
  } while (reduction.cursor % ITEMS_AT_ONCE);
  warp_sync();
  if (is_leader())
    header_of(m)->reduction = reduction;
  warp_sync();
  if (reduction.phase == REDUCED)
    m->state.rebuild = REBUILD_NONE;
}

#endif
