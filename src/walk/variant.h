// The clauses as walkers see them, with the way back for a model: perhaps folded, then with the
// units propagated, the blocked clauses gone and the remaining variables numbered anew.
#ifndef SRC_WALK_VARIANT_H
#define SRC_WALK_VARIANT_H

#include "src/walk/walk.h"

// Ties variables together. By literal of the clause store, the one whose value it takes.
typedef const uint32_t *Fold;

typedef struct WalkVariant {
  const Cnf *whole;
  Fold fold; // NULL for none
  Cnf open;  // numbered as `whole`
  Rows blocked;
  uint32_t variables; // with the constant
  uint32_t *numbers;  // by variable of `whole`: ours, or 0 if no clause is left for it
  bool *truths;       // scratch, by literal of `whole`
  Arena arena;
} WalkVariant;

// False without memory. Free the variant in any case. It is of no use if `open` is refuted.
bool walk_variant_create(WalkVariant *variant, const Cnf *cnf, Fold fold,
                         const WalkOptions *options);
void walk_variant_free(WalkVariant *variant);

static inline uint32_t walker_literal(const WalkVariant *variant, uint32_t literal) {
  return 2 * variant->numbers[literal / 2] + literal % 2;
}

// From a walker's truths, by literal, to the file's variables. No more clauses are falsified than
// before, unless there is a fold. False if the model agrees with none of the cubes.
bool walk_variant_restore(const WalkVariant *variant, const bool *truths, bool *model);

#endif
