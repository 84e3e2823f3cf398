// The trials look for a quicker way of look-ahead than the one in use: another variant of the
// formula, another strategy, or other constants. They run on a thread of their own, but only while
// the thread that has the device lends it to them.
#ifndef SRC_TRIAL_TRIALS_H
#define SRC_TRIAL_TRIALS_H

#include "src/search/search.h"

typedef struct Trials Trials;

typedef struct TrialOptions {
  const Cnf *original;
  // May be NULL, as may its result. It can take a second, and must end soon after the stop.
  const Cnf *(*simplified)(void *owner);
  void (*tell)(void *owner, const char *line); // of each finding
  void *owner;
  const StrategyKind *forced; // NULL for any
  const Tuning *given;        // as for candidate_create
  Tuning in_use;              // which names its variant and strategy
  double speed_in_use;        // membranes a second; 0 if unknown
  Goal goal;
  SearchOptions search;   // its memory is the trials' own
  bool symmetric_variant; // whether the simplified formula may use symmetries too
  uint64_t seed;
  const Stop *stop;
} TrialOptions;

// NULL if the device has no room for them. All calls are for the thread that has the device.
Trials *trials_start(const TrialOptions *options, Device *device, uint32_t cores);
void trials_end(Trials *trials);

// Lends the device for so long. False at once if the trials are over, or busy on the host alone.
bool trials_run(Trials *trials, double seconds);

typedef struct Outlook {
  double seconds;    // of the best candidate's whole search; 0 until one is known
  uint32_t failures; // rounds of tuning in a row that have not improved on it
  bool has_gained, is_over;
  const bool *model;     // that a sample has met, or NULL
  bool model_is_variant; // it is one of the simplified formula
} Outlook;

Outlook trials_outlook(Trials *trials);

typedef enum Advice { ADVICE_GO_ON, ADVICE_CHANGE, ADVICE_RESTART } Advice;

// For a search with that part of its work left. Advice other than to go on comes with the tuning
// to use, and is taken to be followed. A restart drops the cubes, whose decisions were the old
// way's.
Advice trials_advise(Trials *trials, double left, bool keeps_variant, Tuning *tuning);

#endif
