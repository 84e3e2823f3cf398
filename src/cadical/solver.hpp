// CaDiCaL with a formula in it, for solving and for simplifying.
#ifndef SRC_CADICAL_SOLVER_HPP
#define SRC_CADICAL_SOLVER_HPP

#include <cadical.hpp>
#include <functional>

#include "src/cadical/cdcl.h"

constexpr int SATISFIABLE = 10, UNSATISFIABLE = 20;

struct Cdcl final : CaDiCaL::Terminator, CaDiCaL::Learner {
  CdclOptions options;
  Monitor *monitor;
  Stats stats = {};
  FILE *relay = nullptr; // with a proof
  Lists added = {};      // clauses beside the formula's
  int variables = 0;
  // The variables of the cubes are never eliminated. Their clauses would come back with a cube, and
  // no proof allows that.
  bool keeps_cubes;
  CaDiCaL::Solver solver;

  Cdcl(const CdclOptions &given, Monitor *watching)
      : options(given), monitor(watching), keeps_cubes(given.proof) {}
  bool terminate() override {
    monitor_post(monitor, &stats);
    return (options.proof && options.proof->error) || monitor_await_cores(monitor) == 0;
  }
  // Not all versions tell their conflicts, so the learned clauses stand for them.
  bool learning(int /*size*/) override {
    stats.conflicts++;
    return false;
  }
  void learn(int /*literal*/) override {}
};

int to_solver(const Cdcl &cdcl, int32_t literal);
int32_t from_solver(const Cdcl &cdcl, int variable);

// Loads the formula and, unless that is stopped, does the work. False if the proof was not written.
bool with_formula(Cdcl &cdcl, const Formula &formula, const std::function<void()> &work,
                  Failure *failure);

// False if the work threw. That can leave a solver unfit for its own destructor, so let it be lost.
bool without_exceptions(const std::function<void()> &work, Failure *failure);

#endif
