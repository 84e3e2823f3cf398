// An endless series of formulas of mixed shapes, about half of them satisfiable. Most are tiny, and
// one in some hundreds takes thousands of membranes.
#ifndef TESTS_SUPPORT_SPECIMEN_H
#define TESTS_SUPPORT_SPECIMEN_H

#include "base/names.h"
#include "base/random.h"
#include "src/formula/formula.h"

#define SPECIES(X)                    \
  X(SPECIES_2_SAT, "random 2-SAT")    \
  X(SPECIES_3_SAT, "random 3-SAT")    \
  X(SPECIES_4_SAT, "random 4-SAT")    \
  X(SPECIES_5_SAT, "random 5-SAT")    \
  X(SPECIES_6_SAT, "random 6-SAT")    \
  X(SPECIES_7_SAT, "random 7-SAT")    \
  X(SPECIES_8_SAT, "random 8-SAT")    \
  X(SPECIES_MIXED, "mixed widths")    \
  X(SPECIES_CIRCUIT, "circuit")       \
  X(SPECIES_MITER, "miter")           \
  X(SPECIES_SYMMETRIC, "symmetric")   \
  X(SPECIES_PIGEONHOLE, "pigeonhole") \
  X(SPECIES_WAERDEN, "van der Waerden")
typedef enum Species { SPECIES(AS_CONSTANT) SPECIES_COUNT } Species;

typedef struct Specimen {
  Species species;
  double size;     // from 0 to 1, within the species
  uint32_t inputs; // the variables that are no gate's output, before any renaming
  Formula formula;
} Specimen;

// The same number gives the same formula. Any species may come renamed, with unused variables,
// repeated literals and clauses, tautologies, or under cubes.
Specimen specimen_create(uint64_t number);

// The size may exceed 1 for random and symmetric formulas, and for circuits.
Specimen specimen_sized(Random *random, Species species, double size);

// A formula with a planted model and few others: random k-SAT, a circuit, a miter, or for any other
// species, parities.
Specimen specimen_planted(Random *random, Species species, double size);

// Each variable is in three parity constraints, which one random assignment meets. Few others do,
// and nothing local points to them, so a membrane that is wrongly dissolved is likely to be missed.
Formula planted_parities(Random *random, uint32_t variables);

#endif
