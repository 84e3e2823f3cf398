// The hybrid mode: whole stages on sets of clauses. The variables fall into three runs. The first
// are the same throughout a tile, the next tell its ancestors apart, and the last lie in the
// planes.
#include "src/psystem/modes.h"

#define STAGES(X)                 \
  X(STAGE_DIVISION, "division")   \
  X(STAGE_EVOLUTION, "evolution") \
  X(STAGE_CHECKING, "checking")
enum { STAGES(AS_CONSTANT) };

typedef struct Hybrid {
  Simulator *simulator;
  Ancestors ancestors;
  uint32_t path_length, ancestor_variables;
  size_t set_words, plane_words;
  const uint32_t *gains; // the first membrane's marks, then [variable][value][word]
  uint32_t *spare;       // where the next division writes
} Hybrid;

static void add_to_set(uint32_t *set, size_t member) { set[member / 32] |= 1U << member % 32; }

// Marks the descendants in which a literal is true; `bit` of their number is its variable's value.
static void add_to_plane(uint32_t *plane, size_t words, uint32_t bit, bool positive) {
  static const uint32_t within_word[] = {0xaaaaaaaa, 0xcccccccc, 0xf0f0f0f0, 0xff00ff00,
                                         0xffff0000};
  for (uint32_t word = 0; word < words; word++) {
    const uint32_t values =
        bit < COUNT_OF(within_word) ? within_word[bit] : 0 - (word * 32 >> bit & 1);
    plane[word] |= positive ? values : ~values;
  }
}

static void write_tables(const Hybrid *system, uint32_t *gains, uint32_t *planes) {
  const Formula *formula = system->simulator->formula;
  size_t clause = 0;
  for (size_t i = 0; i < formula->clauses.length; i++) {
    const int32_t literal = formula->clauses.literals[i];
    const uint32_t variable = variable_of(literal);
    if (literal == 0)
      clause++;
    else if (variable <= system->ancestor_variables)
      add_to_set(gains + (2 * variable - 1 + (literal > 0)) * system->set_words, clause);
    else
      add_to_plane(planes + clause * system->plane_words, system->plane_words,
                   formula->variables - variable, literal > 0);
  }
  for (size_t spare = clause; spare < 32 * system->set_words; spare++)
    add_to_set(gains, spare);
  for (size_t descendant = 0; descendant >> system->ancestors.plane_variables == 0; descendant++)
    add_to_set(planes + clause * system->plane_words, descendant);
}

static void upload_tables(Hybrid *system) {
  const size_t gain_words = (1 + 2 * (size_t)system->ancestor_variables) * system->set_words;
  const size_t plane_words = (1 + (size_t)system->ancestors.clauses) * system->plane_words;
  Arena scratch = {0};
  uint32_t *gains = ARENA_TAKE(&scratch, gain_words, uint32_t);
  uint32_t *planes = ARENA_TAKE(&scratch, plane_words, uint32_t);
  if (gains && planes)
    write_tables(system, gains, planes);
  system->gains = COPY_TO_DEVICE(&system->simulator->arena, gains, gain_words);
  system->ancestors.planes = COPY_TO_DEVICE(&system->simulator->arena, planes, plane_words);
  arena_release(&scratch);
}

static void allocate_tile(Hybrid *system) {
  Simulator *simulator = system->simulator;
  const size_t set_bytes = system->set_words * sizeof(uint32_t);
  const size_t wanted =
      simulator->device->is_gpu
          ? (size_t)simulator->tuning->hybrid_gpu_tile
          : simulator->device->units * (size_t)simulator->tuning->hybrid_thread_tile;
  system->path_length =
      simulator->formula->variables -
      simulator_tile_variables(simulator, wanted, 2 * set_bytes, system->ancestors.plane_variables);
  const size_t bytes = set_bytes << (system->ancestor_variables - system->path_length);
  system->ancestors.marks = device_arena_take(&simulator->arena, bytes);
  system->spare = device_arena_take(&simulator->arena, bytes);
}

static Hybrid lay_out(Simulator *simulator) {
  const Formula *formula = simulator->formula;
  Hybrid system = {.simulator = simulator, .ancestors.clauses = (uint32_t)formula->clauses.count};
  Ancestors *ancestors = &system.ancestors;
  while ((size_t)32 << ancestors->set_shift < ancestors->clauses)
    ancestors->set_shift++;
  system.set_words = (size_t)1 << ancestors->set_shift;
  system.plane_words = (size_t)PLANE_WORDS * simulator->kernels->sheaf_bytes / sizeof(uint32_t);
  ancestors->plane_variables =
      min_u32(formula->variables, highest_one((uint32_t)system.plane_words * 32));
  system.ancestor_variables = formula->variables - ancestors->plane_variables;
  return system;
}

static void launch_on_sets(Hybrid *system, uint32_t stage, PsystemKernel kernel) {
  simulator_launch(
      system->simulator, stage, kernel, (PsystemLaunch){.ancestors = system->ancestors},
      divide_up(system->ancestors.count * system->set_words, UNIT_SET_WORDS), UNIT_SET_WORDS);
}

static void divide(Hybrid *system) {
  Ancestors *ancestors = &system->ancestors;
  uint32_t *const parents = ancestors->marks;
  ancestors->parents = parents;
  ancestors->marks = system->spare;
  system->spare = parents;
  ancestors->count *= 2;
  ancestors->first *= 2;
  launch_on_sets(system, STAGE_DIVISION, KERNEL_DIVIDE_ANCESTORS);
}

static void run_tile(Hybrid *system, uint64_t path) {
  Ancestors *ancestors = &system->ancestors;
  device_write(system->simulator->device, ancestors->marks, system->gains,
               system->set_words * sizeof(uint32_t));
  ancestors->count = 1;
  ancestors->first = 0;
  for (uint32_t variable = 1; variable <= system->ancestor_variables; variable++) {
    if (variable <= system->path_length)
      ancestors->first = path >> (system->path_length - variable); // other tiles have the sibling
    else
      divide(system);
    ancestors->gains = system->gains + (2 * variable - 1) * system->set_words;
    launch_on_sets(system, STAGE_EVOLUTION, KERNEL_EVOLVE_ANCESTORS);
  }
  simulator_launch(system->simulator, STAGE_CHECKING, KERNEL_CHECK_DESCENDANTS,
                   (PsystemLaunch){.ancestors = *ancestors},
                   divide_up(ancestors->count, UNIT_ANCESTORS),
                   (size_t)UNIT_ANCESTORS * PLANE_WORDS * (4 + system->set_words));
}

bool simulate_hybrid(Simulator *simulator, PsystemResult *result, uint64_t *greatest_model) {
  Hybrid system = lay_out(simulator);
  upload_tables(&system);
  allocate_tile(&system);
  if (!simulator_start(simulator, NAMES_OF(STAGES)))
    return false;
  const uint64_t tiles = UINT64_C(1) << system.path_length;
  for (uint64_t tile = 0; tile < tiles; tile++) {
    run_tile(&system, tile);
    simulator->stats.membranes += (uint64_t)system.ancestors.count
                                  << system.ancestors.plane_variables;
    if (!simulator_report(simulator, (double)(tile + 1) / (double)tiles))
      return false;
  }
  Tally tally;
  if (!simulator_read(simulator, &tally, simulator->tally, sizeof tally))
    return false;
  *result = (PsystemResult){tally.models ? ANSWER_SAT : ANSWER_UNSAT, tally.models,
                            system_steps(simulator->formula), simulator->stats.membranes};
  *greatest_model = tally.greatest_model;
  return true;
}
