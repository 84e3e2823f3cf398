#include "src/cadical/solver.hpp"

#include <algorithm>
#include <memory>
#include <new>
#include <string>
#include <unistd.h>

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

void configure(Instance &instance) {
  if (instance.options.expected != ANSWER_UNKNOWN)
    instance.solver.configure(instance.options.expected == ANSWER_SAT ? "sat" : "unsat");
  if (instance.options.plain)
    instance.solver.configure("plain");
  for (const char *const *word = instance.options.words; word && *word; word++)
    instance.solver.set_long_option(*word);
  instance.solver.set("quiet", 1);
  instance.solver.set("seed", static_cast<int>(instance.options.seed % SEEDS));
  if (instance.keeps_cubes) // without invented variables, every clause follows from the formula
    instance.solver.set("factor", 0);
  instance.solver.connect_terminator(&instance);
}

bool load(Instance &instance, const Formula &formula) {
  const Lists &added = instance.added;
  instance.variables = count_variables(formula, added, instance.options.numbering);
  if (instance.variables)
    declare_variables(instance.solver, instance.variables, 0);
  for (const Lists *clauses : {&formula.clauses, &added}) {
    for (size_t i = 0; i < clauses->length; i++) {
      if (i % LITERALS_BETWEEN_POLLS == 0 && instance.terminate())
        return false;
      instance.solver.add(instance.to_solver(clauses->literals[i]));
    }
  }
  for (size_t i = 0; instance.keeps_cubes && i < formula.cubes.length; i++)
    if (formula.cubes.literals[i])
      instance.solver.freeze(instance.to_solver(formula.cubes.literals[i]));
  for (int variable = 1; formula.projection.shows && variable <= instance.variables; variable++)
    if (is_shown(&formula.projection, variable_of(instance.from_solver(variable))))
      instance.solver.freeze(variable);
  return true;
}

} // namespace

int Instance::to_solver(int32_t literal) const {
  if (!options.numbering || literal == 0)
    return literal;
  const int inner = static_cast<int>(inner_literal(options.numbering, literal));
  return inner % 2 ? -(inner / 2) : inner / 2;
}

int32_t Instance::from_solver(int literal) const {
  if (!options.numbering || literal == 0)
    return literal;
  return options.numbering->outer[2 * variable_of(literal) + (literal < 0)];
}

void Instance::prove(const int32_t *literals, int sign) const {
  if (!relay)
    return;
  (void)fputc('a', relay);
  for (uint8_t bytes[DRAT_LITERAL_BYTES]; *literals; literals++)
    (void)fwrite(bytes, 1, drat_encode(true, to_solver(sign * *literals), bytes), relay);
  (void)fputc(0, relay);
}

void Instance::flush_proof() const {
  if (relay)
    (void)fflush(relay);
}

void Instance::with_formula(const Formula &formula, const std::function<void()> &work) {
  configure(*this);
  if (options.proof)
    relay = relay_open(options.proof, &formula,
                       options.numbering ? options.numbering->outer : nullptr, proof_lock);
  const auto close = [](FILE *file) { (void)fclose(file); };
  const std::unique_ptr<FILE, decltype(close)> owner(relay, close);
  if (options.proof && (!relay || !solver.trace_proof(relay, "the proof")))
    throw std::bad_alloc();
  if ((is_loaded = load(*this, formula)))
    work();
  if (options.proof)
    solver.close_proof_trace();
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
