#include "base/array.h"
#include "tests/support/checker.h"
#include "tests/support/proof_reader.h"
#include "tests/support/support.h"

typedef struct Entry {
  size_t start; // in `clauses`
  bool deleted, used;
} Entry;

typedef struct Checker {
  size_t variables;
  Lists clauses;
  Entry *entries; // by id
  size_t capacity;
  bool *is_false; // indexed by signed literals
  Lists falsified, lemma, hints;
} Checker;

static void add_clause(Checker *checker, const int32_t *list) {
  const size_t id = checker->clauses.count + 1, start = checker->clauses.length;
  EXPECT(ARRAY_RESERVE(checker->entries, checker->capacity, id + 1) &&
             lists_add_list(&checker->clauses, list),
         "memory for a clause");
  checker->entries[id] = (Entry){.start = start};
}

static void add_inputs(Checker *checker, const Formula *formula) {
  const int32_t *list = formula->clauses.literals;
  for (size_t i = 0; i < formula->clauses.count; i++, list = list_after(list))
    add_clause(checker, list);
  uint32_t selector = 0;
  for (size_t i = 0; i < formula->clauses.length; i++)
    selector = max_u32(selector, variable_of(formula->clauses.literals[i]));
  for (size_t i = 0; i < formula->cubes.length; i++)
    selector = max_u32(selector, variable_of(formula->cubes.literals[i]));
  Lists selectors = {0};
  for (size_t i = 0; i < formula->cubes.length; i++) {
    const int32_t literal = formula->cubes.literals[i];
    if (literal)
      add_clause(checker, (const int32_t[]){-(int32_t)selector - 1, literal, 0});
    else
      add_literal(&selectors, (int32_t)++selector);
  }
  add_literal(&selectors, 0);
  if (formula->cubes.count)
    add_clause(checker, selectors.literals);
  lists_free(&selectors);
  checker->variables = max_u32(formula->variables, selector);
}

// NULL unless the id is that of a clause in force.
static const int32_t *clause_at(const Checker *checker, int32_t id) {
  return id > 0 && !checker->entries[id].deleted
             ? checker->clauses.literals + checker->entries[id].start
             : NULL;
}

static void falsify(Checker *checker, int32_t literal) {
  checker->is_false[literal] = true;
  add_literal(&checker->falsified, literal);
}

static void undo(Checker *checker, size_t kept) {
  while (checker->falsified.length > kept)
    checker->is_false[checker->falsified.literals[--checker->falsified.length]] = false;
}

typedef enum Outcome { BAD_HINT, NO_CONFLICT, CONFLICT } Outcome;

// Takes the positive hints from `*hint` on. Only the last may be false.
static Outcome propagate(Checker *checker, const int32_t **hint) {
  while (**hint > 0) {
    const int32_t id = *(*hint)++, *clause = clause_at(checker, id);
    if (!clause)
      return BAD_HINT;
    checker->entries[id].used = true;
    int32_t open = 0;
    for (; *clause; clause++) {
      if (!checker->is_false[*clause] && (open || checker->is_false[-*clause]))
        return BAD_HINT;
      open = checker->is_false[*clause] ? open : *clause;
    }
    if (!open)
      return **hint > 0 ? BAD_HINT : CONFLICT;
    falsify(checker, -open);
  }
  return NO_CONFLICT;
}

static bool has_literal(const int32_t *clause, int32_t literal) {
  while (*clause && *clause != literal)
    clause++;
  return *clause;
}

// Each clause with the negated pivot is named in turn by a negative hint, and then refuted.
static bool is_rat(Checker *checker, const int32_t *hint) {
  const int32_t pivot = checker->lemma.literals[0];
  const size_t kept = checker->falsified.length;
  for (int32_t id = 1; pivot && (size_t)id <= checker->clauses.count; id++) {
    const int32_t *clause = clause_at(checker, id);
    if (!clause || !has_literal(clause, -pivot))
      continue;
    if (*hint++ != -id)
      return false;
    bool is_blocked = false;
    for (; *clause; clause++) {
      is_blocked |= *clause != -pivot && checker->is_false[-*clause];
      if (*clause != -pivot && !checker->is_false[*clause])
        falsify(checker, *clause);
    }
    if (!is_blocked && propagate(checker, &hint) != CONFLICT)
      return false;
    undo(checker, kept);
  }
  return pivot && !*hint;
}

static const char *check_lemma(Checker *checker) {
  for (const int32_t *literal = checker->lemma.literals; *literal; literal++) {
    if (checker->is_false[*literal] || checker->is_false[-*literal])
      return "a lemma with a variable twice";
    falsify(checker, *literal);
  }
  const int32_t *hint = checker->hints.literals;
  const Outcome outcome = propagate(checker, &hint);
  if (outcome == BAD_HINT || (outcome == CONFLICT && *hint))
    return "a hint that is out of place";
  if (outcome == NO_CONFLICT && !is_rat(checker, hint))
    return "a lemma that does not follow";
  undo(checker, 0);
  add_clause(checker, checker->lemma.literals);
  return NULL;
}

static const char *check_deletion(Checker *checker) {
  for (const int32_t *id = checker->hints.literals; *id; id++) {
    if (!clause_at(checker, *id))
      return "the deletion of a clause that is not there";
    checker->entries[*id].deleted = true;
  }
  return NULL;
}

static bool is_within(const int32_t *clause, const int32_t *other) {
  while (*clause && has_literal(other, *clause))
    clause++;
  return !*clause;
}

static const char *check_remainder(const Checker *checker, const Lists *left) {
  const int32_t *list = left->literals;
  size_t found = 0;
  for (int32_t id = 1; (size_t)id <= checker->clauses.count && found < left->count; id++) {
    const int32_t *clause = clause_at(checker, id);
    if (clause && is_within(clause, list) && is_within(list, clause)) {
      list = list_after(list);
      found++;
    }
  }
  return found < left->count ? "a clause that the part does not leave" : NULL;
}

static const char *follow_steps(Checker *checker, ProofReader reader, const Formula *after) {
  while (reader.next < reader.end) {
    const size_t last = checker->clauses.count;
    int64_t id = (int64_t)last;
    bool deletion = false;
    if ((!reader.binary && !read_number(&reader, false, &id)) || !read_kind(&reader, &deletion) ||
        (reader.binary && !deletion && !read_number(&reader, false, &id)) ||
        (!deletion && !read_list(&reader, checker->variables, false, &checker->lemma)) ||
        !read_list(&reader, last, true, &checker->hints))
      return "a malformed step";
    if (id != (int64_t)last + !deletion)
      return "an id that is out of turn";
    const char *fault = deletion ? check_deletion(checker) : check_lemma(checker);
    if (fault)
      return fault;
    if (!deletion && !checker->lemma.literals[0])
      return reader.next < reader.end ? "a step after the empty clause" : NULL;
  }
  return after ? check_remainder(checker, &after->clauses) : "no empty clause";
}

static const char *find_fault(const Formula *formula, ProofReader reader, const Formula *after,
                              size_t *unused) {
  Checker checker = {0};
  add_inputs(&checker, formula);
  const size_t inputs = checker.clauses.count;
  bool *values = calloc(2 * checker.variables + 1, sizeof *values);
  EXPECT(values, "memory for the checker");
  checker.is_false = values + checker.variables;
  const char *fault = follow_steps(&checker, reader, after);
  *unused = 0;
  for (size_t id = inputs + 1; id < checker.clauses.count; id++)
    *unused += !checker.entries[id].used;
  free(values);
  free(checker.entries);
  lists_free(&checker.clauses);
  lists_free(&checker.falsified);
  lists_free(&checker.lemma);
  lists_free(&checker.hints);
  return fault;
}

const char *lrat_fault(const Formula *formula, const uint8_t *proof, size_t length,
                       size_t *unused) {
  return find_fault(formula, proof_reader(proof, length), NULL, unused);
}

const char *lrat_part_fault(const Formula *formula, const uint8_t *proof, size_t length,
                            const Formula *after) {
  return find_fault(formula, proof_reader(proof, length), after, &(size_t){0});
}
