// Builds the programs of the enumerating strategy, and foresees their work.

#include "src/strategy/enumerating.h"

#include "src/circuit/foresight.h"
#include "src/circuit/program.h"

// A leaf takes a warp about a millisecond. It has at least the lanes of the widest pass.
enum { QUICK_LEAF_WORK = 1 << 27, FULL_LEAF_WORK = 1 << 24, MIN_LEAF_INPUTS = 12 };
enum { ACTION_CELLS = 2 }; // what an action costs
enum { MEMBRANES_PER_TEAM = 16 };

static uint32_t length_of(const Program *program) {
  return program->cell_count + ACTION_CELLS * program->action_count + 1;
}

static bool compile(Program *program, Network *network, Compilation *compilation, bool wires) {
  if (!network_build(network, &compilation->circuit, wires, &compilation->arena) ||
      !program_compile(program, network, &compilation->arena))
    return false;
  const uint32_t lanes = (wires ? FULL_LEAF_WORK : QUICK_LEAF_WORK) / length_of(program);
  program->leaf_inputs = max_u32(highest_one(lanes | 1), MIN_LEAF_INPUTS);
  return true;
}

static uint32_t *list_inner_literals(Compilation *compilation) {
  const Problem *left = &compilation->circuit.residue.problem;
  uint32_t *inner = ARENA_TAKE(&compilation->arena, left->shape.value_words, uint32_t);
  for (uint32_t word = 0; inner && word < left->shape.value_words; word++)
    inner[word] = ~left->units[word];
  for (uint32_t i = 0; inner && i < compilation->circuit.input_count; i++) {
    const uint32_t literal = 2U * compilation->circuit.inputs[i];
    inner[literal / 32] &= ~(3U << literal % 32);
  }
  return inner;
}

bool enumerating_compile(Compilation *compilation, const Problem *problem, uint32_t most_inputs,
                         bool keep_models, const DeviceArena *store) {
  *compilation = (Compilation){0};
  Enumerating *enumerating = &compilation->enumerating;
  Network full;
  if (problem->starts[problem->count] > NETWORK_MAX_LITERALS ||
      !circuit_recover(&compilation->circuit, problem, most_inputs, keep_models,
                       &compilation->arena) ||
      !compile(&enumerating->quick, &compilation->network, compilation, false) ||
      !compile(&enumerating->full, &full, compilation, true))
    return false;
  enumerating->inner = list_inner_literals(compilation);
  PICK_KERNELS(store->device, enumerating_kernels)
      ->plan(store->device, enumerating, store->left / SCRATCH_SHARE);
  return enumerating->inner && enumerating->plan.teams;
}

void compilation_free(Compilation *compilation) {
  circuit_free(&compilation->circuit);
  arena_release(&compilation->arena);
}

// The share of the whole work that lies under a cube.
static double cube_share(const Enumerating *enumerating, const Problem *problem,
                         const int32_t *cube) {
  double share = 1, slowness = 1;
  for (; *cube; cube++) {
    const uint32_t literal = inner_literal(problem, *cube);
    if (enumerating->inner[literal / 32] >> literal % 32 & 1)
      slowness = (double)QUICK_LEAF_WORK / FULL_LEAF_WORK * length_of(&enumerating->full) /
                 length_of(&enumerating->quick);
    else
      share /= 2;
  }
  return share * slowness;
}

double enumerating_work(Compilation *compilation, const Problem *problem) {
  const Enumerating *enumerating = &compilation->enumerating;
  const Lists *cubes = cubes_to_search(problem->formula);
  const int32_t *cube = cubes->literals;
  double shares = 0;
  for (size_t i = 0; i < cubes->count; i++, cube = list_after(cube))
    shares += cube_share(enumerating, problem, cube);
  return shares * length_of(&enumerating->quick) *
         foresee_assignments(&compilation->network, MIN_LEAF_INPUTS, &compilation->arena);
}

static void store_program(Program *program, DeviceArena *store) {
  program->cells =
      device_arena_copy(store, program->cells, (program->cell_count + 1) * sizeof(Cell));
  program->actions =
      device_arena_copy(store, program->actions, program->action_count * sizeof(Action));
  program->inputs = device_arena_copy(store, program->inputs, program->input_count * sizeof(Input));
}

static void evolve(Device *device, const Strategy *strategy, const Step *step) {
  PICK_KERNELS(device, enumerating_kernels)->evolve(device, &strategy->enumerating, step);
}

void enumerating_prepare(Strategy *strategy, const Compilation *compilation, DeviceArena *store) {
  const Shape *shape = &compilation->circuit.residue.problem.shape;
  *strategy = (Strategy){.evolution = EVOLUTION_ENUMERATING};
  Enumerating *enumerating = &strategy->enumerating;
  *enumerating = compilation->enumerating;
  store_program(&enumerating->quick, store);
  store_program(&enumerating->full, store);
  enumerating->inner =
      device_arena_copy(store, enumerating->inner, shape->value_words * sizeof(uint32_t));
  enumerating->scratch = device_arena_take(store, enumerating->plan.scratch_bytes);
  strategy->tile = max_u32(enumerating->plan.teams_per_block, 1);
  strategy->batch = enumerating->plan.teams * MEMBRANES_PER_TEAM;
  strategy->evolve = evolve;
}
