// The membrane search as an engine of the race.
#include <unistd.h>

#include "src/job/state.h"
#include "src/search/solve.h"

enum { POLL_MICROSECONDS = 2000 };

// Each sample on a GPU needs a core that answers at once, which CDCL must then do without. On the
// CPU a race would take the samples of a descent for a search that has stalled.
uint32_t seat_samplers(const Seat *seat) {
  const Job *job = seat->job;
  const Tuning *tuning = &job->options->tuning;
  if (!seat->worker.drives_gpu)
    return job->race.count <= 1 ? job->threads : 0;
  const double share = !job->race.count || !engine_races(job->options, ENGINE_CDCL) ? 1
                       : job->is_plain ? tuning->trial_plain_cores
                                       : tuning->trial_cores;
  return max_u32((uint32_t)(share * job->threads), 1);
}

Search seat_search(Seat *seat, const Choice *choice, Device *device) {
  const Job *job = seat->job;
  // Symmetries of a variant need not be the formula's, with which a checkpoint may be taken up.
  const bool symmetry =
      job->options->symmetry && !(seat->attempt->simplified && job->options->checkpoint);
  const SearchOptions options = {.mapping = job->options->mapping,
                                 .symmetry = symmetry,
                                 .tunes = job->options->tune,
                                 .memory = seat_memory(seat, false),
                                 .samplers = seat_samplers(seat),
                                 .trace = job->options->trace ? job->observer.step : NULL,
                                 .listener = job->observer.listener,
                                 .exchange = choice && seat->attempt->simplified
                                                 ? seat->attempt->simplified->variant.exchange
                                                 : NULL};
  return (Search){
      choice, device, options, seat->proof, &seat->worker.monitor, &seat->worker.failure};
}

// The CPU searches until a GPU is ready, which then takes its cubes. A search that must stay on one
// device leaves the CPU to wait, in case the GPU fails.
void enter_search(Seat *seat, bool alone) {
  Job *job = seat->job;
  const Tuning *tuning = &job->options->tuning;
  Worker *worker = &seat->worker;
  worker->terms = (Terms){.advance = tuning->race_search_advance,
                          .patience = tuning->race_search_patience,
                          .weight = tuning->race_search_weight,
                          .stalled_weight = tuning->race_search_stalled,
                          .cores = job->threads,
                          .stalled_cores = 1,
                          .hope = tuning->race_hope,
                          .most_weight = tuning->race_most_hope};
  seat->lease.rank = worker->drives_gpu;
  if (!worker->drives_gpu)
    return;
  worker->demanded = job->options->placement.place != PLACE_AUTO;
  worker->dropout = worker->demanded ? "going on without the GPU" : NULL;
  if (job->options->repeatable || job->options->trace)
    queue_enlist(&seat->attempt->queue, &seat->lease);
  else
    worker->delay = alone || machine_is_open(job->machine, seat->gpu) ? tuning->race_short_gpu_delay
                                                                      : tuning->race_gpu_delay;
}

Answer seat_solve(Seat *seat, Device *device) {
  Worker *worker = &seat->worker;
  Answer answer = ANSWER_UNKNOWN;
  for (bool goes = true; goes;) {
    const Choice *choice = seat_choice(seat, &worker->failure);
    Stats earlier = monitor_read(&worker->monitor);
    earlier.done = earlier.symmetries = earlier.symmetry_cubes = 0;
    if (choice && seat->job->is_plain) {
      worker->terms.hope = seat->job->options->tuning.race_plain_hope;
      race_renew_terms(&seat->job->race, worker);
    }
    if (choice) {
      Search search = seat_search(seat, choice, device);
      search.options.earlier = &earlier;
      search.options.before_step = seat_before_step;
      search.options.director = seat;
      answer = search_solve(&search, &seat->attempt->queue, &seat->lease, worker->model);
    } else if (!earlier.steps) {
      monitor_post(&worker->monitor, &(Stats){0});
    }
    if (answer == ANSWER_SAT && seat->attempt->simplified)
      variant_repair(&seat->attempt->simplified->variant, worker->model);
    worker->is_unfit = !choice;
    goes = seat_let_go(seat) && answer == ANSWER_UNKNOWN && !failed(&worker->failure) &&
           !stop_requested(&worker->monitor.stop);
  }
  return seat_end_trials(seat, answer);
}

// CUDA is not started for a formula that the search cannot take, or that CDCL is likely to win
// soon.
bool seat_awaits_gpu(Seat *seat) {
  Job *job = seat->job;
  const Tuning *tuning = &job->options->tuning;
  Monitor *monitor = &seat->worker.monitor;
  const StrategyKind *forced = seat->attempt->forced;
  monitor_post(monitor, &(Stats){.idle = true});
  Seat *first = seat->champion ? seat->champion : seat;
  const Choice *choice = seat_choice(first, &(Failure){0});
  const bool is_large = !choice || choice->plans[0].breadth > tuning->race_large;
  seat_let_go(first);
  const bool fits =
      choice || (seat->champion && search_takes(&job->formula, forced, &(Failure){0}));
  const bool waits = fits && is_large && engine_races(job->options, ENGINE_CDCL) &&
                     !machine_is_open(job->machine, seat->gpu);
  const double end = job->began + (choice ? tuning->race_large_gpu_delay : tuning->challenge_delay);
  while (waits && clock_seconds() < end && !stop_requested(&monitor->stop))
    (void)usleep(POLL_MICROSECONDS);
  monitor_post(monitor, &(Stats){0});
  return fits && !stop_requested(&monitor->stop);
}

Answer run_search(Worker *worker) {
  Seat *seat = worker->context;
  Job *job = seat->job;
  Answer answer = ANSWER_UNKNOWN;
  const bool goes =
      !worker->drives_gpu || worker->demanded || seat->lease.enlisted || seat_awaits_gpu(seat);
  Device *device = goes ? seat_take_device(seat, job->threads) : NULL;
  if (device) {
    answer = seat_solve(seat, device);
    seat_give_back(seat);
  }
  // The user hears of it before another device gets the cubes, and perhaps the answer.
  if (worker->drives_gpu && !worker->demanded && failed(&worker->failure) && !worker->is_unfit)
    job_notice(job, false, "going on without the GPU: %s", worker->failure.message);
  queue_leave(&seat->attempt->queue, &seat->lease);
  return answer;
}
