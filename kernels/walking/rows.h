// Reads the literals of clauses.
#ifndef KERNELS_WALKING_ROWS_H
#define KERNELS_WALKING_ROWS_H

#include "kernels/walking/walker.h"

// Of the tables' `literals`.
typedef struct ClauseRow {
  uint32_t start, width;
} ClauseRow;

DEVICE_FN uint32_t short_width(const Walker *walker) { return 2 * walker->tables.pairs + 1; }

DEVICE_FN ClauseRow long_row(const Walker *walker, uint32_t clause) {
  const uint32_t *start = walker->tables.long_starts + (clause - walker->tables.short_clauses);
  const ClauseRow row = {start[0], start[1] - start[0]};
  return row;
}

DEVICE_FN ClauseRow clause_row(const Walker *walker, uint32_t clause) {
  INVARIANT(clause < walker->tables.clauses);
  const ClauseRow row = {clause * short_width(walker), short_width(walker)};
  return clause < walker->tables.short_clauses ? row : long_row(walker, clause);
}

DEVICE_FN const WalkLiteral *row_literals(const Walker *walker, ClauseRow row) {
  return (const WalkLiteral *)walker->tables.literals + row.start;
}

DEVICE_FN uint32_t row_literal(const Walker *walker, ClauseRow row, uint32_t i) {
  return row_literals(walker, row)[i];
}

// The long clauses that some lanes have brought, read in passes. If they are many for their width,
// each lane reads its own in one pass. If not, the whole warp reads one in each.
typedef struct Reading {
  ClauseRow own;
  uint32_t unread; // lanes
  uint32_t stride; // 1, or a warp
  uint32_t lane;   // whose clause this one reads in the pass
  const WalkLiteral *next;
  int32_t left;
} Reading;

enum { PASS_ROUNDS = 2 }; // what a pass costs, in rounds of one literal a lane

// `rounds_each` is what a round of literals will cost.
DEVICE_FN Reading begin_reading(Walker *walker, bool wanted, uint32_t clause,
                                uint32_t rounds_each) {
  Reading reading = {{0, 0}, warp_ballot(wanted), WARP_SIZE, 0, NULL, 0};
  if (!reading.unread)
    return reading;
  if (wanted)
    reading.own = long_row(walker, clause);
  const uint32_t widest = warp_max(reading.own.width), count = count_ones(reading.unread);
  if (widest <= PASS_ROUNDS * count)
    reading.stride = 1;
  charge(walker, widest, count * rounds_each);
  return reading;
}

// False if all have been read.
DEVICE_FN bool begin_pass(const Walker *walker, Reading *reading) {
  if (!reading->unread)
    return false;
  const bool is_by_lane = reading->stride == 1;
  const uint32_t last = highest_one(reading->unread), first = is_by_lane ? 0 : lane_id();
  reading->lane = is_by_lane ? lane_id() : last;
  reading->unread = is_by_lane ? 0 : reading->unread ^ 1U << last;
  const ClauseRow rest = {warp_from(reading->own.start, reading->lane) + first,
                          warp_from(reading->own.width, reading->lane) - first};
  reading->next = row_literals(walker, rest);
  reading->left = (int32_t)rest.width;
  return true;
}

// Whether this lane has one in the coming round. A lone lane's pass ends with its clause.
DEVICE_FN bool has_literal(const Reading *reading) { return WARP_SIZE == 1 || reading->left > 0; }

DEVICE_FN uint32_t literal_read(const Reading *reading) {
  return has_literal(reading) ? *reading->next : (WalkLiteral)NEVER;
}

// False at the end of the pass.
DEVICE_FN bool read_on(Reading *reading) {
  reading->next += reading->stride;
  reading->left -= (int32_t)reading->stride;
  return warp_any(reading->left > 0);
}

#endif
