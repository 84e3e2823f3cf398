// The part of a proof that is in memory: the clauses that were in force when it began, and the
// lemmas since, in their order. A clause is known by its index.
//
// Only the formula's variables that occur are numbered. A literal is twice that, plus 1 if
// negative.
#ifndef SRC_LRAT_WINDOW_H
#define SRC_LRAT_WINDOW_H

#include "base/arena.h"
#include "base/array.h"
#include "src/formula/formula.h"
#include "src/proof/citing.h"

#define NO_CLAUSE UINT32_MAX

typedef struct ProofClause {
  size_t start; // in `words`, of its literals and then of its citations
  uint64_t id;  // in the LRAT; 0 until it is there
  uint32_t size, citations, source;
  uint32_t end;       // no clause from this one on uses it
  uint32_t same_hash; // the next in its bucket
  bool is_numbered;   // and so not found by its literals
  bool is_hidden;     // from all that do not cite it
  bool is_deleted;
} ProofClause;

typedef struct Indices {
  uint32_t *items;
  size_t count, capacity;
} Indices;

// A source's lemmas, the oldest first.
typedef struct Register {
  Indices numbers, clauses;
} Register;

typedef struct Window {
  uint32_t variables, largest; // the latter in the file's numbering
  uint32_t *inner;             // by the file's variable; 0 if it does not occur
  int32_t *outer;              // by literal
  uint32_t *unit_of;           // by literal: the clause of it alone, or NO_CLAUSE
  bool *is_held;               // by literal; false between calls
  ProofClause *clauses;
  uint32_t *words, *buckets;
  Register *registers; // by source
  size_t count, capacity, word_count, word_capacity, bucket_count, register_count,
      register_capacity;
  Indices units;   // these are never deleted
  Indices endings; // the other visible clauses that have an end, in its order
  uint32_t empty;  // the first empty clause, or NO_CLAUSE
  uint32_t old;    // clauses that it began with
  size_t old_bytes, hashed;
  size_t lasting; // of its own lemmas, those in force
  bool exhausted; // memory has run out, and the window is of no use
  Arena arena;
} Window;

static inline bool indices_add(Indices *indices, uint32_t index) {
  if (!ARRAY_RESERVE(indices->items, indices->capacity, indices->count + 1))
    return false;
  indices->items[indices->count++] = index;
  return true;
}

void indices_reverse(Indices *indices);

// Free it in any case. An input clause that repeats a literal gets a lemma that does not.
void window_create(Window *window, const Formula *formula);
void window_free(Window *window);

// 0 if the formula does not have that variable.
static inline uint32_t window_literal(const Window *window, uint32_t variable, bool negative) {
  const uint32_t inner = variable <= window->largest ? window->inner[variable] : 0;
  return inner ? 2 * inner + negative : 0;
}

// Room for the next clause's literals and citations, or NULL.
uint32_t *window_reserve(Window *window, size_t words);

// Puts a clause or a cube of the formula into that room. False without memory.
bool window_spell(Window *window, const int32_t *list, bool negated, uint32_t *size);

// These take `size` literals from that room. Adding returns the clause, or NO_CLAUSE for a
// tautology. With a heading, `cited` has its citations.
uint32_t window_add(Window *window, uint32_t size, const Heading *heading, const void *cited);
void window_delete(Window *window, uint32_t size);

void window_release(Window *window, const Heading *heading);

// NO_CLAUSE if the window does not have that lemma.
uint32_t window_find(const Window *window, uint32_t source, uint32_t number);

// After the last step: gives the clauses that are still in force their end.
void window_close(Window *window);

// Begins the next window with the clauses in force, which must all have their ids.
void window_advance(Window *window);

static inline uint32_t *literals_of(const Window *window, uint32_t clause) {
  return window->words + window->clauses[clause].start;
}

static inline uint32_t *citations_in(const Window *window, uint32_t clause) {
  return literals_of(window, clause) + window->clauses[clause].size;
}

static inline size_t window_bytes(const Window *window) {
  return window->count * sizeof *window->clauses + window->word_count * sizeof *window->words;
}

#endif
