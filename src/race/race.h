// Runs the engines side by side, or one of them alone. The first answer wins.
#ifndef SRC_RACE_RACE_H
#define SRC_RACE_RACE_H

#include "src/count/total.h"
#include "src/race/placement.h"

#define ENGINES(X)               \
  X(ENGINE_AUTO, "auto")         \
  X(ENGINE_MEMBRANE, "membrane") \
  X(ENGINE_CDCL, "cdcl")         \
  X(ENGINE_WALK, "walk")
typedef enum Engine { ENGINES(AS_CONSTANT) } Engine;

typedef struct RaceOptions {
  Engine engine;
  Placement placement;
  // A search that repeats, traces, or writes to a proof, a census or a keeper runs on one device at
  // a time. The proof is for whichever engine answers; under cubes that must be ENGINE_MEMBRANE.
  SearchOptions search;
  Drat *draft; // with a proof and ENGINE_AUTO: a regular file that holds CDCL's until it has won
  bool count;  // with ENGINE_MEMBRANE: each device counts the models into a total of its own
  uint64_t seed;
  Answer expected; // a hint; ANSWER_UNKNOWN for none

  // Told, on the thread of race_run, of an engine that dropped out, or with `detail` of a change in
  // who has the cores. May be NULL.
  void (*notice)(void *listener, bool detail, const char *line);
  void *listener;
} RaceOptions;

// How far one engine has come.
typedef struct Standing {
  const char *engine; // static text; NULL if there is no such engine
  char device[sizeof((Device *)NULL)->name];
  double start; // seconds until it began to solve: its wait, its device's start and its setup
  Stats figures;
} Standing;

typedef struct Standings {
  Standing leader;    // the winner, or without one the first engine that is still running
  Standing membranes; // the membrane search, whether or not it leads
  uint64_t flips;     // of all walks
} Standings;

typedef struct Race Race;

// NULL without memory. The formula must outlive the race.
Race *race_create(const Formula *formula, const RaceOptions *options);

// Returns with the first answer, without waiting for the other engines to stop. ANSWER_UNKNOWN
// comes with a failure: every engine dropped out, or a GPU that was demanded is missing.
Answer race_run(Race *race, Failure *failure);

// Stops every engine for good, from any thread; without an answer race_run then never returns.
// False if the membrane search is still running after so many seconds.
bool race_halt(Race *race, double seconds);

// The winner's, after ANSWER_SAT.
const bool *race_model(const Race *race);

// The winner's, after a count.
Total *race_total(const Race *race);

// Any thread may ask at any moment.
Standings race_standings(Race *race);

// Waits for every engine, which can take seconds; a program that is about to exit need not.
void race_destroy(Race *race);

#endif
