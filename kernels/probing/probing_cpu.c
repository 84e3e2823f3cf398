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
  size_t factors, sums, appraisals, probe, end;
} Layout;

static Layout lay_out(const ProbingTables *tables, const Shape *shape) {
  Layout layout = {.factors = sizeof(Weights)};
  layout.sums = layout.factors + factor_rows(shape) * sizeof(Weights);
  layout.appraisals = layout.sums + sum_rows(tables, shape) * sizeof(Weights);
  layout.probe = layout.appraisals + WEIGHTS_WIDTH * appraisal_stride(shape) * sizeof(Appraisal);
  layout.end = round_up(layout.probe + probe_bytes(shape), LINE_BYTES);
  return layout;
}

static void evolution_job(const void *arguments, uint32_t team, uint32_t teams) {
  const Job *job = arguments;
  const Probing probing = *job->probing; // copies, which no store through a pointer can change
  const Step step = *job->step;
  const Layout layout = lay_out(&probing.tables, &step.shape);
  char *const memory = probing.scratch + team * layout.end;
  const Scales scales = place_scales(1, (Weights *)(memory + layout.factors), (Weights *)memory,
                                     (Weights *)(memory + layout.sums));
  Appraisal *const appraisals = (Appraisal *)(memory + layout.appraisals);
  Probe probe = place_probe(&step.shape, memory + layout.probe);
  probe.lemmas = step.lemmas;
  const Schedule deal = schedule_tiles(&step, WEIGHTS_WIDTH, 0);
  BLOCK_EACH_ITEM(hand, &deal, team, teams) {
    const uint32_t first = (uint32_t)hand.item * WEIGHTS_WIDTH;
    weigh_tile(&scales, &probing, &step, first, appraisals);
    for (uint32_t i = 0; i < min_u32(WEIGHTS_WIDTH, step.count - first); i++) {
      const Appraisal *const own = appraisals + i * appraisal_stride(&step.shape);
      if (probing.tables.wide_count)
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
