// The descent cuts a long search into cubes of some seconds each. Up there a better variable
// spares more than its samples cost, so several are tried for each division.
#ifndef SRC_SEARCH_DESCENT_H
#define SRC_SEARCH_DESCENT_H

#include "base/random.h"
#include "src/search/samples.h"

// Set the search, which must have a pool, and leave the rest zero. It must then stay in place.
typedef struct Descent {
  const Search *search;
  bool *model; // as in Sampling, and may likewise be NULL
  bool is_open;
  Monitor monitor;
  Sampling sampling;
  Random random;
  double speed; // membranes a second; 0 until it is known
} Descent;

// Whether the goal and the strategy allow a descent, and whether the settings ask for one too.
bool may_descend(const Plan *plan, const SearchOptions *options);
bool search_descends(const Search *search);

// What samples say of a cube.
typedef struct Appraisal {
  double seconds;  // of its search; 0 if unknown
  int32_t literal; // to divide on, or 0 if the cube is to be searched as it is
  double share;    // of the work, on that literal's side; at most half
  bool has_model;
} Appraisal;

// A stop or a shortage of memory merely leaves the cube undivided.
Appraisal descent_appraise(Descent *descent, const int32_t *cube);

// Appends the appraisal's two cubes, the smaller first. False without memory.
bool append_halves(Lists *cubes, const int32_t *cube, const Appraisal *appraisal);

// Gives the device's memory back, until the next appraisal.
void descent_rest(Descent *descent);

#endif
