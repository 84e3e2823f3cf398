#include <new>
#include <vector>

#include "src/cadical/solver.hpp"
#include "src/cadical/variant.h"

namespace {

bool append(Lists *lists, const std::vector<int> &literals) {
  for (const int literal : literals)
    if (!lists_add(lists, literal))
      throw std::bad_alloc();
  return lists_add(lists, 0) ? true : throw std::bad_alloc();
}

struct Collector final : CaDiCaL::ClauseIterator, Witnesses {
  Variant *variant;

  explicit Collector(Variant *into) : variant(into) {}
  bool clause(const Literals &literals) override {
    return append(&variant->formula.clauses, literals);
  }
  bool take(const Literals &removed, const Literals &repair) override {
    return append(&variant->repairs, removed) && append(&variant->repairs, repair);
  }
};

struct Simplifier final : Instance {
  Stop stop = {};

  using Instance::Instance;
  bool terminate() override { return has_lost_proof() || stop_requested(&stop); }
};

} // namespace

bool variant_preprocess(Variant *variant, const Formula *formula, const Formula *added,
                        const VariantOptions *options, Failure *failure) {
  *variant = {};
  variant->formula = {
      (added ? added : formula)->variables, {}, formula->cubes, nullptr, formula->projection};
  bool is_whole = false;
  const auto work = [&] {
    CdclOptions own = {};
    own.proof = options->proof;
    auto *simplifier = new Simplifier(own);
    CaDiCaL::Solver &solver = simplifier->solver;
    simplifier->stop.parent = options->stop;
    simplifier->keeps_cubes = true;
    simplifier->added = added ? added->clauses : Lists{};
    simplifier->with_formula(*formula, [&] {
      simplifier->stop.deadline = clock_seconds() + options->tuning->simplify_seconds;
      solver.simplify(static_cast<int>(options->tuning->simplify_rounds));
      Collector collector(variant);
      is_whole = !stop_requested(options->stop) && solver.traverse_clauses(collector) &&
                 solver.traverse_witnesses_backward(collector);
    });
    delete simplifier;
  };
  return without_exceptions(work, failure) &&
         (!options->proof || drat_flush(options->proof, failure)) && is_whole;
}
