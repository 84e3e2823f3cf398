// Spells out the models that a satisfied membrane stands for, and checks each against the clauses.
#ifndef SRC_COUNT_LISTER_H
#define SRC_COUNT_LISTER_H

#include "src/search/search.h"

typedef struct Lister Lister;
typedef void ModelReceiver(void *receiver, const bool *model);

// NULL without memory. The formula must outlive the lister.
Lister *lister_create(const Formula *formula, ModelReceiver *receive, void *receiver);
void lister_destroy(Lister *lister);

// A census that hands each model to the receiver, and fails at one that falsifies a clause.
Census lister_census(Lister *lister);

// The models handed over so far.
uint64_t lister_count(const Lister *lister);

#endif
