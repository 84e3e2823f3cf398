// Probing on the CPU: a thread weighs a tile, and probes its membranes while they are in the cache.
#include "kernels/probing/probe.h"
#include "kernels/probing/weigh.h"

enum { TILES_PER_THREAD = 64 };

typedef struct Job {
  const Probing *probing;
  const Step *step;
} Job;

// Where the parts of a thread's scratch start, in bytes. The partial sums come first.
typedef struct Layout {
  size_t factors, sums, scores, probe, end;
} Layout;

static Layout lay_out(const ProbingTables *tables, const Shape *shape) {
  Layout layout = {.factors = sizeof(Weights)};
  layout.sums = layout.factors + factor_rows(shape) * sizeof(Weights);
  layout.scores = layout.sums + sum_rows(tables, shape) * sizeof(Weights);
  layout.probe = layout.scores + WEIGHTS_WIDTH * scores_stride(shape) * sizeof(LiteralScores);
  layout.end = round_up(layout.probe + probe_bytes(shape), LINE_BYTES);
  return layout;
}

static void evolution_job(const void *arguments, uint32_t team, uint32_t teams) {
  const Job *job = arguments;
  const Probing probing = *job->probing; // copies, which no store through a pointer can change
  const Step step = *job->step;
  const Layout layout = lay_out(&probing.tables, &step.shape);
  char *const memory = probing.scratch + team * layout.end;
  const WeightTable table =
      place_weight_table(1, (Weights *)(memory + layout.factors), (Weights *)memory,
                         (Weights *)(memory + layout.sums));
  LiteralScores *const scores = (LiteralScores *)(memory + layout.scores);
  Probe probe = place_probe(&step.shape, memory + layout.probe);
  probe.lemmas = step.lemmas;
  const Schedule schedule = schedule_tiles(&step, WEIGHTS_WIDTH, 0);
  BLOCK_EACH_ITEM(cursor, &schedule, team, teams) {
    const uint32_t first = (uint32_t)cursor.item * WEIGHTS_WIDTH;
    weigh_tile(&table, &probing, &step, first, scores);
    for (uint32_t i = 0; i < min_u32(WEIGHTS_WIDTH, step.count - first); i++) {
      const LiteralScores *const own = scores + i * scores_stride(&step.shape);
      if (is_plain(&probing))
        probe_membrane(probe, &probing.tables, true, &probing.heuristic, &step, first + i, own);
      else
        probe_membrane(probe, &probing.tables, false, &probing.heuristic, &step, first + i, own);
    }
  }
}

static void plan(Device *device, Probing *probing, const Shape *shape, size_t budget) {
  const size_t each = lay_out(&probing->tables, shape).end;
  const uint32_t teams = teams_within(budget, each, device->units);
  probing->plan = (ProbingPlan){.tile = WEIGHTS_WIDTH,
                                .batch = teams * WEIGHTS_WIDTH * TILES_PER_THREAD,
                                .weigh_teams = teams,
                                .scratch_bytes = teams * each};
}

static void evolve(Device *device, const Probing *probing, const Step *step) {
  const Job job = {probing, step};
  thread_pool_run(device->threads, evolution_job, &job,
                  min_size(probing->plan.weigh_teams, divide_up(step->count, WEIGHTS_WIDTH)));
}

const ProbingKernels VECTOR_NAME(probing_kernels_cpu) = {plan, evolve};
