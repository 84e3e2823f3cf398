// Configurations as text, read from the simulator's memory.
#ifndef SRC_PSYSTEM_TRACE_H
#define SRC_PSYSTEM_TRACE_H

#include "src/psystem/rules.h"
#include "src/psystem/simulator.h"
#include "src/psystem/skin.h"

// Passes the configuration after a step to the listener: a line for the skin and the environment,
// and one for the workers, which must all be in this tile. `rules` are those that the step applied,
// and become those of the next. False on a failure.
bool trace_configuration(Simulator *simulator, const Workers *workers, const Skin *skin,
                         uint32_t step, RuleSet *rules);

#endif
