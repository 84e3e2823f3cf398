// The variables that models are counted or listed over. The others are hidden: models that differ
// only in those are one.
#ifndef SRC_FORMULA_PROJECTION_H
#define SRC_FORMULA_PROJECTION_H

#include <stdio.h>

#include "base/failure.h"

BEGIN_C

// All zeros is no projection: every variable is shown.
typedef struct Projection {
  bool *shows;        // by variable
  uint32_t variables; // the last entry of that
  uint32_t count;     // of those shown
} Projection;

// Shows none yet. False without memory.
bool projection_create(Projection *projection, uint32_t variables);
void projection_free(Projection *projection);

static inline bool is_shown(const Projection *projection, uint32_t variable) {
  return !projection->shows || (variable <= projection->variables && projection->shows[variable]);
}

static inline void projection_set(Projection *projection, uint32_t variable, bool shown) {
  assert(projection->shows);
  projection->count += (uint32_t)(shown - projection->shows[variable]);
  projection->shows[variable] = shown;
}

// As that, for a variable that a user has named. False if it is past the last.
bool projection_show(Projection *projection, uint64_t variable, Failure *failure);

bool projections_equal(const Projection *a, const Projection *b);

// A list is like "1-20,25", or "none". Commas and blanks both separate.
bool projection_is_list(const char *list);

// False if it is no list, or names a variable past the last. Free the projection in any case.
bool projection_parse(Projection *projection, const char *list, uint32_t variables,
                      Failure *failure);

// Writes the shortest list.
void projection_print(const Projection *projection, FILE *file);

END_C

#endif
