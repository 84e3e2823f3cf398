// All that is done with one input file. A job prints nothing, and returns when it is done or
// stopped.
#ifndef SRC_JOB_JOB_H
#define SRC_JOB_JOB_H

#include "base/answer.h"
#include "src/count/enumerator.h"
#include "src/cubes/label.h"
#include "src/formula/dimacs.h"
#include "src/job/machine.h"
#include "src/race/race.h"
#include "src/search/estimate.h"

typedef struct Job Job;

// Is told what happens, on any of the job's threads. All get the listener.
typedef struct Observer {
  Notice *notice;
  ModelReceiver *model;                                    // of a list
  void (*step)(void *listener, const StepTrace *step);     // of a traced search
  void (*configuration)(void *listener, const char *line); // of a traced P system
  void (*forecast)(void *listener, double seconds);        // of a P system
  void *listener;
} Observer;

// A job that has neither an answer, nor `finished`, nor a failure was stopped. The pointers last as
// long as the job.
typedef struct Result {
  Answer answer;
  const bool *model;    // checked; with ANSWER_SAT, unless the models were counted or listed
  const char *models;   // their number in decimal; NULL unless all were counted
  const char *finished; // the name of a job that seeks no answer, once it is done
  const char *limit;    // the name of a limit of its own that has stopped it
  uint64_t proof_bytes;
  const Estimate *estimate;
  const char *rival; // an engine that decided the formula while the estimate was made, or NULL
  double rival_seconds;
  Failure failure;
} Result;

typedef struct DeviceWork {
  const char *name;
  uint64_t membranes;
} DeviceWork;

// How far a job has come.
typedef struct JobReport {
  const Formula *formula; // this and the next two are NULL until the input has been read
  const Label *label;
  const DimacsNotes *notes;
  double parse_seconds;
  double start_seconds; // from then until the leader began to solve
  const char *engine;   // the leader: the winner, or else the first that is still running; or NULL
  Stats leader;
  Stats search;  // the membranes on the device that leads, with the counts of all devices
  double rate;   // membranes a second
  Tuning tuning; // of that search, as the trials have left it
  double trial_seconds;
  uint32_t device_count;
  DeviceWork devices[1 + 2 * MAX_GPUS]; // those that have evolved any
} JobReport;

// The options must have been settled, and their texts outlive the job. NULL without memory.
Job *job_create(Machine *machine, const JobOptions *options, const char *input,
                const Observer *observer);

// Waits for all its threads, which can take seconds; a program that is about to exit need not.
void job_destroy(Job *job);

// Makes the folder of a split, in which the other files may then lie.
bool job_prepare(Job *job, Failure *failure);

// Reads the input and any checkpoint. False without a failure if it was stopped.
bool job_read(Job *job, const Stop *stop, Failure *failure);

// The proof file is needed where the options name one. A job that was stopped may run again, and
// its search then goes on where it was.
Result job_run(Job *job, uint32_t threads, const ProofFile *proof, const Stop *stop);

// Any thread may ask at any moment.
JobReport job_report(Job *job);

// For a program that will exit without waiting for a stopped or failed job. It waits for the
// checkpoint to be written, and removes an unfinished split. False if so many seconds were too few;
// a failed write gives a failure.
bool job_abandon(Job *job, double seconds, Failure *failure);

#endif
