#include "cli/keeping.h"

#include <string.h>

#include "cli/files.h"
#include "cli/output.h"
#include "src/cubes/checkpoint.h"

static const double KEEP_SECONDS = 60;
static const double STOP_SECONDS = 1.7; // harnesses kill 2 s after their signal

// Whoever ends the run takes the lock for good, so that no draft is left half written.
static struct {
  pthread_mutex_t lock;
  Run *run; // NULL without a checkpoint
  Checkpoint file;
  Total *total;
  _Atomic(Race *) race;
} keeping = {.lock = PTHREAD_MUTEX_INITIALIZER};

static bool save(const Lists *cubes, const Tiers *tiers, Failure *failure) {
  const Run *run = keeping.run;
  Label label = run->label;
  label.kind = KIND_CHECKPOINT;
  label.tiers = *tiers;
  if (keeping.total)
    label.models = total_decimal(keeping.total);
  if (!run->options.count)
    label.models = NULL;
  else if (!label.models)
    return fail(failure, "out of memory");
  return checkpoint_save(&keeping.file, &label, &run->formula.clauses, cubes, failure);
}

// A failure ends the run here, since the race would go on without the search.
static bool keep(void *self, const Lists *unfinished, const Tiers *tiers, Failure *failure) {
  (void)self;
  pthread_mutex_lock(&keeping.lock);
  if (!save(unfinished, tiers, failure))
    run_fail(keeping.run, failure->message);
  pthread_mutex_unlock(&keeping.lock);
  return true;
}

static bool open_file(Run *run, const char *path, Failure *failure) {
  if (strcmp(path, "-") == 0 || file_is(stdout, path) || (run->stats && file_is(run->stats, path)))
    return fail(failure, "the checkpoint needs a file of its own, not %s", path);
  Label label = run->label;
  Formula formula = run->formula;
  label_identify(&label, &formula);
  const bool open =
      checkpoint_open(&keeping.file, path, run->options.count, &formula, &label, failure);
  output_lock();
  run->formula = formula;
  run->label = label;
  output_unlock();
  return open && save(cubes_to_search(&formula), &label.tiers, failure);
}

bool keeping_open(Run *run, Failure *failure) {
  if (!run->options.checkpoint)
    return true;
  pthread_mutex_lock(&keeping.lock);
  keeping.run = run;
  const bool open = open_file(run, run->options.checkpoint, failure);
  pthread_mutex_unlock(&keeping.lock);
  return open;
}

void keeping_enter(SearchOptions *search, Total *total) {
  static Keeper keeper;
  keeper = (Keeper){.keep = keep, .seconds = KEEP_SECONDS};
  keeping.total = total;
  search->keeper = keeping.run ? &keeper : NULL;
}

void keeping_watch(Race *race) {
  if (keeping.run)
    atomic_store(&keeping.race, race);
}

void keeping_finish(bool exhausted) {
  if (!keeping.run)
    return;
  Failure failure = {0};
  pthread_mutex_lock(&keeping.lock);
  if (exhausted && !save(&(Lists){0}, &(Tiers){0}, &failure))
    comment("warning: %s", failure.message); // the answer stands, and so does the earlier file
}

void keeping_stop(void) {
  Race *race = atomic_load(&keeping.race);
  if (race && !race_halt(race, STOP_SECONDS))
    comment("warning: the search has not stopped in time, so the checkpoint may be an earlier one");
  pthread_mutex_lock(&keeping.lock);
}
