#include "src/cadical/cdcl.h"

#include <algorithm>
#include <cadical.hpp>
#include <memory>
#include <new>
#include <string>
#include <unistd.h>

#include "src/cadical/relay.h"

struct Cdcl final : CaDiCaL::Terminator {
  CdclOptions options;
  Monitor *monitor;
  Stats stats = {};
  FILE *relay = nullptr;
  CaDiCaL::Solver solver;

  Cdcl(const CdclOptions &given, Monitor *watching) : options(given), monitor(watching) {}
  bool terminate() override {
    monitor_post(monitor, &stats);
    return (options.proof && options.proof->error) || monitor_await_cores(monitor) == 0;
  }
};

namespace {

constexpr int SATISFIABLE = 10, UNSATISFIABLE = 20;
constexpr uint64_t SEEDS = 2000000000; // the range of CaDiCaL's option
constexpr size_t LITERALS_BETWEEN_POLLS = 1 << 14, HARMLESS_GAPS = 1 << 20;

int to_solver(const Cdcl &cdcl, int32_t literal) {
  if (!cdcl.options.numbering || literal == 0)
    return literal;
  const int inner = static_cast<int>(inner_literal(cdcl.options.numbering, literal));
  return inner % 2 ? -(inner / 2) : inner / 2;
}

int count_variables(const Formula &formula, const Cnf *numbering) {
  if (numbering)
    return static_cast<int>(numbering->variables - 1);
  uint32_t largest = 0;
  for (const Lists *lists : {&formula.clauses, &formula.cubes})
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
  cdcl.solver.set("quiet", 1);
  cdcl.solver.set("seed", static_cast<int>(cdcl.options.seed % SEEDS));
  if (cdcl.options.proof) // without invented variables, proofs of several cubes can be joined
    cdcl.solver.set("factor", 0);
  cdcl.solver.connect_terminator(&cdcl);
}

bool load(Cdcl &cdcl, const Formula &formula, int variables) {
  if (variables)
    declare_variables(cdcl.solver, variables, 0);
  for (size_t i = 0; i < formula.clauses.length; i++) {
    if (i % LITERALS_BETWEEN_POLLS == 0 && cdcl.terminate())
      return false;
    cdcl.solver.add(to_solver(cdcl, formula.clauses.literals[i]));
  }
  // An eliminated variable's clauses would come back with its cube, and no proof allows that.
  for (size_t i = 0; cdcl.relay && i < formula.cubes.length; i++)
    if (formula.cubes.literals[i])
      cdcl.solver.freeze(to_solver(cdcl, formula.cubes.literals[i]));
  cdcl.stats.began = clock_seconds();
  return true;
}

// CaDiCaL leaves this step out under assumptions, and where the formula has the empty clause.
void add_negation(const Cdcl &cdcl, const int32_t *cube) {
  (void)fputc('a', cdcl.relay);
  for (uint8_t bytes[DRAT_LITERAL_BYTES]; *cube; cube++)
    (void)fwrite(bytes, 1, drat_encode(true, -to_solver(cdcl, *cube), bytes), cdcl.relay);
  (void)fputc(0, cdcl.relay);
}

int solve_cubes(Cdcl &cdcl, const Lists &cubes) {
  int status = UNSATISFIABLE;
  const int32_t *cube = cubes.literals;
  for (size_t i = 0; i < cubes.count && status == UNSATISFIABLE; i++, cube = list_after(cube)) {
    for (const int32_t *literal = cube; *literal; literal++)
      cdcl.solver.assume(to_solver(cdcl, *literal));
    status = cdcl.terminate() ? 0 : cdcl.solver.solve();
    if (status == UNSATISFIABLE && cdcl.relay)
      add_negation(cdcl, cube);
  }
  return status;
}

Answer solve(Cdcl &cdcl, const Formula &formula, bool *model) {
  const Cnf *numbering = cdcl.options.numbering;
  const int variables = count_variables(formula, numbering);
  const int status =
      load(cdcl, formula, variables) ? solve_cubes(cdcl, *cubes_to_search(&formula)) : 0;
  monitor_post(cdcl.monitor, &cdcl.stats);
  for (int variable = 1; status == SATISFIABLE && variable <= variables; variable++) {
    const int32_t literal = numbering ? numbering->outer[2 * variable] : variable;
    model[variable_of(literal)] = (cdcl.solver.val(variable) > 0) == (literal > 0);
  }
  return status == SATISFIABLE     ? ANSWER_SAT
         : status == UNSATISFIABLE ? ANSWER_UNSAT
                                   : ANSWER_UNKNOWN;
}

Answer prove(Cdcl &cdcl, const Formula &formula, bool *model, Failure *failure) {
  const CdclOptions &options = cdcl.options;
  cdcl.relay =
      relay_open(options.proof, &formula, options.numbering ? options.numbering->outer : nullptr);
  const auto close = [](FILE *file) { (void)fclose(file); };
  const std::unique_ptr<FILE, decltype(close)> owner(cdcl.relay, close);
  if (!cdcl.relay || !cdcl.solver.trace_proof(cdcl.relay, "the proof"))
    throw std::bad_alloc();
  const Answer answer = solve(cdcl, formula, model);
  cdcl.solver.close_proof_trace();
  (void)fflush(cdcl.relay);
  return answer == ANSWER_SAT || drat_flush(options.proof, failure) ? answer : ANSWER_UNKNOWN;
}

} // namespace

const char *cdcl_version(void) { return CaDiCaL::Solver::version(); }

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

Answer cdcl_solve(const Formula *formula, const CdclOptions *options, Monitor *monitor,
                  Cdcl **solver, bool *model, Failure *failure) {
  try {
    Cdcl &cdcl = *(*solver = new Cdcl(*options, monitor));
    cdcl.stats.device = "CPU (1 thread)";
    configure(cdcl);
    return options->proof ? prove(cdcl, *formula, model, failure) : solve(cdcl, *formula, model);
  } catch (const std::bad_alloc &) {
    fail(failure, "out of memory");
  } catch (const std::exception &exception) {
    fail(failure, "CaDiCaL failed: %s", exception.what());
  }
  *solver = nullptr; // lost on purpose: an exception can leave it unfit for its own destructor
  return ANSWER_UNKNOWN;
}

void cdcl_destroy(Cdcl *solver) { delete solver; }
