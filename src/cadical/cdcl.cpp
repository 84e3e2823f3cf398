#include "src/cadical/cdcl.h"

#include <algorithm>
#include <cadical.hpp>
#include <memory>
#include <new>
#include <vector>

#include "src/cadical/relay.h"

struct Cdcl final : CaDiCaL::Terminator {
  CdclOptions options;
  bool loaded = false;
  CaDiCaL::Solver solver;

  explicit Cdcl(const CdclOptions &given) : options(given) {}
  bool terminate() override {
    return (options.proof && options.proof->error) || !options.proceed(options.listener, loaded);
  }
};

namespace {

constexpr int SATISFIABLE = 10, UNSATISFIABLE = 20;
constexpr uint64_t SEEDS = 2000000000; // the range of CaDiCaL's option
constexpr size_t LITERALS_BETWEEN_POLLS = 1 << 14;

template <typename Visit> void each_variable(const Formula &formula, Visit visit) {
  for (const Lists *lists : {&formula.clauses, &formula.cubes})
    for (size_t i = 0; i < lists->length; i++)
      if (lists->literals[i])
        visit(variable_of(lists->literals[i]));
}

// CaDiCaL spends some 200 bytes on every number up to the largest variable. Where those are mostly
// gaps it gets the variables renumbered, and otherwise as they are.
class Numbering {
  static constexpr size_t HARMLESS_GAPS = 1 << 20;
  std::vector<uint32_t> occurring; // ascending; empty unless renumbered
  uint32_t largest = 0;

public:
  explicit Numbering(const Formula &formula) {
    each_variable(formula, [&](uint32_t variable) { largest = std::max(largest, variable); });
    if (largest <= HARMLESS_GAPS + formula.clauses.length)
      return;
    each_variable(formula, [&](uint32_t variable) { occurring.push_back(variable); });
    std::sort(occurring.begin(), occurring.end());
    occurring.erase(std::unique(occurring.begin(), occurring.end()), occurring.end());
    largest = static_cast<uint32_t>(occurring.size());
  }

  int variables() const { return static_cast<int>(largest); }

  int to_solver(int32_t literal) const {
    if (occurring.empty() || literal == 0)
      return literal;
    const auto place = std::upper_bound(occurring.begin(), occurring.end(), variable_of(literal));
    return static_cast<int>(place - occurring.begin()) * (literal < 0 ? -1 : 1);
  }

  // Variables that the solver invents come after the file's.
  uint32_t to_file(uint32_t variable) const {
    if (occurring.empty())
      return variable;
    return variable <= largest ? occurring[variable - 1] : occurring.back() + (variable - largest);
  }
};

// From version 3 on CaDiCaL invents variables, and must be told first which ones are the caller's.
// Overloading picks the call that this version has.
template <typename Solver>
auto declare_variables(Solver &solver, int count, int /*preferred*/)
    -> decltype(void(solver.declare_more_variables(count))) {
  solver.declare_more_variables(count);
}

template <typename Solver> void declare_variables(Solver &solver, int count, long /*otherwise*/) {
  solver.reserve(count);
}

void configure(Cdcl &cdcl) {
  if (cdcl.options.expected != ANSWER_UNKNOWN)
    cdcl.solver.configure(cdcl.options.expected == ANSWER_SAT ? "sat" : "unsat");
  cdcl.solver.set("quiet", 1);
  cdcl.solver.set("seed", static_cast<int>(cdcl.options.seed % SEEDS));
  cdcl.solver.connect_terminator(&cdcl);
}

bool load(Cdcl &cdcl, const Lists &clauses, const Numbering &numbering) {
  if (numbering.variables())
    declare_variables(cdcl.solver, numbering.variables(), 0);
  for (size_t i = 0; i < clauses.length; i++) {
    if (i % LITERALS_BETWEEN_POLLS == 0 && cdcl.terminate())
      return false;
    cdcl.solver.add(numbering.to_solver(clauses.literals[i]));
  }
  cdcl.loaded = true;
  return !cdcl.terminate();
}

int solve_cubes(Cdcl &cdcl, const Lists &cubes, const Numbering &numbering) {
  int status = UNSATISFIABLE;
  for (size_t i = 0; i < cubes.length && status == UNSATISFIABLE; i++) {
    if (cubes.literals[i])
      cdcl.solver.assume(numbering.to_solver(cubes.literals[i]));
    else
      status = cdcl.terminate() ? 0 : cdcl.solver.solve();
  }
  return status;
}

Answer solve(Cdcl &cdcl, const Formula &formula, const Numbering &numbering, bool *model) {
  if (!load(cdcl, formula.clauses, numbering))
    return ANSWER_UNKNOWN;
  const int status =
      formula.cubes.count ? solve_cubes(cdcl, formula.cubes, numbering) : cdcl.solver.solve();
  if (status != SATISFIABLE)
    return status == UNSATISFIABLE ? ANSWER_UNSAT : ANSWER_UNKNOWN;
  std::fill_n(model, formula.variables + 1, false);
  for (int variable = 1; variable <= numbering.variables(); variable++)
    model[numbering.to_file(variable_of(variable))] = cdcl.solver.val(variable) > 0;
  return ANSWER_SAT;
}

uint32_t renumber(const void *numbering, uint32_t variable) {
  return static_cast<const Numbering *>(numbering)->to_file(variable);
}

Answer prove(Cdcl &cdcl, const Formula &formula, const Numbering &numbering, bool *model,
             Failure *failure) {
  Drat *proof = cdcl.options.proof;
  const auto close = [](FILE *file) { (void)fclose(file); };
  const std::unique_ptr<FILE, decltype(close)> stream(relay_open(proof, renumber, &numbering),
                                                      close);
  if (!stream || !cdcl.solver.trace_proof(stream.get(), "the proof"))
    throw std::bad_alloc();
  const Answer answer = solve(cdcl, formula, numbering, model);
  cdcl.solver.close_proof_trace();
  if (answer == ANSWER_SAT)
    return answer;
  // CaDiCaL leaves the empty clause out if the formula has it, and a second one does no harm.
  if (answer == ANSWER_UNSAT)
    (void)fwrite("a", 1, sizeof "a", stream.get());
  (void)fflush(stream.get());
  return drat_flush(proof, failure) ? answer : ANSWER_UNKNOWN;
}

} // namespace

Answer cdcl_solve(const Formula *formula, const CdclOptions *options, Cdcl **solver, bool *model,
                  Failure *failure) {
  try {
    *solver = new Cdcl(*options);
    configure(**solver);
    const Numbering numbering(*formula);
    return options->proof ? prove(**solver, *formula, numbering, model, failure)
                          : solve(**solver, *formula, numbering, model);
  } catch (const std::bad_alloc &) {
    fail(failure, "out of memory");
  } catch (const std::exception &exception) {
    fail(failure, "CaDiCaL failed: %s", exception.what());
  }
  *solver = nullptr; // lost on purpose: an exception can leave it unfit for its own destructor
  return ANSWER_UNKNOWN;
}

void cdcl_destroy(Cdcl *solver) { delete solver; }
