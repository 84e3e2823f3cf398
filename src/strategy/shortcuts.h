// Slicing's shortcuts: few sweeps, neglect of cold clauses, and advice. They leave the answer as it
// is, but make the tree depend on the device and on how membranes fall into tiles.
#ifndef SRC_STRATEGY_SHORTCUTS_H
#define SRC_STRATEGY_SHORTCUTS_H

#include "base/tuning.h"
#include "kernels/slicing/slicing.h"
#include "src/cnf/cnf.h"

// Allows those that suit the formula.
void allow_shortcuts(Slicing *slicing, const Cnf *cnf, const Tuning *tuning);

#endif
