#include "src/lrat/writer.h"

#include <errno.h>

#include "base/array.h"

enum { DELETED_AT_ONCE = 64 };
static const uint32_t LAST_USE = 1U << 31; // a mark on a hint

static inline void add_number(LratWriter *writer, int64_t number) {
  writer->length += drat_encode(writer->file->binary, number, writer->line + writer->length);
}

// Begins a step with room for so many more numbers, and the zeros.
static bool begin_step(LratWriter *writer, bool deletion, size_t numbers) {
  const bool binary = writer->file->binary;
  if (!ARRAY_RESERVE(writer->line, writer->capacity, (numbers + 4) * DRAT_NUMBER_BYTES)) {
    writer->file->error = ENOMEM;
    return false;
  }
  writer->last_id += !deletion;
  writer->length = 0;
  if (!binary)
    add_number(writer, (int64_t)writer->last_id);
  writer->length =
      (size_t)(drat_open_step(binary, deletion, writer->line + writer->length) - writer->line);
  if (binary && !deletion)
    add_number(writer, (int64_t)writer->last_id);
  return true;
}

static void end_step(LratWriter *writer) {
  add_number(writer, 0);
  if (!writer->file->binary)
    writer->line[writer->length - 1] = '\n';
  drat_put(writer->file, writer->line, writer->length);
}

static void spend(LratWriter *writer, uint64_t id) {
  if (id <= writer->inputs)
    return;
  if (ARRAY_RESERVE(writer->spent, writer->spent_capacity, writer->spent_count + 1))
    writer->spent[writer->spent_count++] = id;
  else
    writer->file->error = ENOMEM;
}

static void delete_spent(LratWriter *writer) {
  if (writer->spent_count < DELETED_AT_ONCE || !begin_step(writer, true, writer->spent_count))
    return;
  for (size_t i = 0; i < writer->spent_count; i++)
    add_number(writer, (int64_t)writer->spent[i]);
  writer->spent_count = 0;
  end_step(writer);
}

static void write_lemma(LratWriter *writer, Window *window, uint32_t lemma, const uint32_t *hints) {
  ProofClause *clause = &window->clauses[lemma];
  delete_spent(writer);
  if (!begin_step(writer, false, (size_t)clause->size + hints[0]))
    return;
  clause->id = writer->last_id;
  for (uint32_t i = 0; i < clause->size; i++)
    add_number(writer, window->outer[literals_of(window, lemma)[i]]);
  add_number(writer, 0);
  for (uint32_t i = 1; i <= hints[0]; i++) {
    const uint64_t id = window->clauses[hints[i] & ~LAST_USE].id;
    add_number(writer, (int64_t)id);
    if (hints[i] & LAST_USE)
      spend(writer, id);
  }
  end_step(writer);
}

static void mark_last_uses(const Window *window, const Derivations *derivations, bool *is_used) {
  for (size_t lemma = window->count; lemma-- > 0;) {
    uint32_t *hints = derivations->hints[lemma];
    for (uint32_t i = 1; is_used[lemma] && hints && i <= hints[0]; i++) {
      if (is_used[hints[i]])
        continue;
      is_used[hints[i]] = true;
      hints[i] |= LAST_USE;
    }
  }
}

void write_window(LratWriter *writer, Window *window, const Derivations *derivations, bool *kept) {
  mark_last_uses(window, derivations, kept);
  for (uint32_t index = 0; index < window->count && !writer->file->error; index++) {
    if (!kept[index])
      spend(writer, window->clauses[index].id);
    else if (!window->clauses[index].id)
      write_lemma(writer, window, index, derivations->hints[index]);
  }
}

uint64_t count_inputs(const Formula *formula) {
  const Lists *cubes = &formula->cubes;
  return formula->clauses.count + (cubes->count ? cubes->length - cubes->count + 1 : 0);
}

// The selector's clauses begin at `first_id`.
static void refute_selector(LratWriter *writer, const Window *window, const int32_t *cube,
                            uint64_t first_id) {
  bool *is_true = window->is_held, is_contradicted = false;
  for (size_t i = 0; cube[i] && !is_contradicted; i++) {
    const uint32_t literal = window_literal(window, variable_of(cube[i]), cube[i] < 0);
    if (!is_true[literal])
      add_number(writer, (int64_t)(first_id + i));
    is_true[literal] = true;
    is_contradicted = is_true[literal ^ 1];
  }
  for (size_t i = 0; cube[i]; i++)
    is_true[window_literal(window, variable_of(cube[i]), cube[i] < 0)] = false;
}

void write_selection(LratWriter *writer, const Window *window, const Formula *formula,
                     const uint32_t *negations) {
  const Lists *cubes = &formula->cubes;
  const uint64_t before = writer->last_id;
  const int32_t *cube = cubes->literals;
  for (size_t i = 0; i < cubes->count; i++, cube = list_after(cube)) {
    if (!begin_step(writer, false, (size_t)(list_after(cube) - cube) + 1))
      return;
    add_number(writer, -(int64_t)(window->largest + 1 + i));
    add_number(writer, 0);
    refute_selector(writer, window, cube,
                    formula->clauses.count + 1 + (size_t)(cube - cubes->literals) - i);
    if (negations[i] != NO_CLAUSE)
      add_number(writer, (int64_t)window->clauses[negations[i]].id);
    end_step(writer);
  }
  if (!begin_step(writer, false, cubes->count + 1))
    return;
  add_number(writer, 0);
  for (size_t i = 1; i <= cubes->count; i++)
    add_number(writer, (int64_t)(before + i));
  add_number(writer, (int64_t)writer->inputs);
  end_step(writer);
}

void writer_free(LratWriter *writer) {
  free(writer->line);
  free(writer->spent);
}
