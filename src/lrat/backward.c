#include "src/lrat/backward.h"

#include <pthread.h>
#include <stdatomic.h>
#include <string.h>

#include "kernels/device/thread_pool.h"
#include "src/lrat/bundle.h"
#include "src/lrat/hints.h"

enum { PAGE_WORDS = 1 << 16, LEMMAS_BETWEEN_POLLS = 256 };

// Segments are counted from the window's end.
typedef struct Pass {
  const Window *window;
  Derivations *derivations;
  bool *is_needed, *is_finished; // by clause, and by segment
  uint32_t segment_length, segments;
  _Atomic uint32_t taken, settled; // all segments before `settled` are finished
  Indices citing;                  // the lemmas for the bundles
  _Atomic size_t bundled;          // of those, so many have been taken
  uint32_t stragglers;
  Stop stop;
  pthread_mutex_t lock; // of `is_finished`, the arena and the failure
  Failure *failure;
} Pass;

typedef struct Page {
  uint32_t *next;
  size_t left;
} Page;

static void give_up(Pass *pass, const char *cause) {
  pthread_mutex_lock(&pass->lock);
  fail(pass->failure, "%s", cause);
  pthread_mutex_unlock(&pass->lock);
  stop_raise(&pass->stop);
}

static bool keep_hints(Pass *pass, Page *page, const uint32_t *hints, size_t count,
                       uint32_t lemma) {
  const size_t words = count + 1;
  if (page->left < words) {
    page->left = max_size(words, PAGE_WORDS);
    pthread_mutex_lock(&pass->lock);
    page->next = ARENA_RESERVE(&pass->derivations->arena, page->left, uint32_t);
    pthread_mutex_unlock(&pass->lock);
  }
  if (!page->next)
    return false;
  pass->derivations->hints[lemma] = page->next;
  page->next[0] = (uint32_t)count;
  memcpy(page->next + 1, hints, count * sizeof *page->next);
  page->next += words;
  page->left -= words;
  return true;
}

static bool check_bundle(Pass *pass, Bundle *bundle, Page *page) {
  bundle_find_hints(bundle, pass->stragglers);
  for (uint32_t lane = 0; lane < bundle->count && !bundle->exhausted; lane++) {
    const Indices *hints = &bundle->hints[lane];
    for (size_t i = 0; i < hints->count; i++)
      mark_needed(pass->is_needed, hints->items[i]);
    if (hints->count && !keep_hints(pass, page, hints->items, hints->count, bundle->lemmas[lane]))
      return false;
  }
  return !bundle->exhausted;
}

static void check_bundles(const void *arguments, uint32_t team, uint32_t teams) {
  (void)team;
  (void)teams;
  Pass *pass = *(Pass *const *)arguments;
  Bundle bundle;
  Page page = {0};
  bundle_create(&bundle, pass->window, pass->citing.items[0]);
  bool ok = !bundle.exhausted;
  for (size_t first;
       ok && !stop_requested(&pass->stop) &&
       (first = atomic_fetch_add(&pass->bundled, BUNDLE_LANES)) < pass->citing.count;) {
    bundle.count = (uint32_t)min_size(pass->citing.count - first, BUNDLE_LANES);
    memcpy(bundle.lemmas, pass->citing.items + first, bundle.count * sizeof *bundle.lemmas);
    ok = check_bundle(pass, &bundle, &page);
  }
  if (!ok)
    give_up(pass, "out of memory");
  bundle_free(&bundle);
}

static void check_segment(Pass *pass, uint32_t segment, Hinter *hinter, Page *page) {
  const Window *window = pass->window;
  const uint32_t end = (uint32_t)window->count - segment * pass->segment_length;
  const uint32_t first = end - min_u32(end, pass->segment_length);
  for (uint32_t lemma = end; lemma-- > first;) {
    const ProofClause *clause = &window->clauses[lemma];
    if (lemma % LEMMAS_BETWEEN_POLLS == 0 && stop_requested(&pass->stop))
      return;
    const bool is_suspect = clause->end > end && atomic_load(&pass->settled) < segment;
    if (clause->id || pass->derivations->hints[lemma] ||
        !(is_suspect || __atomic_load_n(&pass->is_needed[lemma], __ATOMIC_RELAXED)))
      continue;
    const bool follows = find_hints(hinter, lemma);
    if (hinter->propagator.exhausted || !follows ||
        !keep_hints(pass, page, hinter->hints, hinter->hint_count, lemma)) {
      give_up(pass, follows || hinter->propagator.exhausted
                        ? "out of memory"
                        : "internal error: a lemma of the proof does not follow");
      return;
    }
  }
}

static void finish_segment(Pass *pass, uint32_t segment) {
  pthread_mutex_lock(&pass->lock);
  pass->is_finished[segment] = true;
  while (pass->is_finished[atomic_load(&pass->settled)])
    atomic_fetch_add(&pass->settled, 1);
  pthread_mutex_unlock(&pass->lock);
}

static void check_segments(const void *arguments, uint32_t team, uint32_t teams) {
  (void)team;
  (void)teams;
  Pass *pass = *(Pass *const *)arguments;
  Hinter hinter;
  Page page = {0};
  hinter_create(&hinter, pass->window, pass->is_needed);
  if (hinter.propagator.exhausted)
    give_up(pass, "out of memory");
  for (uint32_t segment; !stop_requested(&pass->stop) &&
                         (segment = atomic_fetch_add(&pass->taken, 1)) < pass->segments;) {
    check_segment(pass, segment, &hinter, &page);
    finish_segment(pass, segment);
  }
  hinter_free(&hinter);
}

static bool may_be_needed(const ProofClause *clause, bool is_wanted) {
  return !clause->is_hidden || clause->end || is_wanted;
}

// Turns the numbers cited into clauses, for the lemmas that may be needed. A hidden clause thereby
// gets its end, and most keep none.
static void follow_citations(Window *window, const bool *wanted) {
  for (uint32_t lemma = (uint32_t)window->count; lemma-- > 0;) {
    ProofClause *clause = &window->clauses[lemma];
    if (!may_be_needed(clause, wanted[lemma]))
      continue;
    uint32_t *cited = citations_in(window, lemma), kept = 0;
    for (uint32_t i = 0; i < clause->citations; i++) {
      cited[kept] = window_find(window, clause->source, cited[i]);
      if (cited[kept] < lemma)
        __builtin_prefetch(&window->clauses[cited[kept++]]);
    }
    clause->citations = kept;
    for (uint32_t i = 0; i < kept; i++) {
      ProofClause *earlier = &window->clauses[cited[i]];
      if (earlier->is_hidden && !earlier->end)
        earlier->end = lemma + 1;
    }
  }
}

// Where memory runs out, the rest are checked one by one.
static void list_citing(Pass *pass, const bool *wanted) {
  const Window *window = pass->window;
  for (uint32_t lemma = window->old; lemma < window->count; lemma++) {
    const ProofClause *clause = &window->clauses[lemma];
    if (clause->is_numbered && may_be_needed(clause, wanted[lemma]) &&
        !indices_add(&pass->citing, lemma))
      return;
  }
}

// Each thread copies the clauses in force, which a few lemmas do not repay.
static uint32_t count_teams(const Window *window, uint32_t threads, const Tuning *tuning) {
  const size_t lemmas = window->count - window->old;
  return teams_within(lemmas, (size_t)(tuning->lrat_thread_lemmas * (1 + window->old / 4096.0)),
                      threads);
}

bool derive_backward(Derivations *derivations, Window *window, const bool *wanted, uint32_t threads,
                     const Tuning *tuning, const Stop *stop, Failure *failure) {
  const uint32_t teams = count_teams(window, threads, tuning);
  const size_t length = 1 + (window->count - window->old) / (size_t)(teams * tuning->lrat_segments);
  *derivations = (Derivations){0};
  Arena *arena = &derivations->arena;
  Pass pass = {.window = window,
               .derivations = derivations,
               .is_needed = ARENA_TAKE(arena, window->count, bool),
               .segment_length = (uint32_t)length,
               .segments = (uint32_t)divide_up(window->count, length),
               .stragglers = (uint32_t)tuning->lrat_stragglers,
               .stop.parent = stop,
               .lock = PTHREAD_MUTEX_INITIALIZER,
               .failure = failure};
  pass.is_finished = ARENA_TAKE(arena, pass.segments, bool);
  derivations->hints = ARENA_TAKE(arena, window->count, uint32_t *);
  ThreadPool *pool = arena->exhausted ? NULL : thread_pool_create(teams);
  if (!pool)
    return fail(failure, "out of memory");
  memcpy(pass.is_needed, wanted, window->count * sizeof *wanted);
  follow_citations(window, wanted);
  if (window->variables <= tuning->lrat_bundle_variables)
    list_citing(&pass, wanted);
  if (pass.citing.count)
    thread_pool_run(pool, check_bundles, &(Pass *){&pass}, teams);
  free(pass.citing.items);
  thread_pool_run(pool, check_segments, &(Pass *){&pass}, teams);
  thread_pool_destroy(pool);
  return !stop_requested(&pass.stop);
}
