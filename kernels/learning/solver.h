// A membrane while a warp evolves it: its scalars in registers, and the way to its arrays.
#ifndef KERNELS_LEARNING_SOLVER_H
#define KERNELS_LEARNING_SOLVER_H

#include "kernels/learning/clause.h"
#include "kernels/learning/scans.h"

// A clause that has to be looked at, since a watched literal is false and the blocker not true.
typedef struct ClauseVisit {
  alignas(sizeof(Lit) == 2 ? 8 : 4) uint32_t place; // of the watch, in the pool
  Lit falsified, cell;
} ClauseVisit;

enum { CLAIMS = 128 };

// Memory of the warp's own. All but the habits last for a rule or two.
typedef struct WarpScratch {
  uint32_t premises[MAX_PREMISE_WORDS];
  uint8_t claims[CLAIMS];
  union {
    ClauseVisit visits[2 * WARP_SIZE];
    struct {
      uint32_t closure[MAX_PREMISE_WORDS];
      uint32_t citations; // their number, which lies past `outgoing`
    } minimising;
    uint32_t scores[MAX_CANDIDATES];
    Lit outgoing[SHARED_WIDTH];
  };
  Habits habits;
} WarpScratch;
static_assert(sizeof(WarpScratch) <= WARP_SCRATCH_BYTES, "the host plans with this size");
static_assert((int)SHARED_WIDTH <= (int)MAX_PREMISE_WORDS, "`outgoing` spares the citations");

typedef struct Solver {
  SolverState state;
  const Learning *learning;
  const LearningStep *step;
  Residence residence; // a constant, so that the compiler knows each array's kind of memory
  bool logs;           // likewise on a GPU
  char *memory, *resident;
  WarpScratch *scratch;
  uint32_t number;  // of the slot
  uint32_t began;   // by team_nanoseconds
  uint32_t offered; // the cell of a clause to offer to the others, or 0
  uint32_t split_age, conflicts;
  bool must_pause;
} Solver;

DEVICE_FN char *array_at(const Solver *m, uint32_t offset, Residence from) {
  return m->residence >= from ? m->resident + (offset - m->learning->layout.values)
                              : m->memory + offset;
}

DEVICE_FN SlotHeader *header_of(const Solver *m) { return (SlotHeader *)m->memory; }

// By literal.
DEVICE_FN uint8_t *values_of(const Solver *m) {
  return (uint8_t *)array_at(m, m->learning->layout.values, RESIDENT_VALUES);
}
DEVICE_FN uint64_t *lists_of(const Solver *m) {
  return (uint64_t *)(m->memory + m->learning->layout.lists);
}

// By variable. A stamp is that of a premise for the base, and above it ABOVE_BASE plus the level.
// A split score counts conflicts like an activity, but fades only at divisions.
enum { ABOVE_BASE = 32 * MAX_PREMISE_WORDS };
DEVICE_FN Lit *stamps_of(const Solver *m) {
  return (Lit *)array_at(m, m->learning->layout.stamps, RESIDENT_VARIABLES);
}
DEVICE_FN float *activities_of(const Solver *m) {
  return (float *)array_at(m, m->learning->layout.activities, RESIDENT_VARIABLES);
}
DEVICE_FN float *split_scores_of(const Solver *m) {
  return (float *)(m->memory + m->learning->layout.split_scores);
}

DEVICE_FN bool has_groups(const Solver *m) {
  return m->residence != RESIDENT_VARIABLES && m->learning->groups;
}

// By group of variables: no open one scores higher.
DEVICE_FN uint32_t *bounds_of(const Solver *m) {
  return (uint32_t *)(m->memory + m->learning->layout.bounds);
}

// By place on the trail.
DEVICE_FN Lit *trail_of(const Solver *m) {
  return (Lit *)array_at(m, m->learning->layout.trail, RESIDENT_VARIABLES);
}
DEVICE_FN Reason *reasons_of(const Solver *m) {
  return (Reason *)(m->memory + m->learning->layout.reasons);
}

DEVICE_FN Lit *level_starts_of(const Solver *m) {
  return (Lit *)(m->memory + m->learning->layout.level_starts);
}
DEVICE_FN Lit *cube_of(const Solver *m) { return (Lit *)(m->memory + m->learning->layout.cube); }
DEVICE_FN LitPair *pool_of(const Solver *m) {
  return (LitPair *)(m->memory + m->learning->layout.pool);
}

// The cells at which a database's clauses begin, the oldest first.
DEVICE_FN Lit *index_on(const Learning *learning, char *slot, uint32_t side) {
  return (Lit *)(slot + (side ? learning->layout.indices[1] : learning->layout.indices[0]));
}
DEVICE_FN Lit *clause_on(const Learning *learning, char *slot, uint32_t side, uint32_t cell) {
  const uint32_t database = side ? learning->layout.databases[1] : learning->layout.databases[0];
  return (Lit *)(slot + (database + cell * CELL * (uint32_t)sizeof(Lit)));
}
DEVICE_FN Lit *index_of(const Solver *m) { return index_on(m->learning, m->memory, m->state.side); }
DEVICE_FN Lit *clause_at(const Solver *m, uint32_t cell) {
  return clause_on(m->learning, m->memory, m->state.side, cell);
}

DEVICE_FN bool is_open_value(uint32_t value) { return (value & TRUTH_BITS) == IS_OPEN; }
DEVICE_FN bool is_unassigned(const Solver *m, uint32_t literal) {
  return is_open_value(values_of(m)[literal]);
}

DEVICE_FN bool is_on_base(const Solver *m, uint32_t literal) {
  return !is_unassigned(m, literal) && stamps_of(m)[literal / 2] < ABOVE_BASE;
}

DEVICE_FN uint32_t base_size(const Solver *m) {
  return m->state.level ? m->state.base : m->state.top;
}

DEVICE_FN bool is_crowded(const Solver *m) {
  return m->state.clauses >= m->state.clause_limit || m->state.cells >= m->learning->cell_limit;
}

DEVICE_FN bool is_late(const Solver *m) {
  return warp_any(team_nanoseconds() - m->began >= m->step->nanoseconds);
}

#endif
