// How long work learns that it should end: another thread raises a flag, or a deadline passes.
#ifndef BASE_STOP_H
#define BASE_STOP_H

#include "base/clock.h"
#include "base/sizes.h"

// All zeros is a Stop that never comes. Plain C with built-in atomics, so that C++ can read it too.
typedef struct Stop {
  bool raised;
  double deadline;           // by clock_seconds; 0 for none
  const struct Stop *parent; // whose end is this one's too; may be NULL
} Stop;

static inline void stop_raise(Stop *stop) {
  __atomic_store_n(&stop->raised, true, __ATOMIC_RELEASE);
}

// Takes NULL for work that nobody stops.
static inline bool stop_requested(const Stop *stop) {
  for (; stop; stop = stop->parent)
    if (__atomic_load_n(&stop->raised, __ATOMIC_ACQUIRE) ||
        (stop->deadline > 0 && clock_seconds() >= stop->deadline))
      return true;
  return false;
}

// For loops over a whole formula, which look once in so many rounds.
static inline bool stop_polled(const Stop *stop, size_t round) {
  return round % 16384 == 0 && stop_requested(stop);
}

#endif
