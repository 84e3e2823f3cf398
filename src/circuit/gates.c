#include "src/circuit/gates.h"

#include <string.h>

#include "base/map.h"
#include "base/random.h"

// Truth tables have 16 rows. They are tried on pairs of nogoods, and so only on so many.
enum { TABLE_FANINS = 4, WHOLE_TABLE = 0xffff, MAX_NARROW = 96 };
static const uint32_t COLUMNS[TABLE_FANINS] = {0xaaaa, 0xcccc, 0xf0f0, 0xff00};

enum { FEW_PAIRS = 256 }; // more are not worth it for a variable that has a conjunction
enum { MAX_ONE_SIDED_NOGOODS = 4 };
enum { MAX_WORK = 1 << 22 }; // on tables; circuits take less, but a formula of dense clusters more

// A few variables. The signature has a bit for each, and rules out most comparisons.
typedef struct Scope {
  uint64_t signature;
  uint32_t count;
  uint16_t variables[TABLE_FANINS];
} Scope;

// The short nogoods that hold one literal, each with its other variables.
typedef struct Narrow {
  uint32_t literal, count;
  uint32_t nogoods[MAX_NARROW];
  Scope scopes[MAX_NARROW];
  uint32_t distinct_count;
  Scope distinct[MAX_NARROW]; // each of those scopes once
} Narrow;

static bool make_room(Gates *gates, const Residue *residue, Arena *arena) {
  const uint32_t literals = 2 * residue->problem.shape.variables;
  const uint32_t most_fanins = TABLE_FANINS * residue->all.end;
  *gates = (Gates){.of = ARENA_TAKE(arena, 2 * (size_t)residue->all.end + literals, Gate),
                   .fanins = ARENA_TAKE(arena, most_fanins, uint16_t),
                   .most_fanins = most_fanins,
                   .last = ARENA_TAKE(arena, literals / 2, const Gate *),
                   .marks = ARENA_TAKE(arena, literals, uint32_t),
                   .claimed = ARENA_TAKE(arena, residue->problem.count, bool)};
  return !arena->exhausted;
}

// Returns the room for its fanins, or NULL. A fanin may be named twice.
static uint16_t *add_gate(Gates *gates, GateKind kind, uint32_t output, uint32_t fanin_count) {
  if (fanin_count > gates->most_fanins - gates->fanin_count)
    return NULL;
  uint16_t *fanins = gates->fanins + gates->fanin_count;
  gates->of[gates->count] =
      (Gate){kind, output, fanin_count, fanins, .other = gates->last[output / 2]};
  gates->last[output / 2] = &gates->of[gates->count++];
  gates->fanin_count += fanin_count;
  return fanins;
}

static uint16_t *copy_others(uint16_t *variables, const Problem *problem, uint32_t nogood,
                             uint32_t left_out) {
  for (EACH_LITERAL_OF(literal, problem, nogood))
    if (variables && literal != left_out)
      *variables++ = (uint16_t)(literal / 2);
  return variables;
}

// AND and OR of any width: one nogood, each of whose other literals the negated output implies.
static void find_conjunctions(Gates *gates, const Residue *residue, uint32_t output) {
  const Problem *problem = &residue->problem;
  uint32_t implied = 0;
  for (EACH_NOGOOD_WITH(nogood, &residue->all, output ^ 1)) {
    if (nogood_width(problem, nogood) == 2) {
      implied++;
      for (EACH_LITERAL_OF(literal, problem, nogood))
        gates->marks[literal ^ 1] = output; // and so the output itself
    }
  }
  for (EACH_NOGOOD_WITH(nogood, &residue->all, output)) {
    const uint32_t fanins = nogood_width(problem, nogood) - 1;
    if (fanins < 2 || fanins > implied)
      continue;
    bool found = true;
    for (EACH_LITERAL_OF(literal, problem, nogood))
      found &= gates->marks[literal] == output;
    if (found)
      copy_others(add_gate(gates, GATE_FULL, output, fanins), problem, nogood, output);
    gates->claimed[nogood] |= found;
  }
}

static void find_one_sided(Gates *gates, const Residue *residue, uint32_t output) {
  if (occurrences_of(residue, output) > MAX_ONE_SIDED_NOGOODS)
    return;
  uint32_t count = 0;
  for (EACH_NOGOOD_WITH(nogood, &residue->all, output))
    count += nogood_width(&residue->problem, nogood) - 1;
  uint16_t *fanins = add_gate(gates, GATE_ONE_SIDED, output, count);
  for (EACH_NOGOOD_WITH(nogood, &residue->all, output))
    fanins = copy_others(fanins, &residue->problem, nogood, output);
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
  scope->variables[scope->count++] = (uint16_t)variable;
  scope->signature |= UINT64_C(1) << variable % 64;
  return true;
}

static bool holds_all(const Scope *scope, const uint16_t *variables, uint32_t count) {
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

static void gather_narrow(Narrow *narrow, const Gates *gates, const Residue *residue,
                          uint32_t output) {
  narrow->literal = output;
  narrow->count = narrow->distinct_count = 0;
  for (EACH_NOGOOD_WITH(nogood, &residue->all, output)) {
    if (nogood_width(&residue->problem, nogood) > TABLE_FANINS + 1 || gates->claimed[nogood] ||
        narrow->count == MAX_NARROW)
      continue;
    Scope scope = {0};
    for (EACH_LITERAL_OF(literal, &residue->problem, nogood))
      if (literal != output)
        widen_scope(&scope, literal / 2);
    narrow->nogoods[narrow->count] = nogood;
    narrow->scopes[narrow->count++] = scope;
    note_distinct(narrow, &scope);
  }
}

// The rows of the fanins' table in which the nogoods forbid their literal.
static uint32_t forbidden_rows(const Narrow *narrow, const Problem *problem, const Scope *fanins) {
  uint32_t forbidden = 0;
  for (uint32_t i = 0; i < narrow->count; i++) {
    if (narrow->scopes[i].signature & ~fanins->signature)
      continue;
    uint32_t rows = WHOLE_TABLE;
    for (EACH_LITERAL_OF(literal, problem, narrow->nogoods[i])) {
      const uint32_t place = place_in(fanins, literal / 2);
      if (literal != narrow->literal)
        rows &= place == fanins->count ? 0 : literal % 2 ? ~COLUMNS[place] : COLUMNS[place];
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

static void try_table(Gates *gates, const Narrow signs[2], const Problem *problem,
                      const Scope *fanins) {
  const uint32_t rows[2] = {forbidden_rows(&signs[0], problem, fanins),
                            forbidden_rows(&signs[1], problem, fanins)};
  gates->work += signs[0].count + signs[1].count;
  if ((rows[0] | rows[1]) != WHOLE_TABLE)
    return;
  uint32_t odd = 0;
  for (uint32_t place = 0; place < fanins->count; place++)
    odd ^= COLUMNS[place];
  const bool parity = !(rows[0] & rows[1]) && (rows[0] == odd || rows[1] == odd);
  uint16_t *room = add_gate(gates, parity ? GATE_PARITY : GATE_FULL, signs[rows[0] == odd].literal,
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

// Any small function. Its fanins are those of two nogoods of opposite signs. Narrow ones come
// first, or a parity with a bystander would pass for a gate of its own.
static void find_tables(Gates *gates, const Residue *residue, uint32_t variable) {
  Narrow signs[2];
  gather_narrow(&signs[0], gates, residue, 2 * variable);
  gather_narrow(&signs[1], gates, residue, 2 * variable + 1);
  if (gates->last[variable] && signs[0].count * signs[1].count > FEW_PAIRS)
    return;
  const Gate *const first = gates->of + gates->count;
  const uint32_t most = gates->count + signs[0].count + signs[1].count;
  uint32_t sizes = 2; // a bit for each that is worth a look
  for (uint32_t size = 1; sizes >> size; size++) {
    for (uint32_t i = 0; sizes >> size & 1 && i < signs[0].distinct_count; i++) {
      gates->work += signs[1].distinct_count;
      for (uint32_t j = 0; j < signs[1].distinct_count && gates->count < most; j++) {
        Scope fanins;
        const Scope *a = &signs[0].distinct[i], *b = &signs[1].distinct[j];
        if (!(a->signature & b->signature) || !join_scopes(&fanins, a, b))
          continue;
        sizes |= 1U << fanins.count;
        if (fanins.count == size && !is_covered(gates->last[variable], first, &fanins))
          try_table(gates, signs, &residue->problem, &fanins);
      }
    }
  }
}

// By a hash of their variables; a collision could only cost an input.
static bool find_reversible(Gates *gates, Arena *arena) {
  const Map firsts = map_create(arena, gates->count);
  for (uint32_t at = 0; !arena->exhausted && at < gates->count; at++) {
    Gate *gate = &gates->of[at];
    if (gate->kind == GATE_ONE_SIDED)
      continue;
    uint64_t hash = random_bits(&(Random){gate->output / 2});
    for (uint32_t i = 0; i < gate->fanin_count; i++)
      hash += random_bits(&(Random){gate->fanins[i]});
    uint32_t *first = map_at(&firsts, hash | 1);
    gate->repeat = *first;
    if (!*first)
      *first = at + 1;
    else if (gates->of[*first - 1].output / 2 != gate->output / 2)
      gate->reversible = gates->of[*first - 1].reversible = true;
  }
  return !arena->exhausted;
}

// Conjunctions come first and claim their nogoods. Two of them that share their fanins would
// otherwise pass for a table with one of those as its output.
bool gates_find(Gates *gates, const Residue *residue, uint32_t most_inputs, bool one_sided_too,
                Arena *arena) {
  const uint32_t variables = residue->problem.shape.variables;
  if (!make_room(gates, residue, arena))
    return false;
  for (uint32_t literal = 2; literal < 2 * variables; literal++)
    find_conjunctions(gates, residue, literal);
  uint32_t gateless = 0;
  for (uint32_t variable = 1; variable < variables && gateless <= most_inputs; variable++) {
    if (is_constant(&residue->problem, variable))
      continue;
    if (gates->work < MAX_WORK)
      find_tables(gates, residue, variable);
    for (uint32_t sign = 0; one_sided_too && sign < 2; sign++)
      find_one_sided(gates, residue, 2 * variable + sign);
    gateless += !gates->last[variable];
  }
  return gateless <= most_inputs && find_reversible(gates, arena);
}
