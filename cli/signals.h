// What ends a run from outside: the time limit, SIGINT, SIGTERM and SIGXCPU.
#ifndef CLI_SIGNALS_H
#define CLI_SIGNALS_H

#include "base/failure.h"

// Gets the signal's number, or 0 at the time limit.
typedef void StopHandler(void *context, int signal);

// Starts a thread that calls `stop` at the first of these, whatever the other threads are doing.
// `seconds` is 0 for no limit.
bool signals_watch(double seconds, StopHandler *stop, void *context, Failure *failure);

const char *signal_name(int number);
_Noreturn void die_of_signal(int number);

#endif
