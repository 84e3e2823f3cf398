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

// Bits lie in few banks of shared memory, so a warp reads them at once. A CPU is faster with bytes.
#ifdef __CUDACC__
typedef uint32_t Truths;
#else
typedef uint8_t Truths;
#endif

// What a flip does to a clause is a coin toss to a CPU, which therefore writes without need, where
// a lane would skip the write.
enum { SHUNS_BRANCHES = WARP_SIZE == 1 };

typedef struct Walker {
  WalkRule rule; // a constant in each copy of the code
  WalkTables tables;
  WalkerState state;
  uint32_t window, tenure, spread, base, pool_size, list_room;
  float *odds;
  Truths *truths;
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

DEVICE_FN uint32_t truth_of(const Walker *walker, uint32_t literal) {
  const uint32_t cell = walker->truths[literal / WARP_SIZE];
  return WARP_SIZE == 1 ? cell : cell >> literal % WARP_SIZE & 1;
}

// For one lane.
DEVICE_FN void invert_variable(const Walker *walker, uint32_t variable) {
  if (WARP_SIZE == 1) {
    walker->truths[2 * variable] ^= 1;
    walker->truths[2 * variable + 1] ^= 1;
  } else {
    walker->truths[2 * variable / WARP_SIZE] ^= (Truths)(3U << 2 * variable % WARP_SIZE);
  }
}

// `points` may stand for a negative number.
DEVICE_FN void add_score_if(const Walker *walker, bool wanted, uint32_t variable, uint32_t points) {
  INVARIANT(variable < walker->tables.variables);
  if (SHUNS_BRANCHES)
    walker->scores[variable] += points & -(uint32_t)wanted;
  else if (wanted)
    (void)team_add(&walker->scores[variable], points);
}

DEVICE_FN uint32_t weight_if(const Walker *walker, bool wanted, uint32_t clause) {
  return walker->rule == RULE_WEIGHTS && (SHUNS_BRANCHES || wanted) ? walker->weights[clause] : 1;
}

DEVICE_FN bool has_small_states(const Walker *walker) {
  return WARP_SIZE > 1 && sizeof(Support) == 4 && walker->tables.state_bytes == 2;
}

DEVICE_FN Support read_support(const Walker *walker, uint32_t index) {
  return has_small_states(walker) ? ((const uint16_t *)walker->states)[index]
                                  : ((const Support *)walker->states)[index];
}

DEVICE_FN void write_support(const Walker *walker, uint32_t index, Support support) {
  if (has_small_states(walker))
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
