// One instance of CaDiCaL with a formula in it, for solving and for simplifying.
#ifndef SRC_CADICAL_SOLVER_HPP
#define SRC_CADICAL_SOLVER_HPP

#include <cadical.hpp>
#include <functional>
#include <vector>

#include "src/cadical/cdcl.h"
#include "src/cadical/relay.h"

constexpr int SATISFIABLE = 10, UNSATISFIABLE = 20;

struct Instance : CaDiCaL::Terminator {
  CdclOptions options;
  // The variables of the cubes are never eliminated. Their clauses would come back with a cube, and
  // no proof allows that.
  bool keeps_cubes;
  Lists added = {};                      // clauses beside the formula's
  pthread_mutex_t *proof_lock = nullptr; // as in relay_open
  FILE *relay = nullptr;                 // with a proof
  int variables = 0;
  bool is_loaded = false;
  CaDiCaL::Solver solver;

  explicit Instance(const CdclOptions &given) : options(given), keeps_cubes(given.proof) {}

  int to_solver(int32_t literal) const;
  int32_t from_solver(int literal) const;

  // Adds a clause in the file's numbering to the proof, if there is one, or with a `sign` of -1 the
  // negation of a cube. `flush_proof` brings all its steps so far before those of other instances.
  void prove(const int32_t *literals, int sign = 1) const;
  void flush_proof() const;

  // Loads the formula and, unless that is terminated, does the work. The proof's steps are then in
  // its Drat.
  void with_formula(const Formula &formula, const std::function<void()> &work);

  bool has_lost_proof() const {
    return options.proof && __atomic_load_n(&options.proof->error, __ATOMIC_RELAXED);
  }
};

// The versions of CaDiCaL differ in the last argument of `witness`, so there is one for each.
struct Witnesses : CaDiCaL::WitnessIterator {
  using Literals = std::vector<int>;
  virtual bool take(const Literals &removed, const Literals &repair) = 0;
  // NOLINTBEGIN(clang-diagnostic-inconsistent-missing-override)
  bool witness(const Literals &removed, const Literals &repair) { return take(removed, repair); }
  bool witness(const Literals &removed, const Literals &repair, int64_t /*id*/) {
    return take(removed, repair);
  }
  bool witness(const Literals &removed, const Literals &repair, uint64_t /*id*/) {
    return take(removed, repair);
  }
  // NOLINTEND(clang-diagnostic-inconsistent-missing-override)
};

// False if the work threw. That can leave a solver unfit for its own destructor, so let it be lost.
bool without_exceptions(const std::function<void()> &work, Failure *failure);

#endif
