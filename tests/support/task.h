// Sets up the membrane search for tests, as a job does.
#ifndef TESTS_SUPPORT_TASK_H
#define TESTS_SUPPORT_TASK_H

#include "src/job/job.h"
#include "src/search/solve.h"

typedef struct Request {
  const StrategyKind *strategy; // NULL leaves it to the search
  Goal goal;
  bool repeatable;
  const Tuning *tuning; // NULL for the defaults
  const char *settings; // as for --set; may be NULL
  SearchOptions search;
  ProofStream *proof;
  ModelReceiver *receive; // of a list
  void *receiver;
} Request;

typedef struct Task {
  Request request;
  Tuning tuning;
  Cnf cnf;
  Choice choice;
  CubeQueue queue; // with the formula's cubes
} Task;

// False if the strategy declines the formula. Close the task in either case.
bool task_open(Task *task, const Formula *formula, const Request *request, Failure *failure);
void task_close(Task *task);

Search task_search(Task *task, Device *device, Monitor *monitor, Failure *failure);
Answer search_alone(const Search *search, CubeQueue *queue, bool *model);

// The models that have been counted or listed, which must be fewer than 2^64.
uint64_t task_models(Task *task);

// Searches on one device, from the opening to the closing. `stats` may be NULL.
Answer search_once(const Formula *formula, const Request *request, Device *device, bool *model,
                   Stats *stats, Failure *failure);

extern const Observer QUIET_OBSERVER;

// A job that has read the formula from a file in memory. It must not move until it is closed.
// Opening it settles the options.
typedef struct TestJob {
  FILE *file;
  char path[32];
  Machine *machine;
  Job *job;
} TestJob;

void test_job_open(TestJob *test, const Formula *formula, JobOptions *options);
void test_job_close(TestJob *test);

// Does a whole job. `engine` gets the winner's name.
Answer run_job(const Formula *formula, JobOptions options, bool *model, const char **engine,
               Failure *failure);

void write_formula(FILE *file, const Formula *formula);

#endif
