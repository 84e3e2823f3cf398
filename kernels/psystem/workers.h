// How the stepwise mode stores a tile of workers.
//
// Every worker has a slot of one byte for each literal of the formula. It holds the object that the
// literal has become, less its clause, which no rule changes before the check-out. Neighbouring
// workers form a sheaf, in which a row is the same byte of each, so that one instruction applies a
// rule in many membranes. Division appends the true children behind the false ones.
//
// The check-out changes nothing but clauses, so it keeps multiplicities instead: a worker's ledger.
#ifndef KERNELS_PSYSTEM_WORKERS_H
#define KERNELS_PSYSTEM_WORKERS_H

#include "base/sizes.h"

// The codes of objects. Every rule that changes an index lowers the code by one, and the top bit is
// set in exactly those objects that can still age.
enum {
  NOTHING = 0,
  FIRST_POSITIVE = 1,  // P(c,v) is FIRST_POSITIVE + v - 1
  FIRST_NEGATIVE = 64, // N(c,v) is FIRST_NEGATIVE + v - 1
  RIPE_MARK = 127,     // S(c,a) is RIPE_MARK + 2n - a
};

enum { NEUTRAL = '0', PLUS = '+', MINUS = '-' };

// The rows of a sheaf's head. An object is stored as its index, or NOTHING.
enum {
  HEAD_CHARGE,
  HEAD_TRIGGER, // D(k)
  HEAD_SENT,    // the D(k) that this worker has sent to the skin
  HEAD_COUNTER, // C(k)
  HEAD_ROWS
};

// The rows of a ledger, 32 bits to a worker. A sheaf has four ledgers, and its worker w is in
// column w / 4 of ledger w % 4.
enum {
  LEDGER_CHARGE,
  LEDGER_COUNTER,
  LEDGER_SENT,  // the copies of S(1,2n) that this worker has sent to the skin
  LEDGER_MARKS, // the copies of S(0,2n), then those of S(1,2n) up to S(m+1,2n), which has none
};

enum {
  SHEAF_LEDGERS = 4,
  SLOT_BATCH = 8,     // the rows that a warp takes into its registers at once
  SCRATCH_ROWS = 300, // the longest ledger that a warp may keep in fast memory
};

typedef struct Workers {
  uint32_t variables, clauses;
  uint32_t slots;            // rounded up to whole batches
  const uint32_t *clause_of; // [slot]

  uint32_t count;   // a power of two
  uint8_t *objects; // [sheaf][slot][worker]
  // [sheaf][row][worker]. All of a sheaf's warps read its head, so the new one is written apart.
  uint8_t *heads, *next_heads;
  uint32_t *ledgers; // [ledger][row][column]; NULL if one launch does all, in fast memory

  uint64_t path; // the values of the variables that are the same throughout the tile, as a numeral
  uint32_t path_length;
  uint32_t first_step, end_step; // a launch runs from the first up to, but without, the end
} Workers;

HOST_DEVICE uint32_t ledger_rows(const Workers *workers) {
  return LEDGER_MARKS + workers->clauses + 2;
}

HOST_DEVICE uint32_t synchronization_start(const Workers *workers) {
  return 3 * workers->variables;
}
HOST_DEVICE uint32_t check_out_start(const Workers *workers) { return 5 * workers->variables; }
HOST_DEVICE uint32_t output_start(const Workers *workers) {
  return check_out_start(workers) + 2 * workers->clauses;
}

// The variable that a step of the generation helps to decide.
HOST_DEVICE uint32_t round_of(uint32_t step) { return (step + 2) / 3; }

// A worker's values of the last `length` variables that divided it, as a numeral. Its position
// spells them backwards.
HOST_DEVICE uint32_t values_at(uint32_t position, uint32_t length) {
  uint32_t bits = position << 16 | position >> 16;
  bits = (bits & 0x00ff00ff) << 8 | (bits >> 8 & 0x00ff00ff);
  bits = (bits & 0x0f0f0f0f) << 4 | (bits >> 4 & 0x0f0f0f0f);
  bits = (bits & 0x33333333) << 2 | (bits >> 2 & 0x33333333);
  bits = (bits & 0x55555555) << 1 | (bits >> 1 & 0x55555555);
  return length ? bits >> (32 - length) : 0;
}

#endif
