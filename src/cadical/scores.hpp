// Picks the variable on which to divide a cube: one that short learned clauses have with both
// signs. A variable that the cube implies has only one sign in them, however often it occurs.
#ifndef SRC_CADICAL_SCORES_HPP
#define SRC_CADICAL_SCORES_HPP

#include <array>
#include <vector>

#include "src/formula/formula.h"

struct SplitScores {
  void reset(int variables) { sums.assign(static_cast<size_t>(variables) + 1, {}); }
  void forget(int literal) { sums[variable_of(literal)] = {}; }

  // It passes over the variables that the solver has invented.
  void note(int literal, int clause_size) {
    const auto size = static_cast<float>(clause_size);
    if (variable_of(literal) < sums.size())
      sums[variable_of(literal)][literal < 0] += 1 / (size * size);
  }

  // 0 if there is none.
  int best() const {
    const auto product = [&](size_t variable) { return sums[variable][0] * sums[variable][1]; };
    size_t leader = 0;
    for (size_t variable = 1; variable < sums.size(); variable++)
      leader = product(variable) > product(leader) ? variable : leader;
    return static_cast<int>(leader);
  }

private:
  std::vector<std::array<float, 2>> sums; // by variable and sign
};

#endif
