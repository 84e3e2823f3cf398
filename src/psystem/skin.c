#include "src/psystem/skin.h"

static uint32_t last_tick(const Workers *workers) {
  return 3 * workers->variables + 2 * workers->clauses + 3;
}

// [D(k) -> D(k+1)]0   [D(3n-2) -> D(3n-1) E]0   [C(m+1) -> C(m+2) T]0
static bool evolve(const Skin *before, Skin *after, const Workers *workers) {
  if (before->charge != NEUTRAL)
    return false;
  const bool ticking = before->clocks && before->clock < last_tick(workers);
  after->clock += ticking;
  if (ticking && before->clock + 2 == 3 * workers->variables)
    after->starts += before->clocks;
  after->counters -= before->counters;
  after->verdicts += before->counters;
  after->signals += before->counters;
  return ticking || before->counters;
}

// [T]0 -> [ ]+ T   [C(m+2)]+ -> [ ]- yes   [D(3n+2m+3)]0 -> [ ]+ no
static bool send_out(const Skin *before, Skin *after, const Workers *workers) {
  if (before->charge == NEUTRAL && before->signals) {
    after->signals--;
    after->signal_sent = true;
    after->charge = PLUS;
  } else if (before->charge == PLUS && before->verdicts) {
    after->verdicts--;
    after->answer = ANSWER_SAT;
    after->charge = MINUS;
  } else if (before->charge == NEUTRAL && before->clocks && before->clock == last_tick(workers)) {
    after->clocks--;
    after->answer = ANSWER_UNSAT;
    after->charge = PLUS;
  }
  return after->charge != before->charge;
}

bool skin_step(Skin *skin, const Workers *workers, const Tally *tally, uint32_t step) {
  if (step < synchronization_start(workers))
    return true; // the triggers only pass through, and are stored with the workers that sent them
  if (step == synchronization_start(workers)) {
    skin->clock = workers->variables;
    skin->clocks = tally->workers;
  }
  const Skin before = *skin;
  const bool evolved = evolve(&before, skin, workers);
  const bool sent = send_out(&before, skin, workers);
  if (before.starts)
    skin->starts -= tally->workers;
  if (step == output_start(workers))
    skin->counters += tally->models;
  return evolved || sent;
}
