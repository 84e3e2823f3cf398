// CaDiCaL takes an added clause for part of the formula, and never forgets it. So all that one
// instance imports may grow only as its own learned clauses do: with the root of the conflicts.
#include "src/cadical/sharer.hpp"

#include <algorithm>
#include <cmath>
#include <memory>
#include <new>

namespace {

constexpr uint64_t CONFLICTS_BETWEEN_WIDTHS = 128;

// The variables of the clauses that the solver has set aside. Adding a clause on one of them would
// bring those back.
struct Eliminated final : Witnesses {
  std::vector<bool> has;

  explicit Eliminated(int variables) : has(static_cast<size_t>(variables) + 1) {}
  bool take(const Literals & /*removed*/, const Literals &repair) override {
    for (const int literal : repair)
      if (variable_of(literal) < has.size())
        has[variable_of(literal)] = true;
    return true;
  }
};

} // namespace

void Sharer::join(Exchange *exchange) {
  peer = exchange_join(exchange);
  traded = conflicts;
}

bool Sharer::learning(int size) {
  const uint64_t count = conflicts++;
  const uint32_t peers = peer.exchange ? exchange_peers(peer.exchange) : 0;
  if (peers < 2)
    return false;
  if (count % CONFLICTS_BETWEEN_WIDTHS == 0) {
    const double allowed = options.tuning->cdcl_imports * std::sqrt(count) / (peers - 1);
    width = std::clamp(width + (static_cast<double>(long_ones) < allowed ? 1 : -1), 2,
                       static_cast<int>(options.tuning->cdcl_width));
  }
  return size > 0 && size <= width;
}

void Sharer::learn(int literal) {
  clause.push_back(literal);
  if (!literal)
    give();
}

// The proof gets a copy that nobody deletes, before any other instance can rely on it.
void Sharer::give() {
  const auto is_invented = [&](int literal) { return std::abs(literal) > variables; };
  if (std::none_of(clause.begin(), clause.end(), is_invented)) {
    for (int32_t &literal : clause)
      literal = from_solver(literal);
    prove(clause.data());
    flush_proof();
    long_ones += exchange_give(&peer, clause.data()) && clause.size() > 3;
  }
  clause.clear();
}

// Those of probing and elimination pass no learner.
void Sharer::give_units() {
  is_told.resize(static_cast<size_t>(variables) + 1);
  for (int variable = 1; variable <= variables; variable++) {
    const int value = is_told[variable_of(variable)] ? 0 : solver.fixed(variable);
    if (!value)
      continue;
    is_told[variable_of(variable)] = true;
    clause = {value > 0 ? variable : -variable, 0};
    give();
  }
}

// The proof gets a copy of each clause, which the solver may delete as its own. False literals are
// left out first: once CaDiCaL has compacted its variables, it would trace them under other names.
void Sharer::take() {
  Lists news = {};
  const std::unique_ptr<Lists, decltype(&lists_free)> owner(&news, lists_free);
  if (!exchange_take(&peer, &news))
    throw std::bad_alloc();
  Eliminated eliminated(variables);
  if (news.count)
    solver.traverse_witnesses_backward(eliminated);
  std::vector<int32_t> open;
  // False if the clause is satisfied, or has a variable that the solver lacks.
  const auto collect_open = [&](const int32_t *outer) {
    for (open.clear(); *outer; outer++) {
      const int literal = to_solver(*outer);
      if (std::abs(literal) > variables)
        return false;
      const int value = solver.fixed(literal);
      if (value > 0 || (!value && eliminated.has[variable_of(literal)]))
        return false;
      if (!value)
        open.push_back(*outer);
    }
    open.push_back(0);
    return true;
  };
  const int32_t *next = news.literals;
  for (size_t i = 0; i < news.count; i++, next = list_after(next)) {
    if (!collect_open(next))
      continue;
    prove(open.data());
    for (const int32_t literal : open)
      solver.add(to_solver(literal));
  }
}

bool Sharer::is_trade_due() const {
  if (!peer.exchange || exchange_peers(peer.exchange) < 2)
    return false;
  const Tuning &tuning = *options.tuning;
  const double round = tuning.cdcl_round + tuning.cdcl_round_growth * static_cast<double>(traded);
  return static_cast<double>(conflicts - traded) >= round_scale * round && exchange_has_news(&peer);
}

void Sharer::trade() {
  traded = conflicts;
  give_units();
  take();
}
