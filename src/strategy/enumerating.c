// The host's side of enumerating: compiles its programs, and works out what they will cost.
#include <string.h>

#include "src/circuit/aig.h"
#include "src/strategy/kinds.h"

enum { MIN_LEAF_INPUTS = 12 }; // a leaf has at least the bit lanes of the widest pass

static bool refuse(Failure *failure) {
  return fail(failure,
              "enumerating takes circuits of at most %d inputs and %d literals, and on a GPU only "
              "as many live wires as fit in shared memory; --evolution=probing takes more",
              MAX_INPUTS, AIG_MAX_LITERALS);
}

// In cells.
static double length_of(const Program *program, const Tuning *tuning) {
  return program->cell_count + tuning->enumerating_action_cells * program->action_count + 1;
}

static bool compile(Program *program, Aig *aig, const Circuit *circuit, bool wires, Plan *plan,
                    Arena *scratch) {
  const Tuning *tuning = plan->options.tuning;
  if (!aig_build(aig, circuit, wires, scratch) ||
      !program_compile(program, aig, &plan->arena, scratch))
    return false;
  const double work = wires ? tuning->enumerating_full_leaf_work : tuning->enumerating_leaf_work;
  const uint32_t lanes = (uint32_t)(work / length_of(program, tuning));
  program->leaf_inputs = max_u32(highest_one(lanes | 1), MIN_LEAF_INPUTS);
  return true;
}

static bool list_inner_literals(Enumerating *enumerating, const Circuit *circuit, Plan *plan) {
  const uint32_t words = cnf_shape(plan->cnf).value_words;
  uint32_t *inner = ARENA_TAKE(&plan->arena, words, uint32_t);
  for (uint32_t word = 0; inner && word < words; word++)
    inner[word] = ~circuit->source.cnf.units[word];
  for (uint32_t i = 0; inner && i < circuit->input_count; i++) {
    const uint32_t literal = 2 * circuit->inputs[i];
    inner[literal / 32] &= ~(3U << literal % 32);
  }
  enumerating->inner = inner;
  return inner != NULL;
}

// The work under all cubes, as a multiple of that of the whole formula.
static double cubes_factor(const Enumerating *enumerating, const Plan *plan) {
  const Tuning *tuning = plan->options.tuning;
  const double slowness = tuning->enumerating_leaf_work / tuning->enumerating_full_leaf_work *
                          length_of(&enumerating->full, tuning) /
                          length_of(&enumerating->quick, tuning);
  const Lists *cubes = cubes_to_search(plan->cnf->formula);
  const int32_t *next = cubes->literals;
  double factor = 0;
  for (size_t i = 0; i < cubes->count; i++, next++) {
    double fraction = 1;
    bool fixes_wires = false;
    for (; *next; next++) {
      const uint32_t literal = inner_literal(plan->cnf, *next);
      if (has_bit(enumerating->inner, 1, literal))
        fixes_wires = true;
      else
        fraction /= 2;
    }
    factor += fixes_wires ? fraction * slowness : fraction;
  }
  return factor;
}

// The work of a search that meets no model is known in advance, in cells times bit lanes.
static bool may_pay(Plan *plan, const Enumerating *enumerating, const Aig *quick, Arena *scratch) {
  const Tuning *tuning = plan->options.tuning;
  const double work = cubes_factor(enumerating, plan) * length_of(&enumerating->quick, tuning) *
                      expected_assignments(quick, MIN_LEAF_INPUTS, tuning, scratch);
  if (work < tuning->choice_little_work)
    return true;
  plan->break_even = work / (tuning->choice_probing_work * plan->cnf->variables);
  return work <= tuning->choice_max_work;
}

// It does not offer to count, since it finds models only one by one.
static bool plan_enumerating(Plan *plan, bool forced, Failure *failure) {
  const Tuning *tuning = plan->options.tuning;
  const bool keep_models = needs_all_models(plan->options.goal);
  if (!forced && (keep_models || plan->breadth <= tuning->choice_few_variables))
    return false;
  const uint32_t few_inputs = plan->breadth / (uint32_t)tuning->choice_variables_per_input;
  const uint32_t max_inputs = forced ? MAX_INPUTS : min_u32(few_inputs, MAX_INPUTS);
  Enumerating *enumerating = ARENA_TAKE(&plan->arena, 1, Enumerating);
  Arena scratch = {0};
  Circuit circuit;
  Aig quick, full;
  const bool compiled =
      enumerating && rows_total(&plan->cnf->clauses) <= AIG_MAX_LITERALS &&
      circuit_recover(&circuit, plan->cnf, tuning, max_inputs, keep_models, &scratch) &&
      compile(&enumerating->quick, &quick, &circuit, false, plan, &scratch) &&
      compile(&enumerating->full, &full, &circuit, true, plan, &scratch) &&
      list_inner_literals(enumerating, &circuit, plan);
  const bool suits = compiled && (forced || may_pay(plan, enumerating, &quick, &scratch));
  arena_release(&scratch);
  if (!compiled)
    return scratch.exhausted || plan->arena.exhausted ? fail(failure, "out of memory")
                                                      : refuse(failure);
  plan->own = enumerating;
  plan->breadth = circuit.input_count;
  return suits;
}

static void pack_program(Program *program, DeviceArena *arena) {
  program->cells = COPY_TO_DEVICE(arena, program->cells, program->cell_count + 1);
  program->actions = COPY_TO_DEVICE(arena, program->actions, program->action_count);
  program->inputs = COPY_TO_DEVICE(arena, program->inputs, program->input_count);
}

static bool load(Strategy *strategy, const Plan *plan, DeviceArena *arena, Failure *failure) {
  Enumerating *enumerating = memcpy(strategy->own, plan->own, sizeof *enumerating);
  PICK_KERNELS(arena->device, enumerating_kernels)
      ->plan(arena->device, enumerating, scratch_budget(plan, arena));
  if (!enumerating->plan.teams)
    return refuse(failure);
  pack_program(&enumerating->quick, arena);
  pack_program(&enumerating->full, arena);
  enumerating->inner = COPY_TO_DEVICE(arena, enumerating->inner, cnf_shape(plan->cnf).value_words);
  enumerating->scratch = device_arena_take(arena, enumerating->plan.scratch_bytes);
  strategy->tile = max_u32(enumerating->plan.teams_per_block, 1);
  strategy->batch = enumerating->plan.teams * (uint32_t)plan->options.tuning->enumerating_batch;
  return true;
}

static void evolve(const Strategy *strategy, Device *device, const Step *step) {
  PICK_KERNELS(device, enumerating_kernels)->evolve(device, strategy->own, step);
}

const StrategyKind ENUMERATING_STRATEGY = {.name = "enumerating",
                                           .can = (CAN_MEET_ANY_GOAL & ~CAN_PROVE) | CAN_FILL_POOL,
                                           .max_variables = SEARCH_MAX_VARIABLES,
                                           .own_bytes = sizeof(Enumerating),
                                           .plan = plan_enumerating,
                                           .load = load,
                                           .evolve = evolve};
