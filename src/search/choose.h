// The first guess at the strategy of evolution, once for a formula and for all devices.
#ifndef SRC_SEARCH_CHOOSE_H
#define SRC_SEARCH_CHOOSE_H

#include "src/strategy/strategy.h"

enum { MAX_PLANS = 8 };

typedef struct Choice {
  Plan plans[MAX_PLANS]; // the best first
  uint32_t count;
} Choice;

// Tells quickly, and with no clause store, whether the formula is within the limits of the
// `forced` kind, or if that is NULL of the general one.
bool search_takes(const Formula *formula, const StrategyKind *forced, Failure *failure);

// A `forced` kind is the only plan; one that the tuning names goes before the general one. False
// without a failure if it was stopped. Free the choice in any case.
bool choice_make(Choice *choice, const Cnf *cnf, const StrategyKind *forced,
                 const StrategyOptions *options, Failure *failure);
void choice_free(Choice *choice);

// Loads the first plan that fits the arena's device, and returns it. Otherwise NULL, with what
// strategy_load said of the last.
const Plan *choice_load(Strategy *strategy, const Choice *choice, DeviceArena *arena,
                        Failure *failure);

// The membranes of the plan's tree by one narrow sample on this thread, which stops counting
// somewhere past `enough`. Negative if it has met a model, was stopped or has failed.
double glance_at_tree(const Plan *plan, double enough, const Stop *stop, Failure *failure);

#endif
