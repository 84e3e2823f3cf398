// The inside of a job, and the tables of its kinds and its engines.
#ifndef SRC_JOB_STATE_H
#define SRC_JOB_STATE_H

#include "src/cadical/variant.h"
#include "src/cubes/checkpoint.h"
#include "src/cubes/folder.h"
#include "src/cubes/queue.h"
#include "src/job/job.h"

typedef struct JobKind {
  const char *option; // that asks for it
  unsigned can;       // base/goal.h
  void (*run)(Job *job, Result *result);
} JobKind;

extern const JobKind SOLVE_JOB, CHECKPOINT_JOB, ESTIMATE_JOB, SPLIT_JOB, SIMULATE_JOB;

// What the first engine to need it makes, while the others wait.
typedef struct Once {
  pthread_mutex_t lock;
  bool made;
  Failure failure;
} Once;

// One membrane search, on all its devices.
typedef struct Attempt {
  const StrategyKind *forced; // NULL leaves it to the choice
  Once once;                  // of the next three
  Variant variant; // this and its clause store are empty unless the formula is simplified
  Cnf cnf;
  Choice choice;
  bool has_queue;
  CubeQueue queue;
} Attempt;

// An engine on one device. A worker's context is its seat.
typedef struct Seat {
  Worker worker;
  Job *job;
  const struct EngineKind *engine;
  uint32_t gpu;      // its index in the machine, if the worker drives one
  Device own_device; // unless it is the machine's
  Attempt *attempt;
  Lease lease;
  ProofStream *proof;
  void *remains; // for the engine's `close`

  // For the turns on a GPU; see challenger.c.
  struct Seat *champion; // of a challenger
  double fraction;       // of the champion's time that it may have; 0 until it is ready
  double served, turn_seconds, done_at_start;
  bool has_turn;
} Seat;

typedef struct EngineKind {
  const char *dropout;                   // what to tell the user if it fails
  unsigned can;                          // base/goal.h
  void (*enter)(Seat *seat, bool alone); // sets the worker's delay and terms
  Answer (*run)(Worker *worker);
  void (*close)(void *remains); // may be NULL
} EngineKind;

// In the order of ENGINE_NAMES.
enum { ENGINE_MEMBRANE, ENGINE_CDCL, ENGINE_WALK, ENGINE_COUNT };
extern const EngineKind ENGINES[ENGINE_COUNT];

struct Job {
  Machine *machine;
  const JobOptions *options;
  Observer observer;
  const char *input;

  pthread_mutex_t
      files; // held, perhaps twice, while an exit would leave one out of date or half made
  Folder folder;
  Checkpoint checkpoint;
  Failure last_write; // of the checkpoint, after a stop

  pthread_mutex_t lock; // of the next group, for job_report
  bool is_read;
  Formula formula;
  DimacsNotes notes;
  Label label;
  double parse_seconds, began;
  Race race;
  Seat *seats;
  uint32_t seat_count;
  const Seat *winner;

  // Of the present run.
  uint32_t threads;
  const ProofFile *proof;
  ProofStream *streams[ENGINE_COUNT];
  Stop stop;

  Once cnf_once;
  Cnf cnf;
  Attempt attempts[2]; // the first has the checkpoint, the count and the proof; then its challenger
  Estimate estimate;
  char models[24];
};

void job_notice(Job *job, bool detail, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

// Both are NULL if the job was stopped, or with a failure.
const Cnf *job_cnf(Job *job, Failure *failure);
const Choice *seat_choice(Seat *seat, Failure *failure);

// Frees its plans and its queue, which can then be made anew.
void attempt_clear(Attempt *attempt);

// Ends the seats of an earlier run, and makes room for so many GPUs and one of each engine.
bool job_clear_seats(Job *job, uint32_t gpus, Failure *failure);

// A seat on a GPU, or with a negative index on the CPU. It is in the race only if `racing`.
Seat *job_add_seat(Job *job, uint32_t engine, int32_t gpu, bool racing);

// NULL if the seat was stopped, or with its worker's failure. Give back only what was taken.
Device *seat_take_device(Seat *seat, uint32_t threads);
void seat_give_back(Seat *seat);
Search seat_search(Seat *seat, const Choice *choice, Device *device);
Answer seat_solve(Seat *seat, const Choice *choice, Device *device);

// Waits until it is time to start CUDA, and says whether look-ahead or the seat's own strategy
// might use it.
bool seat_awaits_gpu(Seat *seat);

bool job_has_challenger(const Job *job);
void enter_challenger(Job *job, Seat *champion);

// Says who has each GPU, so many seconds after the last time.
void job_share_gpus(Job *job, double seconds);

// Whether the engine takes part in deciding the formula.
bool engine_races(const JobOptions *options, uint32_t engine);

#endif
