// Evolution: one membrane's turn of conflict-driven search. It is a single loop, so that each rule
// is compiled once, and so that the turn can end after any round and go on in the next step.
//
// nvcc must be able to tell that the lanes stay together, or it guards every vote (BRA.DIV in the
// machine code). It cannot where a branch of some lanes ends just where a shared value is chosen.
// Hence the rules' `&` for `&&`, some of their calls of warp_sync, and no division of floats
// that differ between lanes.
#ifndef KERNELS_LEARNING_EVOLVE_H
#define KERNELS_LEARNING_EVOLVE_H

#include "kernels/learning/analyse.h"
#include "kernels/learning/implications.h"
#include "kernels/learning/look_ahead.h"
#include "kernels/learning/reduce.h"
#include "kernels/learning/vivify.h"

// Completes the clause that analysis has left, and returns its cell.
DEVICE_FN uint32_t store_resolvent(Solver *m, Resolvent resolvent) {
  const uint32_t cell = m->state.cells, words = premise_words(m);
  Lit *const clause = clause_at(m, cell);
  TailWord *const tail = tail_of(clause, resolvent.size);
  uint32_t lemma = NO_LEMMA;
  if (m->logs) {
    if (!rests_on_whole_cube(m))
      minimise_premises(m);
    cite_base(m);
    lemma = log_clause(m, clause + CLAUSE_HEAD, resolvent.size);
  }
  WARP_EACH(word, words) {
    tail[TAIL_PREMISES + word] = m->scratch->premises[word];
  }
  if (is_leader()) {
    close_clause(clause, resolvent.size, make_quality(max_u32(resolvent.glue, 1), words, 0));
    tail[TAIL_LEMMA] = lemma;
    index_of(m)[m->state.clauses] = (Lit)cell;
  }
  warp_sync();
  m->state.cells += learned_cells(resolvent.size, words);
  m->state.clauses++;
  watch_clauses(m, m->state.clauses - 1, m->state.clauses);
  return cell;
}

// Says whether the resolvent is shorter than the vivified clause, which then retires.
DEVICE_FN bool end_vivifying(Solver *m, Resolvent *resolvent) {
  Lit *const clause = clause_at(m, m->state.subject);
  const uint32_t quality = clause[CLAUSE_QUALITY];
  const bool is_shorter = resolvent->size < clause[CLAUSE_SIZE];
  resolvent->glue = min_u32(resolvent->glue, glue_of(quality));
  resolvent->jump = 0;
  m->state.mode = MODE_SEARCH;
  m->offered = m->state.subject;
  warp_sync();
  if (is_leader())
    clause[CLAUSE_QUALITY] = with_idle(quality, is_shorter ? (uint32_t)RETIRED : idle_of(quality));
  warp_sync();
  return is_shorter;
}

DEVICE_FN void count_conflict(Solver *m, uint32_t glue) {
  enum { GLUE_MEMORY = 32 };
  m->state.age += m->state.age < NO_SPLIT - 1;
  m->state.since_restart++;
  m->state.glue += ((float)glue - m->state.glue) / GLUE_MEMORY;
  m->must_pause |= ++m->conflicts >= m->step->conflicts;
  decay_activities(m);
}

DEVICE_FN void learn_from(Solver *m, Conflict conflict, uint32_t truth) {
  const bool vivifies = m->state.mode == MODE_VIVIFY && m->state.level;
  Resolvent resolvent = {0, 0, 0};
  if (m->state.level) {
    resolvent = analyse_conflict(m, conflict, truth);
  } else {
    m->state.pick = analyse_refutation(m, conflict);
    m->state.status = STATUS_REFUTED;
    m->must_pause = true;
  }
  if (!vivifies)
    count_conflict(m, resolvent.glue);
  const bool is_kept = !vivifies || end_vivifying(m, &resolvent);
  backtrack_to(m, resolvent.jump);
  if (!is_kept)
    return;
  const uint32_t cell = store_resolvent(m, resolvent);
  if (vivifies ? resolvent.size == 1 : resolvent.size > 0)
    push_literal(m, clause_at(m, cell)[CLAUSE_HEAD], stored_reason(cell, resolvent.size));
  m->offered = !vivifies && queue_for_vivifying(m, cell, resolvent.size) ? 0 : cell;
}

// On the propagated base. The literals of the cube are its only decisions.
DEVICE_FN void assume_next(Solver *m) {
  const uint32_t literal = cube_of(m)[m->state.assumed++], value = values_of(m)[literal];
  if (value == IS_FALSE) {
    m->state.pick = literal;
    m->state.status = STATUS_REFUTED;
    m->must_pause = true;
  } else if (value != IS_TRUE) {
    push_literal(m, literal, no_reason());
  }
}

DEVICE_FN bool is_split_due(const Solver *m) {
  return m->state.age >= m->split_age && m->state.pick == NEVER;
}

// A restart sees to all that needs the bare base, one thing at a time. False with a conflict.
DEVICE_FN bool restart_search(Solver *m, Conflict *conflict) {
  backtrack_to(m, 0);
  if (m->state.queued)
    begin_vivifying(m);
  else if (m->state.ring_read != m->step->published)
    return import_clauses(m, conflict);
  else if (is_split_due(m))
    begin_look_ahead(m);
  else
    m->state.since_restart = 0;
  return true;
}

// What to do once all is propagated. False if there is a conflict, or a `truth`, to learn from.
DEVICE_FN bool make_move(Solver *m, Conflict *conflict, uint32_t *truth) {
  uint32_t decision = NEVER;
  if (m->state.assumed < m->state.cube_length) {
    assume_next(m);
  } else if (m->state.mode == MODE_LOOK_AHEAD) {
    decision = next_probe(m);
  } else if (m->state.mode == MODE_VIVIFY) {
    const uint32_t literal = next_to_vivify(m);
    if (values_of(m)[literal] != IS_TRUE) {
      decision = literal ^ 1;
    } else if (!m->state.level) {
      m->state.mode = MODE_SEARCH;
    } else {
      *truth = literal;
      conflict->reason = reason_for(m, literal);
      conflict->literal = NEVER;
      return false;
    }
  } else if (m->state.since_restart >= m->scratch->habits.restart || is_split_due(m)) {
    return restart_search(m, conflict);
  } else if ((decision = next_decision(m)) == NEVER) {
    m->state.status = STATUS_SATISFIED;
    m->must_pause = true;
  }
  if (decision != NEVER)
    decide_literal(m, decision);
  return true;
}

DEVICE_FN void take_turn(Solver *m) {
  do {
    if (m->state.rebuild == REBUILD_UNDER_WAY) {
      go_on_reducing(m);
      continue;
    }
    if (is_crowded(m) || m->state.rebuild == REBUILD_DUE) {
      begin_reduction(m);
      continue;
    }
    Conflict conflict = {no_reason(), NEVER};
    uint32_t truth = NEVER;
    bool no_conflict = propagate_trail(m, &conflict);
    if (no_conflict && m->state.watch_head == m->state.top && m->state.rebuild == REBUILD_NONE)
      no_conflict = make_move(m, &conflict, &truth);
    if (no_conflict)
      continue;
    learn_from(m, conflict, truth);
    if (m->offered)
      export_clause(m, m->offered);
  } while (!m->must_pause && !is_late(m));
}

// A division has halved the cube, and many of the clauses and scores are about the other half. A
// copy for the portfolio keeps its cube, and gets other activities.
DEVICE_FN void extend_cube(Solver *m, const SolverTask *task) {
  SolverState *const state = &m->state;
  backtrack_to(m, 0);
  WARP_EACH(i, task->count) {
    cube_of(m)[state->cube_length + i] = (Lit)m->step->literals[task->first + i];
  }
  WARP_EACH(variable, m->learning->variables) {
    const uint32_t jitter = scramble(task->seed * variable) >> 24;
    split_scores_of(m)[variable] *= m->learning->rules.fading;
    activities_of(m)[variable] *= 1 - (float)jitter * 0.003F; // the groups' bounds stay bounds
  }
  warp_sync();
  state->cube_length += task->count;
  state->room = max_u32(state->room - state->room / 4, m->learning->rules.least_room);
  state->mode = MODE_SEARCH;
  state->pick = NEVER;
  state->age = 0;
}

typedef struct ALIASING Bytes16 {
  alignas(16) uint32_t words[4];
} Bytes16;

DEVICE_FN void warp_copy(char *to, const char *from, uint32_t bytes) {
  warp_sync();
  WARP_EACH(i, bytes / sizeof(Bytes16)) {
    ((Bytes16 *)to)[i] = ((const Bytes16 *)from)[i];
  }
  warp_sync();
}

// `scratch` has WARP_SCRATCH_BYTES, and then room for what is resident.
DEVICE_FN void evolve_solver(const Learning *learning, const LearningStep *step, uint32_t item,
                             Residence residence, bool logs, char *scratch) {
  const SolverTask task = step->tasks[item];
  Solver m;
  m.learning = learning;
  m.step = step;
  m.residence = residence;
  m.logs = logs;
  m.memory = slot_memory(learning, task.slot);
  m.resident = scratch + WARP_SCRATCH_BYTES;
  m.scratch = (WarpScratch *)scratch;
  m.number = task.slot;
  m.split_age = task.split_age;
  m.began = team_nanoseconds();
  m.offered = m.conflicts = 0;
  m.must_pause = false;
  m.state = header_of(&m)->state;
  m.state.shortened = is_leader() ? m.state.shortened : 0; // each lane counts its own
  if (is_leader())
    m.scratch->habits = step->habits[task.breed];
  const uint32_t bytes = resident_bytes(&learning->layout, residence);
  warp_copy(m.resident, m.memory + learning->layout.values, bytes);
  if (task.count | task.seed)
    extend_cube(&m, &task);

  take_turn(&m);
  log_false_assumption(&m);

  if (m.state.status == STATUS_OPEN && is_on_base(&m, m.state.pick))
    m.state.pick = NEVER;
  m.state.shortened = warp_sum(m.state.shortened);
  warp_copy(m.memory + learning->layout.values, m.resident, bytes);
  if (is_leader()) {
    header_of(&m)->state = m.state;
    header_of(&m)->conflicts = m.conflicts;
  }
}

#endif
