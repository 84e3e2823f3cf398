// A walker while it evolves, and the ways into its memory and the tables. Define NARROW_WALK for
// literals of 16 bits.
#ifndef KERNELS_WALKING_WALKER_H
#define KERNELS_WALKING_WALKER_H

#include "kernels/learning/scans.h"
#include "kernels/walking/walking.h"

#ifdef NARROW_WALK
typedef uint16_t WalkLiteral;
typedef uint32_t Support; // a long clause's state
#else
typedef uint32_t WalkLiteral;
typedef uint64_t Support;
#endif

// What a flip does to a clause is a coin toss to a CPU, which therefore writes without need, where
// a lane would skip the write.
enum { SHUNS_BRANCHES = WARP_SIZE == 1 };

typedef struct Walker {
  WalkRule rule; // these two are constants in each copy of the code
  WalkerHome home;
  WalkTables tables;
  WalkerState state;
  uint32_t window, tenure, spread, base, pool_size, list_room;
  GiftTerms gifts;
  float *odds;
  void *truths;
  uint32_t *list, *scores;
  void *states;
  uint8_t *weights;
  uint32_t *pool; // the clause that holds each token
  uint64_t random;
  uint32_t work;
} Walker;

// The high half of Knuth's congruential generator. All lanes draw the same.
DEVICE_FN uint32_t draw_bits(Walker *walker) {
  walker->random = walker->random * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
  return (uint32_t)(walker->random >> 32);
}

DEVICE_FN uint32_t draw_below(Walker *walker, uint32_t bound) {
  return (uint32_t)((uint64_t)draw_bits(walker) * bound >> 32);
}

DEVICE_FN float draw_fraction(Walker *walker) {
  return (float)(int32_t)(draw_bits(walker) >> 9) * 0x1p-23F;
}

// Work is counted in rounds of the lanes, so that no clock need have a say.
DEVICE_FN void charge(Walker *walker, uint32_t items, uint32_t rounds_each) {
  walker->work += (items + WARP_SIZE - 1) / WARP_SIZE * rounds_each;
}

DEVICE_FN bool are_truths_bits(const Walker *walker) {
  return has_truth_bits(WARP_SIZE > 1, walker->home);
}

DEVICE_FN uint32_t truth_of(const Walker *walker, uint32_t literal) {
  return are_truths_bits(walker)
             ? ((const uint32_t *)walker->truths)[literal / 32] >> literal % 32 & 1
             : ((const uint8_t *)walker->truths)[literal];
}

// Makes a false literal true. For one lane.
DEVICE_FN void make_true(const Walker *walker, uint32_t literal) {
  if (are_truths_bits(walker)) {
    ((uint32_t *)walker->truths)[literal / 32] ^= 3U << (literal & 30);
  } else {
    ((uint8_t *)walker->truths)[literal] = 1;
    ((uint8_t *)walker->truths)[literal ^ 1] = 0;
  }
}

// `points` may stand for a negative number. A GPU would branch around an atomic that only some
// lanes want, which in shared memory costs more than it saves.
DEVICE_FN void add_score_if(const Walker *walker, bool wanted, uint32_t variable, uint32_t points) {
  INVARIANT(variable < walker->tables.variables || (!wanted && !SHUNS_BRANCHES));
  if (SHUNS_BRANCHES)
    walker->scores[variable] += points & -(uint32_t)wanted;
  else if (walker->home >= HOME_NEAR)
    (void)team_add(walker->scores + (int32_t)(wanted ? variable : lane_id() - SPARE_SCORES),
                   points);
  else if (wanted)
    (void)team_add(&walker->scores[variable], points);
}

DEVICE_FN uint32_t weight_if(const Walker *walker, bool wanted, uint32_t clause) {
  return has_weights(walker->rule) && (SHUNS_BRANCHES || wanted) ? walker->weights[clause] : 1;
}

DEVICE_FN bool has_small_states(const Walker *walker) {
  return WARP_SIZE > 1 && sizeof(Support) == 4 && walker->tables.state_bytes == 2;
}

DEVICE_FN Support read_support(const Walker *walker, bool is_small, uint32_t index) {
  return is_small ? ((const uint16_t *)walker->states)[index]
                  : ((const Support *)walker->states)[index];
}

DEVICE_FN void write_support(const Walker *walker, bool is_small, uint32_t index, Support support) {
  if (is_small)
    ((uint16_t *)walker->states)[index] = (uint16_t)support;
  else
    ((Support *)walker->states)[index] = support;
}

// A CPU has room for halves, which it takes apart faster.
DEVICE_FN uint32_t support_shift(const Walker *walker) {
  return WARP_SIZE == 1 ? 4 * sizeof(Support) : walker->tables.count_bits;
}

DEVICE_FN uint32_t support_count(const Walker *walker, Support support) {
  return (uint32_t)(support & (((Support)1 << support_shift(walker)) - 1));
}

// The variable of the only true literal.
DEVICE_FN uint32_t sole_support(const Walker *walker, Support support) {
  return (uint32_t)(support >> support_shift(walker));
}

// With a true literal of the variable more, or with a `change` of -1 one fewer.
DEVICE_FN Support changed_support(const Walker *walker, Support support, uint32_t variable,
                                  int32_t change) {
  return (support + (Support)change) ^ (Support)variable << support_shift(walker);
}

#endif
