#include "src/cadical/solver.hpp"

#include <algorithm>
#include <memory>
#include <new>
#include <string>
#include <unistd.h>

#include "src/cadical/relay.h"

namespace {

constexpr uint64_t SEEDS = 2000000000; // the range of CaDiCaL's option
constexpr size_t LITERALS_BETWEEN_POLLS = 1 << 14, HARMLESS_GAPS = 1 << 20;

int count_variables(const Formula &formula, const Lists &added, const Cnf *numbering) {
  if (numbering)
    return static_cast<int>(numbering->variables - 1);
  uint32_t largest = 0;
  for (const Lists *lists : {&formula.clauses, &formula.cubes, &added})
    for (size_t i = 0; i < lists->length; i++)
      largest = std::max(largest, variable_of(lists->literals[i]));
  return static_cast<int>(largest);
}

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
  if (cdcl.options.plain)
    cdcl.solver.configure("plain");
  for (const char *const *word = cdcl.options.words; word && *word; word++)
    cdcl.solver.set_long_option(*word);
  cdcl.solver.set("quiet", 1);
  cdcl.solver.set("seed", static_cast<int>(cdcl.options.seed % SEEDS));
  if (cdcl.keeps_cubes) // without invented variables, every clause follows from the formula
    cdcl.solver.set("factor", 0);
  cdcl.solver.connect_terminator(&cdcl);
  cdcl.solver.connect_learner(&cdcl);
}

bool load(Cdcl &cdcl, const Formula &formula) {
  const Lists &added = cdcl.added;
  cdcl.variables = count_variables(formula, added, cdcl.options.numbering);
  if (cdcl.variables)
    declare_variables(cdcl.solver, cdcl.variables, 0);
  for (const Lists *clauses : {&formula.clauses, &added}) {
    for (size_t i = 0; i < clauses->length; i++) {
      if (i % LITERALS_BETWEEN_POLLS == 0 && cdcl.terminate())
        return false;
      cdcl.solver.add(to_solver(cdcl, clauses->literals[i]));
    }
  }
  for (size_t i = 0; cdcl.keeps_cubes && i < formula.cubes.length; i++)
    if (formula.cubes.literals[i])
      cdcl.solver.freeze(to_solver(cdcl, formula.cubes.literals[i]));
  for (int variable = 1; formula.projection.shows && variable <= cdcl.variables; variable++)
    if (is_shown(&formula.projection, variable_of(from_solver(cdcl, variable))))
      cdcl.solver.freeze(variable);
  cdcl.stats.began = clock_seconds();
  return true;
}

} // namespace

int to_solver(const Cdcl &cdcl, int32_t literal) {
  if (!cdcl.options.numbering || literal == 0)
    return literal;
  const int inner = static_cast<int>(inner_literal(cdcl.options.numbering, literal));
  return inner % 2 ? -(inner / 2) : inner / 2;
}

int32_t from_solver(const Cdcl &cdcl, int variable) {
  return cdcl.options.numbering ? cdcl.options.numbering->outer[2 * variable] : variable;
}

bool with_formula(Cdcl &cdcl, const Formula &formula, const std::function<void()> &work,
                  Failure *failure) {
  const CdclOptions &options = cdcl.options;
  configure(cdcl);
  if (options.proof)
    cdcl.relay =
        relay_open(options.proof, &formula, options.numbering ? options.numbering->outer : nullptr);
  const auto close = [](FILE *file) { (void)fclose(file); };
  const std::unique_ptr<FILE, decltype(close)> owner(cdcl.relay, close);
  if (options.proof && (!cdcl.relay || !cdcl.solver.trace_proof(cdcl.relay, "the proof")))
    throw std::bad_alloc();
  if (load(cdcl, formula))
    work();
  if (!options.proof)
    return true;
  cdcl.solver.close_proof_trace();
  (void)fflush(cdcl.relay);
  return drat_flush(options.proof, failure);
}

bool without_exceptions(const std::function<void()> &work, Failure *failure) {
  try {
    work();
    return true;
  } catch (const std::bad_alloc &) {
    return fail(failure, "out of memory");
  } catch (const std::exception &exception) {
    return fail(failure, "CaDiCaL failed: %s", exception.what());
  }
}

const char *cdcl_version(void) { return CaDiCaL::Solver::version(); }

bool cdcl_has_option(const char *word) { return CaDiCaL::Solver::is_valid_long_option(word); }

void cdcl_clear_environment(void) {
  for (char **entry = environ; entry && *entry;) {
    const std::string name(*entry, strcspn(*entry, "="));
    const bool removed =
        name.rfind("CADICAL", 0) == 0 && getenv(name.c_str()) && unsetenv(name.c_str()) == 0;
    entry = removed ? environ : entry + 1;
  }
}

bool cdcl_needs_numbering(const Formula *formula) {
  return formula->variables > HARMLESS_GAPS + formula->clauses.length;
}

void cdcl_destroy(Cdcl *solver) { delete solver; }
