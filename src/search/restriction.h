// The formula under one cube, numbered anew, so that a membrane there costs what is still open.
#ifndef SRC_SEARCH_RESTRICTION_H
#define SRC_SEARCH_RESTRICTION_H

#include "src/search/choose.h"

// All zeros is no restriction. One that is made must stay in place.
typedef struct Restriction {
  Formula formula; // in the file's numbering: the open clauses, and the cube
  Lists implied;   // one list, not closed: what else the cube makes true
  Cnf cnf;
  Choice choice;
} Restriction;

// False, with nothing to free, if too much is still open, if the cube is refuted at once, or if
// memory is short.
bool restriction_create(Restriction *restriction, const Choice *whole, const int32_t *cube);
void restriction_free(Restriction *restriction);

// Turns a model of the restricted formula into one of the whole.
void restriction_complete(const Restriction *restriction, bool *model);

#endif
