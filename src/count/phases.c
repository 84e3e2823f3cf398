// A literal against its phase demands that the other hidden literals of its clauses have theirs.
// That is a 2-SAT problem, solved by trying each phase of a variable with all that follows from it.
// A variable for which both fail is waived: nothing is demanded of it, or by it.
#include "src/count/phases.h"

typedef struct Renaming {
  const Rows *clauses, *occurrences;
  uint32_t first_hidden; // literal
  bool *is_phase;        // by literal
  bool *is_waived;       // by variable
  uint32_t *chosen;      // in the present try
  double work_left;
} Renaming;

// Returns false at a contradiction.
static bool follow(Renaming *renaming, uint32_t against, uint32_t *count) {
  for (EACH_IN_ROW(clause, renaming->occurrences, against)) {
    renaming->work_left -= row_length(renaming->clauses, clause);
    for (EACH_IN_ROW(literal, renaming->clauses, clause)) {
      if (literal < renaming->first_hidden || literal == against || renaming->is_phase[literal] ||
          renaming->is_waived[literal / 2])
        continue;
      if (renaming->is_phase[literal ^ 1])
        return false;
      renaming->is_phase[literal] = true;
      renaming->chosen[(*count)++] = literal;
    }
  }
  return true;
}

static bool try_phase(Renaming *renaming, uint32_t literal) {
  uint32_t count = 1;
  renaming->is_phase[literal] = true;
  renaming->chosen[0] = literal;
  bool holds = renaming->work_left > 0;
  for (uint32_t i = 0; holds && i < count; i++)
    holds = follow(renaming, renaming->chosen[i] ^ 1, &count);
  while (!holds && count)
    renaming->is_phase[renaming->chosen[--count]] = false;
  return holds;
}

uint32_t *choose_phases(const Cnf *cnf, const Rows *clauses, const Rows *occurrences, double passes,
                        Arena *arena) {
  Renaming renaming = {clauses,
                       occurrences,
                       2 * cnf->shown,
                       ARENA_TAKE(arena, 2 * (size_t)cnf->variables, bool),
                       ARENA_TAKE(arena, cnf->variables, bool),
                       ARENA_TAKE(arena, cnf->variables, uint32_t),
                       passes * rows_total(clauses)};
  uint32_t *phases = ARENA_TAKE(arena, cnf_shape(cnf).value_words, uint32_t);
  if (arena->exhausted)
    return NULL;
  for (uint32_t variable = cnf->shown; variable < cnf->variables; variable++) {
    const uint32_t commoner = 2 * variable + 1;
    renaming.is_waived[variable] =
        !renaming.is_phase[commoner] && !renaming.is_phase[commoner ^ 1] &&
        !try_phase(&renaming, commoner) && !try_phase(&renaming, commoner ^ 1);
    const uint32_t phase = commoner ^ renaming.is_phase[commoner ^ 1];
    phases[phase / 32] |= 1U << phase % 32;
  }
  return phases;
}
