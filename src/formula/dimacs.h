// Reads DIMACS CNF and iCNF. Input that could mean two different formulas is refused.
#ifndef SRC_FORMULA_DIMACS_H
#define SRC_FORMULA_DIMACS_H

#include "base/failure.h"
#include "base/stop.h"
#include "src/formula/formula.h"

BEGIN_C

enum { MAX_VARIABLES = (1 << 28) - 1, MAX_WARNINGS = 3 };

// A comment that asks a model counter for weights, or for something else that is not supported.
typedef struct CountRequest {
  const char *what; // static text, such as "weights (c p weight)"; NULL if there is none
  uint64_t line;
} CountRequest;

// What the input holds besides the formula.
typedef struct DimacsNotes {
  bool icnf;                  // the header was `p inccnf`
  CountRequest count_request; // the first one
  Failure bad_projection;     // why the comments that ask for one have not given the formula any
  uint32_t warning_count;
  char warnings[MAX_WARNINGS][160]; // one line each, without the file's name
} DimacsNotes;

typedef struct DimacsInput {
  const char *path;    // names the input in messages; "-" is standard input
  int descriptor;      // read from its present offset and left open; if negative, `path` is opened
  bool relaxed;        // accept a missing header and wrong counts
  const Stop *stop;    // may be NULL
  bool strict;         // refuse any white space before the header or in it that is not needed
  bool has_spare_core; // for unpacking
} DimacsInput;

// Reads plain or compressed input. A refusal is one line, "FILE:LINE: cause"; after a stop it gives
// false with no failure. Both leave the formula empty. `formula` and `notes` are overwritten.
bool dimacs_read(const DimacsInput *input, Formula *formula, DimacsNotes *notes, Failure *failure);

// Whether the first line that is no comment is the header of any DIMACS format, such as `p wcnf`.
// Also true if the first mebibyte does not tell, or cannot be unpacked.
bool dimacs_looks_like_formula(const char *path);

END_C

#endif
