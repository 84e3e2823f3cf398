// One instance has a short try on the formula as it is, which is all that an easy formula needs.
// After that the portfolio grows with the cores that it is given, on the variant if there is one.
#include <algorithm>
#include <chrono>
#include <malloc.h>
#include <new>

#include "base/thread.h"
#include "src/cadical/footprint.h"
#include "src/cadical/portfolio.hpp"

namespace {

constexpr std::chrono::milliseconds NAP(4); // of a member without a core
constexpr double SECONDS_BETWEEN_LOOKS = 0.1;

// The processor time of the calling thread, which leaves out its pauses.
double thread_seconds() {
  timespec used = {};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
  return static_cast<double>(used.tv_sec) + 1e-9 * static_cast<double>(used.tv_nsec);
}

} // namespace

Cdcl::Cdcl(const Formula *given, const CdclOptions &chosen, Monitor *watching, bool *room)
    : formula(given), options(chosen), model(room), cubes(*cubes_to_search(given)),
      monitor(watching), may_plan_ahead(chosen.plans_ahead && chosen.wants_variant) {
  places.push_back({this, 0, {}, nullptr});
  stats.device = "CPU (1 thread)";
}

Cdcl::~Cdcl() {
  if (has_planner)
    pthread_join(planner, nullptr);
}

bool Cdcl::claim_answer(Answer found) {
  const std::lock_guard guard(lock);
  if (is_over.exchange(true))
    return false;
  answer = found;
  ended.notify_all();
  return true;
}

void Cdcl::post() {
  stats.conflicts = conflicts;
  stats.most_cores = most + (has_planner && !exchange);
  monitor_post(monitor, &stats);
}

void Cdcl::widen(const CdclPlan &plan, double loaded) {
  const Tuning *tuning = options.tuning;
  variant = plan.variant;
  formula = variant ? &variant->formula : formula;
  if (!variant)
    own_exchange.reset(exchange_create(static_cast<size_t>(tuning->cdcl_pool)));
  if (!(exchange = variant ? variant->exchange : own_exchange.get()))
    throw std::bad_alloc();
  most = static_cast<uint32_t>(std::clamp<double>(loaded + room_for_instances(formula, tuning), 1,
                                                  max_u32(plan.instances, 1)));
}

// An estimate has set their number. If they outgrow the memory even so, the last one ends.
void Cdcl::fit_members(uint32_t cores) {
  const auto body = [](void *argument) -> void * {
    Place &place = *static_cast<Place *>(argument);
    Failure ignored = {}; // the others do its work
    without_exceptions([&] { place.portfolio->run_member(place); }, &ignored);
    return nullptr;
  };
  while (places.size() < min_u32(cores, most)) {
    const auto index = static_cast<uint32_t>(places.size());
    device_names.push_back("CPU (" + std::to_string(index + 1) + " threads)");
    Place &place = places.emplace_back(Place{this, index, {}, nullptr});
    Failure ignored = {};
    if (thread_start(&place.thread, body, &place, &ignored)) {
      stats.device = device_names.back().c_str();
    } else {
      places.pop_back();
      most = index;
    }
  }
  const uint32_t living = min_u32(static_cast<uint32_t>(places.size()), most);
  if (living > 1 && clock_seconds() >= next_look) {
    next_look = clock_seconds() + SECONDS_BETWEEN_LOOKS;
    if (room_for_instances(formula, options.tuning) < 0)
      most = living - 1;
  }
}

bool Cdcl::is_first_try_over() const {
  const Tuning &tuning = *options.tuning;
  const auto literals = static_cast<double>(formula_literals(formula));
  return static_cast<double>(conflicts) >=
             tuning.cdcl_first_try + tuning.cdcl_literal_try * literals &&
         (options.repeatable || thread_seconds() >= tuning.cdcl_literal_seconds * literals);
}

// The other cores wait for the variant, so one begins it as soon as the formula is not trivial.
void Cdcl::plan_ahead() {
  const auto body = [](void *argument) -> void * {
    const CdclOptions &given = static_cast<Cdcl *>(argument)->options;
    given.plan(given.listener, true);
    return nullptr;
  };
  Failure ignored = {};
  may_plan_ahead = false;
  has_planner = room_for_instances(formula, options.tuning) >= 2 &&
                thread_start(&planner, body, this, &ignored);
}

bool Cdcl::lead(Member &first) {
  if (first.is_loaded && stats.began == 0)
    stats.began = clock_seconds();
  post();
  const uint32_t cores = is_over ? 0 : monitor_await_cores(monitor);
  const Tuning *tuning = options.tuning;
  if (!cores || !tuning)
    return cores > 0;
  if (!exchange && !awaits_variant && is_first_try_over()) {
    // Making a variant takes as much memory again as the instance that makes way for it.
    awaits_variant =
        has_planner || (options.wants_variant && room_for_instances(formula, tuning) >= 1);
    if (!awaits_variant) {
      widen(options.plan(options.listener, false), 1);
      first.join(exchange);
    }
  }
  if (may_plan_ahead && !exchange && !awaits_variant &&
      static_cast<double>(conflicts) >= tuning->cdcl_first_try)
    plan_ahead();
  fit_members(cores);
  return exchange || !awaits_variant;
}

bool Cdcl::follow(uint32_t index) {
  for (uint32_t cores; !is_over && index < most && (cores = monitor_await_cores(monitor)) > 0;) {
    if (index < cores)
      return true;
    std::unique_lock guard(lock);
    ended.wait_for(guard, NAP, [&] { return is_over.load(); });
  }
  return false;
}

// One that throws is lost; see without_exceptions.
void Cdcl::run_member(Place &place) {
  auto *member = new Member(*this, place.index);
  member->run();
  place.remains.reset(member);
  if (place.index >= most) {
    place.remains.reset();
    malloc_trim(0);
  }
}

void Cdcl::run_first() {
  run_member(places[0]);
  if (!awaits_variant || is_over || places[0].remains->has_lost_proof())
    return;
  places[0].remains.reset();
  stats.steady = true;
  post();
  const CdclPlan plan = options.plan(options.listener, true);
  stats.steady = false;
  if (!plan.instances)
    return;
  widen(plan, 0);
  run_member(places[0]);
}

Answer Cdcl::solve(Failure *failure) {
  without_exceptions([&] { run_first(); }, failure);
  claim_answer(ANSWER_UNKNOWN);
  for (size_t i = 1; i < places.size(); i++)
    pthread_join(places[i].thread, nullptr);
  post();
  if (options.proof && answer == ANSWER_UNSAT && places.size() > 1 && !formula->cubes.count) {
    // The others have written on, and a proof should end in the empty clause.
    const uint8_t no_literals[DRAT_BLOCK] = {};
    const Spelling none = {};
    drat_step(options.proof, false, no_literals, 0, &none);
  }
  Failure unwritten = {};
  if (options.proof && !drat_flush(options.proof, &unwritten) && answer != ANSWER_SAT)
    fail(failure, "%s", unwritten.message);
  if (answer == ANSWER_SAT && variant)
    variant_repair(variant, model);
  return failed(failure) ? ANSWER_UNKNOWN : answer;
}

Answer cdcl_solve(const Formula *formula, const CdclOptions *options, Monitor *monitor,
                  Cdcl **solver, bool *model, Failure *failure) {
  *solver = nullptr;
  return without_exceptions([&] { *solver = new Cdcl(formula, *options, monitor, model); }, failure)
             ? (*solver)->solve(failure)
             : ANSWER_UNKNOWN;
}

void cdcl_destroy(Cdcl *solver) { delete solver; }
