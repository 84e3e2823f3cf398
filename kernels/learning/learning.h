// Membranes that learn, as the host sees them. Each is a cube with a clause database, and lives in
// a slot of its own in device memory, where one warp runs conflict-driven clause learning on it.
//
// The cube and all that follows from it make up the bottom of the trail, the "base", which is never
// undone. A learned clause keeps the literals that the base falsifies apart, as "premises": a bit
// for each place on the base. Propagation so sees only the short rest, while the whole clause holds
// in every cube, and can be shared.
#ifndef KERNELS_LEARNING_LEARNING_H
#define KERNELS_LEARNING_LEARNING_H

#include "kernels/device/device.h"
#include "kernels/pool/step.h"

BEGIN_C

enum {
  NARROW_CELLS = 1 << 16, // the most that 16 bits can number
  LEARNING_VARIABLES = 1 << 21,
  VARIABLE_BATCH = 128,   // the variables are padded to a multiple of this with assigned ones
  GROUP_VARIABLES = 1024, // a large formula's are searched for a decision group by group
  SHORT_WIDTH = 5,        // original clauses up to this width are in lists that nobody writes
  SHARED_WIDTH = 32,
  MAX_PREMISE_WORDS = 32,
  MAX_CANDIDATES = 32,
  VIVIFY_QUEUE = 32,
  GRADES = 64,
  HASHES_PER_ENTRY = 16,
  MAX_LEARNING_WARPS = 24 // on a multiprocessor
};

// A literal's byte. The low bits of four of them add up to 0 if all are false, and to 1 for a unit.
// The higher the byte, the better the literal is to watch.
enum { IS_FALSE = 0, IS_OPEN = 1, IS_LIKED = IS_OPEN | 32, IS_TRUE = 7 | 64, TRUTH_BITS = 31 };

// A clause in a database takes whole cells. It has its size, a word on its quality, and literals,
// padded with NEVER to whole octets. The first two are watched. A learned one goes on with 32-bit
// words: the number of its lemma in the proof, and its premises. Cell 0 is not used.
enum { CLAUSE_SIZE, CLAUSE_QUALITY, CLAUSE_HEAD, OCTET = 8, CELL = 16 };

HOST_DEVICE uint32_t padded_length(uint32_t size) {
  return (CLAUSE_HEAD + size + OCTET - 1) / OCTET * OCTET;
}

HOST_DEVICE uint32_t cells_for(uint32_t size, uint32_t tail_words, uint32_t literal_bytes) {
  return (padded_length(size) + tail_words * (4 / literal_bytes) + CELL - 1) / CELL;
}

typedef enum SolverMode { MODE_SEARCH, MODE_LOOK_AHEAD, MODE_VIVIFY } SolverMode;
typedef enum Rebuild { REBUILD_NONE, REBUILD_DUE, REBUILD_UNDER_WAY } Rebuild;
typedef enum SolverStatus { STATUS_OPEN, STATUS_REFUTED, STATUS_SATISFIED } SolverStatus;

// The scalars of a membrane. All lanes hold the same ones while it evolves.
typedef struct SolverState {
  SolverStatus status;
  Rebuild rebuild; // of the database and its watches, which goes before any mode
  SolverMode mode;
  uint32_t subject; // of the mode: the next probe, or the cell that is vivified
  // If it is open, the literal to divide on. If it is refuted, the last literal of the cube that
  // this took. NEVER for none.
  uint32_t pick;
  uint32_t cube_length, assumed;
  uint32_t top, short_head, watch_head; // of the trail, and how far it has been propagated
  uint32_t level, base;                 // `base` is the size of level 0 while there are others
  uint32_t side;                        // which of the two databases is in use
  uint32_t clauses, cells, pool_top;
  uint32_t clause_limit;       // from which a reduction is due
  uint32_t room;               // for learned clauses
  uint32_t queued;             // clauses that wait to be vivified
  uint32_t age, since_restart; // in conflicts; the age is that of the present cube
  uint32_t ring_read, author, imports, import_width;
  uint32_t shortened; // clauses, by the present probe
  float bump, vivify_bar, glue;
} SolverState;

// How far a reduction has come.
typedef struct Reduction {
  uint32_t phase, cursor;
  uint32_t clauses, cells; // of the new database
  uint32_t permanent, unused_imports;
  uint32_t worst_grade, surplus; // so many clauses of that grade have yet to be dropped
} Reduction;

// The parts of a slot that have one size for all formulas.
typedef struct SlotHeader {
  SolverState state;
  Reduction reduction;
  uint32_t conflicts; // in the last step
  uint32_t grades[GRADES];
  uint32_t candidates[MAX_CANDIDATES];
  float merits[MAX_CANDIDATES];
  uint32_t vivify_queue[VIVIFY_QUEUE];
} SlotHeader;

// Where the other parts begin, in bytes. The first four are those that shared memory may hold.
typedef struct SlotLayout {
  uint32_t values, stamps, trail, activities;
  uint32_t bounds, split_scores, level_starts, reasons, cube, lists;
  uint32_t indices[2], databases[2], pool, citations;
  size_t bytes;
} SlotLayout;

// What of a slot is in shared memory during evolution.
typedef enum Residence { RESIDENT_NOTHING, RESIDENT_VALUES, RESIDENT_VARIABLES } Residence;

// From the rows of base/tuning.h of the same names.
typedef struct LearningRules {
  uint32_t candidates, premise_words, least_room, most_room, ageing, probation, import_width;
  float growth, fading, vivify, premise_cost, useful;
} LearningRules;

// Likewise, but these differ between membranes, and change as the search goes on.
typedef struct Habits {
  uint32_t restart, backlog;
  float decay;
} Habits;
enum { BREEDS = 16 };

// Who put a clause in the ring, and its number in the proof.
typedef struct ClauseOrigin {
  uint32_t author, lemma;
} ClauseOrigin;

// Zero before each step.
typedef struct LearningCounts {
  uint64_t offered; // clauses for the ring
  uint64_t logged;  // lemmas in the high half, and their literals and terminators in the low
} LearningCounts;

// All that the kernels know of a formula and its membranes on one device.
typedef struct Learning {
  LearningRules rules;
  SlotLayout layout;
  Residence residence; // the most that always fits
  uint32_t literal_bytes;
  uint32_t variables;              // padded
  uint32_t groups;                 // 0 in a small formula
  uint32_t cell_limit, kept_cells; // from which a reduction is due, and the most that it leaves
  uint32_t pool_limit, least_list_log;
  char *slots;
  const uint32_t *short_starts; // by literal; no list is empty
  const void *shorts;           // for each short clause of a literal, the four others
  // A launch reads at most half a ring behind `published`, and writes at most half a ring from
  // there on. So nothing is read in the launch that writes it.
  uint32_t ring_size; // a power of two
  void *ring;
  ClauseOrigin *origins;
  uint32_t *known;    // hashes of clauses that the ring has had
  void *log;          // NULL without a proof
  uint32_t log_limit; // past which each membrane may add LATE_LEMMAS
  bool cites;         // whether the log, if there is one, has citations
  LearningCounts *counts;
} Learning;

enum { LATE_LEMMAS = 2, NO_SPLIT = INT32_MAX };
enum { REFUTES_CUBE = 1 << 30 }; // a mark on the count of a lemma's citations

// Each place on the trail may be cited as it is resolved on, and again as part of the base.
HOST_DEVICE size_t most_citations(const Learning *learning) {
  return learning->cites ? 2 * (size_t)learning->variables + 1 : 0;
}

// What the host asks of one membrane in a step.
typedef struct SolverTask {
  uint32_t slot;
  uint32_t split_age;    // at which to look for a literal to divide on
  uint32_t first, count; // of the step's `literals`, which join its cube
  uint32_t seed;         // unless it is 0, sets a copy apart from others with the same cube
  uint32_t breed;        // its habits, among the step's
} SolverTask;

// What checking found.
typedef struct SolverResult {
  SolverStatus status;
  uint32_t pick, age, conflicts;
  float glue;    // the mean of late
  bool is_whole; // and so can be copied, which it cannot in the middle of a reduction
} SolverResult;

typedef struct SlotCopy {
  uint32_t parent, child;
} SlotCopy;

typedef struct LearningStep {
  uint32_t count;
  const SolverTask *tasks;
  const uint32_t *literals;
  SolverResult *results;
  uint32_t conflicts, nanoseconds; // each membrane's budget, which ends with either
  uint32_t published;              // clauses in the ring so far
  float bar;                       // the cost below which a clause is offered
  uint32_t first_lemma;
  Habits habits[BREEDS];
} LearningStep;

// Gets a bit for each lemma that is still in use, at its number modulo the bits' count.
typedef struct LemmaMarks {
  uint32_t *words;
  uint32_t mask;
} LemmaMarks;

typedef struct LearningKernels {
  void (*prepare)(Device *device, const Learning *learning);
  void (*evolve)(Device *device, const Learning *learning, const LearningStep *step);
  void (*check)(Device *device, const Learning *learning, const LearningStep *step);
  void (*divide)(Device *device, const Learning *learning, const SlotCopy *copies, uint32_t count);
  void (*mark_lemmas)(Device *device, const Learning *learning, const LearningStep *step,
                      LemmaMarks marks);
} LearningKernels;

// The CPU's have no use for vectors, and so come in one kind.
extern const LearningKernels narrow_learning_cpu, wide_learning_cpu;
extern const LearningKernels narrow_learning_gpu, wide_learning_gpu;

enum { WARP_SCRATCH_BYTES = 1040 };

// Of a slot, from its values on.
HOST_DEVICE uint32_t resident_bytes(const SlotLayout *layout, Residence residence) {
  return residence == RESIDENT_VARIABLES ? layout->bounds - layout->values
         : residence == RESIDENT_VALUES  ? layout->stamps - layout->values
                                         : 0;
}

HOST_DEVICE uint32_t solver_bytes(const Learning *learning, Residence residence) {
  return WARP_SCRATCH_BYTES + resident_bytes(&learning->layout, residence);
}

HOST_DEVICE char *slot_memory(const Learning *learning, uint32_t slot) {
  return learning->slots + slot * learning->layout.bytes;
}

END_C

#endif
