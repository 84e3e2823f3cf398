#include "src/learning/regrowth.h"

// A root that is still a leaf has nothing to regrow.
bool regrow(Scheduler *scheduler, Drat *drat) {
  CubeTree *tree = scheduler->tree;
  const uint32_t slots = scheduler->solvers->slots;
  for (uint32_t slot = 0; slot < slots; slot++) {
    if (!is_in_portfolio(tree, slot) || tree->nodes[tree->leaf_in[slot]].state != CUBE_DIVIDED)
      continue;
    if (!cube_tree_regrow(tree, slot, drat))
      return false;
    scheduler->portfolio = (uint32_t)(scheduler->tuning->learning_portfolio *
                                      (slots - min_u32(3 * tree->roots, slots)));
  }
  return true;
}

bool is_regrowth_due(Regrowth *regrowth, Scheduler *scheduler, uint64_t conflicts) {
  const Tuning *tuning = scheduler->tuning;
  const double slots = scheduler->solvers->slots;
  regrowth->conflicts += conflicts;
  regrowth->dissolved += scheduler->dissolved;
  if (regrowth->conflicts < 2 * regrowth->watched ||
      (double)regrowth->conflicts < tuning->learning_stall * slots)
    return false;
  const bool has_stalled = (double)regrowth->dissolved < tuning->learning_stall_share * slots;
  *regrowth = (Regrowth){regrowth->conflicts, regrowth->conflicts, 0};
  if (!has_stalled)
    scheduler->portfolio /= 2;
  return has_stalled && !scheduler->tree->has_given_away;
}
