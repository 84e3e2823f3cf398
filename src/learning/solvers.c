#include "src/learning/solvers.h"

#include "src/learning/fit.h"
#include "src/learning/upload.h"

enum {
  LITERALS_PER_SLOT = 32, // of cubes that can be planted in one step
  SMALL_PARTS_SHARE = 16  // of the budget, for a proof's log and again for all else that is small
};

static const LearningKernels *kernels_for(const Device *device, const Learning *learning) {
  const bool is_narrow = learning->literal_bytes == sizeof(uint16_t);
#if HAVE_CUDA
  if (device->is_gpu)
    return is_narrow ? &narrow_learning_gpu : &wide_learning_gpu;
#endif
  (void)device;
  return is_narrow ? &narrow_learning_cpu : &wide_learning_cpu;
}

static void *take_cleared(DeviceArena *arena, size_t bytes) {
  void *memory = device_arena_take(arena, bytes);
  if (memory)
    device_clear(arena->device, memory, bytes);
  return memory;
}

static size_t ring_bytes(uint32_t entries) {
  return entries * (SHARED_WIDTH * sizeof(uint32_t) + sizeof(ClauseOrigin) +
                    HASHES_PER_ENTRY * sizeof(uint32_t));
}

static uint32_t ring_size(const Tuning *tuning, size_t budget) {
  uint32_t entries = 2;
  while (2 * entries <= tuning->sharing_ring &&
         ring_bytes(2 * entries) <= budget / SMALL_PARTS_SHARE)
    entries *= 2;
  return entries;
}

static void make_ring(Learning *learning, uint32_t entries, DeviceArena *arena) {
  learning->ring_size = entries;
  learning->ring = take_cleared(arena, (size_t)entries * SHARED_WIDTH * learning->literal_bytes);
  learning->origins = take_cleared(arena, entries * sizeof(ClauseOrigin));
  learning->known = take_cleared(arena, (size_t)entries * HASHES_PER_ENTRY * sizeof(uint32_t));
}

static size_t orders_bytes(const Solvers *solvers, uint32_t literals) {
  return solvers->slots * (sizeof(SlotCopy) + sizeof(SolverTask)) + literals * sizeof(uint32_t);
}

static size_t report_bytes(uint32_t results) {
  return sizeof(LearningCounts) + results * sizeof(SolverResult);
}

static void make_buffers(Solvers *solvers) {
  DeviceArena *arena = &solvers->arena;
  const uint32_t slots = solvers->slots,
                 literals = solvers->learning.variables + LITERALS_PER_SLOT * slots;
  SlotCopy *copies = arena_take(&arena->host, orders_bytes(solvers, literals), 1);
  solvers->counts = arena_take(&arena->host, report_bytes(slots), 1);
  solvers->device_copies = device_arena_take(arena, orders_bytes(solvers, literals));
  solvers->learning.counts = device_arena_take(arena, report_bytes(slots));
  if (arena->exhausted || arena->host.exhausted)
    return;
  SolverTask *tasks = (SolverTask *)(copies + slots);
  solvers->orders =
      (StepOrders){copies, tasks, (uint32_t *)(tasks + slots), .literal_capacity = literals};
  solvers->results = (SolverResult *)(solvers->counts + 1);
  solvers->step.tasks = (const SolverTask *)(solvers->device_copies + slots);
  solvers->step.literals = (const uint32_t *)(solvers->step.tasks + slots);
  solvers->step.results = (SolverResult *)(solvers->learning.counts + 1);
}

static bool allocate_all(Solvers *solvers, const LearningTables *tables, const Tuning *tuning,
                         ProofStream *proof) {
  const bool logs = proof != NULL;
  DeviceArena *arena = &solvers->arena;
  Learning *learning = &solvers->learning;
  const size_t budget = arena->left;
  const uint32_t entries = ring_size(tuning, budget);
  const size_t log_bytes =
      logs ? min_size(budget / SMALL_PARTS_SHARE, (size_t)(tuning->learning_log * (double)MEBIBYTE))
           : 0;
  const size_t others =
      short_clause_bytes(tables) + ring_bytes(entries) + log_bytes + budget / SMALL_PARTS_SHARE;
  solvers->slots =
      fit_learning(learning, tables, tuning, arena->device, budget - min_size(budget, others), logs,
                   logs && stream_drat(proof)->cites);
  if (!solvers->slots)
    return false;
  learning->slots = device_arena_take(arena, (solvers->slots + 1) * learning->layout.bytes);
  learning->log_limit = (uint32_t)(log_bytes / learning->literal_bytes);
  if (logs)
    learning->log = device_arena_take(
        arena, log_bytes + solvers->slots * late_log_literals(learning) * learning->literal_bytes);
  load_short_clauses(learning, tables, arena);
  make_ring(learning, entries, arena);
  make_buffers(solvers);
  if (learning->slots)
    load_initial_state(learning, solvers->slots, tables, arena);
  solvers->kernels = kernels_for(arena->device, learning);
  solvers->kernels->prepare(arena->device, learning);
  return !arena->exhausted && !arena->host.exhausted;
}

bool solvers_open(Solvers *solvers, const Search *search, const LearningTables *tables,
                  const Tuning *tuning) {
  const MemoryBudget budget = search_budget(search, tuning->learning_memory);
  *solvers =
      (Solvers){.arena = {.device = search->device, .left = budget.bytes}, .step.first_lemma = 1};
  const bool is_allocated = allocate_all(solvers, tables, tuning, search->proof);
  if (!solvers->slots)
    return fail(search->failure, "the formula's long clauses do not fit in one membrane");
  return search_check_memory(search, &solvers->arena, budget, is_allocated);
}

void solvers_close(Solvers *solvers) { device_arena_release(&solvers->arena); }

bool solvers_step(Solvers *solvers, double seconds[STAGE_COUNT]) {
  enum { BEGUN, DIVIDED, EVOLVED, CHECKED_ALL };
  Device *device = solvers->arena.device;
  const Learning *learning = &solvers->learning;
  const StepOrders *orders = &solvers->orders;
  LearningStep *step = &solvers->step;
  step->count = orders->task_count;
  device_write(device, solvers->device_copies, orders->copies,
               orders_bytes(solvers, orders->literal_count));
  device_clear(device, learning->counts, sizeof *learning->counts);
  device_mark(device, BEGUN);
  if (orders->copy_count)
    solvers->kernels->divide(device, learning, solvers->device_copies, orders->copy_count);
  device_mark(device, DIVIDED);
  solvers->kernels->evolve(device, learning, step);
  device_mark(device, EVOLVED);
  solvers->kernels->check(device, learning, step);
  device_mark(device, CHECKED_ALL);
  if (!device_read(device, solvers->counts, learning->counts, report_bytes(step->count)))
    return false;
  seconds[STAGE_DIVISION] = device_seconds_between(device, BEGUN, DIVIDED);
  seconds[STAGE_EVOLUTION] = device_seconds_between(device, DIVIDED, EVOLVED);
  seconds[STAGE_CHECKING] = device_seconds_between(device, EVOLVED, CHECKED_ALL);
  step->published += (uint32_t)min_size(solvers->counts->offered, learning->ring_size / 2);
  step->first_lemma += (uint32_t)(solvers->counts->logged >> 32);
  return true;
}
