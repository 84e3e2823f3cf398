#include "cli/progress.h"

#include <math.h>
#include <string.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/thread.h"
#include "cli/output.h"

static const double FIRST_SECONDS = 2, TICK_SECONDS = 0.25, LONGEST_GAP_SECONDS = 600;
static const double GAP_SHARE = 0.5; // of the time so far, between two comments

// The figures at moments that lie twice as far into the search each time, the oldest first. Rates
// are taken from there, which leaves out the start, where work is least even.
typedef struct History {
  Stats past[3];
  char device[sizeof((Standing *)NULL)->device];
} History;

Duration describe_duration(double seconds) {
  static const Stage units[] = {
      {"years", 365.25 * 86400}, {"days", 86400}, {"hours", 3600}, {"minutes", 60}, {"seconds", 1}};
  const Stage *unit = units;
  while (unit->seconds > 1 && seconds < 2 * unit->seconds)
    unit++;
  Duration duration;
  (void)snprintf(duration.text, sizeof duration.text, "%.3g %s", seconds / unit->seconds,
                 unit->name);
  return duration;
}

static void remember(History *history, const Standing *now) {
  Stats *past = history->past, *latest = &past[COUNT_OF(history->past) - 1];
  const bool afresh = strcmp(history->device, now->device) != 0 || !latest->membranes;
  memcpy(history->device, now->device, sizeof history->device);
  if (!afresh && now->figures.seconds < 2 * latest->seconds)
    return;
  for (; past < latest; past++)
    *past = afresh ? now->figures : past[1];
  *latest = now->figures;
}

// False while there is nothing to tell.
static bool describe(const Stats *then, const Stats *now, char *line, size_t size) {
  const double seconds = now->seconds - then->seconds, gain = now->done - then->done;
  if (seconds <= 0)
    return false;
  const Duration left = gain > 0 ? describe_duration(fmax(1 - now->done, 0) * seconds / gain)
                                 : (Duration){"unknown time"};
  (void)snprintf(line, size, "%.3g%% done, %.3g membranes a second, %s left", 100 * now->done,
                 (double)(now->membranes - then->membranes) / seconds, left.text);
  return true;
}

static void *follow(void *argument) {
  const Run *run = argument;
  const bool terminal = isatty(STDERR_FILENO);
  History history = {0};
  for (double due = FIRST_SECONDS;;) {
    (void)usleep((useconds_t)(1e6 * TICK_SECONDS));
    output_lock();
    const Standing now = run->observe(run->job).membranes;
    const double elapsed = clock_seconds() - run->began;
    char line[96];
    remember(&history, &now);
    if (elapsed >= due && describe(&history.past[0], &now.figures, line, sizeof line)) {
      if (terminal) {
        output_status(line);
      } else {
        comment("progress after %s: %s", describe_duration(elapsed).text, line);
        due = elapsed + fmin(GAP_SHARE * elapsed, LONGEST_GAP_SECONDS);
      }
    }
    output_unlock();
  }
  return NULL;
}

void progress_start(Run *run) {
  if (!run->options.quiet)
    (void)thread_start(&(pthread_t){0}, follow, run, &(Failure){0});
}
