#include "cli/progress.h"

#include <math.h>
#include <unistd.h>

#include "cli/output.h"

static const double FIRST_SECONDS = 2, TERMINAL_GAP_SECONDS = 0.25, LONGEST_GAP_SECONDS = 600;
static const double GAP_FRACTION = 0.5; // of the time so far, between two comments
static const Duration UNKNOWN_TIME = {"unknown time"};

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

static void remember(Progress *progress, const Stats *now) {
  Stats *past = progress->past, *latest = &past[COUNT_OF(progress->past) - 1];
  const bool afresh = latest->device != now->device || !latest->membranes;
  if (!afresh && now->seconds < 2 * latest->seconds)
    return;
  for (; past < latest; past++)
    *past = afresh ? *now : past[1];
  *latest = *now;
}

// False while there is nothing to tell.
static bool describe(const Stats *then, const Stats *now, char *line, size_t size) {
  const double seconds = now->seconds - then->seconds, gain = now->done - then->done;
  if (seconds <= 0)
    return false;
  const Duration left =
      gain > 0 ? describe_duration(fmax(1 - now->done, 0) * seconds / gain) : UNKNOWN_TIME;
  (void)snprintf(line, size, "%.3g%% done, %.3g membranes a second, %s left", 100 * now->done,
                 (double)(now->membranes - then->membranes) / seconds, left.text);
  return true;
}

void progress_show(Progress *progress, Job *job, double elapsed) {
  const Stats now = job_report(job).search;
  char line[96];
  if (elapsed >= TERMINAL_GAP_SECONDS)
    remember(progress, &now);
  if (elapsed < fmax(progress->due, FIRST_SECONDS) ||
      !describe(&progress->past[0], &now, line, sizeof line))
    return;
  const bool terminal = isatty(STDERR_FILENO);
  if (terminal)
    output_status(line);
  else
    comment("progress after %s: %s", describe_duration(elapsed).text, line);
  progress->due = elapsed + (terminal ? TERMINAL_GAP_SECONDS
                                      : fmin(GAP_FRACTION * elapsed, LONGEST_GAP_SECONDS));
}

void progress_show_files(size_t done, size_t all, double elapsed) {
  if (!isatty(STDERR_FILENO))
    return;
  const Duration left =
      done ? describe_duration(elapsed * (double)(all - done) / (double)done) : UNKNOWN_TIME;
  char line[96];
  (void)snprintf(line, sizeof line, "%zu of %zu files done, %s left", done, all, left.text);
  output_status(line);
}
