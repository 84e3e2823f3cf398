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
                            {18, {"--stabilizeonly=1", "--target=2", "--phase=0"}},
                            {1, {"--elim=0", "--reverse=1"}},
                            {1, {"--stabilize=0", "--phase=0", "--chrono=0"}},
                            {72, {"--stabilizeonly=1", "--elimreleff=10"}},
                            {4, {"--target=2", "--restartint=50", "--reverse=1"}},
                            {1, {"--stabilizeonly=1", "--target=0", "--elim=0"}}};

} // namespace

Member::Member(Cdcl &owner, uint32_t place)
    : Sharer(owner.options), portfolio(owner), index(place) {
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
    solver.set("lucky", 0);        // the first try has had that, and each trade would repeat it
    solver.set("compactint", 100); // until then it decides on the numbers that the variant has lost
    join(portfolio.exchange);
  }
}

bool Member::must_leave() {
  portfolio.conflicts += conflicts - counted;
  counted = conflicts;
  return has_lost_proof() || !(index ? portfolio.follow(index) : portfolio.lead(*this));
}

bool Member::terminate() { return must_leave() || (cube && (cube->is_refuted || is_trade_due())); }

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
  while (!status && !must_leave() && !cube->is_refuted) {
    if (is_trade_due())
      trade();
    for (const int32_t *literal = cube->literals; *literal; literal++)
      solver.assume(to_solver(*literal));
    if (const uint32_t *most = options.conflicts)
      solver.limit("conflicts", static_cast<int>(*most - min_size(*most, conflicts)));
    status = solver.solve();
    if (options.conflicts)
      break;
  }
  return status;
}

// The cube is in the proof before the others hear of it, since one of them may then end the proof.
void Member::refute() {
  prove(cube->literals, -1); // CaDiCaL leaves that out under assumptions
  flush_proof();
  const auto [first, end] = portfolio.cubes.refute(cube);
  if (first == end)
    portfolio.claim_answer(ANSWER_UNSAT);
  else if (options.on_progress)
    options.on_progress(options.listener, first, end);
}

// False if it has to leave.
bool Member::work_on_cube() {
  int status = solve_cube();
  for (; status == SATISFIABLE && options.on_model; status = solve_cube()) {
    read_model();
    if (!options.on_model(options.listener, portfolio.model))
      return false;
    block_model();
  }
  if (status == UNSATISFIABLE)
    refute();
  else if (status == SATISFIABLE && portfolio.claim_answer(ANSWER_SAT))
    read_model();
  return cube->is_refuted && !must_leave();
}

// The membrane search takes the cubes from the front, so half of the members spare it the back.
void Member::work_off_cubes() {
  const bool from_back = options.on_progress && index % 2;
  do
    cube = portfolio.cubes.take(from_back);
  while (cube && work_on_cube());
}

void Member::run() {
  with_formula(*portfolio.formula, [&] { work_off_cubes(); });
  portfolio.conflicts += conflicts - counted;
}
