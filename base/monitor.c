#include "base/monitor.h"

Monitor monitor_make(const Stop *parent, uint32_t cores) {
  return (Monitor){.stop.parent = parent,
                   .cores = cores,
                   .lock = PTHREAD_MUTEX_INITIALIZER,
                   .resumed = PTHREAD_COND_INITIALIZER};
}

Stats monitor_read(Monitor *monitor) {
  pthread_mutex_lock(&monitor->lock);
  const Stats stats = monitor->stats;
  pthread_mutex_unlock(&monitor->lock);
  return stats;
}

bool monitor_is_paused(Monitor *monitor) {
  pthread_mutex_lock(&monitor->lock);
  const bool is_paused = monitor->cores == 0;
  pthread_mutex_unlock(&monitor->lock);
  return is_paused;
}

void monitor_allow(Monitor *monitor, uint32_t cores) {
  pthread_mutex_lock(&monitor->lock);
  monitor->cores = cores;
  pthread_cond_broadcast(&monitor->resumed);
  pthread_mutex_unlock(&monitor->lock);
}

void monitor_stop(Monitor *monitor) {
  stop_raise(&monitor->stop);
  monitor_allow(monitor, 0);
}

uint32_t monitor_await_cores(Monitor *monitor) {
  pthread_mutex_lock(&monitor->lock);
  while (monitor->cores == 0 && !stop_requested(&monitor->stop))
    pthread_cond_wait(&monitor->resumed, &monitor->lock);
  const uint32_t cores = monitor->cores;
  pthread_mutex_unlock(&monitor->lock);
  return stop_requested(&monitor->stop) ? 0 : cores;
}

void monitor_post(Monitor *monitor, const Stats *stats) {
  const double seconds = stats->began > 0 ? clock_seconds() - stats->began : 0;
  pthread_mutex_lock(&monitor->lock);
  monitor->stats = *stats;
  monitor->stats.seconds = seconds;
  pthread_mutex_unlock(&monitor->lock);
}
