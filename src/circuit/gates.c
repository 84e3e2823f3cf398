#include "src/circuit/gates.h"

#include "base/map.h"

// Truth tables have 16 rows. They are tried on pairs of clauses, and so only on so many.
enum { TABLE_FANINS = 4, WHOLE_TABLE = 0xffff, MAX_NARROW = 96 };
static const uint32_t COLUMNS[TABLE_FANINS] = {0xaaaa, 0xcccc, 0xf0f0, 0xff00};

// A few variables. The signature has a bit for each, and rules out most comparisons.
typedef struct Scope {
  uint64_t signature;
  uint32_t count;
  uint32_t variables[TABLE_FANINS];
} Scope;

// The short clauses that can forbid one literal, each with its other variables.
typedef struct Narrow {
  uint32_t output, count;
  uint32_t clauses[MAX_NARROW];
  Scope scopes[MAX_NARROW];
  uint32_t distinct_count;
  Scope distinct[MAX_NARROW]; // each of those scopes once
} Narrow;

// Returns the room for its fanins, or NULL. A fanin may be named twice.
static uint32_t *add_gate(Gates *gates, GateKind kind, uint32_t output, uint32_t fanin_count) {
  if (fanin_count > gates->max_fanins - rows_total(&gates->fanins))
    return NULL;
  Gate *gate = &gates->of[gates->fanins.count];
  uint32_t *fanins = row_items(&gates->fanins, gates->fanins.count);
  *gate = (Gate){kind, output, fanin_count, fanins, .other = gates->last[output / 2]};
  gates->last[output / 2] = gate;
  rows_close(&gates->fanins, fanin_count);
  return fanins;
}

static uint32_t *copy_fanins(uint32_t *fanins, const Rows *clauses, uint32_t clause,
                             uint32_t output) {
  for (EACH_IN_ROW(literal, clauses, clause))
    if (fanins && literal / 2 != output / 2)
      *fanins++ = literal / 2;
  return fanins;
}

// AND and OR of any width: a clause with the negated output, each of whose other literals implies
// the output.
static void find_conjunctions(Gates *gates, uint32_t output) {
  const Rows *clauses = &gates->source->cnf.clauses, *occurrences = &gates->source->occurrences;
  uint32_t implying = 0;
  for (EACH_IN_ROW(clause, occurrences, output)) {
    if (row_length(clauses, clause) == 2) {
      implying++;
      for (EACH_IN_ROW(literal, clauses, clause))
        gates->marks[literal ^ 1] = output; // and so the negated output itself
    }
  }
  for (EACH_IN_ROW(clause, occurrences, output ^ 1)) {
    const uint32_t fanins = row_length(clauses, clause) - 1;
    if (fanins < 2 || fanins > implying)
      continue;
    bool found = true;
    for (EACH_IN_ROW(literal, clauses, clause))
      found &= gates->marks[literal] == output;
    if (found)
      copy_fanins(add_gate(gates, GATE_FULL, output, fanins), clauses, clause, output);
    gates->claimed[clause] |= found;
  }
}

static void find_one_sided(Gates *gates, uint32_t output) {
  const Rows *clauses = &gates->source->cnf.clauses, *occurrences = &gates->source->occurrences;
  if (row_length(occurrences, output ^ 1) > gates->source->tuning->circuit_one_sided)
    return;
  uint32_t count = 0;
  for (EACH_IN_ROW(clause, occurrences, output ^ 1))
    count += row_length(clauses, clause) - 1;
  uint32_t *fanins = add_gate(gates, GATE_ONE_SIDED, output, count);
  for (EACH_IN_ROW(clause, occurrences, output ^ 1))
    fanins = copy_fanins(fanins, clauses, clause, output);
}

// `count` if it is not there.
static uint32_t place_in(const Scope *scope, uint32_t variable) {
  uint32_t place = 0;
  while (place < scope->count && scope->variables[place] != variable)
    place++;
  return place;
}

// False if the scope is full.
static bool widen_scope(Scope *scope, uint32_t variable) {
  if (place_in(scope, variable) < scope->count)
    return true;
  if (scope->count == TABLE_FANINS)
    return false;
  scope->variables[scope->count++] = variable;
  scope->signature |= UINT64_C(1) << variable % 64;
  return true;
}

static bool holds_all(const Scope *scope, const uint32_t *variables, uint32_t count) {
  while (count && place_in(scope, variables[count - 1]) < scope->count)
    count--;
  return !count;
}

static void note_distinct(Narrow *narrow, const Scope *scope) {
  for (const Scope *old = narrow->distinct; old < narrow->distinct + narrow->distinct_count; old++)
    if (old->signature == scope->signature && old->count == scope->count &&
        holds_all(old, scope->variables, scope->count))
      return;
  narrow->distinct[narrow->distinct_count++] = *scope;
}

static void gather_narrow(Narrow *narrow, const Gates *gates, uint32_t output) {
  const Rows *clauses = &gates->source->cnf.clauses;
  narrow->output = output;
  narrow->count = narrow->distinct_count = 0;
  for (EACH_IN_ROW(clause, &gates->source->occurrences, output ^ 1)) {
    if (row_length(clauses, clause) > TABLE_FANINS + 1 || gates->claimed[clause] ||
        narrow->count == MAX_NARROW)
      continue;
    Scope scope = {0};
    for (EACH_IN_ROW(literal, clauses, clause))
      if (literal / 2 != output / 2)
        widen_scope(&scope, literal / 2);
    narrow->clauses[narrow->count] = clause;
    narrow->scopes[narrow->count++] = scope;
    note_distinct(narrow, &scope);
  }
}

// The rows of the fanins' table in which the clauses forbid the output.
static uint32_t forbidden_rows(const Narrow *narrow, const Rows *clauses, const Scope *fanins) {
  uint32_t forbidden = 0;
  for (uint32_t i = 0; i < narrow->count; i++) {
    if (narrow->scopes[i].signature & ~fanins->signature)
      continue;
    uint32_t rows = WHOLE_TABLE;
    for (EACH_IN_ROW(literal, clauses, narrow->clauses[i])) {
      const uint32_t place = place_in(fanins, literal / 2);
      if (literal / 2 != narrow->output / 2)
        rows &= place == fanins->count ? 0 : literal % 2 ? COLUMNS[place] : ~COLUMNS[place];
    }
    forbidden |= rows;
  }
  return forbidden;
}

// Whether a table that the variable already has needs no other fanins than these.
static bool is_covered(const Gate *gate, const Gate *first_table, const Scope *fanins) {
  for (; gate && gate >= first_table; gate = gate->other)
    if (holds_all(fanins, gate->fanins, gate->fanin_count))
      return true;
  return false;
}

static void try_table(Gates *gates, const Narrow signs[2], const Scope *fanins) {
  const Rows *clauses = &gates->source->cnf.clauses;
  const uint32_t rows[2] = {forbidden_rows(&signs[0], clauses, fanins),
                            forbidden_rows(&signs[1], clauses, fanins)};
  gates->work += signs[0].count + signs[1].count;
  if ((rows[0] | rows[1]) != WHOLE_TABLE)
    return;
  uint32_t odd = 0;
  for (uint32_t place = 0; place < fanins->count; place++)
    odd ^= COLUMNS[place];
  const bool parity = !(rows[0] & rows[1]) && (rows[0] == odd || rows[1] == odd);
  uint32_t *room = add_gate(gates, parity ? GATE_PARITY : GATE_FULL, signs[rows[0] == odd].output,
                            fanins->count);
  if (room)
    memcpy(room, fanins->variables, fanins->count * sizeof *room);
}

// False unless they share a variable and fit in one.
static bool join_scopes(Scope *joined, const Scope *a, const Scope *b) {
  bool fits = true;
  *joined = *a;
  for (uint32_t i = 0; fits && i < b->count; i++)
    fits = widen_scope(joined, b->variables[i]);
  return fits && joined->count < a->count + b->count;
}

// Any small function. Its fanins are those of two clauses of opposite signs. Narrow ones come
// first, or a parity with a bystander would pass for a gate of its own.
static void find_tables(Gates *gates, uint32_t variable) {
  Narrow signs[2];
  gather_narrow(&signs[0], gates, 2 * variable);
  gather_narrow(&signs[1], gates, 2 * variable + 1);
  if (gates->last[variable] &&
      signs[0].count * signs[1].count > gates->source->tuning->circuit_few_pairs)
    return;
  const Gate *const first = gates->of + gates->fanins.count;
  const uint32_t most = gates->fanins.count + signs[0].count + signs[1].count;
  uint32_t sizes = 2; // a bit for each that is worth a look
  for (uint32_t size = 1; sizes >> size; size++) {
    for (uint32_t i = 0; sizes >> size & 1 && i < signs[0].distinct_count; i++) {
      gates->work += signs[1].distinct_count;
      for (uint32_t j = 0; j < signs[1].distinct_count && gates->fanins.count < most; j++) {
        Scope fanins;
        const Scope *a = &signs[0].distinct[i], *b = &signs[1].distinct[j];
        if (!(a->signature & b->signature) || !join_scopes(&fanins, a, b))
          continue;
        sizes |= 1U << fanins.count;
        if (fanins.count == size && !is_covered(gates->last[variable], first, &fanins))
          try_table(gates, signs, &fanins);
      }
    }
  }
}

// By a hash of their variables; a collision could only cost an input.
static bool find_reversible(Gates *gates, Arena *arena) {
  const Map firsts = map_create(arena, gates->fanins.count);
  for (uint32_t at = 0; !arena->exhausted && at < gates->fanins.count; at++) {
    Gate *gate = &gates->of[at];
    if (gate->kind == GATE_ONE_SIDED)
      continue;
    uint64_t hash = hash64(gate->output / 2);
    for (uint32_t i = 0; i < gate->fanin_count; i++)
      hash += hash64(gate->fanins[i]);
    uint32_t *first = map_at(&firsts, hash | 1);
    gate->repeat = *first;
    if (!*first)
      *first = at + 1;
    else if (gates->of[*first - 1].output / 2 != gate->output / 2)
      gate->reversible = gates->of[*first - 1].reversible = true;
  }
  return !arena->exhausted;
}

// Conjunctions come first and claim their clauses. Two of them that share their fanins would
// otherwise pass for a table with one of those as its output.
bool gates_find(Gates *gates, const GateSource *source, uint32_t max_inputs, bool one_sided_too,
                Arena *arena) {
  const uint32_t variables = source->cnf.variables, room = rows_total(&source->cnf.clauses) + 1;
  const size_t max_gates = 2 * ((size_t)room + variables);
  *gates = (Gates){.source = source,
                   .of = ARENA_RESERVE(arena, max_gates, Gate),
                   .fanins = rows_create(arena, max_gates, (size_t)TABLE_FANINS * room),
                   .max_fanins = TABLE_FANINS * room,
                   .last = ARENA_TAKE(arena, variables, const Gate *),
                   .marks = ARENA_TAKE(arena, 2 * (size_t)variables, uint32_t),
                   .claimed = ARENA_TAKE(arena, source->cnf.clauses.count, bool)};
  if (arena->exhausted)
    return false;
  for (uint32_t literal = 2; literal < 2 * variables; literal++)
    find_conjunctions(gates, literal);
  uint32_t gateless = 0;
  for (uint32_t variable = 1; variable < variables && gateless <= max_inputs; variable++) {
    if (is_constant(&source->cnf, variable))
      continue;
    if ((double)gates->work < source->tuning->circuit_table_work)
      find_tables(gates, variable);
    for (uint32_t sign = 0; one_sided_too && sign < 2; sign++)
      find_one_sided(gates, 2 * variable + sign);
    gateless += !gates->last[variable];
  }
  return gateless <= max_inputs && find_reversible(gates, arena);
}
