// Passes clauses between the ring of a device and an exchange, and so to and from CDCL and the
// other devices. Those that arrive have no steps, so a search that writes a proof must do without.
#ifndef SRC_LEARNING_TRADE_H
#define SRC_LEARNING_TRADE_H

#include "src/cnf/exchange.h"
#include "src/learning/solvers.h"

// Set the peer, and leave the rest zero.
typedef struct Trader {
  Peer peer;
  uint32_t seen; // clauses in the ring up to the last trade
} Trader;

// Between two steps: gives the ring's latest clauses of up to `width` literals, and publishes the
// exchange's. False without memory, or if the device has failed.
bool trade_clauses(Trader *trader, Solvers *solvers, const Cnf *cnf, uint32_t width);

#endif
