// Threads with a small stack, since the default of 8 MB counts against `ulimit -v`.
#ifndef BASE_THREAD_H
#define BASE_THREAD_H

#include <pthread.h>
#include <string.h>

#include "base/clock.h"
#include "base/failure.h"

// Gives 0 or an errno.
static inline int thread_create(pthread_t *thread, size_t stack_bytes, void *(*body)(void *),
                                void *argument) {
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, stack_bytes);
  const int error = pthread_create(thread, &attributes, body, argument);
  pthread_attr_destroy(&attributes);
  return error;
}

// With a stack that is enough for any engine.
static inline bool thread_start(pthread_t *thread, void *(*body)(void *), void *argument,
                                Failure *failure) {
  const int error = thread_create(thread, 2 * MEBIBYTE, body, argument);
  return error == 0 ||
         fail(failure, "out of memory or processes: cannot start a thread (%s)", strerror(error));
}

// The same for a thread that nobody will wait for.
static inline bool thread_detach(void *(*body)(void *), void *argument, Failure *failure) {
  pthread_t thread;
  return thread_start(&thread, body, argument, failure) && pthread_detach(thread) == 0;
}

// Like pthread_cond_wait, for so many seconds at most.
static inline void thread_wait(pthread_cond_t *condition, pthread_mutex_t *lock, double seconds) {
  const struct timespec end = clock_after(seconds);
  pthread_cond_clockwait(condition, lock, CLOCK_MONOTONIC, &end);
}

#endif
