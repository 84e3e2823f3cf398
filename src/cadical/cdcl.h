// Conflict-driven clause learning, by CaDiCaL. Only builds with HAVE_CADICAL have these functions.
#ifndef SRC_CADICAL_CDCL_H
#define SRC_CADICAL_CDCL_H

#include "base/answer.h"
#include "base/monitor.h"
#include "src/cadical/variant.h"

BEGIN_C

typedef struct Cdcl Cdcl;

// What the portfolio goes on with.
typedef struct CdclPlan {
  const Variant *variant; // NULL for the formula as it is
  uint32_t instances;     // the most; 0 to give up
} CdclPlan;

typedef struct CdclOptions {
  uint64_t seed;
  Answer expected;      // tunes the solver; ANSWER_UNKNOWN for no hint
  Drat *proof;          // of the negation of each cube; flushed before ANSWER_UNSAT; may be NULL
  const Cnf *numbering; // for the solver to use; NULL for the file's
  bool plain;           // without preprocessing or inprocessing
  const char *const *words;  // options of CaDiCaL's, closed by NULL; may be NULL
  const uint32_t *conflicts; // after so many it gives up; NULL for no limit
  // If set, it is told of a model for each projection onto the shown variables of `numbering`, and
  // the answer is ANSWER_UNSAT once there are no more. False ends that.
  bool (*on_model)(void *listener, const bool *model);
  // If set, it is told from time to time that only the cubes from `first` up to `end` may be open.
  void (*on_progress)(void *listener, size_t first, size_t end);
  void *listener;

  // With a tuning, one instance has a short try, and then `plan` is asked how to go on. A variant
  // is asked for if one is wanted and there is the memory. Its steps must be in the proof, and the
  // model needs room for it. None of this goes with `conflicts` or `on_model`.
  const Tuning *tuning;
  bool wants_variant;
  bool plans_ahead; // `plan` keeps its variant, and may be asked for it during that try, by a
                    // second thread
  bool repeatable;  // no clock has a say in the length of that try
  CdclPlan (*plan)(void *listener, bool with_variant);
} CdclOptions;

// Whether the library takes a word such as --elim=false or --no-elim.
bool cdcl_has_option(const char *word);

const char *cdcl_version(void);

// CaDiCaL takes its options from the environment, and some would spoil a proof. This removes them,
// so call it before there are threads.
void cdcl_clear_environment(void);

// CaDiCaL spends some 200 bytes on every number up to the largest variable, even on gaps.
bool cdcl_needs_numbering(const Formula *formula);

// Solves the formula under each cube, and fills `model` if the answer is ANSWER_SAT.
// Freeing a large solver takes seconds, so it is left in `*solver`, for after the answer is out.
Answer cdcl_solve(const Formula *formula, const CdclOptions *options, Monitor *monitor,
                  Cdcl **solver, bool *model, Failure *failure);
void cdcl_destroy(Cdcl *solver);

END_C

#endif
