// Where cores are scarce, the claims take turns by weight, and the blind ones, which win most
// formulas, weigh as much as all others. One that has stalled still gets its turns, since a
// lopsided tree or a lucky walk can finish at any moment. Spare cores go by weight too, but beside
// a blind claim a stalled one leaves most of them idle: busy neighbours slow a core down.
#include "src/race/allot.h"

#include <math.h>

static const double MAX_CREDIT = 0.25; // so that the distant past does not count

void claim_note(Claim *claim, double done, double seconds) {
  claim->served += claim->given ? seconds : 0;
  claim->credit -= claim->given ? seconds : 0;
  if (1 - done < (1 - claim->done) * (1 - claim->terms.advance)) {
    claim->done = done;
    claim->advanced = claim->served;
  }
}

static bool is_blind(const Claim *claim) { return claim->terms.advance == 0; }

// It has gone as long without an advance as it took to make the last one.
static bool is_stalled(const Claim *claim) {
  return !is_blind(claim) &&
         claim->served - claim->advanced > fmax(claim->terms.patience, claim->advanced);
}

static double weight_of(const Claim *claim) {
  return is_stalled(claim) ? claim->terms.stalled_weight : 1;
}

// Returns the number of blind claims.
static uint32_t give_credit(Claim *claims, uint32_t count, uint32_t cores, double seconds) {
  uint32_t blind = 0;
  double others = 0;
  for (const Claim *claim = claims; claim < claims + count; claim++) {
    blind += claim->present && is_blind(claim);
    others += claim->present && !is_blind(claim) ? weight_of(claim) : 0;
  }
  const double blind_cores = fmin(blind, cores / (1 + fmin(others, 1)));
  for (Claim *claim = claims; claim < claims + count; claim++) {
    const double due = !claim->present   ? 0
                       : is_blind(claim) ? blind_cores / blind
                                         : (cores - blind_cores) * weight_of(claim) / others;
    claim->credit = fmax(-MAX_CREDIT, fmin(claim->credit + fmin(due, 1) * seconds, MAX_CREDIT));
    claim->given = 0;
  }
  return blind;
}

// The lower, the better its right to one more core; infinite if it has no use for one.
static double rank(const Claim *claim, bool beside_blind) {
  const Terms *terms = &claim->terms;
  const uint32_t most = !is_stalled(claim) ? terms->cores
                        : beside_blind     ? terms->stalled_cores
                                           : max_u32(terms->cores, terms->stalled_cores);
  if (!claim->present || claim->given >= most)
    return INFINITY;
  return claim->given ? (claim->given + 1) / weight_of(claim) : -claim->credit;
}

void allot(Claim *claims, uint32_t count, uint32_t cores, double seconds) {
  const bool beside_blind = give_credit(claims, count, cores, seconds) > 0;
  while (count && cores--) {
    Claim *best = claims;
    for (Claim *claim = claims; claim < claims + count; claim++)
      best = rank(claim, beside_blind) < rank(best, beside_blind) ? claim : best;
    best->given += rank(best, beside_blind) < INFINITY;
  }
}
