// Local search, as the host sees it. A walker is a whole assignment that one warp changes flip by
// flip. A population is the walkers of one multiprocessor or thread: they follow one setting, and
// the better of them divide in place of the worse.
#ifndef KERNELS_WALKING_WALKING_H
#define KERNELS_WALKING_WALKING_H

#include "kernels/device/device.h"
#include "kernels/pool/step.h"

BEGIN_C

enum {
  NARROW_WALK_VARIABLES = 1 << 15, // up to so many, a literal has 16 bits
  MAX_WALKERS = 24,                // of a population
  MAX_WALK_VARIANTS = 8,
  MAX_SHORT_WIDTH = 5,
  ODDS_ENTRIES = 64,
  SPARE_SCORES = 32, // lie before the variables', one for each lane
  NO_WALKER = MAX_WALKERS
};

// A variable's word. Its score is the weight that its flip would mend, less what it would break;
// the odds go by the latter alone. Its stamp is the move from which it may be flipped again. Both
// wrap around, which can only make a choice worse.
enum { STAMP_BITS = 12, SCORE_POINT = 1 << STAMP_BITS, STAMP_MASK = SCORE_POINT - 1 };
#define ZERO_SCORE 0x80000000U

// Where a variable's occurrences begin, and where those of its odd literal do.
typedef struct OccurrenceSpan {
  alignas(16) uint32_t short_start;
  uint32_t short_middle, long_start, long_middle;
} OccurrenceSpan;

// The clauses of one variant of the formula. The short ones are numbered first, and have no state,
// since each occurrence names the other literals. A long one has the count of its true literals,
// and above that the exclusive or of their variables.
typedef struct WalkTables {
  uint32_t variables, clauses, short_clauses;
  uint32_t pairs; // of other literals in a short occurrence: 1 or 2
  uint32_t count_bits, state_bytes;
  const OccurrenceSpan *spans;   // with one more, for the ends
  const void *others;            // by short occurrence
  const uint32_t *short_numbers; // the same: its clause
  const uint32_t *long_numbers;  // by long occurrence: its clause, counted from the first long one
  const uint32_t *long_starts;   // into `literals`
  const void *literals;          // the short clauses are padded in front with NEVER
} WalkTables;

typedef enum WalkRule {
  RULE_ODDS,   // a variable of a random falsified clause, the likelier the fewer it breaks
  RULE_TABU,   // the best variable of the falsified clauses that was not flipped of late
  RULE_TOKENS, // the best one if it gains; if not, the falsified clauses take weight from any other
  RULE_TRANSFER // the same, but mostly from their heaviest neighbours
} WalkRule;

HOST_DEVICE bool has_weights(WalkRule rule) { return rule == RULE_TOKENS || rule == RULE_TRANSFER; }

// A clause gives `fraction` of its weight and `flat` more. With odds of `stray` any clause does so
// in place of a neighbour.
typedef struct GiftTerms {
  float fraction, flat, stray;
} GiftTerms;

// The scalars of a walker, with which its memory begins. All lanes hold the same ones.
typedef struct WalkerState {
  uint32_t begun_variables, begun_clauses; // how far the start of its try has come
  uint32_t falsified;
  uint32_t head, listed;              // of its list of them
  uint32_t is_refilling, next_listed; // whether the list is being refilled, and from which clause
  uint32_t moves, tokens;
  // Of the last step.
  uint32_t flips, fewest;
  float mean; // of `falsified`
  uint32_t parent;
} WalkerState;

// Where a walker's parts lie during evolution.
typedef enum WalkerHome {
  HOME_FAR,   // all in its own memory
  HOME_MIXED, // the truths and the list in shared memory, and the scores if there is room
  HOME_NEAR,  // the scores and states too, and the weights if there is room
  HOME_ROOMY  // the same, with room for a byte for each truth
} WalkerHome;

// Bytes are quicker to read, but on a GPU they take the room of other walkers.
HOST_DEVICE bool has_truth_bits(bool is_gpu, WalkerHome home) {
  return is_gpu && home != HOME_ROOMY;
}

// Where the other parts begin, in bytes. Those from `odds` to `resident_end` are in shared memory
// during evolution.
typedef struct WalkerLayout {
  uint32_t list_room; // a power of two
  size_t odds, truths, list, scores, states, weights, pool, bytes;
  size_t resident_end;
  WalkerHome home;
} WalkerLayout;

typedef struct WalkSetting {
  uint32_t variant, walkers;
  WalkRule rule;
  uint32_t window;         // the most falsified clauses that a move looks at
  uint32_t tenure, spread; // a flip is tabu for `tenure` moves, and up to `spread` more
  uint32_t base, tokens;   // a clause's first weight, and the tokens that add to that
  GiftTerms gifts;
  float odds[ODDS_ENTRIES];
  WalkerLayout layout;
} WalkSetting;

// What the host asks of a population in a step.
typedef struct PopulationTask {
  uint32_t slot; // where its walkers lie
  uint32_t setting;
  bool is_new;    // a try begins,
  bool is_biased; // with each variable's commoner sign and not at random
  uint32_t cube;  // where the literals that the try keeps true begin among `cubes`
  uint32_t divisions;
} PopulationTask;

// What checking found.
typedef struct PopulationResult {
  uint32_t flips;
  uint32_t fewest; // falsified clauses during the step; UINT32_MAX while its walkers are starting
  uint32_t winner; // the first walker with none, or NO_WALKER
} PopulationResult;

// All that the kernels know of one step.
typedef struct Walking {
  WalkTables variants[MAX_WALK_VARIANTS];
  const WalkSetting *settings;
  const uint32_t *cubes; // each closed by NEVER
  const PopulationTask *tasks;
  PopulationResult *results;
  char *memory;
  size_t slot_bytes, shared_bytes;
  uint32_t populations, most_walkers;
  uint32_t work;        // a walker's budget, in rounds of its lanes,
  uint32_t nanoseconds; // which also ends after so long, unless this is 0
  uint64_t seed;
} Walking;

typedef struct WalkingKernels {
  void (*prepare)(Device *device);
  void (*evolve)(Device *device, const Walking *walking);
  void (*check)(Device *device, const Walking *walking);
  void (*divide)(Device *device, const Walking *walking);
} WalkingKernels;

extern const WalkingKernels narrow_walking_cpu, wide_walking_cpu;
extern const WalkingKernels narrow_walking_gpu, wide_walking_gpu;

HOST_DEVICE const WalkSetting *population_setting(const Walking *walking, uint32_t population) {
  return &walking->settings[walking->tasks[population].setting];
}

HOST_DEVICE char *walker_memory(const Walking *walking, const WalkSetting *setting, uint32_t slot,
                                uint32_t walker) {
  return walking->memory + slot * walking->slot_bytes + walker * setting->layout.bytes;
}

END_C

#endif
