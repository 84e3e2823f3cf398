// Probing on the GPU: one kernel weighs the batch tile by tile, a second probes each membrane.
#include "kernels/device/launch.cuh"
#include "kernels/probing/probe.h"
#include "kernels/probing/weigh.h"

enum { WEIGH_THREADS = 1024, WEIGH_WARPS = WEIGH_THREADS / WARP_SIZE };
enum { MAX_PROBE_WARPS = 32, FEW_PROBE_WARPS = 4 };
enum { BATCH_PER_UNIT = 1536 };

HOST_DEVICE size_t weigh_scratch_bytes(const Probing *probing, const Shape *shape) {
  const size_t rows = sum_rows(&probing->tables, shape) +
                      (probing->plan.weigh_staging != NONE_SHARED ? 0 : factor_rows(shape));
  return rows * probing->plan.tile * sizeof(Weight);
}

HOST_DEVICE size_t chunk_table_bytes(const ProbingTables *tables, const Shape *shape) {
  return tables->chunk_count * sizeof(Chunk) +
         round_up((factor_rows(shape) + 1) * sizeof(uint32_t), sizeof(Chunk));
}

DEVICE_FN void stage_chunks(ProbingTables *tables, const Shape *shape) {
  Chunk *const chunks = (Chunk *)shared_memory;
  uint32_t *const starts = (uint32_t *)(chunks + tables->chunk_count);
  BLOCK_EACH(i, tables->chunk_count) {
    chunks[i] = tables->chunks[i];
  }
  BLOCK_EACH(i, factor_rows(shape) + 1) {
    starts[i] = tables->chunk_starts[i];
  }
  tables->chunks = chunks;
  tables->chunk_starts = starts;
  block_sync();
}

template <Staging STAGING>
static __global__ void __launch_bounds__(WEIGH_THREADS, 1)
    weigh_kernel(Probing probing, const Step step) {
  const uint32_t tile = probing.plan.tile, columns = tile / WEIGHTS_WIDTH;
  char *memory = shared_memory;
  if (STAGING == ALL_SHARED) {
    stage_chunks(&probing.tables, &step.shape);
    memory += chunk_table_bytes(&probing.tables, &step.shape);
  }
  Weights *const partials = (Weights *)memory;
  Weights *const sums =
      (Weights *)(probing.scratch + blockIdx.x * weigh_scratch_bytes(&probing, &step.shape));
  Weights *const factors = STAGING != NONE_SHARED
                               ? partials + WEIGH_WARPS * columns
                               : sums + sum_rows(&probing.tables, &step.shape) * columns;
  const WeightTable table = place_weight_table(columns, factors, partials, sums);
  const Schedule schedule = schedule_tiles(&step, tile, 0);
  BLOCK_EACH_ITEM(cursor, &schedule, blockIdx.x, gridDim.x) {
    const uint32_t first = (uint32_t)cursor.item * tile;
    weigh_tile(&table, &probing, &step, first,
               (LiteralScores *)step.slot_scratch + first * scores_stride(&step.shape));
  }
}

// A batch's scores outgrow the L2 cache, so each warp calls in those of a membrane to come.
DEVICE_FN void prefetch_scores(const Step *step, size_t slot) {
  const LiteralScores *const row =
      (const LiteralScores *)step->slot_scratch + slot * scores_stride(&step->shape);
  enum { PER_LINE = LINE_BYTES / sizeof(LiteralScores) };
  WARP_EACH(line, divide_up(step->shape.variables, PER_LINE)) {
    ptx_prefetch(row + line * PER_LINE);
  }
}

// A PLAIN kernel leaves out wide clauses, later heats and lemmas, and has registers to spare for
// it.
template <Staging STAGING, bool PLAIN>
static __global__ void __launch_bounds__(MAX_PROBE_WARPS *WARP_SIZE, 1)
    probe_kernel(const Probing probing, const Step step) {
  const uint32_t team = block_warp() * gridDim.x + blockIdx.x, teams = block_warps() * gridDim.x;
  ProbingTables tables = probing.tables;
  char *memory = STAGING == NONE_SHARED ? probing.scratch + team * probe_bytes(&step.shape)
                                        : shared_memory + block_warp() * probe_bytes(&step.shape);
  if (STAGING == ALL_SHARED) {
    stage_chunks(&tables, &step.shape);
    memory += chunk_table_bytes(&tables, &step.shape);
  }
  Probe probe = place_probe(&step.shape, memory);
  probe.lemmas = PLAIN ? NULL : step.lemmas;
  const Schedule schedule = schedule_tiles(&step, 1, 1);
  WARP_EACH_ITEM(cursor, &schedule, team, teams) {
    if (cursor.item + teams < step.count)
      prefetch_scores(&step, cursor.item + teams);
    probe_membrane(probe, &tables, PLAIN, &probing.heuristic, &step, (uint32_t)cursor.item,
                   (const LiteralScores *)step.slot_scratch +
                       cursor.item * scores_stride(&step.shape));
  }
}

typedef void Kernel(Probing, Step);

static Kernel *weigh_kernel_for(const ProbingPlan *plan) {
  if (plan->weigh_staging == ALL_SHARED)
    return weigh_kernel<ALL_SHARED>;
  return plan->weigh_staging == WORK_SHARED ? weigh_kernel<WORK_SHARED> : weigh_kernel<NONE_SHARED>;
}

static Kernel *probe_kernel_for(const ProbingPlan *plan, bool plain) {
  if (plan->probe_staging == ALL_SHARED)
    return plain ? probe_kernel<ALL_SHARED, true> : probe_kernel<ALL_SHARED, false>;
  return plan->probe_staging == WORK_SHARED ? probe_kernel<WORK_SHARED, false>
                                            : probe_kernel<NONE_SHARED, false>;
}

static size_t weigh_shared_bytes(const Probing *probing, const Shape *shape) {
  const ProbingPlan *plan = &probing->plan;
  const size_t rows = WEIGH_WARPS + (plan->weigh_staging == NONE_SHARED ? 0 : factor_rows(shape));
  return (plan->weigh_staging == ALL_SHARED ? chunk_table_bytes(&probing->tables, shape) : 0) +
         rows * plan->tile * sizeof(Weight);
}

static size_t probe_shared_bytes(const Probing *probing, const Shape *shape) {
  const ProbingPlan *plan = &probing->plan;
  return (plan->probe_staging == ALL_SHARED ? chunk_table_bytes(&probing->tables, shape) : 0) +
         (plan->probe_staging == NONE_SHARED ? 0 : plan->probe_warps * probe_bytes(shape));
}

static void plan_weighing(const Device *device, Probing *probing, const Shape *shape,
                          size_t budget) {
  ProbingPlan *plan = &probing->plan;
  plan->weigh_staging = WORK_SHARED;
  plan->tile = MAX_COLUMNS * WEIGHTS_WIDTH;
  while (plan->tile > WEIGHTS_WIDTH &&
         (weigh_shared_bytes(probing, shape) > device->shared_bytes ||
          weigh_scratch_bytes(probing, shape) * device->units > budget))
    plan->tile /= 2;
  const size_t alone = weigh_shared_bytes(probing, shape);
  if (alone > device->shared_bytes)
    plan->weigh_staging = NONE_SHARED;
  else if (alone + chunk_table_bytes(&probing->tables, shape) <= device->shared_bytes)
    plan->weigh_staging = ALL_SHARED;
  plan->weigh_teams = teams_within(budget, weigh_scratch_bytes(probing, shape), device->units);
  plan->scratch_bytes = plan->weigh_teams * weigh_scratch_bytes(probing, shape);
}

static void plan_probing(const Device *device, Probing *probing, const Shape *shape,
                         size_t budget) {
  ProbingPlan *plan = &probing->plan;
  const size_t each = probe_bytes(shape), table = chunk_table_bytes(&probing->tables, shape);
  const size_t alone = min_size(MAX_PROBE_WARPS, device->shared_bytes / each);
  const size_t beside_table = min_size(
      MAX_PROBE_WARPS, (device->shared_bytes - min_size(table, device->shared_bytes)) / each);
  plan->probe_teams = device->units;
  if (alone < FEW_PROBE_WARPS) {
    plan->probe_staging = NONE_SHARED;
    plan->probe_warps = teams_within(budget, each * device->units, MAX_PROBE_WARPS);
    plan->probe_teams = teams_within(budget, each * plan->probe_warps, device->units);
    plan->scratch_bytes =
        max_size(plan->scratch_bytes, each * plan->probe_warps * plan->probe_teams);
  } else {
    plan->probe_staging = 2 * beside_table > alone ? ALL_SHARED : WORK_SHARED;
    plan->probe_warps = (uint32_t)(plan->probe_staging == ALL_SHARED ? beside_table : alone);
  }
}

static void plan(Device *device, Probing *probing, const Shape *shape, size_t budget) {
  plan_weighing(device, probing, shape, budget);
  plan_probing(device, probing, shape, budget);
  probing->plan.batch = device->units * BATCH_PER_UNIT;
  probing->plan.slot_scratch_bytes = scores_stride(shape) * sizeof(LiteralScores);
  (void)CUDA_PREPARE(device, weigh_kernel_for(&probing->plan));
  (void)CUDA_PREPARE(device, probe_kernel_for(&probing->plan, true));
  (void)CUDA_PREPARE(device, probe_kernel_for(&probing->plan, false));
}

static void evolve(Device *device, const Probing *probing, const Step *step) {
  const ProbingPlan *plan = &probing->plan;
  Kernel *const weigh = weigh_kernel_for(plan);
  Kernel *const probe = probe_kernel_for(plan, is_plain(probing) && !step->lemmas);
  CUDA_LAUNCH(device, weigh, min_size(plan->weigh_teams, divide_up(step->count, plan->tile)),
              WEIGH_THREADS, weigh_shared_bytes(probing, &step->shape), *probing, *step);
  CUDA_LAUNCH(device, probe, min_u32(plan->probe_teams, step->count), plan->probe_warps * WARP_SIZE,
              probe_shared_bytes(probing, &step->shape), *probing, *step);
}

const ProbingKernels probing_kernels_gpu = {plan, evolve};
