// Writes LRAT. Ids run on from the input's without a gap, and a lemma is deleted after its last
// use.
#ifndef SRC_LRAT_WRITER_H
#define SRC_LRAT_WRITER_H

#include "src/lrat/backward.h"
#include "src/proof/drat.h"

typedef struct LratWriter {
  Drat *file;
  const Tuning *tuning;
  uint32_t threads;
  bool in_parts; // as pcudasat-proofs(7) describes them; not under cubes
  uint64_t inputs, last_id;
} LratWriter;

// All these leave a shortage in the file's `error`.

// Writes the lemmas that are `kept`, and those that they need. It changes the hints.
void write_window(LratWriter *writer, Window *window, Derivations *derivations, const bool *kept);

// The input goes on with a clause for each literal of each cube, by which a selector variable
// implies it, and ends with the clause of all selectors. This derives the empty clause from those
// and from the cubes' negations, which are NO_CLAUSE for a cube that contradicts itself.
void write_selection(const LratWriter *writer, const Window *window, const Formula *formula,
                     const uint32_t *negations);

// The clauses that the input has with those.
uint64_t count_inputs(const Formula *formula);

#endif
