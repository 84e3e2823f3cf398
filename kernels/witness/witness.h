// Under a projection, evolution picks shown variables alone, and calls a membrane satisfied once
// none of those is in an open clause. This stage then looks for a witness: values of the hidden
// variables that satisfy the rest. Without one the membrane dissolves.
//
// Each hidden variable has a phase, the value that it gets unless it needs the other. Where units
// have been propagated, the phases satisfy every open clause that has at most one literal against
// them. So only the other clauses are in doubt, and the usual encodings of cardinality have none.
#ifndef KERNELS_WITNESS_WITNESS_H
#define KERNELS_WITNESS_WITNESS_H

#include "kernels/device/device.h"
#include "kernels/pool/step.h"

BEGIN_C

enum { WITNESS_RUN = 256 }; // slots that a team takes at once

// Its clauses are those with two or more hidden literals, and are not negated.
typedef struct Witnessing {
  uint32_t doubtful; // the first so many clauses
  const uint32_t *clause_starts, *literals;
  const uint32_t *occurrence_starts, *occurrences; // by literal
  const uint32_t *phases;                          // laid out as a membrane's values
  uint32_t work;                                   // literals that a search visits in one step
  uint32_t teams;                                  // 0 if there is nothing to do
  uint32_t *trails; // for each thread, an entry for each hidden variable
} Witnessing;

typedef struct WitnessKernels {
  uint32_t team_threads, teams_per_unit;
  void (*prepare)(Device *device);
  void (*find)(Device *device, const Witnessing *witnessing, const Step *step);
} WitnessKernels;

DECLARE_KERNELS(const WitnessKernels, witness_kernels);

END_C

#endif
