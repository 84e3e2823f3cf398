// Who gets the cores, on a clock of the test's own.
#include <math.h>
#include <sched.h>
#include <stdlib.h>

#include "base/tuning.h"
#include "src/race/race.h"
#include "tests/support/support.h"

enum { SEARCH, CDCL, WALK, CLAIMS, ALL = (1 << CLAIMS) - 1 };
enum { TICKS = 2000 };
static const double TICK = 0.005, SECONDS = TICKS * 0.005;

// What an engine has done after some part of the work that all cores could do in the whole time.
typedef double Progress(double part);

static double none(double part) { return 0 * part; }
static double soon(double part) { return fmin(2 * part, 1); }
static double late(double part) { return part / 30; }
static double lopsided(double part) { return 1 - 1 / (1 + 1000 * part); }

typedef struct Scene {
  uint32_t cores, present; // a bit for each claim
  Progress *search, *walk;
  uint32_t instances; // that CDCL has room for, or 0
} Scene;

typedef struct Usage {
  double cores[CLAIMS]; // the mean
  double seconds;       // until the search had finished, or the time was up
} Usage;

static Usage simulate(Scene scene) {
  const Tuning *tuning = &DEFAULT_TUNING;
  const uint32_t cores = scene.cores;
  Claim claims[CLAIMS] = {
      {.terms = {1e-6, 0.1, tuning->race_search_weight, tuning->race_search_stalled, cores, 1,
                 tuning->race_hope, tuning->race_most_hope}},
      {.terms.cores = cores, .most_cores = scene.instances},
      {.terms = {1e-6, 0.02, tuning->race_walk_weight, tuning->race_walk_stalled, .cores = 1,
                 max_u32(1, cores / 4)}}};
  Progress *const progress[CLAIMS] = {scene.search, none, scene.walk};
  Usage usage = {0};
  for (uint32_t tick = 0; tick < TICKS && claims[SEARCH].done < 1 - 1e-6; tick++) {
    for (uint32_t i = 0; i < CLAIMS; i++) {
      claims[i].present = scene.present >> i & 1;
      claim_note(&claims[i], progress[i](usage.cores[i] / (cores * SECONDS)), TICK);
    }
    allot(claims, CLAIMS, cores, TICK);
    uint32_t given = 0;
    for (uint32_t i = 0; i < CLAIMS; i++) {
      given += claims[i].given;
      usage.cores[i] += claims[i].given * TICK;
    }
    usage.seconds += TICK;
    EXPECT(0 < given && given <= cores, "some of %u cores, not %u", cores, given);
    EXPECT(given == cores || !claims[CDCL].present || scene.instances, "no idle core beside CDCL");
  }
  for (uint32_t i = 0; i < CLAIMS; i++)
    usage.cores[i] /= usage.seconds;
  return usage;
}

static void nobody_starves(Scene scene) {
  const Usage usage = simulate(scene);
  for (uint32_t i = 0; i < CLAIMS; i++)
    EXPECT(scene.present >> i & 1 ? usage.cores[i] > 0.01 : usage.cores[i] == 0,
           "%g of %u cores for claim %u of %#x", usage.cores[i], scene.cores, i, scene.present);
}

static void expect_cores(Scene scene, uint32_t claim, double least, const char *why) {
  const double cores = simulate(scene).cores[claim];
  EXPECT(cores > least, "%s, not %g of %u cores", why, cores, scene.cores);
}

static void steady_claim_keeps_its_core(void) {
  Claim claims[] = {{.terms.cores = 1, .present = true},
                    {.terms.cores = 1, .present = true, .steady = true}};
  for (uint32_t tick = 0; tick < 4; tick++) {
    allot(claims, COUNT_OF(claims), 1, TICK);
    EXPECT(!claims[0].given && claims[1].given, "no turn beside one that cannot pause");
    claim_note(&claims[1], 0, TICK);
  }
}

static Answer await_stop(Worker *worker) {
  while (monitor_await_cores(&worker->monitor))
    sched_yield();
  return ANSWER_UNKNOWN;
}

static void ignore(void *listener, bool detail, const char *line) {
  (void)listener, (void)detail, (void)line;
}

static void paused_gpu_needs_no_core(void) {
  Claim claims[2] = {0};
  Race race = {ignore, .cores = 8, .claims = claims};
  Worker gpu = {"gpu", .run = await_stop, .drives_gpu = true, .more_cores = 2},
         cpu = {"cpu", .run = await_stop, .terms.cores = 8};
  race_enter(&race, &gpu);
  race_enter(&race, &cpu);
  EXPECT(race_direct(&race) && claims[1].given == 5, "three cores for the GPU");
  monitor_allow(&gpu.monitor, 0);
  EXPECT(race_direct(&race) && claims[1].given == 8, "none while it is paused");
  stop_raise(&race.stop);
  race_direct(&race);
  race_join(&race);
  free(gpu.model);
  free(cpu.model);
}

int main(void) {
  paused_gpu_needs_no_core();
  steady_claim_keeps_its_core();
  Progress *const kinds[] = {none, soon, late, lopsided};
  for (uint32_t cores = 1; cores <= 16; cores += cores)
    for (uint32_t present = 1; present <= ALL; present++)
      for (uint32_t kind = 0; kind < 2 * COUNT_OF(kinds); kind++)
        nobody_starves((Scene){cores, present, kinds[kind / 2], kind % 2 ? late : none, 0});
  expect_cores((Scene){1, ALL, late, late, 0}, CDCL, 0.8, "CDCL to lose little to slow advances");
  expect_cores((Scene){1, ALL, lopsided, none, 0}, CDCL, 0.8, "nor to a tree that never ends");
  expect_cores((Scene){16, ALL, none, none, 0}, CDCL, 14, "CDCL to have what others do not earn");
  expect_cores((Scene){16, ALL, late, none, 2}, SEARCH, 9, "the rest to go to the search");
  expect_cores((Scene){16, ALL, none, none, 2}, WALK, 3.9, "a stalled walk to try its luck");
  expect_cores((Scene){16, 1 << SEARCH, none, none, 0}, SEARCH, 15.9, "a search alone to have all");
  for (uint32_t cores = 1; cores <= 16; cores *= 4) {
    const double ratio = simulate((Scene){cores, ALL, soon, none, 0}).seconds / (SECONDS / 2);
    EXPECT(ratio < (cores > 1 ? 1.7 : 1.99), "a search that ends soon to lose little, not %g",
           ratio);
  }
  EXPECT(simulate((Scene){16, ALL, none, none, 2}).cores[SEARCH] < 1.2,
         "a stalled one to give way");
  return 0;
}
