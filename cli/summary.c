#include "cli/summary.h"

#include <sys/resource.h>

#include "cli/signals.h"

static void set_phase(Summary *summary, const char *name, double seconds) {
  size_t row = 0;
  while (row < summary->phase_count && strcmp(summary->phases[row].name, name) != 0)
    row++;
  summary->phases[row] = (Stage){name, seconds};
  summary->phase_count += row == summary->phase_count;
}

static const char *why_stopped(const Result *result) {
  if (failed(&result->failure))
    return "error";
  if (result->answer != ANSWER_UNKNOWN && !result->limit)
    return "answer";
  if (result->finished || result->limit)
    return result->finished ? result->finished : result->limit;
  return signals_caught() ? signal_name(signals_caught()) : "time limit";
}

Summary summarize(const Options *options, const char *input, Job *job, const Result *result,
                  double seconds) {
  Summary summary = {options, input, result, why_stopped(result),
                     .report = job ? job_report(job) : (JobReport){.tuning = options->job.tuning}};
  const JobReport *report = &summary.report;
  struct rusage usage;
  getrusage(RUSAGE_SELF, &usage);
  summary.peak_megabytes = (uint64_t)usage.ru_maxrss * 1024 / 1000000;
  const Stage *stages = report->search.stages;
  set_phase(&summary, "parse", report->formula ? report->parse_seconds : seconds);
  set_phase(&summary, "start", report->start_seconds);
  set_phase(&summary, "evolution", 0); // these three are there even if no membrane ever was
  set_phase(&summary, "checking", 0);
  set_phase(&summary, "division", 0);
  for (size_t i = 0; i < MAX_STAGES && stages[i].name; i++)
    set_phase(&summary, stages[i].name, stages[i].seconds);
  if (report->trial_seconds > 0)
    set_phase(&summary, "trials", report->trial_seconds);
  set_phase(&summary, "search", report->leader.seconds);
  set_phase(&summary, "total", seconds);
  if (!options->job.batch) // whose files share the process's clock
    set_phase(&summary, "cpu", (double)clock() / CLOCKS_PER_SEC);
  return summary;
}
