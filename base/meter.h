// The link between a running engine and other threads: they may ask it to stop, and read its
// figures at any moment, so that a report never has to wait for it.
#ifndef BASE_METER_H
#define BASE_METER_H

#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>

enum { MAX_STAGES = 6 };

typedef struct Stage {
  const char *name; // static text; NULL past the last stage
  double seconds;
} Stage;

typedef struct Stats {
  const char *strategy; // static text; NULL until one is chosen
  uint32_t breadth;     // the variables that it branches on
  uint64_t steps, membranes;
  uint32_t symmetries, symmetry_cubes; // the generators that were used, and the cubes they left
  double done;                         // the share of a full run that is finished, from 0 to 1
  double setup;   // seconds spent on tables and device memory, before the solving
  double seconds; // wall clock of the solving alone
  Stage stages[MAX_STAGES];
} Stats;

typedef struct Meter {
  atomic_bool stop;
  pthread_mutex_t lock;
  Stats figures;
} Meter;

#define METER_INITIALIZER \
  { .lock = PTHREAD_MUTEX_INITIALIZER }

static inline void meter_stop(Meter *meter) { atomic_store(&meter->stop, true); }
static inline bool meter_stopped(Meter *meter) { return atomic_load(&meter->stop); }

static inline void meter_post(Meter *meter, const Stats *figures) {
  pthread_mutex_lock(&meter->lock);
  meter->figures = *figures;
  pthread_mutex_unlock(&meter->lock);
}

static inline Stats meter_read(Meter *meter) {
  pthread_mutex_lock(&meter->lock);
  const Stats figures = meter->figures;
  pthread_mutex_unlock(&meter->lock);
  return figures;
}

#endif
