// The files of the PROOF operand.
#ifndef CLI_PROOF_H
#define CLI_PROOF_H

#include "cli/options.h"

typedef struct ProofFile {
  FILE *file; // NULL without a proof
  Drat drat;
  Drat draft; // for CDCL in a race, in a file without a name
} ProofFile;

// A named pipe blocks here until it has a reader.
bool proof_open(ProofFile *proof, const Options *options, Failure *failure);

// Gives the race the proof, if there is one, and the draft if it needs that.
bool proof_enter(ProofFile *proof, const char *path, RaceOptions *race, Failure *failure);

// Flushes and closes. Only after this may the formula be called unsatisfiable.
bool proof_finish(ProofFile *proof, const char *path, Failure *failure);

#endif
