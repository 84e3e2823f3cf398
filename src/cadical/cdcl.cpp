#include "src/cadical/solver.hpp"

namespace {

// CaDiCaL leaves this step out under assumptions, and where the formula has the empty clause.
void add_negation(const Cdcl &cdcl, const int32_t *cube) {
  (void)fputc('a', cdcl.relay);
  for (uint8_t bytes[DRAT_LITERAL_BYTES]; *cube; cube++)
    (void)fwrite(bytes, 1, drat_encode(true, -to_solver(cdcl, *cube), bytes), cdcl.relay);
  (void)fputc(0, cdcl.relay);
}

int solve_cube(Cdcl &cdcl, const int32_t *cube, bool *model) {
  for (const int32_t *literal = cube; *literal; literal++)
    cdcl.solver.assume(to_solver(cdcl, *literal));
  if (const uint32_t *most = cdcl.options.conflicts)
    cdcl.solver.limit("conflicts", static_cast<int>(*most - min_size(*most, cdcl.stats.conflicts)));
  const int status = cdcl.terminate() ? 0 : cdcl.solver.solve();
  for (int variable = 1; status == SATISFIABLE && variable <= cdcl.variables; variable++) {
    const int32_t literal = from_solver(cdcl, variable);
    model[variable_of(literal)] = (cdcl.solver.val(variable) > 0) == (literal > 0);
  }
  if (status == UNSATISFIABLE && cdcl.relay)
    add_negation(cdcl, cube);
  return status;
}

// Rules out the model's projection.
void block(Cdcl &cdcl, const bool *model) {
  for (int variable = 1; variable < static_cast<int>(cdcl.options.numbering->shown); variable++) {
    const int32_t literal = from_solver(cdcl, variable);
    cdcl.solver.add(model[variable_of(literal)] == (literal > 0) ? -variable : variable);
  }
  cdcl.solver.add(0);
}

Answer solve(Cdcl &cdcl, const Formula &formula, bool *model) {
  const CdclOptions &options = cdcl.options;
  const Lists &cubes = *cubes_to_search(&formula);
  int status = UNSATISFIABLE;
  const int32_t *cube = cubes.literals;
  for (size_t i = 0; i < cubes.count && status == UNSATISFIABLE; i++, cube = list_after(cube)) {
    while ((status = solve_cube(cdcl, cube, model)) == SATISFIABLE && options.on_model) {
      if (!options.on_model(options.listener, model))
        return ANSWER_UNKNOWN;
      block(cdcl, model);
    }
  }
  monitor_post(cdcl.monitor, &cdcl.stats);
  return status == SATISFIABLE     ? ANSWER_SAT
         : status == UNSATISFIABLE ? ANSWER_UNSAT
                                   : ANSWER_UNKNOWN;
}

} // namespace

Answer cdcl_solve(const Formula *formula, const CdclOptions *options, Monitor *monitor,
                  Cdcl **solver, bool *model, Failure *failure) {
  Answer answer = ANSWER_UNKNOWN;
  Failure unwritten = {};
  *solver = nullptr;
  const auto work = [&] {
    Cdcl *cdcl = new Cdcl(*options, monitor);
    cdcl->stats.device = "CPU (1 thread)";
    with_formula(
        *cdcl, *formula, [&] { answer = solve(*cdcl, *formula, model); }, &unwritten);
    *solver = cdcl;
  };
  if (without_exceptions(work, failure) && answer != ANSWER_SAT && failed(&unwritten))
    fail(failure, "%s", unwritten.message);
  return failed(failure) ? ANSWER_UNKNOWN : answer;
}
