#include "src/walk/settings.h"

#include <math.h>

enum {
  LEAST_TOKENS = 64,      // so that the lanes of a warp can take different ones
  MOST_CLAUSE_TOKENS = 8, // in the mean, which leaves room in a byte
  LEAST_LIST_ROOM = 128,
  PART_ALIGNMENT = 16
};

// probSAT's published constants: a polynomial for 3-SAT, and for wider clauses an exponential
// whose base grows with the width. Formulas of mixed widths go by the mean. Structured ones
// mostly want a far higher base, by a factor of `greed`. The last entry is for
// the variables of a cube.
static void set_odds(WalkSetting *setting, const Rows *clauses, double greed) {
  static const double bases[] = {2.5, 2.85, 3.7, 5.1, 5.4}; // for widths 3 to 7
  const double width = rows_total(clauses) / fmax(clauses->count, 1);
  const double place = fmin(fmax(width, 3), 7) - 3;
  const size_t below = min_size((size_t)place, COUNT_OF(bases) - 2);
  const double base = bases[below] + (place - (double)below) * (bases[below + 1] - bases[below]);
  for (int breaks = 0; breaks < ODDS_ENTRIES; breaks++) {
    const double odds =
        width < 3.5 && greed == 1 ? pow(0.9 + breaks, -2.06) : pow(greed * base, -breaks);
    setting->odds[breaks] = (float)fmax(1e27 * odds, 1e-25);
  }
  setting->odds[ODDS_ENTRIES - 1] = 1e-29F;
}

static bool looks_random(const Rows *clauses) {
  uint32_t alike = 0, mixed = 0;
  for (uint32_t clause = 0; clause < clauses->count; clause++) {
    uint32_t odd = 0;
    for (EACH_IN_ROW(literal, clauses, clause))
      odd += literal % 2;
    alike += row_length(clauses, clause) == row_length(clauses, 0);
    mixed += odd > 0 && odd < row_length(clauses, clause);
  }
  return alike == clauses->count && mixed > clauses->count / 2;
}

bool suits_the_odds(const WalkVariant *variant, const Tuning *tuning) {
  return variant->variables > tuning->portfolio_large || looks_random(&variant->open.clauses);
}

static WalkSetting weighting_setting(const WalkVariant *variant, const Tuning *tuning, uint32_t i) {
  const double tokens =
      tuning->weighting_tokens * pow(tuning->weighting_factor, i) * variant->variables;
  return (WalkSetting){
      .rule = RULE_WEIGHTS,
      .window = (uint32_t)tuning->walk_window,
      .base = max_u32((uint32_t)tuning->weighting_base >> i, 1),
      .tokens = (uint32_t)fmax(
          LEAST_TOKENS, fmin(tokens, MOST_CLAUSE_TOKENS * (double)variant->open.clauses.count))};
}

static WalkSetting tabu_setting(const Tuning *tuning, uint32_t i) {
  const double tenure = tuning->tabu_tenure * pow(tuning->tabu_factor, i);
  return (WalkSetting){.rule = RULE_TABU,
                       .window = (uint32_t)tuning->walk_window,
                       .tenure = (uint32_t)(tenure / 2),
                       .spread = (uint32_t)ceil(tenure)};
}

uint32_t list_settings(WalkSetting *settings, const WalkVariant *variant, const Tuning *tuning) {
  const bool has_others = tuning->tabu_settings + tuning->weighting_settings > 0;
  uint32_t count = 0;
  for (uint32_t i = 0; i < MAX_RULE_SETTINGS; i++) {
    if (i < fmax(tuning->odds_settings, !has_others)) {
      settings[count] = (WalkSetting){.rule = RULE_ODDS};
      set_odds(&settings[count++], &variant->open.clauses,
               tuning->odds_greed * pow(tuning->odds_factor, i));
    }
    if (i < tuning->weighting_settings)
      settings[count++] = weighting_setting(variant, tuning, i);
    if (i < tuning->tabu_settings)
      settings[count++] = tabu_setting(tuning, i);
  }
  return count;
}

static size_t add_part(size_t *end, size_t bytes) {
  const size_t start = *end;
  *end += round_up(bytes, PART_ALIGNMENT);
  return start;
}

static uint32_t list_room(const WalkTables *tables, bool is_resident, const Tuning *tuning) {
  const double wanted = is_resident ? tuning->walk_list * tables->variables : tables->variables;
  uint32_t room = LEAST_LIST_ROOM;
  while (room < wanted)
    room *= 2;
  return room;
}

// Shared memory takes as many parts as leave room for enough walkers.
void lay_out_walkers(WalkSetting *setting, const WalkTables *tables, bool is_narrow,
                     const Device *device, const Tuning *tuning) {
  const bool is_resident = device->is_gpu && is_narrow;
  const size_t variables = round_up(tables->variables, 32);
  const size_t long_clauses = tables->clauses - tables->short_clauses;
  WalkerLayout *layout = &setting->layout;
  size_t end = round_up(sizeof(WalkerState), PART_ALIGNMENT);
  layout->list_room = list_room(tables, is_resident, tuning);
  layout->odds = add_part(&end, setting->rule == RULE_ODDS ? sizeof setting->odds : 0);
  layout->truths = add_part(&end, device->is_gpu ? variables / 4 : 2 * variables);
  layout->list = add_part(&end, layout->list_room * sizeof(uint32_t));
  layout->scores = add_part(&end, variables * sizeof(uint32_t));
  layout->states = add_part(&end, (long_clauses + 1) * tables->state_bytes);
  layout->weights = add_part(&end, setting->rule == RULE_WEIGHTS ? tables->clauses : 0);
  layout->pool = add_part(&end, setting->tokens * sizeof(uint32_t));
  layout->bytes = round_up(end, LINE_BYTES);
  layout->resident_end = is_resident ? layout->scores : layout->odds;
  const size_t further_ends[] = {layout->states, layout->weights, layout->pool};
  const uint32_t most =
      (uint32_t)(device->is_gpu ? tuning->walk_warps : tuning->walk_thread_walkers);
  const size_t least = min_u32((uint32_t)tuning->walk_least_warps, most);
  for (size_t i = 0; is_resident && i < COUNT_OF(further_ends); i++)
    if (least * (further_ends[i] - layout->odds) <= device->shared_bytes)
      layout->resident_end = further_ends[i];
  setting->walkers =
      is_resident ? teams_within(device->shared_bytes, layout->resident_end - layout->odds, most)
                  : most;
}
