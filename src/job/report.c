// Puts together what a job's engines have posted.
#include <math.h>

#include "src/job/state.h"

static bool has_membranes(const Seat *seat) { return seat->engine->can & CAN_LEASE; }

// The higher, the better the seat stands for the search, or for the whole job.
static uint32_t standing(Job *job, const Seat *seat, const Stats *stats) {
  const bool is_in = race_has(&job->race, &seat->worker);
  const bool searches = stats->steps > 0 || (has_membranes(seat) && stats->began > 0);
  return !stats->device ? 0
         : seat == job->winner
             ? 16
             : 1 + 8U * is_in + 4U * searches + 2U * (stats->steps && seat->worker.drives_gpu);
}

static void add_search(Stats *all, const Stats *stats) {
  all->steps += stats->steps;
  all->membranes += stats->membranes;
  all->conflicts += stats->conflicts;
  if (stats->flips)
    all->falsified = all->flips ? min_u32(all->falsified, stats->falsified) : stats->falsified;
  all->flips += stats->flips;
  all->symmetries = max_u32(all->symmetries, stats->symmetries);
  all->symmetry_cubes = max_u32(all->symmetry_cubes, stats->symmetry_cubes);
}

static Tuning with_habits(Tuning tuning, HabitConstants habits) {
  if (habits.restart > 0) {
    tuning.learning_restart = habits.restart;
    tuning.learning_decay = habits.decay;
    tuning.sharing_backlog = habits.backlog;
  }
  return tuning;
}

JobReport job_report(Job *job) {
  JobReport report = {.tuning = job->options->tuning};
  Stats all = {0};
  uint32_t best = 0, best_search = 0;
  double rates[2] = {0}; // on the CPU and on the GPUs
  bool on_gpu = false;
  pthread_mutex_lock(&job->lock);
  for (uint32_t i = 0; i < job->seat_count; i++) {
    Seat *seat = &job->seats[i];
    const Stats stats = monitor_read(&seat->worker.monitor);
    const uint32_t rank = standing(job, seat, &stats);
    add_search(&all, &stats);
    if (rank > best) {
      best = rank;
      report.engine = seat->worker.name;
      report.leader = stats;
    }
    if (has_membranes(seat) && rank > best_search) {
      best_search = rank;
      report.search = stats;
      on_gpu = seat->worker.drives_gpu;
      report.tuning = with_habits(seat->attempt->tuning, stats.habits);
    }
    report.trial_seconds += seat->trial_seconds;
    if (stats.membranes) {
      // Learning's share of cubes that are done says little about its time.
      all.done = fmax(all.done, seat->champion ? 0 : stats.done);
      rates[seat->worker.drives_gpu] += (double)stats.membranes / stats.seconds;
      report.devices[report.device_count++] = (DeviceWork){stats.device, stats.membranes};
    }
  }
  Stats *search = &report.search;
  search->steps = search->membranes = search->conflicts = search->flips = 0;
  search->done = fmax(search->done, all.done);
  add_search(search, &all);
  if (report.leader.flips)
    memcpy(search->stages, report.leader.stages, sizeof search->stages);
  report.rate = rates[on_gpu];
  if (job->is_read) {
    report.formula = &job->formula;
    report.label = &job->label;
    report.notes = &job->notes;
    report.parse_seconds = job->parse_seconds;
    report.start_seconds =
        (report.leader.began > 0 ? report.leader.began : clock_seconds()) - job->began;
  }
  pthread_mutex_unlock(&job->lock);
  return report;
}
