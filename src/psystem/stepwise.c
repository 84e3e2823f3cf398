// The stepwise mode: every rule of every step, on every worker's own objects.
//
// A worker's history depends on its assignment alone. So each tile starts from the first worker,
// follows one path through the early divisions, keeps both children of the later ones, and runs
// until its workers halt. The skin then runs on what they all sent. A trace has a single tile,
// which goes in step with the skin.
#include "base/clock.h"
#include "src/psystem/modes.h"
#include "src/psystem/trace.h"

#define STAGES(X)                             \
  X(STAGE_DIVISION, "division")               \
  X(STAGE_EVOLUTION, "evolution")             \
  X(STAGE_SYNCHRONIZATION, "synchronization") \
  X(STAGE_CHECK_OUT, "checking")              \
  X(STAGE_OUTPUT, "output")
enum { STAGES(AS_CONSTANT) };

enum { MAX_LAUNCH_ROWS = 1 << 18 }; // that the check-out shifts in a ledger, in one launch

typedef struct Stepwise {
  Simulator *simulator;
  Workers workers;
  const uint8_t *first_sheaf; // the slots and then the head of the initial worker
  uint64_t signs_of_life;     // as last read
} Stepwise;

// Without variables there is nothing to generate or synchronize: the system, which is not defined
// for that case, starts with a worker that is ready for the check-out, and a clock.
static void write_first_head(Simulator *simulator, uint8_t *head) {
  const size_t width = simulator->kernels->sheaf_bytes;
  const bool ready = simulator->formula->variables == 0;
  head[HEAD_CHARGE * width] = ready ? PLUS : NEUTRAL;
  head[(ready ? HEAD_COUNTER : HEAD_TRIGGER) * width] = 1;
  if (ready)
    device_write(simulator->device, simulator->tally, &(Tally){.workers = 1}, sizeof(Tally));
}

static void write_first_slots(const Simulator *simulator, uint8_t *slots, uint32_t *clause_of) {
  const Lists *clauses = &simulator->formula->clauses;
  for (size_t i = 0, slot = 0; i < clauses->length; i++) {
    const int32_t literal = clauses->literals[i];
    if (literal == 0)
      continue;
    slots[slot * simulator->kernels->sheaf_bytes] =
        (uint8_t)((literal > 0 ? FIRST_POSITIVE : FIRST_NEGATIVE) + variable_of(literal) - 1);
    clause_of[slot] = (uint32_t)(1 + i - slot); // each closing zero so far ended a clause
    slot++;
  }
}

static void upload_input(Stepwise *system) {
  Simulator *simulator = system->simulator;
  const size_t slots = system->workers.slots, width = simulator->kernels->sheaf_bytes;
  Arena scratch = {0};
  uint8_t *sheaf = arena_take(&scratch, slots + HEAD_ROWS, width);
  uint32_t *clause_of = ARENA_TAKE(&scratch, slots, uint32_t);
  if (sheaf && clause_of) {
    write_first_slots(simulator, sheaf, clause_of);
    write_first_head(simulator, sheaf + slots * width);
  }
  system->first_sheaf = COPY_TO_DEVICE(&simulator->arena, sheaf, (slots + HEAD_ROWS) * width);
  system->workers.clause_of = COPY_TO_DEVICE(&simulator->arena, clause_of, slots);
  arena_release(&scratch);
}

static bool ledger_fits_scratch(const Stepwise *system) {
  const Simulator *simulator = system->simulator;
  const size_t rows = ledger_rows(&system->workers);
  const size_t team_bytes = rows * simulator->kernels->sheaf_bytes * simulator->kernels->team_warps;
  return rows <= SCRATCH_ROWS &&
         (!simulator->device->is_gpu || team_bytes <= simulator->device->shared_bytes);
}

// However large a worker is, a tile has a full sheaf, and one for each thread if memory allows.
static size_t tile_bytes(const Simulator *simulator, size_t sheaf_bytes) {
  const size_t most = (size_t)simulator->tuning->stepwise_max_tile;
  const size_t each = max_size((size_t)simulator->tuning->stepwise_thread_tile, sheaf_bytes);
  const size_t wanted = simulator->device->is_gpu ? most : simulator->device->units * each;
  return max_size(sheaf_bytes, min_size(wanted, most));
}

static void allocate_tile(Stepwise *system) {
  Simulator *simulator = system->simulator;
  Workers *workers = &system->workers;
  const bool lasting_ledgers = simulator->options->trace || !ledger_fits_scratch(system);
  const size_t ledger_bytes = lasting_ledgers ? ledger_rows(workers) * sizeof(uint32_t) : 0;
  const size_t worker_bytes = workers->slots + (size_t)2 * HEAD_ROWS + ledger_bytes;
  const size_t width = simulator->kernels->sheaf_bytes;
  const uint32_t varying =
      simulator->options->trace
          ? workers->variables
          : simulator_tile_variables(simulator, tile_bytes(simulator, worker_bytes * width),
                                     worker_bytes, 0);
  workers->path_length = workers->variables - varying;

  const size_t columns = round_up((size_t)1 << varying, width);
  workers->objects = device_arena_take(&simulator->arena, columns * workers->slots);
  workers->heads = device_arena_take(&simulator->arena, 2 * columns * HEAD_ROWS);
  workers->next_heads = workers->heads ? workers->heads + columns * HEAD_ROWS : NULL;
  workers->ledgers =
      lasting_ledgers ? device_arena_take(&simulator->arena, columns * ledger_bytes) : NULL;
}

static void start_tile(Stepwise *system, uint64_t path) {
  Workers *workers = &system->workers;
  Device *device = system->simulator->device;
  const size_t width = system->simulator->kernels->sheaf_bytes, slot_bytes = workers->slots * width;
  device_write(device, workers->objects, system->first_sheaf, slot_bytes);
  device_write(device, workers->heads, system->first_sheaf + slot_bytes, HEAD_ROWS * width);
  workers->count = 1;
  workers->path = path;
  workers->end_step = workers->variables ? 1 : 0; // without variables the check-out starts at 0
}

static size_t sheaves_in(const Stepwise *system) {
  return divide_up(system->workers.count, system->simulator->kernels->sheaf_bytes);
}

static void launch_batches(Stepwise *system, uint32_t stage, PsystemKernel kernel, uint32_t end) {
  Workers *workers = &system->workers;
  workers->end_step = end;
  simulator_launch(system->simulator, stage, kernel, (PsystemLaunch){.workers = *workers},
                   sheaves_in(system) * (workers->slots / SLOT_BATCH),
                   (size_t)SLOT_BATCH * (4 + end - workers->first_step));
  uint8_t *const old_heads = workers->heads;
  workers->heads = workers->next_heads;
  workers->next_heads = old_heads;
}

static void launch_check_out(Stepwise *system, uint32_t end) {
  Workers *workers = &system->workers;
  const uint32_t rows = ledger_rows(workers), most_steps = 2 * (1 + MAX_LAUNCH_ROWS / rows);
  static_assert(MAX_LAUNCH_ROWS / SCRATCH_ROWS > SCRATCH_ROWS, "scratch lasts for one launch");
  workers->end_step = min_u32(end, workers->first_step + most_steps);
  simulator_launch(system->simulator, STAGE_CHECK_OUT, KERNEL_CHECK_OUT,
                   (PsystemLaunch){.workers = *workers}, sheaves_in(system) * SHEAF_LEDGERS,
                   workers->slots + (size_t)rows * (workers->end_step - workers->first_step) / 4);
}

// Runs the workers' next steps, as many as one kernel can, and none from `end` on.
static void advance_workers(Stepwise *system, uint32_t end) {
  Workers *workers = &system->workers;
  const uint32_t step = workers->first_step = workers->end_step;
  if (step >= check_out_start(workers)) {
    launch_check_out(system, end);
  } else if (step >= synchronization_start(workers)) {
    launch_batches(system, STAGE_SYNCHRONIZATION, KERNEL_SYNCHRONIZE,
                   min_u32(end, check_out_start(workers)));
  } else if (step % 3 == 1) {
    launch_batches(system, STAGE_DIVISION, KERNEL_DIVIDE_WORKERS, step + 1);
    if (round_of(step) > workers->path_length)
      workers->count *= 2;
  } else {
    const uint32_t round_end = min_u32(3 * round_of(step) + 1, synchronization_start(workers));
    launch_batches(system, STAGE_EVOLUTION, KERNEL_EVOLVE_WORKERS, min_u32(end, round_end));
  }
}

// Whether the last launch of the check-out left no worker in which a rule can still fire.
static bool workers_halted(Stepwise *system) {
  Tally tally = {0};
  const uint64_t before = system->signs_of_life;
  simulator_read(system->simulator, &tally, system->simulator->tally, sizeof tally);
  system->signs_of_life = tally.signs_of_life;
  return tally.signs_of_life == before;
}

static bool run_tiles(Stepwise *system) {
  Simulator *simulator = system->simulator;
  Workers *workers = &system->workers;
  const uint64_t tiles = UINT64_C(1) << workers->path_length;
  const uint32_t start = check_out_start(workers), end = output_start(workers) + 1;
  for (uint64_t tile = 0; tile < tiles; tile++) {
    start_tile(system, tile);
    while (workers->end_step < start)
      advance_workers(system, end);
    while (workers->end_step < end) {
      advance_workers(system, end);
      if (workers->end_step == end || workers_halted(system)) {
        workers->end_step = end;
        simulator->stats.membranes += workers->count;
      }
      const double left = (double)(end - workers->end_step) / (end - start);
      // The marks to shift become fewer as the check-out goes on.
      if (!simulator_report(simulator, ((double)tile + (1 - left * left)) / (double)tiles))
        return false;
    }
  }
  return true;
}

// Runs the skin until the system halts, and with it the workers if they are being traced.
static bool run_skin(Stepwise *system, PsystemResult *result, uint64_t *greatest_model) {
  Simulator *simulator = system->simulator;
  const Workers *workers = &system->workers;
  Skin skin = EMPTY_SKIN;
  RuleSet rules = 0;
  Tally tally;
  if (!simulator_read(simulator, &tally, simulator->tally, sizeof tally))
    return false;
  for (uint32_t step = 0;; step++) {
    if (step == workers->end_step && step <= output_start(workers)) {
      advance_workers(system, step + 1);
      if (!simulator_read(simulator, &tally, simulator->tally, sizeof tally) ||
          stop_requested(&simulator->monitor->stop))
        return false;
    }
    const double started = clock_seconds();
    if (!skin_step(&skin, workers, &tally, step))
      break;
    if (step >= output_start(workers))
      simulator->stats.stages[STAGE_OUTPUT].seconds += clock_seconds() - started;
    if (step == output_start(workers))
      result->models = skin.counters;
    result->steps = step;
    if (simulator->options->trace && !trace_configuration(simulator, workers, &skin, step, &rules))
      return false;
  }
  result->answer = skin.answer;
  result->membranes = tally.workers;
  *greatest_model = tally.greatest_model;
  return true;
}

bool simulate_stepwise(Simulator *simulator, PsystemResult *result, uint64_t *greatest_model) {
  const Formula *formula = simulator->formula;
  Stepwise system = {
      .simulator = simulator,
      .workers = {.variables = formula->variables,
                  .clauses = (uint32_t)formula->clauses.count,
                  .slots = (uint32_t)round_up(max_size(formula_literals(formula), 1), SLOT_BATCH)}};
  upload_input(&system);
  allocate_tile(&system);
  if (!simulator_start(simulator, NAMES_OF(STAGES)))
    return false;
  if (simulator->options->trace)
    start_tile(&system, 0);
  else if (!run_tiles(&system))
    return false;
  return run_skin(&system, result, greatest_model);
}
