// Threads with a small stack, since the default of 8 MB counts against `ulimit -v`.
#ifndef SRC_RACE_THREAD_H
#define SRC_RACE_THREAD_H

#include <pthread.h>
#include <string.h>

#include "kernels/failure.h"

static inline bool thread_start(pthread_t *thread, void *(*body)(void *), void *argument,
                                Failure *failure) {
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, 2 * MEBIBYTE);
  const int error = pthread_create(thread, &attributes, body, argument);
  pthread_attr_destroy(&attributes);
  return error == 0 ||
         fail(failure, "out of memory or processes: cannot start a thread (%s)", strerror(error));
}

#endif
