#include "src/lrat/lrat.h"

#include "base/array.h"
#include "base/limits.h"
#include "src/lrat/writer.h"

enum { MEMORY_SHARE = 6 }; // a window's hints take as much again, or several times that

typedef struct Lrat {
  Sink sink;
  const Formula *formula;
  uint32_t threads;
  const Tuning *tuning;
  const Stop *stop;
  size_t least_bytes, most_bytes; // of a window's own lemmas
  uint8_t *unread;                // a step that is not yet whole
  size_t unread_count, unread_capacity;
  Window window;
  uint32_t refutation; // the empty lemma, after which nothing is read; or NO_CLAUSE
  LratWriter writer;
  Drat file;
} Lrat;

static bool check_memory(Lrat *lrat, bool ok) {
  return (ok && !lrat->window.exhausted) || fail(&lrat->sink.failure, "out of memory");
}

// Writes the goals, or without any the lemmas in force, and all that those need.
static bool elaborate(Lrat *lrat, const Indices *goals) {
  Window *window = &lrat->window;
  Failure *failure = &lrat->sink.failure;
  window_close(window);
  bool *wanted = calloc(window->count + 1, sizeof *wanted);
  for (size_t i = 0; wanted && !goals && i < window->count; i++)
    wanted[i] = !window->clauses[i].is_deleted;
  for (size_t i = 0; wanted && goals && i < goals->count; i++)
    if (goals->items[i] != NO_CLAUSE)
      wanted[goals->items[i]] = true;
  Derivations derivations = {0};
  const bool derived = check_memory(lrat, wanted) && wanted &&
                       derive_backward(&derivations, window, wanted, lrat->threads, lrat->tuning,
                                       lrat->stop, failure);
  if (derived)
    write_window(&lrat->writer, window, &derivations, wanted);
  arena_release(&derivations.arena);
  free(wanted);
  return derived && (!lrat->file.error || drat_flush(&lrat->file, failure));
}

// All that is in force at a window's end has to be written, needed or not. So a window ends early
// only where that is little, as in a search tree.
static bool is_full(const Lrat *lrat) {
  const Window *window = &lrat->window;
  const size_t bytes = window_bytes(window) - window->old_bytes;
  if (bytes < max_size(lrat->least_bytes, window->old_bytes) || lrat->refutation != NO_CLAUSE)
    return false;
  const double lemmas = (double)(window->count - window->old);
  return bytes >= lrat->most_bytes ||
         (double)window->lasting <= lrat->tuning->lrat_lasting * lemmas;
}

// Puts the literals into the window's room. They end at `end`, with a zero.
static bool read_literals(Lrat *lrat, const uint8_t *next, const uint8_t *end, size_t more,
                          uint32_t *size) {
  uint32_t *literals = window_reserve(&lrat->window, (size_t)(end - next) + more);
  if (!literals)
    return check_memory(lrat, false);
  uint32_t count = 0;
  while (next < end) {
    uint32_t code = *next & 0x7fU;
    for (uint32_t shift = 7; *next++ & 0x80 && shift < 32; shift += 7)
      code |= (*next & 0x7fU) << shift;
    if (!(literals[count++] = window_literal(&lrat->window, code / 2, code % 2)))
      return fail(&lrat->sink.failure, "internal error: a lemma has a variable of its own");
  }
  *size = count;
  return true;
}

// Returns the step's length, or 0 if it is not whole or with a failure.
static size_t read_step(Lrat *lrat, const uint8_t *step, size_t count) {
  Window *window = &lrat->window;
  const bool has_heading = step[0] == STEP_CITING || step[0] == STEP_RELEASE;
  Heading heading = {0};
  const size_t cited = has_heading ? 1 + sizeof heading : 0;
  if (count < cited)
    return 0;
  if (has_heading)
    memcpy(&heading, step + 1, sizeof heading);
  if (step[0] == STEP_RELEASE) {
    window_release(window, &heading);
    return cited;
  }
  const size_t kind = cited + heading.citations * sizeof(uint32_t);
  const uint8_t *end = kind < count ? memchr(step + kind, 0, count - kind) : NULL;
  uint32_t size = 0;
  if (!end || !read_literals(lrat, step + kind + 1, end, heading.citations, &size))
    return 0;
  if (step[kind] == 'd') {
    window_delete(window, size);
  } else {
    const uint32_t lemma = window_add(window, size, has_heading ? &heading : NULL, step + cited);
    lrat->refutation = size ? NO_CLAUSE : lemma;
  }
  return (size_t)(end + 1 - step);
}

static bool put(Sink *sink, const uint8_t *bytes, size_t count) {
  Lrat *lrat = (Lrat *)sink;
  if (!count || lrat->refutation != NO_CLAUSE)
    return true;
  if (!check_memory(lrat,
                    ARRAY_RESERVE(lrat->unread, lrat->unread_capacity, lrat->unread_count + count)))
    return false;
  memcpy(lrat->unread + lrat->unread_count, bytes, count);
  lrat->unread_count += count;
  size_t done = 0;
  for (size_t length = 1; length && done < lrat->unread_count && lrat->refutation == NO_CLAUSE;) {
    done += length = read_step(lrat, lrat->unread + done, lrat->unread_count - done);
    if (!check_memory(lrat, true) || failed(&sink->failure))
      return false;
    if (!is_full(lrat))
      continue;
    if (!elaborate(lrat, NULL))
      return false;
    window_advance(&lrat->window);
  }
  memmove(lrat->unread, lrat->unread + done, lrat->unread_count -= done);
  return true;
}

// The negation of each cube, or the empty clause as soon as that is there.
static bool list_goals(Lrat *lrat, Indices *goals) {
  const Lists *cubes = cubes_to_search(lrat->formula);
  const int32_t *cube = cubes->literals;
  for (size_t i = 0; i < cubes->count && lrat->refutation == NO_CLAUSE; i++) {
    uint32_t size = 0;
    if (!window_spell(&lrat->window, cube, true, &size) ||
        !indices_add(goals, window_add(&lrat->window, size, NULL, NULL)))
      return false;
    lrat->refutation = size ? NO_CLAUSE : goals->items[i];
    cube += size + 1;
  }
  if (lrat->refutation == NO_CLAUSE)
    return true;
  goals->count = 0;
  return indices_add(goals, lrat->refutation);
}

static bool finish(Sink *sink) {
  Lrat *lrat = (Lrat *)sink;
  Indices goals = {0};
  const bool derived = check_memory(lrat, list_goals(lrat, &goals)) && elaborate(lrat, &goals);
  if (derived && lrat->refutation == NO_CLAUSE)
    write_selection(&lrat->writer, &lrat->window, lrat->formula, goals.items);
  free(goals.items);
  sink->bytes = lrat->file.bytes;
  return derived && drat_flush(&lrat->file, &sink->failure);
}

static void destroy(Sink *sink) {
  Lrat *lrat = (Lrat *)sink;
  drat_settle(&lrat->file);
  window_free(&lrat->window);
  free(lrat->unread);
  free(lrat);
}

Sink *lrat_open(const Formula *formula, const ProofFile *file, uint32_t threads,
                const Tuning *tuning, const Stop *stop, Failure *failure) {
  if (tuning->lrat_parts != 0 && formula->cubes.count) {
    fail(failure, "a proof in parts cannot go with cubes");
    return NULL;
  }
  Lrat *lrat = calloc(1, sizeof *lrat);
  if (!lrat) {
    fail(failure, "out of memory");
    return NULL;
  }
  const uint64_t inputs = count_inputs(formula);
  lrat->sink = (Sink){put, finish, .destroy = destroy};
  lrat->formula = formula;
  lrat->threads = threads;
  lrat->tuning = tuning;
  lrat->stop = stop;
  lrat->most_bytes =
      min_size((size_t)(tuning->lrat_window * (double)MEBIBYTE), usable_memory() / MEMORY_SHARE);
  lrat->least_bytes =
      min_size((size_t)(tuning->lrat_least_window * (double)MEBIBYTE), lrat->most_bytes);
  lrat->refutation = NO_CLAUSE;
  lrat->writer =
      (LratWriter){&lrat->file, tuning, threads, tuning->lrat_parts != 0, inputs, inputs};
  lrat->file.descriptor = file->descriptor;
  lrat->file.binary = file->binary;
  lrat->file.shared = file->shared;
  lrat->file.sink = file->sink;
  window_create(&lrat->window, formula);
  if (!lrat->window.exhausted)
    return &lrat->sink;
  destroy(&lrat->sink);
  fail(failure, "out of memory");
  return NULL;
}
