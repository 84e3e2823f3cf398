// The inside of a job, and the tables of its kinds and its engines.
#ifndef SRC_JOB_STATE_H
#define SRC_JOB_STATE_H

#include "src/cadical/cdcl.h"
#include "src/cubes/checkpoint.h"
#include "src/cubes/folder.h"
#include "src/cubes/queue.h"
#include "src/job/counting.h"
#include "src/job/job.h"
#include "src/trial/trials.h"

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

typedef struct Simplified {
  Once once;
  Variant variant;
  Cnf cnf;
} Simplified;

// One membrane search, on all its devices.
typedef struct Attempt {
  const StrategyKind *forced;   // NULL leaves it to the choice
  Tuning tuning;                // changed only under the job's lock
  Once once;                    // of the next two
  const Simplified *simplified; // NULL for the formula as it is
  Choice choice;
  Simplified proven; // its own variant, whose steps are in its proof
  bool has_queue;
  CubeQueue queue;

  // For a change of the tuning, which waits until no seat uses the choice.
  pthread_mutex_t lock;
  pthread_cond_t vacated;
  uint32_t users, changes;
  Advice pending;
  Tuning next;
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

  // For the trials; see trials.c.
  Trials *trials;
  bool has_had_trials;
  double trial_seconds; // so far; under the job's lock, as is the next
  double sampled;       // the seconds that they foresee for the search, or 0

  // For the turns on a GPU; see challenger.c.
  struct Seat *champion; // of a challenger
  bool is_ready;         // likewise: it needs only its turn
  double served;
  double spent_before; // by the champion, before its last change or the challenger was ready
  struct Seat *holder; // the rest is a champion's: who has the turn, or NULL for itself
  double turn_seconds;
  bool seems_hopeless; // at a glance
  uint32_t changes;    // of its attempt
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
  JobOptions own_options; // to which that points; the file may leave them fewer engines
  Observer observer;
  const char *input;

  pthread_mutex_t files; // held, perhaps twice, while an exit would leave one stale or half made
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
  bool is_rerun;          // of the search that has won, alone and for its proof
  const ProofFile *proof; // NULL, or the inlet
  ProofFile inlet;
  Sink *lrat, *compressor; // the stages behind it, or NULL
  Formula cover;           // what the LRAT of a split is about; it borrows the cubes
  bool has_told_cost;
  ProofStream *streams[ENGINE_COUNT];
  Stop stop;
  Stop simplifying;  // raised with an answer, which need not wait for that
  const char *limit; // as in Result; set before the stop is raised

  Once cnf_once;
  Cnf cnf;
  _Atomic bool is_plain; // its clauses look random, so learning and tuning are unlikely to pay
  Simplified simplified;
  Simplified cdcl_proven;     // the variant whose steps are in CDCL's proof
  double challengers_seconds; // on the first GPU; changed only under the lock
  Attempt attempts[2]; // the first has the checkpoint, the count and the proof; then its challenger
  Counting counting;
  Estimate estimate;
  char models[24];
};

void job_notice(Job *job, bool detail, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

// Sets `proof`. Finishing is for a result that has one, and spoils that if it fails. Close the
// proof in any case, after its streams.
bool job_open_proof(Job *job, const ProofFile *file, Failure *failure);
void job_finish_proof(Job *job, Result *result);
void job_close_proof(Job *job);

// For a split's proof that its cubes cover the formula.
ProofStream *job_begin_cover(Job *job, Failure *failure);
bool job_commit_cover(Job *job, ProofStream *stream, const Lists *cubes, Failure *failure);

// For a race whose seats have all entered.
void job_favour_short_proofs(Job *job);

// Once a run with a proof has lasted a while, says what would have shortened it.
void job_tell_proofs_cost(Job *job);

// These three are NULL if the job was stopped, or with a failure; the second also if the job may
// not simplify. The choice stays as it is until the seat lets go, which it must in any case.
const Cnf *job_cnf(Job *job, Failure *failure);
const Simplified *job_simplified(Job *job, Failure *failure);
const Choice *seat_choice(Seat *seat, Failure *failure);

// Says whether the search should take up the choice again, since that is about to change.
bool seat_let_go(Seat *seat);

// Whether CDCL runs alone on one thread, and so must give the same model for the same seed.
bool job_repeats_cdcl(const Job *job);

// For CdclOptions.plan, with a seat.
CdclPlan seat_plan_cdcl(void *listener, bool with_variant);

bool job_may_simplify(const Job *job);
void simplified_free(Simplified *simplified);

// Fills a queue with all the work of the job's input. Free the queue in any case.
bool job_fill_queue(Job *job, CubeQueue *queue, Failure *failure);

// Asks all seats to let go. The advice is followed unless their work is finished by then.
void attempt_change(Attempt *attempt, Advice advice, const Tuning *tuning);
bool attempt_is_changing(Attempt *attempt);

// Frees its plans and its queue, which can then be made anew.
void attempt_clear(Attempt *attempt);

bool job_has_trials(const Job *job);

// The tuned constants of look-ahead, for a file to carry.
Settings job_settings(Job *job);

// For SearchOptions.before_step, with a seat: gives the trials the time that they have earned.
bool seat_before_step(void *seat, const struct Searcher *searcher, uint32_t cores);

// The same for a job that does not search, all at once. Returns the seconds that they foresee for
// the search: infinite if they were too slow to tell, and 0 if there were none.
double seat_tune_ahead(Seat *seat, Device *device, double most_seconds);

// Passes the search's answer on. Without one, a model that a sample has met becomes the worker's.
Answer seat_end_trials(Seat *seat, Answer answer);

// What --memory leaves for a seat's search, or with `for_trials` for those; 0 without the option.
size_t seat_memory(const Seat *seat, bool for_trials);

// Ends the seats of an earlier run, and makes room for so many GPUs and one of each engine.
bool job_clear_seats(Job *job, uint32_t gpus, Failure *failure);

// A seat on a GPU, or with a negative index on the CPU. It is in the race only if `racing`.
Seat *job_add_seat(Job *job, uint32_t engine, int32_t gpu, bool racing);

// NULL if the seat was stopped, or with its worker's failure. Give back only what was taken.
Device *seat_take_device(Seat *seat, uint32_t threads);
void seat_give_back(Seat *seat);
uint32_t seat_samplers(const Seat *seat);
Search seat_search(Seat *seat, const Choice *choice, Device *device);
Answer seat_solve(Seat *seat, Device *device);
Answer seat_walk(Seat *seat, Device *device);

// For the search's row of ENGINES.
void enter_search(Seat *seat, bool alone);
Answer run_search(Worker *worker);

// Waits until it is time to start CUDA, and says whether look-ahead or the seat's own strategy
// might use it.
bool seat_awaits_gpu(Seat *seat);

bool job_has_challenger(const Job *job);
void enter_challengers(Job *job, Seat *champion);

// For an estimate: lets learning have the champion's GPU for a moment, if a search of so many
// seconds would. Returns the seconds in which it has decided the formula, or 0.
double seat_try_learning(Seat *champion, Device *device, double foreseen);

// Says who has each GPU, so many seconds after the last time.
void job_share_gpus(Job *job, double seconds);

// Whether the engine takes part in deciding the formula.
bool engine_races(const JobOptions *options, uint32_t engine);

// Whether the one engine runs on the GPUs in place of the CPU, though it leases no cubes.
bool engine_takes_gpus(const JobOptions *options);

#endif
