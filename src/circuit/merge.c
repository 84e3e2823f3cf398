#include "src/circuit/merge.h"

#include "base/map.h"
#include "src/circuit/function.h"

enum { MAX_LEMMA = 2 + 2 * TABLE_INPUTS };

// A class is a set of variables that are known to be equal or opposite.
typedef struct Merger {
  const Cnf *cnf;
  Drat *proof;
  Lists *lemmas;
  Function *functions;
  uint32_t count;
  Rows readers;     // by literal: the functions that have it as an input
  uint32_t *equals; // by literal: the one that stands for its class
  uint32_t *next;   // by variable: a ring of its class
  uint32_t *sizes;  // by the variable that stands for a class
  uint32_t *due, due_count;
  bool *is_due;       // by function
  Map known;          // by the hash of a normal form: a function that once had it, plus one
  size_t known_count; // at most twice `count`
  NormalForm forms[2];
  bool refuted, exhausted;
} Merger;

// A clause, and the variables on which to split until propagation shows it.
typedef struct Implied {
  uint32_t literals[MAX_LEMMA], length;
  uint32_t splits[2 * TABLE_INPUTS], split_count;
} Implied;

static void write_step(const Merger *merger, bool deletion, const uint32_t *literals,
                       uint32_t length) {
  uint8_t bytes[MAX_LEMMA * DRAT_LITERAL_BYTES + DRAT_BLOCK] = {0};
  size_t used = 0;
  for (uint32_t i = 0; i < length; i++)
    used += drat_encode(merger->proof->binary, merger->cnf->outer[literals[i]], bytes + used);
  drat_step(merger->proof, deletion, bytes, used, &(const Spelling){0});
}

// Each case is a longer clause. The shortest come last, and each makes two others needless.
static void prove(const Merger *merger, Implied *lemma) {
  uint32_t *cases = lemma->literals + lemma->length;
  for (uint32_t depth = lemma->split_count + 1; depth-- > 0;) {
    for (uint32_t row = 0; row < 1U << depth; row++) {
      for (uint32_t i = 0; i < depth; i++)
        cases[i] = 2 * lemma->splits[i] + (row >> i & 1);
      write_step(merger, false, lemma->literals, lemma->length + depth);
      for (uint32_t sign = 0; depth < lemma->split_count && lemma->length + depth && sign < 2;
           sign++) {
        cases[depth] = 2 * lemma->splits[depth] + sign;
        write_step(merger, true, lemma->literals, lemma->length + depth + 1);
      }
    }
  }
}

static void add_split(Implied *lemma, uint32_t variable) {
  bool is_new = true;
  for (uint32_t i = 0; i < lemma->length; i++)
    is_new &= lemma->literals[i] / 2 != variable;
  for (uint32_t i = 0; i < lemma->split_count; i++)
    is_new &= lemma->splits[i] != variable;
  if (is_new)
    lemma->splits[lemma->split_count++] = variable;
}

// The clause of two literals follows from the functions of both forms.
static void add_lemma(Merger *merger, uint32_t a, uint32_t b) {
  if (a == ALWAYS || b == ALWAYS)
    return;
  Implied lemma = {0};
  if (a != NEVER)
    lemma.literals[lemma.length++] = a;
  if (b != NEVER && b != a)
    lemma.literals[lemma.length++] = b;
  for (const NormalForm *form = merger->forms; form < merger->forms + 2; form++)
    for (uint32_t i = 0; i < form->support_count; i++)
      add_split(&lemma, form->support[i]);
  if (merger->proof)
    prove(merger, &lemma);
  for (uint32_t i = 0; i < lemma.length; i++)
    merger->exhausted |= !lists_add(merger->lemmas, merger->cnf->outer[lemma.literals[i]]);
  merger->exhausted |= !lists_add(merger->lemmas, 0);
}

static void make_due(Merger *merger, uint32_t function) {
  if (!merger->is_due[function])
    merger->due[merger->due_count++] = function;
  merger->is_due[function] = true;
}

// The smaller class joins the larger, and any joins that of the constants.
static void merge(Merger *merger, uint32_t first, uint32_t second) {
  const uint32_t a = merger->equals[first], b = merger->equals[second];
  if (a == b)
    return;
  add_lemma(merger, a ^ 1, b);
  add_lemma(merger, a, b ^ 1);
  if ((merger->refuted = a == (b ^ 1)))
    return;
  const uint32_t kept = (merger->sizes[a / 2] >= merger->sizes[b / 2] ? a : b) / 2;
  const uint32_t joining = (a ^ b) / 2 ^ kept;
  uint32_t variable = joining;
  do {
    for (uint32_t literal = 2 * variable; literal < 2 * variable + 2; literal++) {
      merger->equals[literal] ^= a ^ b;
      for (EACH_IN_ROW(reader, &merger->readers, literal))
        make_due(merger, reader);
    }
  } while ((variable = merger->next[variable]) != joining);
  const uint32_t after = merger->next[kept];
  merger->next[kept] = merger->next[joining];
  merger->next[joining] = after;
  merger->sizes[kept] += merger->sizes[joining];
}

static void visit(Merger *merger, uint32_t index) {
  const Function *own = &merger->forms[0].function, *other = &merger->forms[1].function;
  normalise(&merger->forms[0], &merger->functions[index], merger->equals);
  merger->forms[1].support_count = 0;
  if (own->count < 2) {
    merge(merger, own->output, own->count ? own->inputs[0] : (uint32_t)NEVER);
    return;
  }
  uint32_t *known = map_at(&merger->known, function_hash(own) | 1);
  if (*known)
    normalise(&merger->forms[1], &merger->functions[*known - 1], merger->equals);
  merger->known_count += !*known;
  if (*known && is_same_function(own, other))
    merge(merger, own->output, other->output);
  else
    *known = index + 1;
}

static void start_anew(Merger *merger) {
  map_clear(&merger->known);
  merger->known_count = 0;
  for (uint32_t index = merger->count; index-- > 0;)
    make_due(merger, index);
}

static void close_under_congruence(Merger *merger, const Stop *stop) {
  for (uint32_t variable = 0; variable < merger->cnf->variables; variable++) {
    merger->equals[2 * variable] = 2 * variable;
    merger->equals[2 * variable + 1] = 2 * variable + 1;
    merger->next[variable] = variable;
    merger->sizes[variable] = variable ? 1 : merger->cnf->variables;
  }
  start_anew(merger);
  for (size_t round = 0; merger->due_count && !merger->refuted && !stop_polled(stop, round);
       round++) {
    if (merger->known_count == 2 * (size_t)merger->count) // most entries are out of date by now
      start_anew(merger);
    const uint32_t index = merger->due[--merger->due_count];
    merger->is_due[index] = false;
    visit(merger, index);
  }
}

static bool read_functions(Merger *merger, const Tuning *given, const Stop *stop, Arena *arena) {
  const Cnf *cnf = merger->cnf;
  Tuning tuning = *given;
  tuning.circuit_table_work = given->merge_table_work;
  Arena scratch = {0};
  const GateSource source = {*cnf, cnf_occurrences(cnf, 0, UINT32_MAX, &scratch, NULL), &tuning};
  uint8_t *marks = ARENA_TAKE(&scratch, 2 * (size_t)cnf->variables, uint8_t);
  Gates gates;
  Rows inputs = {0};
  if (!scratch.exhausted && gates_find(&gates, &source, UINT32_MAX, false, &scratch)) {
    merger->functions = ARENA_TAKE(arena, gates.fanins.count, Function);
    inputs = rows_create(arena, gates.fanins.count, rows_total(&gates.fanins));
  }
  const bool ok = merger->functions && inputs.items;
  for (uint32_t i = 0; ok && i < gates.fanins.count && !stop_polled(stop, i); i++) {
    Function *function = &merger->functions[inputs.count];
    function->inputs = row_items(&inputs, inputs.count);
    if (function_of_gate(function, &gates.of[i], cnf, &source.occurrences, marks))
      rows_close(&inputs, function->count);
  }
  arena_release(&scratch);
  merger->count = inputs.count;
  if (ok)
    merger->readers = rows_transpose(&inputs, 2 * cnf->variables, 0, UINT32_MAX, arena, NULL);
  return ok;
}

bool merge_gates(const Cnf *cnf, const Tuning *tuning, Drat *proof, const Stop *stop,
                 Lists *lemmas) {
  Arena arena = {0};
  Merger merger = {.cnf = cnf, .proof = proof, .lemmas = lemmas};
  bool ok = read_functions(&merger, tuning, stop, &arena);
  merger.equals = ARENA_TAKE(&arena, 2 * (size_t)cnf->variables, uint32_t);
  merger.next = ARENA_TAKE(&arena, cnf->variables, uint32_t);
  merger.sizes = ARENA_TAKE(&arena, cnf->variables, uint32_t);
  merger.due = ARENA_TAKE(&arena, merger.count, uint32_t);
  merger.is_due = ARENA_TAKE(&arena, merger.count, bool);
  merger.known = map_create(&arena, 2 * (size_t)merger.count);
  for (size_t i = 0; i < COUNT_OF(merger.forms); i++)
    merger.forms[i].function.inputs = ARENA_RESERVE(&arena, cnf->variables, uint32_t);
  if ((ok &= !arena.exhausted))
    close_under_congruence(&merger, stop);
  arena_release(&arena);
  return ok && !merger.exhausted;
}
