#include "src/walk/populations.h"

#include "src/search/routine.h"
#include "src/walk/layout.h"
#include "src/walk/tables.h"

enum { FOLDS_SHARE = 8 }; // of the budget, which the walkers leave for the tables of folds

static const WalkingKernels *kernels_for(const Device *device, bool is_narrow) {
#if HAVE_CUDA
  if (device->is_gpu)
    return is_narrow ? &narrow_walking_gpu : &wide_walking_gpu;
#endif
  (void)device;
  return is_narrow ? &narrow_walking_cpu : &wide_walking_cpu;
}

// Returns how many settings it has put after the present ones; 0 on a shortage or a stop.
static uint32_t load_variant(Populations *populations, const WalkVariant *variant,
                             const Stop *stop) {
  const Tuning *tuning = populations->options->tuning;
  WalkTables *tables = &populations->walking.variants[populations->variant_count];
  WalkSetting *settings = populations->settings + populations->setting_count;
  if (!load_walk_tables(tables, variant, populations->is_narrow, tuning, &populations->arena, stop))
    return 0;
  const uint32_t count = list_settings(settings, variant, populations->arena.device, tuning);
  for (uint32_t i = 0; i < count; i++) {
    settings[i].variant = populations->variant_count;
    lay_out_walkers(&settings[i], tables, populations->is_narrow, populations->arena.device,
                    tuning);
  }
  return count;
}

// Takes those of the loaded settings for which a slot holds a walker.
static bool admit_settings(Populations *populations, uint32_t count) {
  Walking *walking = &populations->walking;
  const uint32_t first = populations->setting_count;
  for (uint32_t i = first; i < first + count; i++) {
    WalkSetting setting = populations->settings[i];
    const WalkerLayout *layout = &setting.layout;
    setting.walkers = (uint32_t)min_size(setting.walkers, walking->slot_bytes / layout->bytes);
    if (!setting.walkers)
      continue;
    walking->most_walkers = max_u32(walking->most_walkers, setting.walkers);
    walking->shared_bytes =
        max_size(walking->shared_bytes, setting.walkers * (layout->resident_end - layout->odds));
    populations->settings[populations->setting_count++] = setting;
  }
  device_write(populations->arena.device, populations->device_settings, populations->settings,
               populations->setting_count * sizeof *populations->settings);
  populations->variant_count += populations->setting_count > first;
  return populations->setting_count > first;
}

// Cubes that the units falsify are left out, and so are the literals that they satisfy.
static void load_cubes(Populations *populations, const WalkVariant *variant) {
  const Cnf *open = &variant->open;
  const Lists *cubes = &open->formula->cubes;
  Arena scratch = {0};
  uint32_t *literals = ARENA_TAKE(&scratch, cubes->length + 1, uint32_t), length = 1;
  uint32_t *starts = ARENA_TAKE(&populations->arena.host, cubes->count + 2, uint32_t);
  bool is_false = false;
  populations->cube_starts = starts;
  populations->cube_count = 1;
  for (size_t i = 0, start = length; literals && starts && i < cubes->length; i++) {
    const uint32_t literal = inner_literal(open, cubes->literals[i]);
    if (cubes->literals[i]) {
      is_false |= cnf_is_unit(open, literal ^ 1);
      if (variant->numbers[literal / 2])
        literals[length++] = walker_literal(variant, literal);
      continue;
    }
    literals[length++] = NEVER;
    if (!is_false)
      starts[populations->cube_count++] = (uint32_t)start;
    start = length;
    is_false = false;
  }
  populations->walking.cubes = COPY_TO_DEVICE(&populations->arena, literals, length);
  arena_release(&scratch);
}

// Each slot can hold a walker of any setting, even if there are then fewer populations than units.
static void take_walkers(Populations *populations, uint32_t settings, size_t literals) {
  DeviceArena *arena = &populations->arena;
  const Device *device = arena->device;
  const Tuning *tuning = populations->options->tuning;
  size_t walker_bytes = 0, slot_bytes = 0, room = arena->left - arena->left / FOLDS_SHARE;
  for (const WalkSetting *setting = populations->settings; settings--; setting++) {
    walker_bytes = max_size(walker_bytes, setting->layout.bytes);
    slot_bytes = max_size(slot_bytes, setting->walkers * setting->layout.bytes);
  }
  if (device->is_gpu && !populations->options->memory)
    room = min_size(room, (size_t)tuning->walk_memory * MEBIBYTE);
  const uint32_t affordable = teams_within((size_t)tuning->walk_literals, literals, UINT32_MAX);
  const uint32_t most = device->is_gpu ? device->units : min_u32(affordable, device->units);
  const uint32_t spare =
      device->is_gpu ? 0 : min_u32(affordable, (uint32_t)tuning->walk_spare_slots);
  populations->slots = teams_within(room, walker_bytes, most + spare);
  populations->count = min_u32(most, populations->slots);
  populations->walking.slot_bytes = max_size(
      walker_bytes, min_size(slot_bytes, room / populations->slots / LINE_BYTES * LINE_BYTES));
  populations->walking.memory =
      device_arena_take(arena, populations->slots * populations->walking.slot_bytes);
}

static bool take_all(Populations *populations, const WalkVariant *variant, const Stop *stop) {
  DeviceArena *arena = &populations->arena;
  Walking *walking = &populations->walking;
  const uint32_t units = arena->device->units;
  populations->settings = ARENA_TAKE(&arena->host, MAX_WALK_SETTINGS, WalkSetting);
  populations->tasks = ARENA_TAKE(&arena->host, units, PopulationTask);
  populations->results = ARENA_TAKE(&arena->host, units, PopulationResult);
  populations->cells = ARENA_TAKE(&arena->host, 2 * (size_t)variant->whole->variables, uint8_t);
  populations->truths = ARENA_TAKE(&arena->host, 2 * (size_t)variant->whole->variables, bool);
  walking->settings = populations->device_settings =
      device_arena_take(arena, MAX_WALK_SETTINGS * sizeof(WalkSetting));
  walking->tasks = populations->device_tasks =
      device_arena_take(arena, units * sizeof(PopulationTask));
  walking->results = device_arena_take(arena, units * sizeof(PopulationResult));
  load_cubes(populations, variant);
  const uint32_t settings = arena->host.exhausted ? 0 : load_variant(populations, variant, stop);
  if (settings)
    take_walkers(populations, settings, variant->open.formula->clauses.length);
  return settings && !arena->exhausted && admit_settings(populations, settings);
}

bool populations_open(Populations *populations, const WalkVariant *variant, Device *device,
                      const WalkOptions *options, const Stop *stop, Failure *failure) {
  const Search search = {.device = device, .options.memory = options->memory, .failure = failure};
  const MemoryBudget budget = search_budget(&search, UINT32_MAX);
  const bool is_narrow = variant->variables <= options->tuning->walk_narrow;
  *populations = (Populations){.options = options,
                               .arena = {.device = device, .left = budget.bytes},
                               .kernels = kernels_for(device, is_narrow),
                               .is_narrow = is_narrow};
  populations->kernels->prepare(device);
  const bool is_taken = take_all(populations, variant, stop);
  return !stop_requested(stop) &&
         search_check_memory(&search, &populations->arena, budget, is_taken);
}

void populations_close(Populations *populations) { device_arena_release(&populations->arena); }

bool populations_add_variant(Populations *populations, const WalkVariant *variant) {
  const bool fits = !populations->is_narrow || variant->variables <= NARROW_WALK_VARIABLES;
  return fits && populations->variant_count < MAX_WALK_VARIANTS &&
         admit_settings(populations, load_variant(populations, variant, NULL));
}

bool populations_step(Populations *populations, double seconds[STAGE_COUNT]) {
  Device *device = populations->arena.device;
  const Walking *walking = &populations->walking;
  uint32_t divisions = 0;
  for (uint32_t population = 0; population < walking->populations; population++)
    divisions += populations->tasks[population].divisions;
  device_write(device, populations->device_tasks, populations->tasks,
               walking->populations * sizeof(PopulationTask));
  device_mark(device, STAGE_EVOLUTION);
  populations->kernels->evolve(device, walking);
  device_mark(device, STAGE_CHECKING);
  populations->kernels->check(device, walking);
  device_mark(device, STAGE_DIVISION);
  if (divisions)
    populations->kernels->divide(device, walking);
  device_mark(device, STAGE_COUNT);
  if (!device_read(device, populations->results, walking->results,
                   walking->populations * sizeof(PopulationResult)))
    return false;
  for (uint32_t stage = 0; stage < STAGE_COUNT; stage++)
    seconds[stage] = device_seconds_between(device, stage, stage + 1);
  return true;
}

// A GPU's words begin with their lowest byte.
bool populations_read_walker(Populations *populations, uint32_t population, uint32_t walker) {
  const WalkSetting *setting = &populations->settings[populations->tasks[population].setting];
  const size_t literals = 2 * (size_t)populations->walking.variants[setting->variant].variables;
  const uint32_t bits = // that count in a byte
      has_truth_bits(populations->arena.device->is_gpu, setting->layout.home) ? 8 : 1;
  const char *memory =
      walker_memory(&populations->walking, setting, populations->tasks[population].slot, walker);
  if (!device_read(populations->arena.device, populations->cells, memory + setting->layout.truths,
                   divide_up(literals, bits)))
    return false;
  for (size_t literal = 0; literal < literals; literal++)
    populations->truths[literal] = populations->cells[literal / bits] >> literal % bits & 1;
  return true;
}
