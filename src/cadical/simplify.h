// CaDiCaL's preprocessing, the last stage of a variant.
#ifndef SRC_CADICAL_SIMPLIFY_H
#define SRC_CADICAL_SIMPLIFY_H

#include "src/cadical/variant.h"

BEGIN_C

// Fills the variant's clauses and repairs from the formula's clauses and the `added` ones, which
// may have the variant's further variables. False without a failure if it was stopped.
bool preprocess(Variant *variant, const Formula *formula, const Lists *added,
                const VariantOptions *options, Failure *failure);

END_C

#endif
