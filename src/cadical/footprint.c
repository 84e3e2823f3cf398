#include "src/cadical/footprint.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

#include "base/limits.h"

// For its stack and its learned clauses, however small the formula.
static const double LEAST_BYTES = 32.0 * MEBIBYTE;

// Without /proc, the process is taken to hold nothing.
static double spare_bytes(double share) {
  char line[128] = "", *rest;
  FILE *file = fopen("/proc/self/statm", "re");
  if (file) {
    (void)!fgets(line, sizeof line, file);
    (void)fclose(file);
  }
  const double page = (double)sysconf(_SC_PAGESIZE);
  const double mapped = page * strtod(line, &rest), resident = page * strtod(rest, NULL);
  struct rlimit addresses = {RLIM_INFINITY, RLIM_INFINITY};
  (void)getrlimit(RLIMIT_AS, &addresses);
  return fmin(share * (double)usable_memory() - resident,
              share * (double)addresses.rlim_cur - mapped);
}

double room_for_instances(const Formula *formula, const Tuning *tuning) {
  const double literals = (double)formula_literals(formula);
  return spare_bytes(tuning->cdcl_memory) /
         (LEAST_BYTES + tuning->cdcl_variable_bytes * fmin(formula->variables, literals) +
          tuning->cdcl_literal_bytes * literals);
}
