// Congruence closure (Biere, Fazekas, Fleury and Froleyks, 2024): gates that compute one function
// of equal fanins have equal outputs, which in turn makes other gates equal.
#ifndef SRC_CIRCUIT_MERGE_H
#define SRC_CIRCUIT_MERGE_H

#include "base/tuning.h"
#include "src/cnf/cnf.h"
#include "src/proof/drat.h"

// Appends the equivalences and units that it finds to `lemmas`, in the file's numbering, and their
// steps to the proof, which may be NULL. The store's units have been propagated. A stop leaves
// fewer lemmas. False without memory.
bool merge_gates(const Cnf *cnf, const Tuning *tuning, Drat *proof, const Stop *stop,
                 Lists *lemmas);

#endif
