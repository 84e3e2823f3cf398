#include "src/race/entrant.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/clock.h"
#include "base/thread.h"

void track_init(Track *track, uint32_t variables) {
  *track =
      (Track){.lock = PTHREAD_MUTEX_INITIALIZER, .began = clock_seconds(), .variables = variables};
  pthread_condattr_t attributes;
  pthread_condattr_init(&attributes);
  pthread_condattr_setclock(&attributes, CLOCK_MONOTONIC);
  pthread_cond_init(&track->changed, &attributes);
  pthread_condattr_destroy(&attributes);
}

void track_destroy(Track *track) { pthread_cond_destroy(&track->changed); }

void track_wait(Track *track, double seconds) {
  const double end = clock_seconds() + seconds;
  const time_t whole = (time_t)end;
  const struct timespec deadline = {whole, (long)(1e9 * (end - (double)whole))};
  pthread_cond_timedwait(&track->changed, &track->lock, &deadline);
}

static void *run(void *argument) {
  Entrant *entrant = argument;
  Track *track = entrant->track;
  const Answer answer = entrant->solve(entrant);
  pthread_mutex_lock(&track->lock);
  entrant->answer = answer;
  if (answer != ANSWER_UNKNOWN) {
    entrant->state = ENTRANT_ANSWERED;
    if (!track->winner)
      track->winner = entrant;
  } else {
    entrant->state = failed(&entrant->failure) ? ENTRANT_FAILED : ENTRANT_IDLE;
  }
  pthread_cond_broadcast(&track->changed);
  pthread_mutex_unlock(&track->lock);
  return NULL;
}

static void join(Entrant *entrant) {
  if (entrant->joinable)
    pthread_join(entrant->thread, NULL);
  entrant->joinable = false;
}

static bool start_thread(Entrant *entrant) {
  if (!entrant->model)
    entrant->model = calloc((size_t)entrant->track->variables + 1, sizeof *entrant->model);
  if (!entrant->model)
    return fail(&entrant->failure, "out of memory");
  entrant->joinable = thread_start(&entrant->thread, run, entrant, &entrant->failure);
  return entrant->joinable;
}

void entrant_start(Entrant *entrant) {
  if (entrant->state != ENTRANT_IDLE)
    return;
  join(entrant); // an idle entrant's thread is past its last use of the lock
  entrant->earlier_steps += meter_read(&entrant->meter).steps;
  meter_post(&entrant->meter, &(Stats){0});
  atomic_store(&entrant->meter.stop, false);
  entrant->state = start_thread(entrant) ? ENTRANT_RUNNING : ENTRANT_FAILED;
}

void entrant_allow(Entrant *entrant, uint32_t cores) {
  if (entrant->cores == 0 && cores > 0)
    pthread_cond_broadcast(&entrant->track->changed);
  entrant->cores = cores;
}

void entrant_stop(Entrant *entrant) {
  if (entrant->state != ENTRANT_RUNNING || meter_stopped(&entrant->meter))
    return;
  meter_stop(&entrant->meter);
  pthread_cond_broadcast(&entrant->track->changed);
}

void entrant_destroy(Entrant *entrant) {
  join(entrant);
  free(entrant->model);
  total_destroy(entrant->total);
}

void entrant_ready(Entrant *entrant, const char *device) {
  Track *track = entrant->track;
  pthread_mutex_lock(&track->lock);
  (void)snprintf(entrant->device, sizeof entrant->device, "%s", device);
  entrant->ready = clock_seconds() - track->began;
  pthread_mutex_unlock(&track->lock);
}

uint32_t entrant_cores(Entrant *entrant) {
  Track *track = entrant->track;
  pthread_mutex_lock(&track->lock);
  while (entrant->cores == 0 && !meter_stopped(&entrant->meter))
    pthread_cond_wait(&track->changed, &track->lock);
  const uint32_t cores = meter_stopped(&entrant->meter) ? 0 : entrant->cores;
  pthread_mutex_unlock(&track->lock);
  return cores;
}
