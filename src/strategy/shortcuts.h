// Slicing's shortcuts: few sweeps, neglect of cold nogoods, and advice. They leave the answer as it
// is, but make the tree depend on the device and on how membranes fall into tiles.
#ifndef SRC_STRATEGY_SHORTCUTS_H
#define SRC_STRATEGY_SHORTCUTS_H

#include "kernels/slicing/slicing.h"
#include "src/cnf/problem.h"

// Allows those that suit the formula. The classes must have their counts.
void allow_shortcuts(Slicing *slicing, const Problem *problem);

#endif
