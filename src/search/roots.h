// Where a search starts: on the formula's cubes, or on those that its symmetries leave.
#ifndef SRC_SEARCH_ROOTS_H
#define SRC_SEARCH_ROOTS_H

#include "src/search/searcher.h"

// Fills the empty `roots` with cubes that fit in a frontier and stand for the whole formula, if
// symmetries are allowed, safe and of use. Otherwise it stays empty. False if the search has
// failed.
bool find_symmetric_roots(Searcher *searcher, const Formula *formula, Lists *roots);

#endif
