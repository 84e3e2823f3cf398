#include "kernels/device/thread_pool.h"

#include <errno.h>
#include <sched.h>
#include <semaphore.h>
#include <stdatomic.h>
#include <stdlib.h>

#include "base/clock.h"
#include "base/thread.h"

// Launches follow each other within microseconds, and waking a sleeping core takes far longer.
static const double POLL_SECONDS = 300e-6;

typedef struct Worker {
  alignas(LINE_BYTES) sem_t called;
  pthread_t thread;
  ThreadPool *pool;
} Worker;

struct ThreadPool {
  TeamFunction *job; // NULL sends the workers home
  const void *arguments;
  uint32_t teams, size, started;
  _Atomic uint32_t limit;
  sem_t finished;
  Worker workers[]; // worker 0 is the caller
};

static void await(sem_t *semaphore) {
  for (const double end = clock_seconds() + POLL_SECONDS; clock_seconds() < end; sched_yield())
    if (sem_trywait(semaphore) == 0)
      return;
  while (sem_wait(semaphore) != 0 && errno == EINTR) {
  }
}

static void *serve(void *argument) {
  Worker *worker = argument;
  ThreadPool *pool = worker->pool;
  for (await(&worker->called); pool->job; await(&worker->called)) {
    pool->job(pool->arguments, (uint32_t)(worker - pool->workers), pool->teams);
    sem_post(&pool->finished);
  }
  return NULL;
}

static bool start_worker(ThreadPool *pool) {
  Worker *worker = &pool->workers[pool->started];
  worker->pool = pool;
  sem_init(&worker->called, 0, 0);
  return thread_create(&worker->thread, MEBIBYTE, serve, worker) == 0;
}

ThreadPool *thread_pool_create(uint32_t size) {
  assert(size > 0);
  ThreadPool *pool = aligned_alloc(LINE_BYTES, sizeof(ThreadPool) + size * sizeof(Worker));
  if (!pool)
    return NULL;
  pool->size = size;
  pool->started = 1;
  atomic_init(&pool->limit, size);
  sem_init(&pool->finished, 0, 0);
  return pool;
}

void thread_pool_destroy(ThreadPool *pool) {
  if (!pool)
    return;
  pool->job = NULL;
  for (uint32_t i = 1; i < pool->started; i++)
    sem_post(&pool->workers[i].called);
  for (uint32_t i = 1; i < pool->started; i++)
    pthread_join(pool->workers[i].thread, NULL);
  free(pool);
}

void thread_pool_limit(ThreadPool *pool, uint32_t size) { atomic_store(&pool->limit, size); }

void thread_pool_run(ThreadPool *pool, TeamFunction *job, const void *arguments, uint64_t teams) {
  const size_t wanted = max_size(1, min_size(teams, atomic_load(&pool->limit)));
  while (pool->started < min_size(wanted, pool->size)) {
    if (start_worker(pool))
      pool->started++;
    else
      pool->size = pool->started;
  }
  pool->job = job;
  pool->arguments = arguments;
  pool->teams = (uint32_t)min_size(wanted, pool->started);
  for (uint32_t i = 1; i < pool->teams; i++)
    sem_post(&pool->workers[i].called);
  job(arguments, 0, pool->teams);
  for (uint32_t i = 1; i < pool->teams; i++)
    await(&pool->finished);
}
