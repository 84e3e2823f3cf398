// The file that holds a search's unfinished work. One process has it at a time, and replaces it
// whole, so that it is good whenever that process dies.
#ifndef SRC_CUBES_CHECKPOINT_H
#define SRC_CUBES_CHECKPOINT_H

#include <limits.h>

#include "base/stop.h"
#include "src/cubes/label.h"

typedef struct Checkpoint {
  char path[PATH_MAX];      // past any symbolic link
  char draft[PATH_MAX + 8]; // where the next one is written
  int descriptor;           // holds the lock; negative while there is no file
  Formula saved;            // owns the text that a resumed label points into
} Checkpoint;

// Takes the file for the task that `label` names. If it holds a checkpoint of that task, this
// replaces the label and the formula's cubes. Anything else but an empty file is refused, and so is
// a checkpoint that counts if `counting` is false, or the reverse. False without a failure if it
// was stopped. Close the checkpoint in any case.
bool checkpoint_open(Checkpoint *checkpoint, const char *path, bool counting, Formula *formula,
                     Label *label, const Stop *stop, Failure *failure);
void checkpoint_close(Checkpoint *checkpoint);

// After a failure the file is as it was.
bool checkpoint_save(Checkpoint *checkpoint, const Label *label, const Lists *clauses,
                     const Lists *cubes, Failure *failure);

#endif
