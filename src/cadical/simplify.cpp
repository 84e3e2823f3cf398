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

// The versions of CaDiCaL differ in the last argument of `witness`, so there is one for each.
struct Collector final : CaDiCaL::ClauseIterator, CaDiCaL::WitnessIterator {
  using Literals = std::vector<int>;
  Variant *variant;

  explicit Collector(Variant *into) : variant(into) {}
  bool clause(const Literals &literals) override {
    return append(&variant->formula.clauses, literals);
  }
  // NOLINTBEGIN(clang-diagnostic-inconsistent-missing-override)
  bool witness(const Literals &removed, const Literals &repair) {
    return append(&variant->repairs, removed) && append(&variant->repairs, repair);
  }
  bool witness(const Literals &removed, const Literals &repair, int64_t /*id*/) {
    return witness(removed, repair);
  }
  bool witness(const Literals &removed, const Literals &repair, uint64_t /*id*/) {
    return witness(removed, repair);
  }
  // NOLINTEND(clang-diagnostic-inconsistent-missing-override)
};

} // namespace

bool variant_preprocess(Variant *variant, const Formula *formula, const Formula *added,
                        const VariantOptions *given, Failure *failure) {
  *variant = {};
  variant->formula = {
      (added ? added : formula)->variables, {}, formula->cubes, nullptr, formula->projection};
  Monitor monitor = monitor_make(given->stop, 1);
  bool is_whole = false;
  const auto work = [&] {
    CdclOptions options = {};
    options.proof = given->proof;
    Cdcl *cdcl = new Cdcl(options, &monitor);
    cdcl->keeps_cubes = true;
    cdcl->added = added ? added->clauses : Lists{};
    const auto simplify = [&] {
      monitor.stop.deadline = clock_seconds() + given->tuning->simplify_seconds;
      cdcl->solver.simplify(static_cast<int>(given->tuning->simplify_rounds));
      Collector collector(variant);
      is_whole = !stop_requested(given->stop) && cdcl->solver.traverse_clauses(collector) &&
                 cdcl->solver.traverse_witnesses_backward(collector);
    };
    with_formula(*cdcl, *formula, simplify, failure);
    delete cdcl;
  };
  return without_exceptions(work, failure) && is_whole && !failed(failure);
}
