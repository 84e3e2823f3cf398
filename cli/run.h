// The two ways to run. Each reports and ends the process, without waiting for other threads.
#ifndef CLI_RUN_H
#define CLI_RUN_H

#include "cli/options.h"
#include "src/job/job.h"

_Noreturn void run_one_formula(const Options *options, Machine *machine, double began);
_Noreturn void run_batch(const Options *options, Machine *machine);

#endif
