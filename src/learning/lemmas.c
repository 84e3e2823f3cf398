#include "src/learning/lemmas.h"

#include "base/array.h"
#include "src/proof/citing.h"

enum { MARKS_PER_CLAUSE = 4 }; // two lemmas that share a bit are merely deleted late

// Followed by the literals, unless the lemma is deleted by its number.
typedef struct Record {
  uint32_t number, bytes;
} Record;

static const Spelling NO_LITERAL = {0};

bool lemmas_create(Lemmas *lemmas, Solvers *solvers, const Cnf *cnf, const Tuning *tuning,
                   Drat *drat) {
  DeviceArena *arena = &solvers->arena;
  const size_t wanted =
      (size_t)MARKS_PER_CLAUSE * solvers->slots * solvers->learning.rules.most_room;
  size_t words = 1;
  while (32 * words < min_size(wanted, INT32_MAX) && 2 * words * sizeof(uint32_t) <= arena->left)
    words *= 2;
  *lemmas = (Lemmas){
      .solvers = solvers,
      .spellings = ARENA_TAKE(&arena->host, 2 * (size_t)cnf->variables, Spelling),
      .held = ARENA_TAKE(&arena->host, words, uint32_t),
      .marks = {device_arena_take(arena, words * sizeof(uint32_t)), (uint32_t)(32 * words - 1)},
      .sweep_due = (size_t)tuning->learning_sweep,
      .least_sweep = (size_t)tuning->learning_sweep,
      .next_number = solvers->step.first_lemma,
      .source = __atomic_add_fetch(&drat->sources, 1, __ATOMIC_RELAXED)};
  if (lemmas->spellings)
    drat_spell_literals(drat, cnf->outer, cnf->variables, lemmas->spellings);
  return !arena->exhausted && !arena->host.exhausted;
}

void lemmas_free(Lemmas *lemmas) {
  free(lemmas->log);
  free(lemmas->records);
}

static uint32_t logged_literal(const Lemmas *lemmas, size_t i) {
  const void *log = lemmas->log;
  return lemmas->solvers->learning.literal_bytes == sizeof(uint16_t) ? ((const uint16_t *)log)[i]
                                                                     : ((const uint32_t *)log)[i];
}

static void put_heading(Drat *drat, uint8_t kind, Heading heading) {
  drat_put(drat, &kind, sizeof kind);
  drat_put(drat, &heading, sizeof heading);
}

// The tree of cubes writes lemmas that cite nothing, and so must see those that refute a cube.
// Returns where the citations end in the log.
static size_t put_citations(const Lemmas *lemmas, Drat *drat, size_t first) {
  const size_t width = lemmas->solvers->learning.literal_bytes;
  uint32_t word;
  memcpy(&word, lemmas->log + first * width, sizeof word);
  const uint32_t count = word % REFUTES_CUBE;
  put_heading(drat, STEP_CITING,
              (Heading){lemmas->source, lemmas->next_number, count, word / REFUTES_CUBE});
  drat_put(drat, lemmas->log + first * width + sizeof word, count * sizeof word);
  return first + (1 + count) * (sizeof word / width);
}

// Returns where the next one begins in the log. Checkers keep units anyway, so those get no record.
static size_t add_lemma(Lemmas *lemmas, Drat *drat, size_t first) {
  uint8_t *const start = lemmas->records + lemmas->record_bytes;
  uint8_t *const literals = start + sizeof(Record), *end = literals;
  size_t i = first;
  for (uint32_t literal; (literal = logged_literal(lemmas, i)) != NEVER; i++) {
    memcpy(end, lemmas->spellings[literal].bytes, DRAT_LITERAL_BYTES);
    end += lemmas->spellings[literal].length;
  }
  const size_t next = drat->cites ? put_citations(lemmas, drat, i + 1) : i + 1;
  drat_step(drat, false, literals, (size_t)(end - literals), &NO_LITERAL);
  const Record record = {lemmas->next_number++, drat->cites ? 0 : (uint32_t)(end - literals)};
  if (i - first > 1) {
    memcpy(start, &record, sizeof record);
    lemmas->record_bytes += sizeof record + record.bytes;
    lemmas->count++;
  }
  return next;
}

bool lemmas_add(Lemmas *lemmas, Drat *drat) {
  const Solvers *solvers = lemmas->solvers;
  const size_t length = (uint32_t)solvers->counts->logged,
               bytes = length * solvers->learning.literal_bytes;
  const size_t longest =
      sizeof(Record) + (size_t)solvers->learning.variables * DRAT_LITERAL_BYTES + DRAT_BLOCK;
  if (!ARRAY_RESERVE(lemmas->log, lemmas->log_capacity, bytes) ||
      !device_read(solvers->arena.device, lemmas->log, solvers->learning.log, bytes))
    return false;
  for (size_t i = 0; i < length; i = add_lemma(lemmas, drat, i))
    if (!ARRAY_RESERVE(lemmas->records, lemmas->record_capacity, lemmas->record_bytes + longest))
      return false;
  return true;
}

static bool mark_lemmas(const Lemmas *lemmas) {
  const Solvers *solvers = lemmas->solvers;
  Device *device = solvers->arena.device;
  const size_t bytes = ((size_t)lemmas->marks.mask + 1) / 8;
  device_clear(device, lemmas->marks.words, bytes);
  solvers->kernels->mark_lemmas(device, &solvers->learning, &solvers->step, lemmas->marks);
  return device_read(device, lemmas->held, lemmas->marks.words, bytes);
}

// A sweep is due once the lemmas have grown by a quarter, so its cost keeps in step with theirs.
bool lemmas_delete_unused(Lemmas *lemmas, Drat *drat) {
  if (lemmas->count < lemmas->sweep_due)
    return true;
  if (!mark_lemmas(lemmas))
    return false;
  size_t kept = 0;
  for (size_t at = 0, bytes; at < lemmas->record_bytes; at += bytes) {
    Record record;
    memcpy(&record, lemmas->records + at, sizeof record);
    bytes = sizeof record + record.bytes;
    if (lemmas->held[(record.number & lemmas->marks.mask) / 32] >> record.number % 32 & 1) {
      memmove(lemmas->records + kept, lemmas->records + at, bytes);
      kept += bytes;
      continue;
    }
    if (drat->cites)
      put_heading(drat, STEP_RELEASE, (Heading){lemmas->source, .number = record.number});
    else
      drat_step(drat, true, lemmas->records + at + sizeof record, record.bytes, &NO_LITERAL);
    lemmas->count--;
  }
  lemmas->record_bytes = kept;
  lemmas->sweep_due = lemmas->count + max_size(lemmas->count / 4, lemmas->least_sweep);
  return true;
}
