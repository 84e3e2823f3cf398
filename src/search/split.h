// Cuts a search into cubes, for others to finish.
#ifndef SRC_SEARCH_SPLIT_H
#define SRC_SEARCH_SPLIT_H

#include "src/search/search.h"

// Fills the empty `cubes` with about `wanted` cubes, from the heaviest down as far as can be told,
// or with fewer if the tree is small, or under a proof if the pool is. They hold every model of the
// formula under its cubes, and overlap only if those do; none at all means that there is no model.
// Once committed, a proof derives the negations of the formula's cubes from the negations of these.
// False if the search was stopped or has failed.
bool search_split(const Search *search, uint32_t wanted, Lists *cubes);

// How many cubes to want for so many shares: thousands for each, so that chance evens them out, but
// in a small tree few enough to leave the shares most of the work. 0 if stopped or failed.
uint32_t search_plan_split(const Search *search, uint32_t shares);

#endif
