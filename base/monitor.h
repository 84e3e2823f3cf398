// The link between a running engine and other threads. They may stop it, pause it, and read its
// stats at any moment, so that a report never has to wait for it.
#ifndef BASE_MONITOR_H
#define BASE_MONITOR_H

#include <pthread.h>

#include "base/stats.h"
#include "base/stop.h"

BEGIN_C

typedef struct Monitor {
  Stop stop;
  uint32_t cores; // 0 pauses the engine
  Stats stats;
  pthread_mutex_t lock; // of `cores` and `stats`
  pthread_cond_t resumed;
} Monitor;

// The parent may be NULL. Its stop does not wake a paused engine; monitor_stop does.
Monitor monitor_make(const Stop *parent, uint32_t cores);

// For the other threads.
Stats monitor_read(Monitor *monitor);
bool monitor_is_paused(Monitor *monitor);
void monitor_allow(Monitor *monitor, uint32_t cores);
void monitor_stop(Monitor *monitor);

// For the engine. Posting fills in the seconds. It asks often for the cores that it may use, which
// blocks while it is paused, and gives 0 when it should stop.
uint32_t monitor_await_cores(Monitor *monitor);
void monitor_post(Monitor *monitor, const Stats *stats);

END_C

#endif
