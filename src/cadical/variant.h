// A formula after CaDiCaL's preprocessing, with the way back for its models.
#ifndef SRC_CADICAL_VARIANT_H
#define SRC_CADICAL_VARIANT_H

#include "base/stop.h"
#include "src/formula/formula.h"
#include "src/proof/drat.h"

BEGIN_C

// Its clauses follow from the original's, so a cube that it refutes is refuted. It keeps the file's
// numbering, and borrows the cubes and the projection, whose variables are all still there.
typedef struct Variant {
  Formula formula;
  Lists repairs; // by turns a clause that was removed, and the literals that make it true
} Variant;

// Only builds with HAVE_CADICAL have this. It makes do with what it has after so many seconds. The
// proof, which may be NULL, gets the steps to the variant. False without a failure if it was
// stopped. Free the variant in any case.
bool variant_create(Variant *variant, const Formula *formula, uint32_t rounds, double seconds,
                    Drat *proof, const Stop *stop, Failure *failure);

// Turns a model of the variant into one of the original.
void variant_repair(const Variant *variant, bool *model);

void variant_free(Variant *variant);

END_C

#endif
