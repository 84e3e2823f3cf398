#include <inttypes.h>

#include "cli/output.h"
#include "cli/summary.h"

static void report_membranes(const Standing *standing) {
  const Stats *figures = &standing->figures;
  if (!standing->engine)
    return;
  comment("device: %s", standing->device);
  if (figures->strategy)
    comment("strategy: %s", figures->strategy);
  if (figures->symmetries)
    comment("symmetry: %u generators, %u cubes", figures->symmetries, figures->symmetry_cubes);
  comment("steps: %" PRIu64, figures->steps);
  if (figures->seconds > 0)
    comment("membranes: %" PRIu64 " (%.3g a second)", figures->membranes,
            (double)figures->membranes / figures->seconds);
  else
    comment("membranes: %" PRIu64, figures->membranes);
}

static void report_scope(const Label *label) {
  if (label && label->split)
    comment("scope: %s of split %016" PRIx64 "; the answer is about that share alone", label->scope,
            label->split);
  else if (label && !label_is_whole(label))
    comment("scope: %s; the answer is about them alone", label->scope);
}

void report_print(const Summary *summary) {
  const Standings *standings = &summary->standings;
  const Outcome *outcome = &summary->outcome;
  report_membranes(&standings->membranes);
  if (standings->flips)
    comment("flips: %" PRIu64, standings->flips);
  if (outcome->models && !summary->options->count)
    comment("models: %s", outcome->models);

  comment("%-16s %12s", "phase", "seconds");
  for (size_t i = 0; i < summary->phase_count; i++)
    comment("%-16s %12.6f", summary->phases[i].name, summary->phases[i].seconds);

  report_scope(summary->label);
  if (outcome->finished)
    return;
  if (outcome->answer != ANSWER_UNKNOWN)
    comment("answered by: %s on %s", standings->leader.engine, standings->leader.device);
  else if (standings->membranes.engine)
    comment("stopped by: %s, with %.3g%% of the membranes' work done", summary->stopped,
            100 * standings->membranes.figures.done);
  else
    comment("stopped by: %s", summary->stopped);
}
