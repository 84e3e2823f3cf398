#include "cli/run.h"

#include <string.h>
#include <unistd.h>

#include "base/clock.h"
#include "cli/files.h"
#include "cli/output.h"
#include "cli/signals.h"

void run_watch(Run *run, Standings (*observe)(void *job), void *job) {
  output_lock();
  run->observe = observe;
  run->job = job;
  output_unlock();
}

static void set_phase(Summary *summary, const char *name, double seconds) {
  size_t row = 0;
  while (row < summary->phase_count && strcmp(summary->phases[row].name, name) != 0)
    row++;
  summary->phases[row] = (Stage){name, seconds};
  summary->phase_count += row == summary->phase_count;
}

static double cpu_seconds(void) { return (double)clock() / CLOCKS_PER_SEC; }

static void time_phases(const Run *run, Summary *summary) {
  const Standing *leader = &summary->standings.leader;
  const Stage *stages = summary->standings.membranes.figures.stages;
  const double total = clock_seconds() - run->began;
  const double parse = run->is_read ? run->parse_seconds : total;
  set_phase(summary, "parse", parse);
  set_phase(summary, "start", leader->engine ? leader->start : total - parse);
  set_phase(summary, "evolution", 0); // these three are there even if no membrane ever was
  set_phase(summary, "checking", 0);
  set_phase(summary, "division", 0);
  for (size_t i = 0; i < MAX_STAGES && stages[i].name; i++)
    set_phase(summary, stages[i].name, stages[i].seconds);
  set_phase(summary, "search", leader->figures.seconds);
  set_phase(summary, "total", total);
  set_phase(summary, "cpu", cpu_seconds());
}

static const char *why_stopped(const Outcome *outcome) {
  if (outcome->error)
    return "error";
  if (outcome->answer != ANSWER_UNKNOWN)
    return "answer";
  if (outcome->finished)
    return outcome->finished;
  return outcome->signal ? signal_name(outcome->signal) : "time limit";
}

static void print_result(const Run *run, const Outcome *outcome) {
  print_answer(outcome->answer);
  if (run->options.count && outcome->models)
    print_count(outcome->models);
  else if (outcome->answer == ANSWER_SAT && outcome->model && !run->options.no_model)
    print_model(outcome->model, run->formula.variables, MODEL_WIDTH);
  output_flush();
}

void run_end(Run *run, Outcome outcome) {
  output_lock(); // for good
  if (outcome.answer == ANSWER_SAT && outcome.model &&
      !formula_satisfied(&run->formula, outcome.model))
    outcome = (Outcome){.error = "internal error: the model found does not satisfy the formula"};
  if (run->folder.path && !outcome.finished)
    folder_abandon(&run->folder);
  Summary summary = {.options = &run->options,
                     .formula = run->is_read ? &run->formula : NULL,
                     .label = run->is_read ? &run->label : NULL,
                     .outcome = outcome,
                     .stopped = why_stopped(&outcome)};
  if (run->observe)
    summary.standings = run->observe(run->job);
  time_phases(run, &summary);

  // The figures come first, for whoever acts on the `s` line; losing them does not lose the answer.
  Failure failure = {0};
  if (outcome.error)
    fail(&failure, "%s", outcome.error);
  output_flush(); // listed models come before an error too
  if (run->stats) {
    stats_write(&summary, run->stats);
    file_finish(run->stats, run->options.stats, &failure);
  }
  if (!outcome.error) {
    report_print(&summary);
    print_result(run, &outcome);
  }
  if (failed(&failure))
    print_error(failure.message);

  if (outcome.signal)
    die_of_signal(outcome.signal);
  static const int statuses[] = {
      [ANSWER_UNKNOWN] = EXIT_LIMIT, [ANSWER_SAT] = EXIT_SAT, [ANSWER_UNSAT] = EXIT_UNSAT};
  _exit(failed(&failure) ? EXIT_ERROR : statuses[outcome.answer]);
}

void run_fail(Run *run, const char *message) { run_end(run, (Outcome){.error = message}); }
