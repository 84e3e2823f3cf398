// The stage that turns any engine's proof into LRAT. It takes binary DRAT whose lemmas follow by
// unit propagation, and the steps of proof/citing.h.
//
// It gathers a window of the proof, finds the hints backward, writes the lemmas that are needed,
// and keeps only the clauses in force. Each lemma that it writes has so been checked.
#ifndef SRC_LRAT_LRAT_H
#define SRC_LRAT_LRAT_H

#include "base/stop.h"
#include "base/tuning.h"
#include "src/formula/formula.h"
#include "src/proof/stream.h"

// The LRAT goes to `file`. All else must outlive the stage. NULL with a failure.
Sink *lrat_open(const Formula *formula, const ProofFile *file, uint32_t threads,
                const Tuning *tuning, const Stop *stop, Failure *failure);

#endif
