// What a checkpoint or a share says of itself. iCNF has no counts, so without a label a file that
// lost some cubes would read as a smaller problem. The manual defines the format.
#ifndef SRC_CUBES_LABEL_H
#define SRC_CUBES_LABEL_H

#include <stdio.h>

#include "base/failure.h"
#include "base/names.h"
#include "src/cubes/weights.h"
#include "src/formula/formula.h"

#define KINDS(X)                     \
  X(KIND_FOREIGN, "") /* no label */ \
  X(KIND_SHARE, "share")             \
  X(KIND_CHECKPOINT, "checkpoint")
typedef enum Kind { KINDS(AS_CONSTANT) } Kind;

enum { SCOPE_BYTES = 200 };

typedef struct Label {
  Kind kind;
  uint32_t variables;      // as declared, which iCNF cannot say
  uint64_t formula;        // a digest of the variables and the clauses
  uint64_t task;           // the same in a file and in all its checkpoints, and in nothing else
  uint64_t split;          // the same in all shares of one split; 0 outside one
  char scope[SCOPE_BYTES]; // what an answer is about, such as "whole formula" or "share 3/16 2/4"
  // In decimal, the task's models that lie outside the cubes, which then do not overlap. NULL if
  // that is not known; then the cubes hold a model if the task has one.
  const char *models;
  CubeWeights weights;
  const char *settings; // tuned constants, as --set takes them; NULL for none
  // The list of the variables that `models` and the cubes' counts are over; NULL without a
  // projection.
  const char *show;
} Label;

// Checks the formula against its label, if it has one, and gives it back its unused variables. The
// label points into the formula. A foreign file's label lacks the digests until label_identify.
bool label_read(Formula *formula, Label *label, Failure *failure);
void label_identify(Label *label, const Formula *formula); // its `show` must be set

// Whether it is that of a checkpoint or share with no work left.
bool label_is_finished(const Label *label);

// Whether an answer is about the whole formula.
bool label_is_whole(const Label *label);

// Tells apart the ways of dealing all the cubes of a file to `count` shares.
uint64_t label_split_digest(const Label *whole, const Lists *cubes, uint32_t count);

// The label of share `number`, from 1 to `count`, but for its weights. The first inherits the
// models.
bool label_share(const Label *whole, uint64_t split, uint32_t number, uint32_t count, Label *share,
                 Failure *failure);

// Writes the iCNF file. No cubes would mean the whole formula, so they become a contradictory one.
// False without memory; a failed write shows in the stream.
bool label_write_file(FILE *file, const Label *label, const Lists *clauses, const Lists *cubes);

// A file without a cube would stand for the whole formula, so it gets one that contradicts itself.
const Lists *cubes_as_written(const Lists *cubes);

#endif
