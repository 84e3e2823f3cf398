#include "src/walk/tables.h"

typedef struct Packer {
  const WalkVariant *variant;
  WalkTables *tables;
  size_t literal_bytes;
  uint32_t short_width;
  uint32_t *ends[2]; // by literal, of its short and its long occurrences so far
  size_t totals[2];
  OccurrenceSpan *spans;
  void *others, *literals;
  uint32_t *numbers[2], *long_starts;
} Packer;

static uint32_t bits_to_hold(uint32_t number) { return 32 - (uint32_t)__builtin_clz(number | 1); }

// States are cheaper than four look-ups, for as long as they leave room in shared memory.
static void choose_forms(Packer *packer, const Tuning *tuning, const Device *device) {
  const Rows *clauses = &packer->variant->open.clauses;
  uint32_t ternary = 0, middling = 0, widest = 0;
  for (uint32_t clause = 0; clause < clauses->count; clause++) {
    const uint32_t width = row_length(clauses, clause);
    ternary += width <= 3;
    middling += width == 4 || width == 5;
    widest = max_u32(widest, width);
  }
  const bool has_two_pairs = device->is_gpu && middling > tuning->walk_states;
  const uint32_t variables = packer->variant->variables;
  const bool are_small = device->is_gpu && bits_to_hold(widest) + bits_to_hold(variables - 1) <= 16;
  *packer->tables = (WalkTables){.variables = variables,
                                 .clauses = clauses->count,
                                 .short_clauses = ternary + (has_two_pairs ? middling : 0),
                                 .pairs = has_two_pairs ? 2 : 1,
                                 .count_bits = bits_to_hold(widest),
                                 .state_bytes = packer->literal_bytes > sizeof(uint16_t) ? 8
                                                : are_small                              ? 2
                                                                                         : 4};
  packer->short_width = 2 * packer->tables->pairs + 1;
}

static bool count_occurrences(Packer *packer, const Stop *stop) {
  const Rows *clauses = &packer->variant->open.clauses;
  for (uint32_t clause = 0; clause < clauses->count; clause++) {
    if (stop_polled(stop, clause))
      return false;
    const bool is_long = row_length(clauses, clause) > packer->short_width;
    for (EACH_IN_ROW(literal, clauses, clause))
      packer->ends[is_long][walker_literal(packer->variant, literal)]++;
  }
  for (uint32_t kind = 0; kind < 2; kind++)
    for (uint32_t literal = 0; literal < 2 * packer->tables->variables + 2; literal++) {
      const uint32_t count = packer->ends[kind][literal];
      packer->ends[kind][literal] = (uint32_t)packer->totals[kind];
      packer->totals[kind] += count;
    }
  for (uint32_t variable = 0; variable <= packer->tables->variables; variable++) {
    const uint32_t *shorts = packer->ends[0] + 2 * variable,
                   *longs = packer->ends[1] + 2 * variable;
    packer->spans[variable] = (OccurrenceSpan){shorts[0], shorts[1], longs[0], longs[1]};
  }
  return true;
}

static void pack_short(Packer *packer, const uint32_t *clause, uint32_t width, uint32_t number) {
  const uint32_t padded = packer->short_width, padding = padded - width;
  uint32_t literals[MAX_SHORT_WIDTH] = {NEVER};
  for (uint32_t i = 0; i < width; i++)
    literals[padding + i] = walker_literal(packer->variant, clause[i]);
  for (uint32_t i = 0; i < padded; i++)
    store_literal(packer->literal_bytes, packer->literals, (size_t)number * padded + i,
                  literals[i]);
  for (uint32_t own = padding; own < padded; own++) {
    const size_t at = packer->ends[0][literals[own]]++;
    packer->numbers[0][at] = number;
    for (uint32_t i = 0; i + 1 < padded; i++)
      store_literal(packer->literal_bytes, packer->others, at * (padded - 1) + i,
                    literals[i + (i >= own)]);
  }
}

static void pack_long(Packer *packer, const uint32_t *clause, uint32_t width, uint32_t index) {
  const uint32_t start = packer->long_starts[index];
  for (uint32_t i = 0; i < width; i++) {
    const uint32_t literal = walker_literal(packer->variant, clause[i]);
    store_literal(packer->literal_bytes, packer->literals, (size_t)start + i, literal);
    packer->numbers[1][packer->ends[1][literal]++] = index;
  }
  packer->long_starts[index + 1] = start + width;
}

static bool pack_clauses(Packer *packer, const Stop *stop) {
  const Rows *clauses = &packer->variant->open.clauses;
  uint32_t shorts = 0, longs = 0;
  packer->long_starts[0] = packer->tables->short_clauses * packer->short_width;
  for (uint32_t clause = 0; clause < clauses->count; clause++) {
    if (stop_polled(stop, clause))
      return false;
    const uint32_t width = row_length(clauses, clause);
    if (width <= packer->short_width)
      pack_short(packer, row_items(clauses, clause), width, shorts++);
    else
      pack_long(packer, row_items(clauses, clause), width, longs++);
  }
  return true;
}

static const void *place_table(DeviceArena *arena, const void *table, size_t count, size_t each) {
  return arena->device->is_gpu ? device_arena_copy(arena, table, count * each) : table;
}

// A CPU reads the tables where they were packed.
static bool pack_and_place(Packer *packer, DeviceArena *arena, Arena *room, const Stop *stop) {
  WalkTables *tables = packer->tables;
  const size_t each = packer->literal_bytes, word = sizeof(uint32_t);
  const size_t *totals = packer->totals, others = totals[0] * (packer->short_width - 1);
  const size_t literals = (size_t)tables->short_clauses * packer->short_width + totals[1];
  const size_t starts = (size_t)tables->clauses - tables->short_clauses + 1;
  packer->others = arena_reserve(room, others, each);
  packer->literals = arena_reserve(room, literals, each);
  packer->numbers[0] = ARENA_RESERVE(room, totals[0], uint32_t);
  packer->numbers[1] = ARENA_RESERVE(room, totals[1], uint32_t);
  packer->long_starts = ARENA_RESERVE(room, starts, uint32_t);
  room->exhausted |= literals > INT32_MAX;
  if (room->exhausted || !pack_clauses(packer, stop))
    return false;
  tables->spans = place_table(arena, packer->spans, tables->variables + 1, sizeof *packer->spans);
  tables->others = place_table(arena, packer->others, others, each);
  tables->literals = place_table(arena, packer->literals, literals, each);
  tables->short_numbers = place_table(arena, packer->numbers[0], totals[0], word);
  tables->long_numbers = place_table(arena, packer->numbers[1], totals[1], word);
  tables->long_starts = place_table(arena, packer->long_starts, starts, word);
  return !arena->exhausted;
}

bool load_walk_tables(WalkTables *tables, const WalkVariant *variant, bool is_narrow,
                      const Tuning *tuning, DeviceArena *arena, const Stop *stop) {
  Arena scratch = {0}, *room = arena->device->is_gpu ? &scratch : &arena->host;
  const size_t literals = 2 * (size_t)variant->variables + 2;
  Packer packer = {
      .variant = variant,
      .tables = tables,
      .literal_bytes = is_narrow ? sizeof(uint16_t) : sizeof(uint32_t),
      .ends = {ARENA_TAKE(&scratch, literals, uint32_t), ARENA_TAKE(&scratch, literals, uint32_t)},
      .spans = ARENA_RESERVE(room, variant->variables + 1, OccurrenceSpan)};
  choose_forms(&packer, tuning, arena->device);
  const bool loaded = !scratch.exhausted && !room->exhausted && count_occurrences(&packer, stop) &&
                      pack_and_place(&packer, arena, room, stop);
  arena->exhausted |= scratch.exhausted || room->exhausted;
  arena_release(&scratch);
  return loaded;
}
