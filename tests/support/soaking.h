// What the soaks share: threads that take numbered formulas until the time is up, and a table of
// their answers.
#ifndef TESTS_SUPPORT_SOAKING_H
#define TESTS_SUPPORT_SOAKING_H

#include "base/answer.h"
#include "src/formula/formula.h"
#include "src/job/options.h"

typedef struct Soak Soak;

typedef struct SoakKind {
  // Is called on each thread, and tries formulas for as long as soak_next gives numbers.
  void (*work)(Soak *soak, const char *device);
  const char *(*name_of)(size_t row);
  size_t row_count;
} SoakKind;

// The main function of `PROGRAM cpu|gpu FIRST COUNT THREADS SECONDS`. The status is 1 on a fault.
int soak_main(const SoakKind *kind, int argc, char **argv);

bool soak_next(Soak *soak, uint64_t *number);
void soak_count(Soak *soak, size_t row, Answer answer);

// Says what is wrong, and keeps the formula as ./soak-NUMBER.cnf.
void soak_fault(Soak *soak, const Formula *formula, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
void soak_job_fault(Soak *soak, const Formula *formula, const JobOptions *options,
                    const char *fault);

// By one instance of CaDiCaL. ANSWER_UNKNOWN if the seconds were too few.
Answer ask_cadical(const Formula *formula, double seconds);

#endif
