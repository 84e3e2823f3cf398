// Runs workers side by side, each on a thread of its own. The first answer wins.
#ifndef SRC_RACE_RACE_H
#define SRC_RACE_RACE_H

#include "base/answer.h"
#include "base/failure.h"
#include "base/monitor.h"
#include "src/race/allot.h"

enum { MAX_WORKERS = 200 };

typedef struct Worker Worker;

typedef enum WorkerState { WORKER_DUE, WORKER_RUNNING, WORKER_RETURNED, WORKER_OUT } WorkerState;

struct Worker {
  // Whoever enters it sets these.
  const char *name;    // of its engine
  const char *dropout; // what to tell the user if it fails; may be NULL
  // Fills `model`, which is all false, or `failure`, unless it was stopped or has nothing to do.
  Answer (*run)(Worker *worker);
  void *context;
  bool can_refute;
  bool drives_gpu; // it has a core beside the allotment, unless its owner has paused it
  bool demanded;   // the others start once its device is open, and lose if it fails before a step
  double delay;    // seconds until it starts
  Terms terms;

  uint32_t more_cores; // that one who drives a GPU keeps busy for now; set it atomically
  Monitor monitor;
  bool *model; // the race allocates it, and whoever entered the worker frees it
  Failure failure;
  bool is_unfit; // the failure lies with the formula, and not with the device

  // The race's own.
  struct Race *race;
  WorkerState state;
  Answer answer;
  bool joinable;
  pthread_t thread;
};

// Told of a worker that dropped out, or with `detail` of a change in who has the cores.
typedef void Notice(void *listener, bool detail, const char *line);

typedef struct Race {
  Notice *notice;
  void *listener;
  uint32_t cores, variables;
  Claim *claims; // zeros, with room for all workers
  Stop stop;     // raised when the race is over
  uint32_t count;
  Worker *workers[MAX_WORKERS];

  Worker *winner;
  Failure failure; // if it is over without a winner, and was not stopped
  pthread_mutex_t lock;
  pthread_cond_t returned;
  double began, directed;
  const char *cause; // of the last failure that mattered
} Race;

// Set the members down to the stop's parent, and leave the rest zero. The workers must stay in
// place.
void race_enter(Race *race, Worker *worker);

// Looks at the workers, decides who runs on how many cores, and waits a few milliseconds. False
// when the race is over: then all have been told to stop, though they may not yet have.
bool race_direct(Race *race);

// Waits for every worker, which can take seconds; a program that is about to exit need not.
void race_join(Race *race);

// These three are for any thread at any moment.
void race_renew_terms(Race *race, const Worker *worker); // after the worker has changed its own
Worker *race_winner(Race *race);
bool race_has(Race *race, const Worker *worker);

#endif
