#include "src/walk/tribes.h"

#include "src/search/routine.h"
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
static uint32_t load_variant(Tribes *tribes, const WalkVariant *variant, const Stop *stop) {
  const Tuning *tuning = tribes->options->tuning;
  WalkTables *tables = &tribes->walking.variants[tribes->variant_count];
  WalkSetting *settings = tribes->settings + tribes->setting_count;
  if (!load_walk_tables(tables, variant, tribes->is_narrow, tuning, &tribes->arena, stop))
    return 0;
  const uint32_t count = list_settings(settings, variant, tuning);
  for (uint32_t i = 0; i < count; i++) {
    settings[i].variant = tribes->variant_count;
    lay_out_walkers(&settings[i], tables, tribes->is_narrow, tribes->arena.device, tuning);
  }
  return count;
}

// Takes those of the loaded settings for which a slot holds a walker.
static bool admit_settings(Tribes *tribes, uint32_t count) {
  Walking *walking = &tribes->walking;
  const uint32_t first = tribes->setting_count;
  for (uint32_t i = first; i < first + count; i++) {
    WalkSetting setting = tribes->settings[i];
    const WalkerLayout *layout = &setting.layout;
    setting.walkers = (uint32_t)min_size(setting.walkers, walking->slot_bytes / layout->bytes);
    if (!setting.walkers)
      continue;
    walking->most_walkers = max_u32(walking->most_walkers, setting.walkers);
    walking->shared_bytes =
        max_size(walking->shared_bytes, setting.walkers * (layout->resident_end - layout->odds));
    tribes->settings[tribes->setting_count++] = setting;
  }
  device_write(tribes->arena.device, tribes->device_settings, tribes->settings,
               tribes->setting_count * sizeof *tribes->settings);
  tribes->variant_count += tribes->setting_count > first;
  return tribes->setting_count > first;
}

// Cubes that the units falsify are left out, and so are the literals that they satisfy.
static void load_cubes(Tribes *tribes, const WalkVariant *variant) {
  const Cnf *open = &variant->open;
  const Lists *cubes = &open->formula->cubes;
  Arena scratch = {0};
  uint32_t *literals = ARENA_TAKE(&scratch, cubes->length + 1, uint32_t), length = 1;
  uint32_t *starts = ARENA_TAKE(&tribes->arena.host, cubes->count + 2, uint32_t);
  bool is_false = false;
  tribes->cube_starts = starts;
  tribes->cube_count = 1;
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
      starts[tribes->cube_count++] = (uint32_t)start;
    start = length;
    is_false = false;
  }
  tribes->walking.cubes = COPY_TO_DEVICE(&tribes->arena, literals, length);
  arena_release(&scratch);
}

// Each slot can hold a walker of any setting, even if there are then fewer tribes than units.
static void take_walkers(Tribes *tribes, uint32_t settings, size_t literals) {
  DeviceArena *arena = &tribes->arena;
  const Device *device = arena->device;
  const Tuning *tuning = tribes->options->tuning;
  size_t walker_bytes = 0, slot_bytes = 0, room = arena->left - arena->left / FOLDS_SHARE;
  for (const WalkSetting *setting = tribes->settings; settings--; setting++) {
    walker_bytes = max_size(walker_bytes, setting->layout.bytes);
    slot_bytes = max_size(slot_bytes, setting->walkers * setting->layout.bytes);
  }
  if (device->is_gpu && !tribes->options->memory)
    room = min_size(room, (size_t)tuning->walk_memory * MEBIBYTE);
  const uint32_t affordable = teams_within((size_t)tuning->walk_literals, literals, UINT32_MAX);
  const uint32_t most = device->is_gpu ? device->units : min_u32(affordable, device->units);
  const uint32_t spare =
      device->is_gpu ? 0 : min_u32(affordable, (uint32_t)tuning->walk_spare_slots);
  tribes->slots = teams_within(room, walker_bytes, most + spare);
  tribes->count = min_u32(most, tribes->slots);
  tribes->walking.slot_bytes =
      max_size(walker_bytes, min_size(slot_bytes, room / tribes->slots / LINE_BYTES * LINE_BYTES));
  tribes->walking.memory = device_arena_take(arena, tribes->slots * tribes->walking.slot_bytes);
}

static bool take_all(Tribes *tribes, const WalkVariant *variant, const Stop *stop) {
  DeviceArena *arena = &tribes->arena;
  Walking *walking = &tribes->walking;
  const uint32_t units = arena->device->units;
  tribes->settings = ARENA_TAKE(&arena->host, MAX_WALK_SETTINGS, WalkSetting);
  tribes->tasks = ARENA_TAKE(&arena->host, units, TribeTask);
  tribes->results = ARENA_TAKE(&arena->host, units, TribeResult);
  tribes->cells = ARENA_TAKE(&arena->host, 2 * (size_t)variant->whole->variables, uint8_t);
  tribes->truths = ARENA_TAKE(&arena->host, 2 * (size_t)variant->whole->variables, bool);
  walking->settings = tribes->device_settings =
      device_arena_take(arena, MAX_WALK_SETTINGS * sizeof(WalkSetting));
  walking->tasks = tribes->device_tasks = device_arena_take(arena, units * sizeof(TribeTask));
  walking->results = device_arena_take(arena, units * sizeof(TribeResult));
  load_cubes(tribes, variant);
  const uint32_t settings = arena->host.exhausted ? 0 : load_variant(tribes, variant, stop);
  if (settings)
    take_walkers(tribes, settings, variant->open.formula->clauses.length);
  return settings && !arena->exhausted && admit_settings(tribes, settings);
}

bool tribes_open(Tribes *tribes, const WalkVariant *variant, Device *device,
                 const WalkOptions *options, const Stop *stop, Failure *failure) {
  const Search search = {.device = device, .options.memory = options->memory, .failure = failure};
  const MemoryBudget budget = search_budget(&search, UINT32_MAX);
  const bool is_narrow = variant->variables <= options->tuning->walk_narrow;
  *tribes = (Tribes){.options = options,
                     .arena = {.device = device, .left = budget.bytes},
                     .kernels = kernels_for(device, is_narrow),
                     .is_narrow = is_narrow};
  tribes->kernels->prepare(device);
  const bool is_taken = take_all(tribes, variant, stop);
  return !stop_requested(stop) && search_check_memory(&search, &tribes->arena, budget, is_taken);
}

void tribes_close(Tribes *tribes) { device_arena_release(&tribes->arena); }

bool tribes_add_variant(Tribes *tribes, const WalkVariant *variant) {
  const bool fits = !tribes->is_narrow || variant->variables <= NARROW_WALK_VARIABLES;
  return fits && tribes->variant_count < MAX_WALK_VARIANTS &&
         admit_settings(tribes, load_variant(tribes, variant, NULL));
}

bool tribes_step(Tribes *tribes, double seconds[STAGE_COUNT]) {
  Device *device = tribes->arena.device;
  const Walking *walking = &tribes->walking;
  uint32_t divisions = 0;
  for (uint32_t tribe = 0; tribe < walking->tribes; tribe++)
    divisions += tribes->tasks[tribe].divisions;
  device_write(device, tribes->device_tasks, tribes->tasks, walking->tribes * sizeof(TribeTask));
  device_mark(device, STAGE_EVOLUTION);
  tribes->kernels->evolve(device, walking);
  device_mark(device, STAGE_CHECKING);
  tribes->kernels->check(device, walking);
  device_mark(device, STAGE_DIVISION);
  if (divisions)
    tribes->kernels->divide(device, walking);
  device_mark(device, STAGE_COUNT);
  if (!device_read(device, tribes->results, walking->results,
                   walking->tribes * sizeof(TribeResult)))
    return false;
  for (uint32_t stage = 0; stage < STAGE_COUNT; stage++)
    seconds[stage] = device_seconds_between(device, stage, stage + 1);
  return true;
}

// A GPU's words begin with their lowest byte.
bool tribes_read_walker(Tribes *tribes, uint32_t tribe, uint32_t walker) {
  const WalkSetting *setting = &tribes->settings[tribes->tasks[tribe].setting];
  const size_t literals = 2 * (size_t)tribes->walking.variants[setting->variant].variables;
  const uint32_t bits = tribes->arena.device->is_gpu ? 8 : 1; // that count in a byte
  const char *memory = walker_memory(&tribes->walking, setting, tribes->tasks[tribe].slot, walker);
  if (!device_read(tribes->arena.device, tribes->cells, memory + setting->layout.truths,
                   divide_up(literals, bits)))
    return false;
  for (size_t literal = 0; literal < literals; literal++)
    tribes->truths[literal] = tribes->cells[literal / bits] >> literal % bits & 1;
  return true;
}
