// Collects the comments that ask for a projection. A fault in them harms only a count or a list, so
// it is noted and does not refuse the file.
#ifndef SRC_FORMULA_SHOWING_H
#define SRC_FORMULA_SHOWING_H

#include "src/formula/comment.h"
#include "src/formula/formula.h"

// Starts as all zeros.
typedef struct Shown {
  Lists named[SHOWING_TYPE];       // the variables, by the kind of comment
  uint64_t lines[SHOWING_NOTHING]; // of the first of each kind, or 0
  Failure fault;
} Shown;

// Reads what follows the comment's head. False without memory.
bool shown_read(Shown *shown, Showing kind, Scanner *scanner);

// Gives the formula its projection, unless there is none or a fault, and frees the rest. False
// without memory.
bool shown_finish(Shown *shown, Formula *formula);

#endif
