#include "src/race/race.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/thread.h"

static const double MIN_TICK = 0.005, MAX_TICK = 0.05;

void race_enter(Race *race, Worker *worker) {
  assert(race->count < MAX_WORKERS);
  if (!race->count) {
    race->lock = (pthread_mutex_t)PTHREAD_MUTEX_INITIALIZER;
    race->returned = (pthread_cond_t)PTHREAD_COND_INITIALIZER;
    race->began = race->directed = clock_seconds();
  }
  worker->race = race;
  worker->monitor = monitor_make(&race->stop, worker->drives_gpu);
  race->claims[race->count].terms = worker->terms;
  race->workers[race->count++] = worker;
}

static void *run_worker(void *argument) {
  Worker *worker = argument;
  Race *race = worker->race;
  const Answer answer = worker->run(worker);
  pthread_mutex_lock(&race->lock);
  worker->answer = answer;
  worker->state = WORKER_RETURNED;
  if (answer != ANSWER_UNKNOWN && !race->winner && !failed(&race->failure))
    race->winner = worker;
  pthread_cond_signal(&race->returned);
  pthread_mutex_unlock(&race->lock);
  return NULL;
}

static void start(Race *race, Worker *worker) {
  worker->model = calloc((size_t)race->variables + 1, sizeof *worker->model);
  worker->joinable = worker->model
                         ? thread_start(&worker->thread, run_worker, worker, &worker->failure)
                         : fail(&worker->failure, "out of memory");
  worker->state = worker->joinable ? WORKER_RUNNING : WORKER_RETURNED;
}

// The listener may block, or look at the race, so it is called without the lock.
static void notify(Race *race, bool detail, const char *line) {
  pthread_mutex_unlock(&race->lock);
  race->notice(race->listener, detail, line);
  pthread_mutex_lock(&race->lock);
}

static bool refutes_on_cpu(const Worker *worker) {
  return worker->can_refute && !worker->drives_gpu;
}

// Takes out a worker that has returned without an answer. That ends the race if it was demanded, or
// if nobody is left who would end on a formula without a model.
static void retire(Race *race, Worker *worker) {
  worker->state = WORKER_OUT;
  const bool is_spare = worker->drives_gpu && !worker->demanded; // its lack is not the cause
  if (failed(&worker->failure) && !(is_spare && race->cause))
    race->cause = worker->failure.message;
  if (!race->cause)
    return;
  bool any_left = false, refuter_left = false;
  for (uint32_t i = 0; i < race->count; i++) {
    Worker *other = race->workers[i];
    const bool is_in = other->state != WORKER_OUT;
    if (refutes_on_cpu(worker) && refutes_on_cpu(other))
      other->delay = 0; // a head start ends with the one who had it
    any_left |= is_in;
    refuter_left |= is_in && other->can_refute;
  }
  const bool never_stepped = failed(&worker->failure) && !monitor_read(&worker->monitor).steps;
  if (!any_left || (worker->demanded && never_stepped && !worker->is_unfit)) {
    fail(&race->failure, "%s", race->cause);
  } else if (worker->can_refute && !refuter_left) {
    fail(&race->failure, "%s; no engine is left that could refute the formula", race->cause);
  } else if (failed(&worker->failure) && worker->dropout) {
    char line[sizeof(Failure) + 64];
    (void)snprintf(line, sizeof line, "%s: %s", worker->dropout, worker->failure.message);
    notify(race, false, line);
  }
}

static void tell_cores(Race *race, double seconds) {
  char line[16 * MAX_WORKERS];
  int length = snprintf(line, sizeof line, "cores at %.3f s:", seconds);
  for (uint32_t i = 0; i < race->count; i++)
    if (!race->workers[i]->drives_gpu)
      length += snprintf(line + length, sizeof line - (size_t)length, " %s %u,",
                         race->workers[i]->name, race->claims[i].given);
  line[length - 1] = '\0';
  notify(race, true, line);
}

// An answer must not hide that a demanded device is missing.
static bool awaits_a_device(Race *race) {
  bool awaits = false;
  for (uint32_t i = 0; i < race->count; i++) {
    Worker *worker = race->workers[i];
    awaits |=
        worker->demanded && worker->state != WORKER_OUT && !monitor_read(&worker->monitor).device;
  }
  return awaits;
}

static void share_cores(Race *race, double now, double tick) {
  const bool awaits = awaits_a_device(race);
  race->began = awaits ? now : race->began;
  uint32_t cores = race->cores, before[MAX_WORKERS] = {0};
  for (uint32_t i = 0; i < race->count; i++) {
    Worker *worker = race->workers[i];
    const Stats stats = monitor_read(&worker->monitor);
    const bool is_due = worker->demanded || (!awaits && now - race->began >= worker->delay);
    const bool busy = is_due && worker->state <= WORKER_RUNNING && !stats.idle;
    claim_note(&race->claims[i], stats.done, now - race->directed);
    race->claims[i].present = busy && !worker->drives_gpu;
    race->claims[i].most_cores = stats.most_cores;
    race->claims[i].steady = stats.steady;
    before[i] = race->claims[i].given;
    if (busy && worker->drives_gpu && !monitor_is_paused(&worker->monitor))
      cores -= min_u32(1 + __atomic_load_n(&worker->more_cores, __ATOMIC_RELAXED), cores - 1);
    if (busy && worker->drives_gpu && worker->state == WORKER_DUE)
      start(race, worker);
  }
  allot(race->claims, race->count, cores, tick);
  bool changed = false;
  for (uint32_t i = 0; i < race->count; i++) {
    if (race->claims[i].given == before[i])
      continue;
    changed = true;
    monitor_allow(&race->workers[i]->monitor, race->claims[i].given);
    if (race->workers[i]->state == WORKER_DUE)
      start(race, race->workers[i]);
  }
  race->directed = now;
  if (changed)
    tell_cores(race, now - race->began);
}

static bool is_over(Race *race) {
  bool any_left = false;
  for (uint32_t i = 0; i < race->count; i++) {
    if (race->winner || failed(&race->failure) || stop_requested(&race->stop))
      return true;
    if (race->workers[i]->state == WORKER_RETURNED)
      retire(race, race->workers[i]);
    any_left |= race->workers[i]->state != WORKER_OUT;
  }
  return race->winner || failed(&race->failure) || !any_left;
}

bool race_direct(Race *race) {
  pthread_mutex_lock(&race->lock);
  const double now = clock_seconds(),
               tick = fmin(fmax(MIN_TICK, (now - race->began) / 100), MAX_TICK);
  if (!is_over(race))
    share_cores(race, now, tick);
  if (!is_over(race))
    thread_wait(&race->returned, &race->lock, tick);
  const bool over = is_over(race);
  pthread_mutex_unlock(&race->lock);
  if (over)
    stop_raise(&race->stop);
  for (uint32_t i = 0; over && i < race->count; i++)
    monitor_stop(&race->workers[i]->monitor);
  return !over;
}

void race_join(Race *race) {
  for (uint32_t i = 0; i < race->count; i++) {
    if (race->workers[i]->joinable)
      pthread_join(race->workers[i]->thread, NULL);
    race->workers[i]->joinable = false;
  }
}

void race_renew_terms(Race *race, const Worker *worker) {
  pthread_mutex_lock(&race->lock);
  for (uint32_t i = 0; i < race->count; i++)
    if (race->workers[i] == worker)
      race->claims[i].terms = worker->terms;
  pthread_mutex_unlock(&race->lock);
}

Worker *race_winner(Race *race) {
  pthread_mutex_lock(&race->lock);
  Worker *winner = race->winner;
  pthread_mutex_unlock(&race->lock);
  return winner;
}

bool race_has(Race *race, const Worker *worker) {
  pthread_mutex_lock(&race->lock);
  const bool has = worker->state != WORKER_OUT;
  pthread_mutex_unlock(&race->lock);
  return has;
}
