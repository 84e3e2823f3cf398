// Slicing on the CPU: a thread to a tile, which is as wide as a vector register.
#include "kernels/slicing/evolve.h"
#include "kernels/slicing/shallow.h"

enum { TILE = 32 * THREAD_WORDS, TILES_PER_THREAD = 16 };

typedef struct Job {
  const Slicing *slicing;
  const Step *step;
} Job;

static size_t thread_bytes(const Slicing *slicing, const Shape *shape) {
  return max_size(tile_shared_bytes(slicing, shape, 1, 1) + tile_global_bytes(slicing, 1),
                  workspace_bytes(shape, 1, 1));
}

static void shallow_job(const void *arguments, uint32_t team, uint32_t teams) {
  const Job *job = arguments;
  const Slicing slicing = *job->slicing;
  const Step step = *job->step;
  const Workspace workspace =
      place_workspace(&step.shape, 1, slicing.scratch + team * thread_bytes(&slicing, &step.shape));
  pick_for_batch(&workspace, &slicing, &step, team, teams);
}

static void evolution_job(const void *arguments, uint32_t team, uint32_t teams) {
  const Job *job = arguments;
  const Slicing slicing = *job->slicing; // copies, which no store through a pointer can change
  const Step step = *job->step;
  char *const shared = slicing.scratch + team * thread_bytes(&slicing, &step.shape);
  const Tile tile = place_tile(&slicing, &step.shape, 1, shared,
                               shared + tile_shared_bytes(&slicing, &step.shape, 1, 1));
  evolve_tiles(&tile, &slicing, &step, team, teams);
}

static void plan(Device *device, Slicing *slicing, const Shape *shape, size_t budget) {
  const uint32_t teams = teams_within(budget, thread_bytes(slicing, shape), device->units);
  slicing->plan = (SlicingPlan){.tile = TILE,
                                .batch = teams * TILE * TILES_PER_THREAD,
                                .teams = teams,
                                .scratch_bytes = teams * thread_bytes(slicing, shape)};
}

static void evolve(Device *device, const Slicing *slicing, const Step *step) {
  const Job job = {slicing, step};
  if (slicing->shallow.recursion.rounds)
    thread_pool_run(device->threads, shallow_job, &job,
                    min_size(slicing->plan.teams, divide_up(step->count, gather_turn(1))));
  thread_pool_run(device->threads, evolution_job, &job,
                  min_size(slicing->plan.teams, divide_up(step->count, TILE)));
}

const SlicingKernels VECTOR_NAME(slicing_kernels_cpu) = {plan, evolve};
