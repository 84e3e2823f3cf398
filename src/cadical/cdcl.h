// Conflict-driven clause learning, by CaDiCaL. Only builds with HAVE_CADICAL have these functions.
#ifndef SRC_CADICAL_CDCL_H
#define SRC_CADICAL_CDCL_H

#include "base/answer.h"
#include "base/failure.h"
#include "src/formula/formula.h"
#include "src/proof/drat.h"

BEGIN_C

typedef struct Cdcl Cdcl;

typedef struct CdclOptions {
  uint64_t seed;
  Answer expected; // tunes the solver; ANSWER_UNKNOWN for no hint
  Drat *proof;     // flushed before ANSWER_UNSAT; NULL for none, as it must be with cubes

  // Asked often whether to go on; it may block to pause the solver. `loaded` turns true once the
  // solver has the whole formula.
  bool (*proceed)(void *listener, bool loaded);
  void *listener;
} CdclOptions;

// Solves the formula under each cube in turn, and fills `model` if the answer is ANSWER_SAT.
// Freeing a large solver takes seconds, so it is left in `*solver`, for after the answer is out.
Answer cdcl_solve(const Formula *formula, const CdclOptions *options, Cdcl **solver, bool *model,
                  Failure *failure);
void cdcl_destroy(Cdcl *solver);

END_C

#endif
