// Reads DIMACS CNF and iCNF. Input that could mean two different formulas is refused.
#ifndef SRC_FORMULA_DIMACS_H
#define SRC_FORMULA_DIMACS_H

#include "base/failure.h"
#include "src/formula/formula.h"

BEGIN_C

enum { MAX_VARIABLES = (1 << 28) - 1, MAX_WARNINGS = 3 };

// A comment that asks a model counter for something other than the plain count.
typedef struct CountRequest {
  const char *what; // static text, such as "a projection (c p show)"; NULL if there is none
  uint64_t line;
} CountRequest;

// What the input holds besides the formula.
typedef struct DimacsNotes {
  bool icnf;                  // the header was `p inccnf`
  CountRequest count_request; // the first one
  uint32_t warning_count;
  char warnings[MAX_WARNINGS][160]; // one line each, without the file's name
} DimacsNotes;

// Reads a file, or standard input if `path` is NULL or "-", plain or compressed. `relaxed` accepts
// a missing header and wrong counts. A refusal is one line, "FILE:LINE: cause", and leaves the
// formula empty. Either way `formula` and `notes` are overwritten.
bool dimacs_read(const char *path, bool relaxed, Formula *formula, DimacsNotes *notes,
                 Failure *failure);

END_C

#endif
