#include "src/lrat/bundle.h"

#include "base/array.h"

#define EACH_WORD(i) for (uint32_t i = 0; (i) < BUNDLE_WORDS; (i)++)

enum { CONFLICTING = 0 }; // no variable has this literal

typedef struct Listed {
  const uint32_t *literals;
  uint32_t size, clause;
} Listed;

// In these lanes the clause has implied the literal, or is false.
typedef struct Firing {
  LaneSet lanes;
  uint32_t clause, literal;
} Firing;

// All literals before `next` are false in the lane, except `watched`.
typedef struct Citation {
  const uint32_t *next, *end;
  uint32_t watched, clause, lane;
} Citation;

static inline bool has_any(const LaneSet *set) {
  uint64_t any = 0;
  EACH_WORD(i) any |= set->words[i];
  return any != 0;
}

static inline bool has_lane(const LaneSet *set, uint32_t lane) {
  return set->words[lane / 64] >> lane % 64 & 1;
}

static inline void add_lane(LaneSet *set, uint32_t lane) {
  set->words[lane / 64] |= (uint64_t)1 << lane % 64;
}

static size_t list_formula(Bundle *bundle, uint32_t first) {
  const Window *window = bundle->window;
  size_t literals = 0;
  for (uint32_t clause = 0; clause < first; clause++) {
    const ProofClause *known = &window->clauses[clause];
    if (known->is_numbered || known->is_deleted || known->size < 2)
      continue;
    const Listed listed = {literals_of(window, clause), known->size, clause};
    for (uint32_t i = 0; i < listed.size; i++)
      bundle->starts[listed.literals[i]]++;
    bundle->listed[bundle->listed_count++] = listed;
    literals += listed.size;
  }
  return literals;
}

void bundle_create(Bundle *bundle, const Window *window, uint32_t first) {
  const size_t literals = 2 * (size_t)window->variables;
  *bundle = (Bundle){.window = window, .exhausted = true};
  Arena *arena = &bundle->arena;
  bundle->listed = ARENA_RESERVE(arena, first, Listed);
  bundle->starts = ARENA_TAKE(arena, literals, size_t);
  bundle->due = ARENA_TAKE(arena, first / 64, uint64_t);
  bundle->is_false = ARENA_TAKE(arena, literals, LaneSet);
  bundle->is_explained = ARENA_TAKE(arena, window->variables, LaneSet);
  if (arena->exhausted)
    return;
  bundle->occurrences = ARENA_RESERVE(arena, list_formula(bundle, first), uint32_t);
  if ((bundle->exhausted = arena->exhausted))
    return;
  for (size_t literal = 0; literal < literals; literal++)
    bundle->starts[literal + 1] += bundle->starts[literal];
  for (uint32_t place = 0; place < bundle->listed_count; place++)
    for (uint32_t i = 0; i < bundle->listed[place].size; i++)
      bundle->occurrences[--bundle->starts[bundle->listed[place].literals[i]]] = place;
}

void bundle_free(Bundle *bundle) {
  for (uint32_t lane = 0; lane < BUNDLE_LANES; lane++)
    free(bundle->hints[lane].items);
  free(bundle->firings);
  free(bundle->citations);
  arena_release(&bundle->arena);
}

static inline void make_due(Bundle *bundle, uint32_t falsified) {
  for (size_t i = bundle->starts[falsified], end = bundle->starts[falsified + 1]; i < end; i++)
    bundle->due[bundle->occurrences[i] / 64] |= (uint64_t)1 << bundle->occurrences[i] % 64;
}

static inline void fire(Bundle *bundle, uint32_t clause, uint32_t literal, const LaneSet *lanes) {
  if (!ARRAY_RESERVE(bundle->firings, bundle->firing_capacity, bundle->firing_count + 1)) {
    bundle->exhausted = true;
    bundle->open = (LaneSet){0};
    return;
  }
  bundle->firings[bundle->firing_count++] = (Firing){*lanes, clause, literal};
  if (literal == CONFLICTING) {
    EACH_WORD(i) bundle->open.words[i] &= ~lanes->words[i];
    return;
  }
  EACH_WORD(i) bundle->is_false[literal ^ 1].words[i] |= lanes->words[i];
  make_due(bundle, literal ^ 1);
}

static inline void look_at(Bundle *bundle, const Listed *clause) {
  const LaneSet *const is_false = bundle->is_false;
  LaneSet none = bundle->open, few = none; // without a literal that is not false; with at most one
  for (uint32_t at = 0; at < clause->size; at++) {
    const uint32_t literal = clause->literals[at];
    EACH_WORD(i) {
      few.words[i] = (none.words[i] | (few.words[i] & is_false[literal].words[i])) &
                     ~is_false[literal ^ 1].words[i];
      none.words[i] &= is_false[literal].words[i] & few.words[i];
    }
  }
  if (!has_any(&few))
    return;
  if (has_any(&none))
    fire(bundle, clause->clause, CONFLICTING, &none);
  for (uint32_t at = 0; at < clause->size; at++) {
    LaneSet lanes;
    EACH_WORD(i) lanes.words[i] = few.words[i] & ~is_false[clause->literals[at]].words[i];
    if (has_any(&lanes))
      fire(bundle, clause->clause, clause->literals[at], &lanes);
  }
}

static void sweep(Bundle *bundle, bool backward) {
  const size_t words = divide_up(bundle->listed_count, 64);
  for (size_t done = 0; done < words; done++) {
    const size_t word = backward ? words - 1 - done : done;
    for (uint64_t ahead = UINT64_MAX, due; (due = bundle->due[word] & ahead);) {
      const uint32_t bit = (uint32_t)(backward ? 63 - __builtin_clzll(due) : __builtin_ctzll(due));
      ahead = backward ? ((uint64_t)1 << bit) - 1 : (UINT64_MAX << bit) << 1;
      bundle->due[word] &= ~((uint64_t)1 << bit);
      look_at(bundle, &bundle->listed[64 * word + bit]);
    }
  }
}

// False once the clause has no more to give.
static bool follow_citation(Bundle *bundle, Citation *citation) {
  const LaneSet *const is_false = bundle->is_false;
  const uint32_t lane = citation->lane;
  if (!has_lane(&bundle->open, lane))
    return false;
  if (has_lane(&is_false[citation->watched], lane))
    citation->watched = CONFLICTING;
  for (; citation->next < citation->end; citation->next++) {
    if (has_lane(&is_false[*citation->next], lane))
      continue;
    if (citation->watched != CONFLICTING)
      return true;
    citation->watched = *citation->next;
  }
  LaneSet only = {0};
  add_lane(&only, lane);
  if (!has_lane(&is_false[citation->watched ^ 1], lane))
    fire(bundle, citation->clause, citation->watched, &only);
  return false;
}

static void follow_citations(Bundle *bundle) {
  size_t kept = 0;
  for (size_t i = 0; i < bundle->citation_count; i++)
    if (follow_citation(bundle, &bundle->citations[i]))
      bundle->citations[kept++] = bundle->citations[i];
  bundle->citation_count = kept;
}

static void negate_lemma(Bundle *bundle, uint32_t lane) {
  const Window *window = bundle->window;
  const uint32_t lemma = bundle->lemmas[lane], *const cited = citations_in(window, lemma);
  const uint32_t citations = window->clauses[lemma].citations;
  bundle->hints[lane].count = 0;
  if ((bundle->exhausted |= !ARRAY_RESERVE(bundle->citations, bundle->citation_capacity,
                                           bundle->citation_count + citations)))
    return;
  add_lane(&bundle->open, lane);
  for (const uint32_t *literal = literals_of(window, lemma); literal < cited; literal++)
    add_lane(&bundle->is_false[*literal], lane);
  for (uint32_t i = citations; i-- > 0;) {
    __builtin_prefetch(literals_of(window, cited[i]));
    bundle->citations[bundle->citation_count++] = (Citation){
        literals_of(window, cited[i]), citations_in(window, cited[i]), CONFLICTING, cited[i], lane};
  }
}

static void assume(Bundle *bundle) {
  const Window *window = bundle->window;
  memset(bundle->is_false, 0, 2 * (size_t)window->variables * sizeof *bundle->is_false);
  bundle->open = (LaneSet){0};
  bundle->firing_count = bundle->citation_count = 0;
  for (uint32_t lane = 0; lane < bundle->count; lane++)
    negate_lemma(bundle, lane);
  for (uint32_t literal = 2; literal < 2 * window->variables; literal++)
    if (has_any(&bundle->is_false[literal]))
      make_due(bundle, literal);
  for (size_t i = 0; i < window->units.count && window->units.items[i] < bundle->lemmas[0]; i++) {
    const uint32_t unit = window->units.items[i];
    look_at(bundle, &(Listed){literals_of(window, unit), 1, unit});
  }
}

// For the lanes of one word, whose conflicts rest on the clause.
static void add_hint(Bundle *bundle, uint32_t clause, uint32_t word, uint64_t lanes) {
  const uint32_t *const end = citations_in(bundle->window, clause);
  LaneSet *const is_explained = bundle->is_explained;
  for (const uint32_t *literal = literals_of(bundle->window, clause); literal < end; literal++)
    is_explained[*literal / 2].words[word] |= lanes;
  for (; lanes; lanes &= lanes - 1)
    if (!indices_add(&bundle->hints[64 * word + (uint32_t)__builtin_ctzll(lanes)], clause))
      bundle->exhausted = true;
}

static void explain_conflicts(Bundle *bundle) {
  memset(bundle->is_explained, 0, bundle->window->variables * sizeof *bundle->is_explained);
  memset(&bundle->is_explained[CONFLICTING], UINT8_MAX, sizeof *bundle->is_explained);
  for (size_t at = bundle->firing_count; at-- > 0;) {
    Firing *const firing = &bundle->firings[at];
    uint32_t words = 0;
    EACH_WORD(i) {
      firing->lanes.words[i] &= bundle->is_explained[firing->literal / 2].words[i];
      words |= (uint32_t)(firing->lanes.words[i] != 0) << i;
    }
    for (; words; words &= words - 1) {
      const uint32_t word = (uint32_t)__builtin_ctz(words);
      add_hint(bundle, firing->clause, word, firing->lanes.words[word]);
    }
  }
}

static uint32_t count_open(const Bundle *bundle) {
  uint32_t count = 0;
  EACH_WORD(i) count += (uint32_t)__builtin_popcountll(bundle->open.words[i]);
  return count;
}

void bundle_find_hints(Bundle *bundle, uint32_t stragglers) {
  assume(bundle);
  size_t before = SIZE_MAX;
  while (before != bundle->firing_count && count_open(bundle) > stragglers) {
    before = bundle->firing_count;
    for (uint32_t backward = 0; backward < 2; backward++) {
      follow_citations(bundle);
      sweep(bundle, backward);
    }
  }
  explain_conflicts(bundle);
  for (uint32_t lane = 0; lane < bundle->count; lane++)
    indices_reverse(&bundle->hints[lane]);
}
