// A formula after simplifying, with the way back for its models. Equal gates are merged, symmetries
// may be broken, and CaDiCaL's preprocessing works off the result.
#ifndef SRC_CADICAL_VARIANT_H
#define SRC_CADICAL_VARIANT_H

#include "src/cnf/exchange.h"
#include "src/proof/drat.h"
#include "src/symmetry/breaking.h"

BEGIN_C

// It keeps the file's numbering, and borrows the cubes and the projection, whose variables are all
// still there. Without `generators` its clauses follow from the original's, so a cube that it
// refutes is refuted. With them it only has a model if the original has one, and variables up to
// breaking_limit.
typedef struct Variant {
  Formula formula;
  Lists repairs;       // by turns a clause that was removed, and the literals that make it true
  size_t lemmas;       // that merging has added
  uint32_t generators; // of the symmetries that are broken
  Exchange *exchange;  // for all that solve it; NULL after the last stage alone
} Variant;

typedef struct VariantOptions {
  const Tuning *tuning;
  bool breaks_symmetries; // heeded only without a proof, cubes or a projection
  Drat *proof;            // gets the steps to the variant; may be NULL
  const Stop *stop;
} VariantOptions;

// Only builds with HAVE_CADICAL have this. False without a failure if it was stopped. Free the
// variant in any case.
bool variant_create(Variant *variant, const Cnf *cnf, const VariantOptions *options,
                    Failure *failure);

// The last stage alone, on the formula's clauses and those of `added`, which may be NULL.
bool variant_preprocess(Variant *variant, const Formula *formula, const Formula *added,
                        const VariantOptions *options, Failure *failure);

// Turns a model of the variant into one of the original.
void variant_repair(const Variant *variant, bool *model);

void variant_free(Variant *variant);

END_C

#endif
