// Slicing, the strategy of evolution for wide clauses on few variables: each membrane is one bit.
//
// A block turns a tile of neighbouring membranes into bit planes (tile.h), marks the clauses that
// matter to them (mark.h), lets each membrane pick its variable (pick.h), and sweeps the clauses
// over both children (sweep.h). Before that, the few membranes with large subtrees may get a
// better pick (shallow.h). With no crowded class, no such picks and sweeps to the fixpoint, a
// membrane's children depend on nothing but itself, and devices agree exactly.
#ifndef KERNELS_SLICING_SLICING_H
#define KERNELS_SLICING_SLICING_H

#include "kernels/device/device.h"
#include "kernels/pool/step.h"
#include "kernels/weighing/recursion.h"

BEGIN_C

enum { SLICING_VARIABLE_BITS = 10 };

// Clauses are sorted into classes. A short width has a class to itself, with code unrolled for it;
// all greater widths are in the last.
#define SHORT_WIDTHS(X) X(2) X(3) X(4) X(5) X(6) X(7)
enum { LONG_CLASS = 8, CLASSES };

// Four literals in the halves of two words. Each is doubled, to be the index of its planes.
typedef struct Quad {
  alignas(8) uint32_t pairs[2];
} Quad;

HOST_DEVICE uint32_t quads_for(uint32_t literals) { return (literals + 3) / 4; }

// Each clause has its two lowest literals in front, and they are sorted by those.
typedef struct WidthClass {
  uint32_t count;
  uint32_t first; // the number of its first clause among all: a multiple of 32
  bool crowded;   // so many that the cold ones can be neglected
  const Quad *quads;
  const uint32_t *quad_starts; // long class: by clause, its first quad
  // By literal, the clauses that hold it. Occurrence 0 is a blank.
  const uint32_t *occurrence_starts, *occurrences;
  const Quad *others; // by occurrence: the rest of a short clause, or a long one's index plus one
} WidthClass;

typedef struct SlicingPlan {
  uint32_t tile;  // membranes to a block; 0 if the formula does not fit the device
  uint32_t batch; // membranes that keep the device busy
  uint32_t teams;
  uint32_t shallow_columns;
  bool narrowed;        // the tile is smaller than the device would like
  size_t scratch_bytes; // in all
} SlicingPlan;

// The constants of shallow.h. Without rounds it picks for no membrane.
typedef struct ShallowPick {
  Recursion recursion;
  // A membrane's children are shallow if its literals' mean weight, the merit of its best variable
  // and the number of its values all stay below these.
  float max_weight, max_merit, max_values;
} ShallowPick;

typedef struct Slicing {
  WidthClass classes[CLASSES]; // by width
  uint32_t numbered;           // clauses, with the gaps between classes
  uint32_t sweeps;             // at most; UINT32_MAX runs to the fixpoint
  uint32_t one_sided;          // what a variable's two weights count for beside their product
  uint32_t leniency;           // of the long clauses' weights
  ShallowPick shallow;
  SlicingPlan plan;
  char *scratch;
} Slicing;

// A slot's scratch: the literal that shallow.h picked or NEVER, and this flag.
enum { PICK_LITERAL = 0xffff, PICK_SHALLOW_CHILDREN = 1 << 16 };

typedef struct SlicingKernels {
  // Sets the plan from the counts alone. Its scratch exceeds `budget` only with a single team.
  void (*plan)(Device *device, Slicing *slicing, const Shape *shape, size_t budget);
  void (*evolve)(Device *device, const Slicing *slicing, const Step *step);
} SlicingKernels;

DECLARE_KERNELS(const SlicingKernels, slicing_kernels);

END_C

#endif
