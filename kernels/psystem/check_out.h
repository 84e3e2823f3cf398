// The check-out stage, two steps to a clause, and the step after it in which the workers that have
// confirmed every clause send their counters to the skin.
#ifndef KERNELS_PSYSTEM_CHECK_OUT_H
#define KERNELS_PSYSTEM_CHECK_OUT_H

#include "kernels/psystem/batch.h"

// A ledger in use: the rows that every step needs are in registers. Adding a mask subtracts one.
typedef struct Ledger {
  Counts charge, counter, sent;
  Counts *marks;
} Ledger;

// The bytes of the workers that a sheaf's ledger number `part` holds.
DEVICE_FN Counts bytes_of_part(Bytes bytes, uint32_t part) {
  return (Counts)bytes >> 8 * part & 0xff;
}

// Counts the marks in the workers' slots.
DEVICE_FN void open_ledger(const Workers *workers, uint32_t unit, Counts *rows) {
  const size_t sheaf = unit / SHEAF_LEDGERS;
  const uint32_t part = unit % SHEAF_LEDGERS;
  for (uint32_t row = 0; row < ledger_rows(workers); row++)
    ROW(rows, row) = all_counts(0);
  const Bytes *head = own_word(workers->heads, sheaf * HEAD_ROWS);
  ROW(rows, LEDGER_CHARGE) = bytes_of_part(ROW(head, HEAD_CHARGE), part);
  ROW(rows, LEDGER_COUNTER) = bytes_of_part(ROW(head, HEAD_COUNTER), part);

  const Bytes *slots = own_word(workers->objects, sheaf * workers->slots);
  for (size_t first = 0; first < workers->slots; first += SLOT_BATCH) {
    Counts ripe[SLOT_BATCH];
    uint32_t clauses[SLOT_BATCH];
    UNROLLED_FOR(uint32_t i = 0; i < SLOT_BATCH; i++) {
      ripe[i] = where_count(bytes_of_part(ROW(slots, first + i), part), RIPE_MARK);
      clauses[i] = workers->clause_of[first + i];
      INVARIANT(clauses[i] <= workers->clauses);
    }
    UNROLLED_FOR(uint32_t i = 0; i < SLOT_BATCH; i++)
      ROW(rows, LEDGER_MARKS + clauses[i]) -= ripe[i];
  }
}

// [S(1,2n)]+ -> [ ]- S(1,2n)
DEVICE_FN void send_mark(Ledger *ledger) {
  const Counts leaving = where_count(ledger->charge, PLUS) & ~where_count(ROW(ledger->marks, 1), 0);
  ROW(ledger->marks, 1) += leaving;
  ledger->sent -= leaving;
  ledger->charge = CHOOSE(leaving, all_counts(MINUS), ledger->charge);
}

// [S(c,2n) -> S(c-1,2n)]-   [C(k) -> C(k+1)]-   S(1,2n) [ ]- -> [S(0,2n)]+
// No negative worker has a mark for a clause above `highest`.
DEVICE_FN void confirm_clause(Ledger *ledger, Counts minus, uint32_t highest) {
  Counts here = ROW(ledger->marks, 1);
  ROW(ledger->marks, 0) += minus & here;
  for (size_t clause = 1; clause <= highest; clause++) {
    const Counts above = ROW(ledger->marks, clause + 1);
    ROW(ledger->marks, clause) = CHOOSE(minus, above, here);
    here = above;
  }
  ledger->counter -= minus;

  const Counts entering = minus & ~where_count(ledger->sent, 0);
  ledger->sent += entering;
  ROW(ledger->marks, 0) -= entering;
  ledger->charge = CHOOSE(entering, all_counts(PLUS), ledger->charge);
}

// [C(m+1)]+ -> [ ]+ C(m+1). Returns where that happened.
DEVICE_FN Counts send_counter(Ledger *ledger, uint32_t clauses) {
  const Counts leaving =
      where_count(ledger->charge, PLUS) & where_count(ledger->counter, clauses + 1);
  ledger->counter &= ~leaving;
  return leaving;
}

// Runs the launch's steps on one ledger, and returns the workers that sent their counter.
// Sets `running` unless all of them have halted.
DEVICE_FN Counts run_ledger(const Workers *workers, uint32_t unit, Counts *rows, bool *running) {
  const uint32_t start = check_out_start(workers);
  if (workers->first_step == start)
    open_ledger(workers, unit, rows);
  Ledger ledger = {ROW(rows, LEDGER_CHARGE), ROW(rows, LEDGER_COUNTER), ROW(rows, LEDGER_SENT),
                   &ROW(rows, LEDGER_MARKS)};
  Counts successful = all_counts(0);
  uint32_t step = workers->first_step - start;
  for (; step < workers->end_step - start; step++) {
    if (step % 2 == 0) {
      send_mark(&ledger);
      successful |= send_counter(&ledger, workers->clauses);
      continue;
    }
    const Counts minus = where_count(ledger.charge, MINUS);
    if (!warp_any(any_bit(minus)))
      break; // no rule can fire in these workers again
    confirm_clause(&ledger, minus, workers->clauses - step / 2);
  }
  *running |= step == workers->end_step - start;
  ROW(rows, LEDGER_CHARGE) = ledger.charge;
  ROW(rows, LEDGER_COUNTER) = ledger.counter;
  ROW(rows, LEDGER_SENT) = ledger.sent;
  return successful;
}

DEVICE_FN void check_out_workers(const PsystemLaunch *launch, uint32_t team, uint32_t teams) {
  const Workers *workers = &launch->workers;
  const uint32_t rows = ledger_rows(workers), length = workers->variables - workers->path_length;
  uint32_t models = 0, greatest = 0;
  bool running = false;
  EACH_UNIT(unit, launch, team, teams) {
    // Two calls, so that the compiler knows the kind of memory in each.
    const Counts successful =
        workers->ledgers
            ? run_ledger(workers, unit,
                         &ROW((Counts *)workers->ledgers + lane_id(), (size_t)unit * rows),
                         &running)
            : run_ledger(workers, unit, warp_scratch(rows) + lane_id(), &running);
    const uint32_t first =
        unit / SHEAF_LEDGERS * SHEAF_BYTES + lane_id() * WORD_BYTES + unit % SHEAF_LEDGERS;
    for (uint32_t element = 0; element < WORD_COUNTS; element++) {
      const uint32_t mask = count_at(successful, element);
      models -= mask;
      greatest = max_u32(greatest, mask & values_at(first + element * SHEAF_LEDGERS, length));
    }
  }
  tally_models(launch->tally, models, workers->path << length, greatest);
  if (running && workers->end_step <= output_start(workers) && lane_id() == 0)
    grid_add(&launch->tally->signs_of_life, 1);
}

#endif
