// Cores go by weight, and the fractions of a core by turns. A blind claim, which wins most
// formulas, weighs 1. One that can foretell its end weighs as much only once it needs no longer
// than the race has lasted. One that has stalled still gets its turns, since a lopsided tree or a
// lucky walk can finish at any moment. But beside a blind claim it leaves most cores idle: busy
// neighbours slow a core down.
#include "src/race/allot.h"

#include <math.h>

static const double MAX_CREDIT = 0.25; // so that the distant past does not count
static const double MARK_RATIO = 1.5;  // of the work at one mark to that at the one before
static const double DOUBT = 8;         // the power of its growth by which a forecast is multiplied

// A tree that starts anew has no past.
static void note_work(Claim *claim, double done, double work) {
  Mark now = {claim->now.work + work, done, INFINITY};
  if (done < claim->now.done) {
    claim->older = claim->old = now;
    claim->done = done;
  }
  const double gain = done - claim->older.done;
  if (gain > 0)
    now.end = now.work + (1 - done) * (now.work - claim->older.work) / gain;
  if (now.work > MARK_RATIO * claim->old.work) {
    claim->older = claim->old;
    claim->old = now;
  }
  claim->now = now;
}

// The seconds of a core that it still needs. A lopsided tree seems to be near its end all the time,
// and shows by an end that keeps moving away.
static double forecast(const Claim *claim) {
  const Mark *now = &claim->now;
  const double growth =
      claim->older.end > 0 && now->end > claim->older.end ? now->end / claim->older.end : 1;
  return (now->end - now->work) * pow(growth, DOUBT);
}

void claim_note(Claim *claim, double done, double seconds) {
  claim->age += seconds;
  claim->served += claim->given ? seconds : 0;
  claim->credit -= claim->given * seconds;
  note_work(claim, done, claim->given * seconds);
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

// A search gains in proportion to its cores, and a blind portfolio about as their root.
static double weight_of(const Claim *claim, uint32_t cores) {
  const Terms *terms = &claim->terms;
  if (is_blind(claim) || is_stalled(claim))
    return is_blind(claim) ? 1 : terms->stalled_weight;
  const double promise = terms->hope * claim->age * cores / fmax(forecast(claim), 1e-9);
  return sqrt(cores) * fmax(fmin(promise, terms->most_weight), terms->weight);
}

static uint32_t usable(const Claim *claim, bool beside_blind) {
  const Terms *terms = &claim->terms;
  const uint32_t most = !is_stalled(claim) ? terms->cores
                        : beside_blind     ? terms->stalled_cores
                                           : max_u32(terms->cores, terms->stalled_cores);
  return !claim->present ? 0 : claim->most_cores ? min_u32(most, claim->most_cores) : most;
}

// What one claim has no use for goes to the others.
static void set_dues(Claim *claims, uint32_t count, uint32_t cores, bool beside_blind) {
  for (Claim *claim = claims; claim < claims + count; claim++) {
    claim->weight = weight_of(claim, cores);
    claim->due = 0;
  }
  for (double left = cores; left > 1e-6;) {
    double weights = 0;
    for (const Claim *claim = claims; claim < claims + count; claim++)
      weights += claim->due < usable(claim, beside_blind) ? claim->weight : 0;
    const double each = weights > 0 ? left / weights : 0;
    left = 0;
    for (Claim *claim = claims; claim < claims + count; claim++) {
      const double most = usable(claim, beside_blind);
      const double offer = claim->due < most ? claim->due + each * claim->weight : most;
      claim->due = fmin(offer, most);
      left += offer - claim->due;
    }
  }
}

void allot(Claim *claims, uint32_t count, uint32_t cores, double seconds) {
  bool beside_blind = false;
  for (const Claim *claim = claims; claim < claims + count; claim++)
    beside_blind |= claim->present && is_blind(claim);
  set_dues(claims, count, cores, beside_blind);
  for (Claim *claim = claims; claim < claims + count; claim++) {
    claim->credit = fmax(-MAX_CREDIT, fmin(claim->credit + claim->due * seconds, MAX_CREDIT));
    claim->given = min_u32(max_u32((uint32_t)claim->due, claim->present && claim->steady), cores);
    cores -= claim->given;
  }
  for (; cores; cores--) {
    Claim *best = NULL;
    for (Claim *claim = claims; claim < claims + count; claim++)
      if (claim->given < claim->due &&
          (!best || claim->credit - claim->given * seconds > best->credit - best->given * seconds))
        best = claim;
    if (best)
      best->given++;
  }
}
