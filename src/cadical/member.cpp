#include "src/cadical/portfolio.hpp"

namespace {

// A trade restarts the schedules of modes and phases, on which the search for a model relies.
struct Style {
  double round_scale;
  const char *words[3]; // a version that lacks one passes over it
};

// The more useful come first, since a machine may have few cores.
constexpr Style STYLES[] = {{8, {}},
                            {1, {"--stabilize=0", "--walk=0"}},
                            {6, {"--stabilizeonly=1", "--target=2", "--phase=0"}},
                            {1, {"--elim=0", "--reverse=1"}},
                            {1, {"--stabilize=0", "--phase=0", "--chrono=0"}},
                            {24, {"--stabilizeonly=1", "--elimreleff=10"}},
                            {4, {"--target=2", "--restartint=50", "--reverse=1"}},
                            {1, {"--stabilizeonly=1", "--target=0", "--elim=0"}}};

} // namespace

Member::Member(Cdcl &owner, uint32_t place)
    : Sharer(owner.options), portfolio(owner), index(place), cube(owner.cubes.size()) {
  const Style &style = STYLES[index % COUNT_OF(STYLES)];
  round_scale = style.round_scale;
  for (const char *word : style.words)
    if (word)
      solver.set_long_option(word);
  if (index >= COUNT_OF(STYLES)) {
    solver.set("shuffle", 1);
    solver.set("shufflerandom", 1);
  }
  options.seed += index;
  proof_lock = options.tuning ? &portfolio.proof_lock : nullptr;
  if (portfolio.exchange) {
    solver.set("lucky", 0); // the first try has had that, and each trade would repeat it
    join(portfolio.exchange);
  }
}

bool Member::must_leave() {
  portfolio.conflicts += conflicts - counted;
  counted = conflicts;
  return has_lost_proof() || !(index ? portfolio.follow(index) : portfolio.lead(*this));
}

bool Member::terminate() {
  return must_leave() ||
         (cube < portfolio.cubes.size() && (portfolio.is_refuted[cube] || is_trade_due()));
}

void Member::read_model() {
  for (int variable = 1; variable <= variables; variable++) {
    const int32_t literal = from_solver(variable);
    portfolio.model[variable_of(literal)] = (solver.val(variable) > 0) == (literal > 0);
  }
}

// Rules out the model's projection.
void Member::block_model() {
  for (int variable = 1; variable < static_cast<int>(options.numbering->shown); variable++) {
    const int32_t literal = from_solver(variable);
    solver.add(portfolio.model[variable_of(literal)] == (literal > 0) ? -variable : variable);
  }
  solver.add(0);
}

// Gives 0 if it has to leave, or another member has refuted the cube.
int Member::solve_cube() {
  int status = 0;
  while (!status && !must_leave() && !portfolio.is_refuted[cube]) {
    if (is_trade_due())
      trade();
    for (const int32_t *literal = portfolio.cubes[cube]; *literal; literal++)
      solver.assume(to_solver(*literal));
    if (const uint32_t *most = options.conflicts)
      solver.limit("conflicts", static_cast<int>(*most - min_size(*most, conflicts)));
    status = solver.solve();
    if (options.conflicts)
      break;
  }
  return status;
}

void Member::work_off_cubes() {
  for (cube = portfolio.take_cube(); cube < portfolio.cubes.size();) {
    const int status = solve_cube();
    if (status == UNSATISFIABLE) {
      prove(portfolio.cubes[cube], -1); // CaDiCaL leaves that out under assumptions
      flush_proof();
      portfolio.note_refuted(cube);
    } else if (status == SATISFIABLE && options.on_model) {
      read_model();
      if (!options.on_model(options.listener, portfolio.model))
        return;
      block_model();
      continue;
    } else if (status == SATISFIABLE && portfolio.claim_answer(ANSWER_SAT)) {
      read_model();
    }
    if (!portfolio.is_refuted[cube])
      return;
    cube = portfolio.take_cube();
  }
}

void Member::run() {
  with_formula(*portfolio.formula, [&] { work_off_cubes(); });
  portfolio.conflicts += conflicts - counted;
}
