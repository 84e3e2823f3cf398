// The membranes' part of a proof. A clause is copied at each division and each import, so nobody
// knows when its last holder drops it. Instead those that are still held are marked from
// time to time, and a sweep deletes the others.
#ifndef SRC_LEARNING_LEMMAS_H
#define SRC_LEARNING_LEMMAS_H

#include "src/learning/solvers.h"

typedef struct Lemmas {
  Solvers *solvers;
  Spelling *spellings; // by literal
  char *log;           // a step's
  uint32_t *held;      // the marks, on the host
  LemmaMarks marks;
  uint8_t *records; // the lemmas in force, as they were written
  size_t log_capacity, record_bytes, record_capacity;
  size_t count, sweep_due, least_sweep;
  uint32_t next_number;
  uint32_t source; // of the numbers, if the proof takes citations
} Lemmas;

// False without memory. Free the lemmas in either case.
bool lemmas_create(Lemmas *lemmas, Solvers *solvers, const Cnf *cnf, const Tuning *tuning,
                   Drat *drat);
void lemmas_free(Lemmas *lemmas);

// Both are for after a step, and false without memory or if the device has failed. Whatever else is
// to follow from that step's clauses goes between them.
bool lemmas_add(Lemmas *lemmas, Drat *drat);
bool lemmas_delete_unused(Lemmas *lemmas, Drat *drat);

#endif
