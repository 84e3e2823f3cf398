#include "src/learning/fit.h"

enum {
  CELLS_PER_CLAUSE = 3, // that a database has for each learned one
  FEW_WARPS = 4,        // with fewer, shared memory is not worth having
  FEW_GROUPS = 4,       // up to so many, a decision looks at all variables
  BUSY_LITERALS = 8192, // the most whose lists are expected to grow between two reductions
  MAX_LOG_LITERALS = 1 << 30
};

static LearningRules rules_from(const Tuning *tuning) {
  const uint32_t most_room = (uint32_t)tuning->learning_most_room;
  return (LearningRules){.candidates = (uint32_t)tuning->learning_candidates,
                         .premise_words = (uint32_t)tuning->learning_premise_words,
                         .least_room = min_u32((uint32_t)tuning->learning_room, most_room),
                         .most_room = most_room,
                         .ageing = (uint32_t)tuning->learning_ageing,
                         .probation = (uint32_t)tuning->sharing_probation,
                         .import_width = (uint32_t)tuning->sharing_width,
                         .growth = (float)tuning->learning_growth,
                         .fading = (float)tuning->learning_fading,
                         .vivify = (float)tuning->learning_vivify,
                         .premise_cost = (float)tuning->sharing_premise_cost,
                         .useful = (float)tuning->sharing_useful};
}

static uint32_t cells_when_learned(const Learning *learning, uint32_t size) {
  return cells_for(size, 1 + learning->rules.premise_words, learning->literal_bytes);
}

// The reasons on the base, as a reduction leaves them.
static uint32_t reason_cells(const Learning *learning) {
  const uint32_t with_premises = min_u32(learning->variables, 32 * learning->rules.premise_words);
  return learning->variables + with_premises * (cells_when_learned(learning, 1) - 1);
}

// What may be added to a database that is not yet crowded: a resolvent, or a warp's imports.
static uint32_t spare_cells(const Learning *learning) {
  return max_u32(cells_when_learned(learning, learning->variables),
                 32 * cells_when_learned(learning, SHARED_WIDTH));
}

static uint32_t other_cells(const Learning *learning, const LearningTables *tables) {
  return 1 + tables->long_cells + reason_cells(learning) + spare_cells(learning);
}

static uint32_t take_bytes(SlotLayout *layout, size_t count, size_t each) {
  const size_t start = layout->bytes;
  layout->bytes += round_up(count * each, LINE_BYTES);
  return (uint32_t)start;
}

// The pool has room for the lists as a reduction lays them, and then some for them to move into.
static void size_database(Learning *learning, const LearningTables *tables, const Tuning *tuning) {
  uint32_t learned = CELLS_PER_CLAUSE * learning->rules.most_room;
  if (learning->literal_bytes == sizeof(uint16_t))
    learned = min_u32(learned, NARROW_CELLS - other_cells(learning, tables));
  learning->kept_cells = 1 + tables->long_cells + learned / 2;
  learning->cell_limit = 1 + tables->long_cells + reason_cells(learning) + learned;
  learning->least_list_log = learning->groups ? 1 : 3;
  const uint32_t literals = 2 * learning->variables;
  const uint32_t watches = 2 * (tables->long_clauses + learning->rules.most_room + 32);
  const double moving =
      tuning->learning_pool * (3.0 * watches + 16.0 * min_u32(literals, BUSY_LITERALS));
  learning->pool_limit = 3 * watches + (literals << learning->least_list_log) + (uint32_t)moving;
}

static void lay_out_slot(Learning *learning, const LearningTables *tables) {
  const size_t variables = learning->variables, literal = learning->literal_bytes;
  const size_t clauses = tables->long_clauses + variables + learning->rules.most_room + 32;
  SlotLayout *layout = &learning->layout;
  layout->bytes = round_up(sizeof(SlotHeader), LINE_BYTES);
  layout->values = take_bytes(layout, 2 * variables, sizeof(uint8_t));
  layout->stamps = take_bytes(layout, variables, literal);
  layout->trail = take_bytes(layout, variables, literal);
  layout->activities = take_bytes(layout, variables, sizeof(float));
  layout->bounds = take_bytes(layout, learning->groups, sizeof(uint32_t));
  layout->split_scores = take_bytes(layout, variables, sizeof(float));
  layout->level_starts = take_bytes(layout, variables + 1, literal);
  layout->reasons = take_bytes(layout, variables, 4 * literal);
  layout->cube = take_bytes(layout, variables, literal);
  layout->lists = take_bytes(layout, 2 * variables, sizeof(uint64_t));
  for (uint32_t side = 0; side < 2; side++) {
    layout->indices[side] = take_bytes(layout, clauses, literal);
    layout->databases[side] =
        take_bytes(layout, learning->cell_limit + spare_cells(learning), CELL * literal);
  }
  layout->pool = take_bytes(layout, learning->pool_limit, 2 * literal);
  layout->citations = take_bytes(layout, most_citations(learning), sizeof(uint32_t));
}

static uint32_t warps_that_fit(const Learning *learning, const Device *device,
                               Residence residence) {
  return (uint32_t)(device->shared_bytes / solver_bytes(learning, residence));
}

// Returns the membranes that the device can evolve at once.
static uint32_t choose_residence(Learning *learning, const LearningTables *tables,
                                 const Tuning *tuning, const Device *device) {
  const uint32_t warps = (uint32_t)tuning->learning_warps;
  learning->literal_bytes = sizeof(uint16_t);
  lay_out_slot(learning, tables);
  const bool is_narrow =
      learning->variables <= tuning->learning_narrow &&
      other_cells(learning, tables) + CELLS_PER_CLAUSE * learning->rules.least_room <=
          NARROW_CELLS &&
      (!device->is_gpu || warps_that_fit(learning, device, RESIDENT_VALUES) >= FEW_WARPS);
  learning->literal_bytes = is_narrow ? sizeof(uint16_t) : sizeof(uint32_t);
  if (!device->is_gpu)
    return 2 * device->units; // so that even one thread divides, and has progress to keep
  learning->residence = is_narrow ? RESIDENT_VALUES : RESIDENT_NOTHING;
  return device->units * min_u32(warps, warps_that_fit(learning, device, learning->residence));
}

// Short of memory, databases give up most of their growth before any warp goes without a slot.
uint32_t fit_learning(Learning *learning, const LearningTables *tables, const Tuning *tuning,
                      const Device *device, size_t budget, bool logs, bool cites) {
  const uint32_t groups = (uint32_t)divide_up(tables->variables, GROUP_VARIABLES);
  *learning = (Learning){.rules = rules_from(tuning),
                         .variables = tables->variables,
                         .groups = groups > FEW_GROUPS ? groups : 0,
                         .cites = cites};
  LearningRules *rules = &learning->rules;
  rules->premise_words = min_u32(rules->premise_words, learning->variables / 32);
  uint32_t wanted = choose_residence(learning, tables, tuning, device);
  if (tuning->learning_membranes > 0)
    wanted = device->is_gpu ? min_u32(wanted, (uint32_t)tuning->learning_membranes)
                            : (uint32_t)tuning->learning_membranes;
  if (logs)
    wanted = teams_within(MAX_LOG_LITERALS, late_log_literals(learning), wanted);
  for (;; rules->most_room -= rules->most_room / 4) {
    size_database(learning, tables, tuning);
    lay_out_slot(learning, tables);
    const size_t each =
        learning->layout.bytes + (logs ? late_log_literals(learning) * learning->literal_bytes : 0);
    const uint32_t slots = teams_within(budget - min_size(budget, each), each, wanted);
    if (slots == wanted || rules->most_room <= 2 * rules->least_room)
      return learning->layout.bytes <= UINT32_MAX ? slots : 0;
  }
}
