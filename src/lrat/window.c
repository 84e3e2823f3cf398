#include "src/lrat/window.h"

#include "base/array.h"
#include "base/random.h"

enum { INPUT_SOURCE, FEW_BUCKETS = 1 << 8 };

void indices_reverse(Indices *indices) {
  uint32_t *const items = indices->items;
  for (size_t low = 0, high = indices->count; low + 1 < high; low++) {
    const uint32_t index = items[--high];
    items[high] = items[low];
    items[low] = index;
  }
}

static void note(Window *window, Indices *indices, uint32_t index) {
  window->exhausted |= !indices_add(indices, index);
}

uint32_t *window_reserve(Window *window, size_t words) {
  window->exhausted |=
      window->count >= INT32_MAX ||
      !ARRAY_RESERVE(window->words, window->word_capacity, window->word_count + words + 1) ||
      !ARRAY_RESERVE(window->clauses, window->capacity, window->count + 1);
  return window->exhausted ? NULL : window->words + window->word_count;
}

bool window_spell(Window *window, const int32_t *list, bool negated, uint32_t *size) {
  *size = (uint32_t)(list_after(list) - list - 1);
  uint32_t *literals = window_reserve(window, *size);
  for (uint32_t i = 0; literals && i < *size; i++)
    literals[i] = window_literal(window, variable_of(list[i]), (list[i] < 0) != negated);
  return literals != NULL;
}

// Drops repeats from the next clause's literals, and holds the others. False for a tautology.
static bool hold_literals(Window *window, uint32_t *size) {
  uint32_t *literals = window->words + window->word_count, kept = 0;
  bool is_tautology = false;
  for (uint32_t i = 0; i < *size; i++) {
    const uint32_t literal = literals[kept] = literals[i];
    kept += !window->is_held[literal];
    window->is_held[literal] = true;
    is_tautology |= window->is_held[literal ^ 1];
  }
  *size = kept;
  return !is_tautology;
}

static void drop_literals(Window *window, uint32_t size) {
  for (uint32_t i = 0; i < size; i++)
    window->is_held[window->words[window->word_count + i]] = false;
}

static uint32_t *bucket_for(const Window *window, const uint32_t *literals, uint32_t size) {
  uint64_t hash = 0;
  for (uint32_t i = 0; i < size; i++)
    hash += hash64(literals[i]);
  return &window->buckets[hash & (window->bucket_count - 1)];
}

static bool is_hashed(const ProofClause *clause) {
  return !clause->is_numbered && !clause->is_deleted && clause->size > 1;
}

static void enter_in_bucket(Window *window, uint32_t index) {
  uint32_t *bucket = bucket_for(window, literals_of(window, index), window->clauses[index].size);
  window->clauses[index].same_hash = *bucket;
  *bucket = index;
}

static void fill_buckets(Window *window) {
  for (window->bucket_count = FEW_BUCKETS; window->bucket_count < 2 * window->hashed;)
    window->bucket_count *= 2;
  free(window->buckets);
  window->buckets = malloc(window->bucket_count * sizeof *window->buckets);
  window->exhausted |= !window->buckets;
  if (!window->buckets)
    return;
  memset(window->buckets, UINT8_MAX, window->bucket_count * sizeof *window->buckets);
  for (uint32_t index = 0; index < window->count; index++)
    if (is_hashed(&window->clauses[index]))
      enter_in_bucket(window, index);
}

static void enter_in_register(Window *window, const Heading *heading, uint32_t index) {
  window->exhausted |=
      !ARRAY_RESERVE(window->registers, window->register_capacity, (size_t)heading->source + 1);
  if (window->exhausted)
    return;
  while (window->register_count <= heading->source)
    window->registers[window->register_count++] = (Register){0};
  note(window, &window->registers[heading->source].numbers, heading->number);
  note(window, &window->registers[heading->source].clauses, index);
}

// Enters the next clause, whose literals and citations are in place.
static uint32_t append(Window *window, ProofClause clause) {
  const uint32_t index = (uint32_t)window->count++;
  const uint32_t first = clause.size ? window->words[window->word_count] : 0;
  clause.start = window->word_count;
  window->word_count += (size_t)clause.size + clause.citations;
  window->clauses[index] = clause;
  window->lasting++;
  if (clause.size == 0 && window->empty == NO_CLAUSE)
    window->empty = index;
  if (clause.size == 1 && !clause.is_hidden && window->unit_of[first] == NO_CLAUSE)
    note(window, &window->units, window->unit_of[first] = index);
  if (!is_hashed(&clause))
    return index;
  if (++window->hashed > window->bucket_count)
    fill_buckets(window);
  else
    enter_in_bucket(window, index);
  return index;
}

uint32_t window_add(Window *window, uint32_t size, const Heading *heading, const void *cited) {
  const bool counts = hold_literals(window, &size);
  drop_literals(window, size);
  if (!counts)
    return NO_CLAUSE;
  ProofClause clause = {.size = size};
  if (heading) {
    clause.citations = heading->citations;
    clause.source = heading->source;
    clause.is_numbered = true;
    clause.is_hidden = !heading->is_visible && size > 1;
    memcpy(window->words + window->word_count + size, cited, clause.citations * sizeof(uint32_t));
    enter_in_register(window, heading, (uint32_t)window->count);
  }
  return append(window, clause);
}

static void end_clause(Window *window, uint32_t index) {
  ProofClause *clause = &window->clauses[index];
  clause->is_deleted = true;
  window->lasting -= index >= window->old;
  if (clause->is_hidden)
    return;
  clause->end = (uint32_t)window->count;
  note(window, &window->endings, index);
}

static bool is_held(const Window *window, uint32_t index, uint32_t size) {
  bool same = window->clauses[index].size == size;
  for (uint32_t i = 0; same && i < size; i++)
    same = window->is_held[literals_of(window, index)[i]];
  return same;
}

void window_delete(Window *window, uint32_t size) {
  hold_literals(window, &size);
  uint32_t *link = bucket_for(window, window->words + window->word_count, size);
  while (*link != NO_CLAUSE && !is_held(window, *link, size))
    link = &window->clauses[*link].same_hash;
  drop_literals(window, size);
  if (*link == NO_CLAUSE)
    return;
  end_clause(window, *link);
  *link = window->clauses[*link].same_hash;
  window->hashed--;
}

// Numbers may wrap around, so it goes by ages. Those of the present window have no gaps.
uint32_t window_find(const Window *window, uint32_t source, uint32_t number) {
  const Register *known = source < window->register_count ? &window->registers[source] : NULL;
  if (!known || !known->numbers.count)
    return NO_CLAUSE;
  const uint32_t *numbers = known->numbers.items;
  size_t high = known->numbers.count - 1;
  const uint32_t latest = numbers[high], age = latest - number;
  size_t low = high - min_size(age, high);
  while (numbers[low] != number && low < high) {
    const size_t middle = high - (high - low) / 2;
    if (latest - numbers[middle] >= age)
      low = middle;
    else
      high = middle - 1;
  }
  return numbers[low] == number ? known->clauses.items[low] : NO_CLAUSE;
}

void window_release(Window *window, const Heading *heading) {
  const uint32_t index = window_find(window, heading->source, heading->number);
  if (index != NO_CLAUSE && window->clauses[index].size > 1 && !window->clauses[index].is_deleted)
    end_clause(window, index);
}

void window_close(Window *window) {
  for (uint32_t index = (uint32_t)window->count; index-- > 0;) {
    ProofClause *clause = &window->clauses[index];
    if (clause->is_deleted || clause->is_hidden)
      continue;
    clause->end = NO_CLAUSE;
    if (clause->size > 1)
      note(window, &window->endings, index);
  }
}

// Each clause's `end` has its new index.
static void renumber_register(const Window *window, Register *known) {
  size_t kept = 0;
  for (size_t i = 0; i < known->clauses.count; i++) {
    const ProofClause *clause = &window->clauses[known->clauses.items[i]];
    known->numbers.items[kept] = known->numbers.items[i];
    known->clauses.items[kept] = clause->end;
    kept += !clause->is_deleted;
  }
  known->numbers.count = known->clauses.count = kept;
}

static void begin(Window *window) {
  window->old = (uint32_t)window->count;
  window->old_bytes = window_bytes(window);
  window->lasting = 0;
}

void window_advance(Window *window) {
  uint32_t kept = 0;
  for (size_t index = 0; index < window->count; index++) {
    window->clauses[index].end = kept;
    kept += !window->clauses[index].is_deleted;
  }
  for (size_t source = 0; source < window->register_count; source++)
    renumber_register(window, &window->registers[source]);
  for (size_t i = 0; i < window->units.count; i++) {
    uint32_t *unit = &window->units.items[i];
    const uint32_t literal = *literals_of(window, *unit);
    *unit = window->unit_of[literal] = window->clauses[*unit].end;
  }
  if (window->empty != NO_CLAUSE)
    window->empty = window->clauses[window->empty].end;
  window->word_count = window->endings.count = 0;
  for (uint32_t index = 0; index < window->count; index++) {
    ProofClause clause = window->clauses[index];
    if (clause.is_deleted)
      continue;
    const uint32_t place = clause.end;
    memmove(window->words + window->word_count, literals_of(window, index),
            clause.size * sizeof *window->words);
    clause.start = window->word_count;
    clause.citations = clause.end = 0;
    window->word_count += clause.size;
    window->clauses[place] = clause;
  }
  window->count = kept;
  fill_buckets(window);
  begin(window);
}

static void number_variables(Window *window, const Lists *lists) {
  for (size_t i = 0; i < lists->length; i++) {
    const uint32_t variable = variable_of(lists->literals[i]);
    if (!variable || window->inner[variable])
      continue;
    window->outer[2 * window->variables] = (int32_t)variable;
    window->outer[2 * window->variables + 1] = -(int32_t)variable;
    window->inner[variable] = window->variables++;
    window->largest = max_u32(window->largest, variable);
  }
}

// Not every checker takes a clause with a repeated literal for a unit, so only its copy is visible.
static void add_input(Window *window, const int32_t *list, uint64_t id) {
  uint32_t length;
  if (!window_spell(window, list, false, &length))
    return;
  uint32_t size = length;
  const bool counts = hold_literals(window, &size), repeats = size < length;
  drop_literals(window, size);
  if (!counts)
    return;
  const uint32_t index = append(
      window, (ProofClause){.id = id, .size = size, .is_numbered = repeats, .is_hidden = repeats});
  uint32_t *literals = repeats ? window_reserve(window, (size_t)size + 1) : NULL;
  if (!literals)
    return;
  enter_in_register(window, &(Heading){.source = INPUT_SOURCE, .number = index}, index);
  memcpy(literals, literals_of(window, index), size * sizeof *literals);
  literals[size] = index;
  append(window, (ProofClause){.size = size, .citations = 1, .source = INPUT_SOURCE});
}

void window_create(Window *window, const Formula *formula) {
  *window = (Window){.variables = 1, .empty = NO_CLAUSE};
  const size_t literals =
      2 * (1 + min_size(formula->variables, formula->clauses.length + formula->cubes.length));
  window->inner = ARENA_TAKE(&window->arena, formula->variables, uint32_t);
  window->outer = ARENA_TAKE(&window->arena, literals, int32_t);
  window->unit_of = ARENA_TAKE(&window->arena, literals, uint32_t);
  window->is_held = ARENA_TAKE(&window->arena, literals, bool);
  fill_buckets(window);
  if ((window->exhausted |= window->arena.exhausted))
    return;
  memset(window->unit_of, UINT8_MAX, literals * sizeof *window->unit_of);
  number_variables(window, &formula->clauses);
  number_variables(window, &formula->cubes);
  const int32_t *list = formula->clauses.literals;
  for (uint64_t id = 1; id <= formula->clauses.count; id++, list = list_after(list))
    add_input(window, list, id);
  begin(window);
}

void window_free(Window *window) {
  for (size_t source = 0; source < window->register_count; source++) {
    free(window->registers[source].numbers.items);
    free(window->registers[source].clauses.items);
  }
  free(window->registers);
  free(window->clauses);
  free(window->words);
  free(window->buckets);
  free(window->units.items);
  free(window->endings.items);
  arena_release(&window->arena);
}
