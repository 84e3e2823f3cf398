// One run of the program. The main thread does the work, but any thread may end the run at any
// moment, so the fields change only under output_lock.
#ifndef CLI_RUN_H
#define CLI_RUN_H

#include "cli/proof.h"
#include "cli/summary.h"
#include "src/cubes/folder.h"
#include "src/formula/dimacs.h"

typedef struct Run {
  Options options;
  double began;
  FILE *stats;
  ProofFile proof; // the job's own
  Folder folder;   // of --split
  bool is_read;    // until then the next four are the reader's
  Formula formula;
  DimacsNotes notes;
  Label label;
  double parse_seconds;
  Standings (*observe)(void *job); // the figures so far; NULL until there is a job
  void *job;
} Run;

// The jobs. Each ends the run.
_Noreturn void run_solve(Run *run);
_Noreturn void run_simulate(Run *run);
_Noreturn void run_count(Run *run);
_Noreturn void run_list(Run *run);
_Noreturn void run_estimate(Run *run);
_Noreturn void run_split(Run *run);

// What the jobs share. The race is watched while it runs, and ends the run if it gets no answer.
RaceOptions usual_race(Run *run);
Answer run_race(Run *run, const RaceOptions *options, Race **race);
void print_step(void *listener, const StepTrace *step);

// False if counting the models would answer another question than the file asks.
bool check_countable(Run *run, Failure *failure);

void run_watch(Run *run, Standings (*observe)(void *job), void *job);

// Reports and ends the process, without waiting for other threads. The first caller has the last
// word: later ones block.
_Noreturn void run_end(Run *run, Outcome outcome);
_Noreturn void run_fail(Run *run, const char *message);

#endif
