// Instances of CaDiCaL that differ in their options, one for each core. They take the cubes in
// turn, and once all are taken they join each other on those that are left. They make no cubes of
// their own: that pays only on arithmetic, where the membranes do it better.
#ifndef SRC_CADICAL_PORTFOLIO_HPP
#define SRC_CADICAL_PORTFOLIO_HPP

#include <atomic>
#include <condition_variable>
#include <deque>
#include <memory>
#include <mutex>
#include <string>

#include "src/cadical/open_cubes.hpp"
#include "src/cadical/sharer.hpp"

struct Member final : Sharer {
  Member(Cdcl &owner, uint32_t place);
  void run();
  bool terminate() override;

private:
  Cdcl &portfolio;
  const uint32_t index;
  Cube *cube = nullptr; // in hand
  uint64_t counted = 0; // of its conflicts, by the portfolio

  bool must_leave();
  void refute();
  int solve_cube();
  bool work_on_cube();
  void work_off_cubes();
  void read_model();
  void block_model();
};

// The first member runs on the caller's thread. It alone starts the others, and posts the stats.
struct Cdcl {
  const Formula *formula;
  const CdclOptions options;
  bool *const model;
  OpenCubes cubes;
  std::atomic<uint64_t> conflicts = 0;
  pthread_mutex_t proof_lock = PTHREAD_MUTEX_INITIALIZER;
  Exchange *exchange = nullptr; // until the first try is over

  Cdcl(const Formula *given, const CdclOptions &chosen, Monitor *watching, bool *room);
  ~Cdcl();
  Answer solve(Failure *failure);

  // For the members. The first two wait for a core, and say whether to go on.
  bool lead(Member &first);
  bool follow(uint32_t index);
  bool claim_answer(Answer found); // true only for the first

private:
  struct Place {
    Cdcl *portfolio;
    uint32_t index;
    pthread_t thread;
    std::unique_ptr<Member> remains;
  };

  Monitor *const monitor;
  std::deque<Place> places;
  std::atomic<uint32_t> most = 1; // a member of this index or above ends
  std::atomic<bool> is_over = false;
  std::mutex lock; // of the next two
  std::condition_variable ended;
  Answer answer = ANSWER_UNKNOWN;

  const Variant *variant = nullptr;
  std::unique_ptr<Exchange, decltype(&exchange_destroy)> own_exchange = {nullptr, exchange_destroy};
  bool awaits_variant = false;
  bool may_plan_ahead, has_planner = false;
  pthread_t planner = {};
  double next_look = 0; // at the memory
  Stats stats = {};
  std::deque<std::string> device_names; // a report may hold any of them

  void run_member(Place &place);
  void run_first();
  bool is_first_try_over() const;
  void plan_ahead();
  void widen(const CdclPlan &plan, double loaded);
  void fit_members(uint32_t cores);
  void post();
};

#endif
