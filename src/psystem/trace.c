#include "src/psystem/trace.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SKIN_OBJECTS = 5 };

typedef struct Snapshot {
  Workers workers; // with its arrays in host memory, and ledgers only once they are in use
  size_t sheaf_bytes;
  Copies *found; // the contents of the membrane being listed
  size_t found_count;
  Contents skin;  // once it has been listed
  RuleSet firing; // in the next step, as far as the membranes have been listed
  Arena arena;
} Snapshot;

// A copy of device memory. Without memory, or if the device failed, the arena is exhausted.
static void *fetch(Simulator *simulator, Arena *arena, const void *memory, size_t bytes) {
  void *copy = arena_take(arena, bytes, 1);
  arena->exhausted |= copy && !simulator_read(simulator, copy, memory, bytes);
  return copy;
}

static bool take_snapshot(Snapshot *snapshot, Simulator *simulator, const Workers *workers,
                          uint32_t step) {
  const size_t width = simulator->kernels->sheaf_bytes, columns = round_up(workers->count, width);
  const size_t rows = ledger_rows(workers);
  *snapshot = (Snapshot){.workers = *workers, .sheaf_bytes = width};
  Arena *arena = &snapshot->arena;
  Workers *copy = &snapshot->workers;
  copy->clause_of = fetch(simulator, arena, workers->clause_of, workers->slots * sizeof(uint32_t));
  copy->objects = fetch(simulator, arena, workers->objects, columns * workers->slots);
  copy->heads = fetch(simulator, arena, workers->heads, columns * HEAD_ROWS);
  copy->ledgers = step < check_out_start(workers) ? NULL
                                                  : fetch(simulator, arena, workers->ledgers,
                                                          columns * rows * sizeof(uint32_t));
  // Enough for the skin's own objects and two from each worker, and then a worker's slots or
  // ledger.
  snapshot->found = ARENA_TAKE(arena, SKIN_OBJECTS + 2 * columns + workers->slots + rows, Copies);
  return !arena->exhausted;
}

// Where a worker's entry in a row lies, among sheaves or ledgers of the given shape.
static size_t place_of(size_t group, size_t rows, size_t row, size_t columns, size_t column) {
  return (group * rows + row) * columns + column;
}

static uint32_t head_of(const Snapshot *snapshot, uint32_t worker, uint32_t row) {
  const size_t width = snapshot->sheaf_bytes;
  return snapshot->workers.heads[place_of(worker / width, HEAD_ROWS, row, width, worker % width)];
}

static uint32_t slot_of(const Snapshot *snapshot, uint32_t worker, uint32_t slot) {
  const Workers *workers = &snapshot->workers;
  const size_t width = snapshot->sheaf_bytes;
  return workers->objects[place_of(worker / width, workers->slots, slot, width, worker % width)];
}

static uint32_t ledger_of(const Snapshot *snapshot, uint32_t worker, uint32_t row) {
  const Workers *workers = &snapshot->workers;
  const size_t width = snapshot->sheaf_bytes;
  return workers->ledgers[place_of(worker / width * SHEAF_LEDGERS + worker % SHEAF_LEDGERS,
                                   ledger_rows(workers), row, width / SHEAF_LEDGERS,
                                   worker % width / SHEAF_LEDGERS)];
}

static void note(Snapshot *snapshot, char letter, uint32_t first, uint32_t second, uint64_t count) {
  if (count)
    snapshot->found[snapshot->found_count++] = (Copies){letter, first, second, count};
}

static void note_indexed(Snapshot *snapshot, char letter, uint32_t index) {
  note(snapshot, letter, index, 0, index != NOTHING);
}

static int compare_objects(const void *left, const void *right) {
  const Copies *a = left, *b = right;
  if (a->letter != b->letter)
    return a->letter - b->letter;
  if (a->first != b->first)
    return a->first < b->first ? -1 : 1;
  return (a->second > b->second) - (a->second < b->second);
}

// Lists the objects noted so far, which the next ones will replace.
static Contents print_membrane(FILE *line, Snapshot *snapshot, uint32_t charge) {
  const Copies *found = snapshot->found, *end = found + snapshot->found_count;
  qsort(snapshot->found, snapshot->found_count, sizeof *found, compare_objects);
  (void)fprintf(line, "(%c)%s", (char)charge, found == end ? " ." : "");
  while (found < end) {
    Copies copies = *found++;
    while (found < end && compare_objects(&copies, found) == 0)
      copies.count += found++->count;
    (void)fprintf(line, " %c", copies.letter);
    if (copies.letter != 'E' && copies.letter != 'T')
      (void)fprintf(line, "%u", copies.first);
    if (copies.second)
      (void)fprintf(line, ",%u", copies.second);
    if (copies.count > 1)
      (void)fprintf(line, "^%" PRIu64, copies.count);
  }
  const Contents contents = {charge, snapshot->found, snapshot->found_count};
  snapshot->found_count = 0;
  return contents;
}

static void print_skin(FILE *line, Snapshot *snapshot, const Skin *skin, uint32_t step) {
  const Workers *workers = &snapshot->workers;
  for (uint32_t worker = 0; worker < workers->count; worker++) {
    if (step < synchronization_start(workers))
      note_indexed(snapshot, 'D', head_of(snapshot, worker, HEAD_SENT));
    if (workers->ledgers)
      note(snapshot, 'S', 1, 2 * workers->variables, ledger_of(snapshot, worker, LEDGER_SENT));
  }
  note(snapshot, 'C', workers->clauses + 1, 0, skin->counters);
  note(snapshot, 'C', workers->clauses + 2, 0, skin->verdicts);
  note(snapshot, 'D', skin->clock, 0, skin->clocks);
  note(snapshot, 'E', 0, 0, skin->starts);
  note(snapshot, 'T', 0, 0, skin->signals);
  (void)fprintf(line, "%2u skin", step);
  snapshot->skin = print_membrane(line, snapshot, (uint32_t)skin->charge);
  snapshot->found += snapshot->skin.count;
  snapshot->firing = rules_of_skin(workers, &snapshot->skin);

  static const char *const answers[] = {
      [ANSWER_UNKNOWN] = "", [ANSWER_SAT] = " yes", [ANSWER_UNSAT] = " no"};
  if (skin->signal_sent || skin->answer != ANSWER_UNKNOWN)
    (void)fprintf(line, "   env:%s%s", skin->signal_sent ? " T" : "", answers[skin->answer]);
  (void)fputc('\0', line);
}

// Both note a worker's objects and return its charge.
static uint32_t read_slots(Snapshot *snapshot, uint32_t worker) {
  note_indexed(snapshot, 'C', head_of(snapshot, worker, HEAD_COUNTER));
  note_indexed(snapshot, 'D', head_of(snapshot, worker, HEAD_TRIGGER));
  for (uint32_t slot = 0; slot < snapshot->workers.slots; slot++) {
    const uint32_t code = slot_of(snapshot, worker, slot),
                   clause = snapshot->workers.clause_of[slot];
    if (code >= RIPE_MARK)
      note(snapshot, 'S', clause, RIPE_MARK + 2 * snapshot->workers.variables - code, 1);
    else if (code >= FIRST_NEGATIVE)
      note(snapshot, 'N', clause, code - FIRST_NEGATIVE + 1, 1);
    else if (code >= FIRST_POSITIVE)
      note(snapshot, 'P', clause, code - FIRST_POSITIVE + 1, 1);
  }
  return head_of(snapshot, worker, HEAD_CHARGE);
}

static uint32_t read_ledger(Snapshot *snapshot, uint32_t worker) {
  note_indexed(snapshot, 'C', ledger_of(snapshot, worker, LEDGER_COUNTER));
  for (uint32_t clause = 0; clause <= snapshot->workers.clauses; clause++)
    note(snapshot, 'S', clause, 2 * snapshot->workers.variables,
         ledger_of(snapshot, worker, LEDGER_MARKS + clause));
  return ledger_of(snapshot, worker, LEDGER_CHARGE);
}

// Each worker is named by its values so far, and true comes first.
static void print_workers(FILE *line, Snapshot *snapshot, bool line_each) {
  const uint32_t count = snapshot->workers.count, divisions = highest_one(count);
  for (uint32_t values = count; values-- > 0;) {
    const uint32_t worker = values_at(values, divisions); // reading backwards undoes itself
    (void)fprintf(line, "%s%s", line_each || values + 1 == count ? "   " : " | ",
                  divisions ? "" : "w");
    for (uint32_t bit = 0; bit < divisions; bit++)
      (void)fputc(worker >> bit & 1 ? '1' : '0', line);
    const Contents contents = print_membrane(
        line, snapshot, (snapshot->workers.ledgers ? read_ledger : read_slots)(snapshot, worker));
    snapshot->firing |= rules_of_worker(&snapshot->workers, &contents, &snapshot->skin);
    if (line_each || values == 0)
      (void)fputc('\0', line);
  }
}

static bool send_lines(Simulator *simulator, Snapshot *snapshot, const Skin *skin, uint32_t step,
                       RuleSet fired) {
  const PsystemOptions *options = simulator->options;
  char *text = NULL;
  size_t length = 0;
  FILE *lines = open_memstream(&text, &length);
  if (!lines)
    return false;
  if (options->explains)
    rules_print(lines, &snapshot->workers, step, fired);
  print_skin(lines, snapshot, skin, step);
  print_workers(lines, snapshot, options->explains);
  const bool written = !ferror(lines), complete = fclose(lines) == 0 && written && text;
  for (size_t at = 0; complete && at < length; at += strlen(text + at) + 1)
    options->trace(options->listener, text + at);
  free(text);
  return complete;
}

bool trace_configuration(Simulator *simulator, const Workers *workers, const Skin *skin,
                         uint32_t step, RuleSet *rules) {
  Snapshot snapshot;
  const bool sent = take_snapshot(&snapshot, simulator, workers, step) &&
                    send_lines(simulator, &snapshot, skin, step, *rules);
  *rules = snapshot.firing;
  arena_release(&snapshot.arena);
  return sent || fail(simulator->failure, "out of memory"); // unless the device's failure stands
}
