// What ends a run from outside: the time limit, SIGHUP, SIGINT, SIGTERM and SIGXCPU.
#ifndef CLI_SIGNALS_H
#define CLI_SIGNALS_H

#include "base/failure.h"

typedef void Watcher(void *context, bool must_stop);

// Starts a thread that calls the watcher at every tick, and at once at the first of these, whatever
// the other threads are doing. `limit` is 0 for none; `grace` seconds after it, the process fails.
bool signals_watch(double limit, double grace, double tick, Watcher *watcher, void *context,
                   Failure *failure);

// An answer is printed whole, however slowly it is read.
void signals_lift_limit(void);

// The first signal; 0 if there was none.
int signals_caught(void);

const char *signal_name(int number);
_Noreturn void die_of_signal(int number);

#endif
