#include "tests/support/soaking.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "src/cadical/cdcl.h"
#include "tests/support/support.h"
#include "tests/support/task.h"

enum { MAX_ROWS = 32, MAX_FAULTS = 20, POLL_MICROSECONDS = 2500 };
static const double HUNG_SECONDS = 20;

typedef struct Totals {
  const SoakKind *kind;
  const char *device;
  uint64_t end;
  double deadline;
  _Atomic uint64_t next, taken, faults, rows[MAX_ROWS][ANSWER_UNSAT + 1];
} Totals;

// One thread's.
struct Soak {
  Totals *totals;
  pthread_t thread;
  _Atomic uint64_t number;
  _Atomic double began; // with that formula; 0 before the first
  atomic_bool finished;
};

bool soak_next(Soak *soak, uint64_t *number) {
  Totals *totals = soak->totals;
  soak->number = *number = totals->next++;
  soak->began = clock_seconds();
  const bool goes =
      *number < totals->end && totals->faults < MAX_FAULTS && soak->began < totals->deadline;
  totals->taken += goes;
  return goes;
}

void soak_count(Soak *soak, size_t row, Answer answer) { soak->totals->rows[row][answer]++; }

void soak_fault(Soak *soak, const Formula *formula, const char *format, ...) {
  char path[40], text[4096];
  va_list arguments;
  va_start(arguments, format);
  (void)vsnprintf(text, sizeof text, format, arguments);
  va_end(arguments);
  soak->totals->faults++;
  (void)snprintf(path, sizeof path, "soak-%" PRIu64 ".cnf", (uint64_t)soak->number);
  (void)fprintf(stderr, "%s: %s\n", path, text);
  FILE *file = fopen(path, "w");
  EXPECT(file, "%s to be opened", path);
  (void)fprintf(file, "c %s\n", text);
  write_formula(file, formula);
  EXPECT(fclose(file) == 0, "%s to be written", path);
}

void soak_job_fault(Soak *soak, const Formula *formula, const JobOptions *options,
                    const char *fault) {
  soak_fault(soak, formula,
             "%s, with --engine=%s --evolution=%s --threads=%u --seed=%" PRIu64
             " --unsat=%d --count=%d%s%.0u --set=%s %s",
             fault, ENGINE_NAMES[options->engine], STRATEGY_NAMES[options->evolution],
             options->threads, options->seed, options->unsat, options->count,
             options->memory ? " --memory=" : "", options->memory,
             tuning_describe(&options->tuning, false).text, options->proof ? options->proof : "");
}

Answer ask_cadical(const Formula *formula, double seconds) {
  bool *model = calloc((size_t)formula->variables + 1, sizeof *model);
  EXPECT(model && HAVE_CADICAL, "memory, and a build with CaDiCaL");
  Monitor monitor = monitor_make(NULL, 1);
  monitor.stop.deadline = clock_seconds() + seconds;
  Answer answer = ANSWER_UNKNOWN;
#if HAVE_CADICAL
  Cdcl *solver;
  Failure failure = {0};
  answer = cdcl_solve(formula, &(CdclOptions){0}, &monitor, &solver, model, &failure);
  cdcl_destroy(solver);
  EXPECT(!failed(&failure), "%s", failure.message);
#endif
  free(model);
  return answer;
}

static void *work(void *argument) {
  Soak *soak = argument;
  soak->totals->kind->work(soak, soak->totals->device);
  soak->finished = true;
  return NULL;
}

// Waits until all threads have finished. False if the time is up and one hangs.
static bool watch(const Soak *soaks, size_t count) {
  for (size_t finished = 0; finished < count; usleep(POLL_MICROSECONDS)) {
    finished = 0;
    for (const Soak *soak = soaks; soak < soaks + count; soak++) {
      const double began = soak->began, now = clock_seconds();
      if (soak->finished) {
        finished++;
      } else if (began > 0 && now > began + HUNG_SECONDS && now > soak->totals->deadline) {
        (void)fprintf(stderr, "formula %" PRIu64 " has no end\n", (uint64_t)soak->number);
        soak->totals->faults++;
        return false;
      }
    }
  }
  return true;
}

static void report(const Totals *totals, uint64_t count, double seconds) {
  (void)printf("%-22s %6s %6s %6s\n", "", "SAT", "UNSAT", "open");
  for (size_t row = 0; row < totals->kind->row_count; row++) {
    const _Atomic uint64_t *of = totals->rows[row];
    (void)printf("%-22s %6" PRIu64 " %6" PRIu64 " %6" PRIu64 "\n", totals->kind->name_of(row),
                 (uint64_t)of[ANSWER_SAT], (uint64_t)of[ANSWER_UNSAT],
                 (uint64_t)of[ANSWER_UNKNOWN]);
  }
  (void)printf("%" PRIu64 " of %" PRIu64 " formulas in %.1f s on the %s: %" PRIu64 " faults\n",
               (uint64_t)totals->taken, count, seconds, totals->device, (uint64_t)totals->faults);
  EXPECT(fflush(stdout) == 0, "the report to be written");
}

static uint64_t number_in(const char *text) {
  char *end;
  const uint64_t number = strtoull(text, &end, 10);
  EXPECT(end > text && !*end, "a number, not '%s'", text);
  return number;
}

int soak_main(const SoakKind *kind, int argc, char **argv) {
  EXPECT(argc == 6 && (strcmp(argv[1], "cpu") == 0 || strcmp(argv[1], "gpu") == 0),
         "usage: %s cpu|gpu FIRST COUNT THREADS SECONDS", argv[0]);
  const uint64_t first = number_in(argv[2]), count = number_in(argv[3]);
  const size_t threads = max_size(number_in(argv[4]), 1);
  const double began = clock_seconds();
  Totals totals = {kind, argv[1], first + count, began + (double)number_in(argv[5]), .next = first};
  Soak *soaks = calloc(threads, sizeof *soaks);
  EXPECT(soaks && kind->row_count <= MAX_ROWS, "room for the threads and the rows");
  for (Soak *soak = soaks; soak < soaks + threads; soak++) {
    soak->totals = &totals;
    EXPECT(pthread_create(&soak->thread, NULL, work, soak) == 0, "a thread");
  }
  const bool ended = watch(soaks, threads);
  report(&totals, count, clock_seconds() - began);
  if (!ended)
    _Exit(1);
  for (size_t i = 0; i < threads; i++)
    pthread_join(soaks[i].thread, NULL);
  free(soaks);
  return totals.faults > 0;
}
