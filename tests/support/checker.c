#include "tests/support/checker.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "tests/support/proof_reader.h"
#include "tests/support/support.h"

enum { BUCKETS = 1 << 14 };

// The first two literals are watched. A unit clause and the empty one wait under literal 0.
typedef struct Clause Clause;
struct Clause {
  Clause *older, *same_bucket, *next_watcher[2];
  bool deleted;
  size_t size;
  int32_t literals[];
};

typedef struct Checker {
  Clause *newest, *buckets[BUCKETS];
  Clause **watchers; // by slot_of
  bool *is_true;     // likewise; all false between steps
  int32_t *trail;
  size_t assigned;
} Checker;

static size_t slot_of(int32_t literal) { return 2 * (size_t)variable_of(literal) + (literal < 0); }
static bool holds(const Checker *checker, int32_t literal) {
  return checker->is_true[slot_of(literal)];
}

static void assign(Checker *checker, int32_t literal) {
  if (!holds(checker, literal))
    checker->trail[checker->assigned++] = literal;
  checker->is_true[slot_of(literal)] = true;
}

static void forget(Checker *checker) {
  while (checker->assigned)
    checker->is_true[slot_of(checker->trail[--checker->assigned])] = false;
}

// Puts the list's literals on the trail, once each, and returns their bucket.
static Clause **gather(Checker *checker, const int32_t *list) {
  for (; *list; list++)
    assign(checker, *list);
  uint64_t hash = 0;
  for (size_t i = 0; i < checker->assigned; i++)
    hash += random_bits(&(Random){slot_of(checker->trail[i])});
  return &checker->buckets[hash % BUCKETS];
}

static void watch(Checker *checker, Clause *clause, size_t side, int32_t literal) {
  clause->next_watcher[side] = checker->watchers[slot_of(literal)];
  checker->watchers[slot_of(literal)] = clause;
}

static void add_clause(Checker *checker, const int32_t *list) {
  Clause **bucket = gather(checker, list);
  Clause *clause = calloc(1, sizeof *clause + checker->assigned * sizeof(int32_t));
  EXPECT(clause, "memory for a clause");
  *clause = (Clause){.older = checker->newest, .same_bucket = *bucket, .size = checker->assigned};
  memcpy(clause->literals, checker->trail, clause->size * sizeof(int32_t));
  checker->newest = *bucket = clause;
  watch(checker, clause, 0, clause->size > 1 ? clause->literals[0] : 0);
  if (clause->size > 1)
    watch(checker, clause, 1, clause->literals[1]);
  forget(checker);
}

// False if there was no such clause.
static bool delete_clause(Checker *checker, const int32_t *list) {
  Clause **link = gather(checker, list);
  for (; *link; link = &(*link)->same_bucket) {
    size_t shared = 0;
    for (size_t i = 0; i < (*link)->size; i++)
      shared += holds(checker, (*link)->literals[i]);
    if (shared == (*link)->size && shared == checker->assigned)
      break;
  }
  forget(checker);
  Clause *found = *link;
  if (found) {
    found->deleted = true;
    *link = found->same_bucket;
  }
  return found != NULL;
}

static void visit_watchers(Checker *checker, int32_t falsified) {
  for (Clause **link = &checker->watchers[slot_of(falsified)]; *link;) {
    Clause *clause = *link;
    int32_t *literals = clause->literals;
    const size_t side = literals[1] == falsified;
    size_t other = 2;
    while (other < clause->size && holds(checker, -literals[other]))
      other++;
    if (clause->deleted) {
      *link = clause->next_watcher[side];
    } else if (other < clause->size) {
      *link = clause->next_watcher[side];
      literals[side] = literals[other];
      literals[other] = falsified;
      watch(checker, clause, side, literals[side]);
    } else {
      assign(checker, literals[!side]);
      link = &clause->next_watcher[side];
    }
  }
}

static bool follows(Checker *checker, const int32_t *list) {
  bool conflict = false;
  for (; *list; list++)
    assign(checker, -*list);
  for (const Clause *unit = checker->watchers[0]; unit; unit = unit->next_watcher[0]) {
    conflict |= !unit->deleted && !unit->size;
    if (!unit->deleted && unit->size)
      assign(checker, unit->literals[0]);
  }
  for (size_t next = 0; !conflict && next < checker->assigned; next++) {
    conflict = holds(checker, -checker->trail[next]);
    visit_watchers(checker, -checker->trail[next]);
  }
  forget(checker);
  return conflict;
}

// Each resolvent on the first literal follows. That keeps some model, but not each: under cubes it
// would prove nothing.
static bool is_rat(Checker *checker, const int32_t *list) {
  Lists resolvent = {0};
  bool holds_so_far = list[0] != 0;
  for (const Clause *clause = checker->newest; clause && holds_so_far; clause = clause->older) {
    resolvent.length = 0;
    for (size_t i = 0; i < clause->size; i++)
      if (clause->literals[i] != -list[0])
        add_literal(&resolvent, clause->literals[i]);
    if (clause->deleted || resolvent.length == clause->size)
      continue;
    EXPECT(lists_add_list(&resolvent, list), "memory for a resolvent");
    holds_so_far = follows(checker, resolvent.literals);
  }
  lists_free(&resolvent);
  return holds_so_far;
}

static const char *follow_steps(Checker *checker, const Formula *formula, ProofReader reader,
                                Lists *step) {
  while (reader.next < reader.end) {
    bool deletion;
    if (!read_kind(&reader, &deletion) || !read_list(&reader, formula->variables, true, step))
      return "a malformed step";
    if (deletion && !delete_clause(checker, step->literals))
      return "the deletion of a clause that is not there";
    if (!deletion && !follows(checker, step->literals) &&
        (formula->cubes.count || !is_rat(checker, step->literals)))
      return "a lemma that does not follow";
    if (!deletion && !step->literals[0])
      return NULL;
    if (!deletion)
      add_clause(checker, step->literals);
  }
  const int32_t *cube = formula->cubes.literals;
  for (size_t i = 0; i < formula->cubes.count; i++, cube = list_after(cube)) {
    step->length = 0;
    for (const int32_t *literal = cube; *literal; literal++)
      add_literal(step, -*literal);
    add_literal(step, 0);
    if (!delete_clause(checker, step->literals))
      return "a cube that is not refuted";
    add_clause(checker, step->literals); // the cube may come again
  }
  return formula->cubes.count ? NULL : "no empty clause";
}

const char *proof_fault(const Formula *formula, const uint8_t *proof, size_t length) {
  const size_t slots = 2 * ((size_t)formula->variables + 1);
  Checker checker = {.watchers = calloc(slots, sizeof(Clause *)),
                     .is_true = calloc(slots, sizeof(bool)),
                     .trail = calloc(slots, sizeof(int32_t))};
  EXPECT(checker.watchers && checker.is_true && checker.trail, "memory for the checker");
  const int32_t *list = formula->clauses.literals;
  for (size_t i = 0; i < formula->clauses.count; i++, list = list_after(list))
    add_clause(&checker, list);
  Lists step = {0};
  const ProofReader reader = proof_reader(proof, length);
  const char *fault = follow_steps(&checker, formula, reader, &step);
  while (checker.newest) {
    Clause *clause = checker.newest;
    checker.newest = clause->older;
    free(clause);
  }
  lists_free(&step);
  free(checker.watchers);
  free(checker.is_true);
  free(checker.trail);
  return fault;
}

uint8_t *read_all(int descriptor, size_t *length) {
  uint8_t *bytes = NULL;
  *length = 0;
  for (ssize_t got = 1; got > 0; *length += (size_t)got) {
    bytes = realloc(bytes, *length + MEBIBYTE);
    EXPECT(bytes, "memory for a file");
    got = read(descriptor, bytes + *length, MEBIBYTE);
    EXPECT(got >= 0, "a readable file");
  }
  return bytes;
}
