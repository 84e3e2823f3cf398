#include "src/count/witnessing.h"

#include "src/count/phases.h"

// Those that are hidden, and with `phases` also against them.
static uint32_t count_hidden(const Cnf *cnf, uint32_t clause, const uint32_t *phases) {
  uint32_t count = 0;
  for (EACH_IN_ROW(literal, &cnf->clauses, clause))
    count += literal / 2 >= cnf->shown && !(phases && has_bit(phases, 1, literal));
  return count;
}

// Appends the clauses with two hidden literals that are in doubt, or those that are not. One with
// fewer is closed by the time that a witness is needed. Without phases all are in doubt.
static void select_clauses(Rows *selected, const Cnf *cnf, const uint32_t *phases, bool doubtful) {
  for (uint32_t clause = 0; clause < cnf->clauses.count; clause++)
    if (count_hidden(cnf, clause, NULL) >= 2 &&
        (count_hidden(cnf, clause, phases) >= 2) == doubtful)
      rows_append(selected, &cnf->clauses, clause);
}

static Rows occurrences_in(const Rows *clauses, const Cnf *cnf, Arena *scratch) {
  return rows_transpose(clauses, 2 * cnf->variables, 0, UINT32_MAX, scratch, NULL);
}

static bool pack(Witnessing *tables, const Cnf *cnf, const Tuning *tuning, DeviceArena *arena,
                 Arena *scratch) {
  Rows clauses = rows_create(scratch, cnf->clauses.count, rows_total(&cnf->clauses));
  if (!clauses.items)
    return false;
  select_clauses(&clauses, cnf, NULL, true);
  Rows occurrences = occurrences_in(&clauses, cnf, scratch);
  const uint32_t *phases = occurrences.items ? choose_phases(cnf, &clauses, &occurrences,
                                                             tuning->witness_passes, scratch)
                                             : NULL;
  if (!phases)
    return false;
  clauses.count = 0;
  select_clauses(&clauses, cnf, phases, true);
  tables->doubtful = clauses.count;
  select_clauses(&clauses, cnf, phases, false);
  occurrences = occurrences_in(&clauses, cnf, scratch);
  tables->phases = COPY_TO_DEVICE(arena, phases, cnf_shape(cnf).value_words);
  tables->clause_starts = COPY_TO_DEVICE(arena, clauses.starts, clauses.count + 1);
  tables->literals = COPY_TO_DEVICE(arena, clauses.items, rows_total(&clauses) + 1);
  tables->occurrence_starts = COPY_TO_DEVICE(arena, occurrences.starts, occurrences.count + 1);
  tables->occurrences = COPY_TO_DEVICE(arena, occurrences.items, rows_total(&clauses) + 1);
  return true;
}

Witnessing witnessing_load(const Cnf *cnf, Goal goal, const Tuning *tuning, DeviceArena *arena) {
  Witnessing tables = {.work = (uint32_t)tuning->witness_work};
  if (!cnf_has_hidden(cnf))
    return tables;
  Arena scratch = {0};
  arena->exhausted |= !pack(&tables, cnf, tuning, arena, &scratch);
  arena_release(&scratch);
  if (goal == GOAL_COUNT && !tables.doubtful)
    return tables;
  Device *device = arena->device;
  const WitnessKernels *kernels = PICK_KERNELS(device, witness_kernels);
  const size_t each = sizeof(uint32_t) * kernels->team_threads * (cnf->variables - cnf->shown);
  tables.teams = teams_within((size_t)((double)arena->left * tuning->strategy_scratch), each,
                              device->units * kernels->teams_per_unit);
  tables.trails = device_arena_take(arena, tables.teams * each);
  kernels->prepare(device);
  return tables;
}
