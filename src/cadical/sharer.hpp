// An instance that gives its units and shortest clauses to an exchange, and takes those of others.
#ifndef SRC_CADICAL_SHARER_HPP
#define SRC_CADICAL_SHARER_HPP

#include <vector>

#include "src/cadical/solver.hpp"

struct Sharer : Instance, CaDiCaL::Learner {
  // Not all versions tell their conflicts, so the learned clauses stand for them.
  uint64_t conflicts = 0;
  double round_scale = 1; // of the conflicts between two trades

  explicit Sharer(const CdclOptions &given) : Instance(given) { solver.connect_learner(this); }

  // Until then it shares nothing. The options must have a tuning.
  void join(Exchange *exchange);

  // Clauses can be added only between two calls of `solve`, so end that when a trade is due.
  bool is_trade_due() const;
  void trade();

  bool learning(int size) override;
  void learn(int literal) override;

private:
  Peer peer = {};
  uint64_t traded = 0, long_ones = 0; // conflicts at the last trade; gifts of over two literals
  int width = 2;                      // of the longest clause that it gives
  std::vector<int32_t> clause;
  std::vector<bool> is_told; // by variable: its value has been given

  void give();
  void give_units();
  void take();
};

#endif
