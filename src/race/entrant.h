// One engine of a race on a thread of its own, which can be paused, stopped and started again.
#ifndef SRC_RACE_ENTRANT_H
#define SRC_RACE_ENTRANT_H

#include "base/answer.h"
#include "base/meter.h"
#include "kernels/device/device.h"
#include "src/count/total.h"

typedef struct Entrant Entrant;

// What the entrants of one race share with the thread that directs it.
typedef struct Track {
  pthread_mutex_t lock;
  pthread_cond_t changed; // any field that the lock guards; it waits on CLOCK_MONOTONIC
  double began;
  uint32_t variables;
  Entrant *winner;
} Track;

typedef enum EntrantState {
  ENTRANT_IDLE, // not yet started, or stopped
  ENTRANT_RUNNING,
  ENTRANT_FAILED,
  ENTRANT_OUT, // failed, and the director knows
  ENTRANT_ANSWERED
} EntrantState;

struct Entrant {
  Track *track;
  Answer (*solve)(Entrant *entrant); // runs on the entrant's thread
  void *context;
  Meter meter;

  // The thread's own while it runs.
  uint64_t seed;
  Drat *proof; // where it writes one; may be NULL
  bool *model;
  Total *total; // of its last attempt, if it counts
  Failure failure;

  // Guarded by the track's lock.
  EntrantState state;
  Answer answer;
  uint32_t cores;                            // 0 pauses it
  char device[sizeof((Device *)NULL)->name]; // empty until it has first been ready
  double ready;                              // seconds into the race
  uint64_t earlier_steps;                    // of the attempts before this one
  bool joinable;
  pthread_t thread;
};

void track_init(Track *track, uint32_t variables);
void track_destroy(Track *track);

// For the director, who holds the lock.
void track_wait(Track *track, double seconds);
void entrant_start(Entrant *entrant); // does nothing unless it is idle
void entrant_allow(Entrant *entrant, uint32_t cores);
void entrant_stop(Entrant *entrant);

// For the director, without the lock: waits for the thread of an entrant that was told to stop.
void entrant_destroy(Entrant *entrant);

// For the entrant's thread. It says where it runs, and now and then asks how many cores it may use,
// which blocks while it is paused, and gives 0 when it should stop.
void entrant_ready(Entrant *entrant, const char *device);
uint32_t entrant_cores(Entrant *entrant);

#endif
