#include "kernels/crew.h"

#include <errno.h>
#include <sched.h>
#include <semaphore.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "kernels/clock.h"
#include "kernels/thread.h"

// Launches follow each other within microseconds, and waking a sleeping core takes far longer.
static const double POLL_SECONDS = 300e-6;

typedef struct Member {
  alignas(LINE_BYTES) sem_t called;
  pthread_t thread;
  Crew *crew;
} Member;

struct Crew {
  CrewJob *job; // NULL sends the members home
  const void *arguments;
  uint32_t teams, size, started;
  _Atomic uint32_t limit;
  sem_t finished;
  Member members[]; // member 0 is the caller
};

// A container's limit: "QUOTA PERIOD" in microseconds, or "max PERIOD" for none.
static size_t cores_of_quota(void) {
  FILE *file = fopen("/sys/fs/cgroup/cpu.max", "re");
  if (!file)
    return SIZE_MAX;
  char line[64] = "", *rest = NULL;
  const size_t quota = fgets(line, sizeof line, file) ? strtoul(line, &rest, 10) : 0;
  const size_t period = quota ? strtoul(rest, NULL, 10) : 0;
  (void)fclose(file);
  return period ? divide_up(quota, period) : SIZE_MAX;
}

uint32_t usable_cores(void) {
  cpu_set_t allowed;
  const long cores = sched_getaffinity(0, sizeof allowed, &allowed) == 0
                         ? CPU_COUNT(&allowed)
                         : sysconf(_SC_NPROCESSORS_ONLN); // more than a cpu_set_t holds
  return (uint32_t)min_size((size_t)cores, cores_of_quota());
}

static void await(sem_t *semaphore) {
  for (const double end = clock_seconds() + POLL_SECONDS; clock_seconds() < end; sched_yield())
    if (sem_trywait(semaphore) == 0)
      return;
  while (sem_wait(semaphore) != 0 && errno == EINTR) {
  }
}

static void *serve(void *argument) {
  Member *member = argument;
  Crew *crew = member->crew;
  for (await(&member->called); crew->job; await(&member->called)) {
    crew->job(crew->arguments, (uint32_t)(member - crew->members), crew->teams);
    sem_post(&crew->finished);
  }
  return NULL;
}

static bool start_member(Crew *crew) {
  Member *member = &crew->members[crew->started];
  member->crew = crew;
  sem_init(&member->called, 0, 0);
  return thread_create(&member->thread, MEBIBYTE, serve, member) == 0;
}

Crew *crew_create(uint32_t size) {
  assert(size > 0);
  Crew *crew = aligned_alloc(LINE_BYTES, sizeof(Crew) + size * sizeof(Member));
  if (!crew)
    return NULL;
  crew->size = size;
  crew->started = 1;
  atomic_init(&crew->limit, size);
  sem_init(&crew->finished, 0, 0);
  return crew;
}

void crew_destroy(Crew *crew) {
  if (!crew)
    return;
  crew->job = NULL;
  for (uint32_t i = 1; i < crew->started; i++)
    sem_post(&crew->members[i].called);
  for (uint32_t i = 1; i < crew->started; i++)
    pthread_join(crew->members[i].thread, NULL);
  free(crew);
}

void crew_limit(Crew *crew, uint32_t size) { atomic_store(&crew->limit, size); }

void crew_run(Crew *crew, CrewJob *job, const void *arguments, uint64_t teams) {
  const size_t wanted = max_size(1, min_size(teams, atomic_load(&crew->limit)));
  while (crew->started < min_size(wanted, crew->size)) {
    if (start_member(crew))
      crew->started++;
    else
      crew->size = crew->started;
  }
  crew->job = job;
  crew->arguments = arguments;
  crew->teams = (uint32_t)min_size(wanted, crew->started);
  for (uint32_t i = 1; i < crew->teams; i++)
    sem_post(&crew->members[i].called);
  job(arguments, 0, crew->teams);
  for (uint32_t i = 1; i < crew->teams; i++)
    await(&crew->finished);
}
