// Wall-clock time.
#ifndef BASE_CLOCK_H
#define BASE_CLOCK_H

#include <time.h>

// Seconds since some fixed moment; never goes back.
static inline double clock_seconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

// The moment so many seconds from now, on CLOCK_MONOTONIC.
static inline struct timespec clock_after(double seconds) {
  const double end = clock_seconds() + seconds;
  const struct timespec moment = {(time_t)end, (long)(1e9 * (end - (double)(time_t)end))};
  return moment;
}

#endif
