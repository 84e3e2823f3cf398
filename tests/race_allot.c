// Plays whole races against the dealing of cores, with made-up progress and no clock.
#include <math.h>

#include "src/race/allot.h"
#include "tests/support/support.h"

enum { TICKS = 4000 };
static const double TICK = 0.005;

typedef struct Scene {
  uint32_t cores;
  bool search, cdcl, walk, on_gpu, expect_model, search_advances, walk_advances;
} Scene;

// The mean number of cores that each engine had.
typedef struct Shares {
  double search, cdcl, walks;
} Shares;

static void check_rules(const Scene *scene, Allotment given) {
  const uint32_t total = given.search + given.cdcl + given.walks;
  EXPECT(total <= scene->cores, "%u of %u cores", total, scene->cores);
  EXPECT((total > 0) == (scene->search || scene->cdcl || scene->walk), "%u cores", scene->cores);
  EXPECT((scene->search || !given.search) && (scene->walk || !given.walks), "absent, yet seated");
  EXPECT(given.cdcl == scene->cdcl || (scene->cores == 1 && !given.cdcl), "%u", scene->cores);
  EXPECT(!scene->on_gpu || given.search <= 1, "%u cores for a GPU", given.search);
}

static Shares play(Scene scene) {
  Claims claims = {.search = {.present = scene.search, .left = 1},
                   .cdcl = {.present = scene.cdcl},
                   .walk = {.present = scene.walk, .left = 1},
                   .on_gpu = scene.on_gpu,
                   .expect_model = scene.expect_model};
  Shares shares = {0};
  for (uint32_t tick = 0; tick < TICKS; tick++) {
    const Allotment given = allot(&claims, scene.cores);
    check_rules(&scene, given);
    claims_serve(&claims, given, TICK);
    const double walked = claims.walk.served - claims.walk.began;
    const double falsified = scene.walk_advances ? 1e-4 / sqrt(walked + TICK) : 1e-3;
    claim_note_search(&claims.search, scene.search_advances ? claims.search.served / 100 : 0);
    claim_note_walk(&claims.walk, given.walks ? 1 - falsified : 0);
    shares.search += (double)given.search / TICKS;
    shares.cdcl += (double)given.cdcl / TICKS;
    shares.walks += (double)given.walks / TICKS;
  }
  return shares;
}

static Shares race_of_three(uint32_t cores, bool search_advances, bool walk_advances) {
  return play((Scene){cores, true, true, true, false, false, search_advances, walk_advances});
}

static void check_nobody_starves(void) {
  for (uint32_t cores = 1; cores <= 9; cores++) {
    for (uint32_t bits = 0; bits < 64; bits++) {
      const Scene scene = {cores,    bits & 1,  bits & 2,  bits & 4,
                           bits & 8, bits & 16, bits & 32, false};
      const Shares shares = play(scene);
      EXPECT((shares.search > 0.02) == scene.search && (shares.cdcl > 0.1) == scene.cdcl &&
                 (shares.walks > 0.02) == scene.walk,
             "%u cores, scene %u: %g %g %g", cores, bits, shares.search, shares.cdcl, shares.walks);
    }
  }
}

int main(void) {
  check_nobody_starves();
  Shares shares = race_of_three(2, true, false);
  EXPECT(shares.search > 0.85, "a stalled walk gives way: %g", shares.search);
  shares = race_of_three(2, false, true);
  EXPECT(shares.walks > 0.98, "an advancing walk keeps its core: %g", shares.walks);
  shares = race_of_three(2, false, false);
  EXPECT(shares.walks > 0.7, "a hopeless search gives way: %g", shares.walks);
  shares = race_of_three(16, true, false);
  EXPECT(shares.search > 13.9, "an advancing search spreads: %g", shares.search);
  shares = race_of_three(16, false, false);
  EXPECT(shares.search + shares.walks < 5, "stalled engines leave CDCL room: %g", shares.search);
  return 0;
}
