// Who gets the cores, on a clock of the test's own.
#include "src/race/allot.h"
#include "tests/support/support.h"

enum { SEARCH, CDCL, WALK, CLAIMS };
enum { TICKS = 4000 };
static const double TICK = 0.005;

typedef struct Usage {
  double cores[CLAIMS]; // the mean over the last half of the time
} Usage;

// Bit i of `present` enters claim i, and of `advancing` lets it go on advancing.
static Usage simulate(uint32_t cores, uint32_t present, uint32_t advancing) {
  Claim claims[CLAIMS] = {{.terms = {1e-4, 0.1, 0.03, cores, 1}},
                          {.terms.cores = 1},
                          {.terms = {1e-4, 0.02, 0.08, 1, max_u32(1, cores / 4)}}};
  Usage usage = {0};
  for (uint32_t tick = 0; tick < TICKS; tick++) {
    for (uint32_t i = 0; i < CLAIMS; i++) {
      claims[i].present = present >> i & 1;
      claim_note(&claims[i],
                 advancing >> i & 1 && i != CDCL ? claims[i].served / (2 * TICKS * TICK) : 0, TICK);
    }
    allot(claims, CLAIMS, cores, TICK);
    uint32_t given = 0;
    for (uint32_t i = 0; i < CLAIMS; i++) {
      given += claims[i].given;
      usage.cores[i] += tick >= TICKS / 2 ? 2.0 * claims[i].given / TICKS : 0;
    }
    EXPECT(0 < given && given <= cores, "some of %u cores, not %u", cores, given);
  }
  return usage;
}

static void nobody_starves(uint32_t cores, uint32_t present, uint32_t advancing) {
  const Usage usage = simulate(cores, present, advancing);
  for (uint32_t i = 0; i < CLAIMS; i++)
    EXPECT(present >> i & 1 ? usage.cores[i] > 0.01 : usage.cores[i] == 0,
           "%g of %u cores for claim %u of %#x, %#x", usage.cores[i], cores, i, present, advancing);
  EXPECT(!(present >> CDCL & 1) || usage.cores[CDCL] > (cores > 1 ? 0.98 : 0.49),
         "CDCL to have a core, or half of the only one, not %g", usage.cores[CDCL]);
}

int main(void) {
  for (uint32_t cores = 1; cores <= 16; cores += 1 + cores / 3)
    for (uint32_t present = 1; present < 1 << CLAIMS; present++)
      for (uint32_t advancing = 0; advancing < 1 << CLAIMS; advancing++)
        nobody_starves(cores, present, advancing);
  EXPECT(simulate(16, 7, 1 << SEARCH).cores[SEARCH] > 13.9, "an advancing search to go wide");
  EXPECT(simulate(16, 7, 0).cores[SEARCH] < 1.1, "a stalled one to give way to CDCL");
  EXPECT(simulate(16, 7, 0).cores[WALK] > 3.9, "a stalled walk to try its luck then");
  EXPECT(simulate(16, 1 << SEARCH, 0).cores[SEARCH] > 15.9, "a search alone to have all");
  EXPECT(simulate(2, 7, 1 << SEARCH).cores[SEARCH] > 0.9, "progress to win a contested core");
  EXPECT(simulate(2, 7, 1 << WALK).cores[WALK] > 0.9, "the same for the walk");
  EXPECT(simulate(1, 7, 0).cores[CDCL] > 0.85, "CDCL to have most of one core if all else stalls");
  return 0;
}
