// Units and short clauses that the solvers of one formula pass to each other, from any threads.
// They are in the file's numbering, and follow from the formula without any cube. None is kept
// twice, and none is dropped, so a solver that joins late gets all.
#ifndef SRC_CNF_EXCHANGE_H
#define SRC_CNF_EXCHANGE_H

#include "src/formula/formula.h"

BEGIN_C

typedef struct Exchange Exchange;

// One solver's place in an exchange.
typedef struct Peer {
  Exchange *exchange;
  int32_t number;
  size_t read;
} Peer;

// Beyond so many literals it takes only units. NULL without memory.
Exchange *exchange_create(size_t literals);
void exchange_destroy(Exchange *exchange);

Peer exchange_join(Exchange *exchange);

// These two take no lock. Peers that have ended still count.
uint32_t exchange_peers(const Exchange *exchange);
bool exchange_has_news(const Peer *peer);

// Takes a clause that is closed by 0. False if that is known already, or finds no room.
bool exchange_give(const Peer *peer, const int32_t *clause);

// Appends what the others have given since the last call. False without memory.
bool exchange_take(Peer *peer, Lists *clauses);

END_C

#endif
