// glibc gives each thread a heap of its own, which reserves 64 MB of addresses against `ulimit -v`
// and grows by a system call for every page. Only several instances of CaDiCaL make that pay, and
// only on a formula so small that they learn clauses quickly.
#ifndef CLI_HEAPS_H
#define CLI_HEAPS_H

#include "src/job/options.h"

// For the threads that start from now on, with a formula of at least so many literals.
void arrange_heaps(const JobOptions *options, size_t literals);

#endif
