#include "src/walk/settings.h"

#include <math.h>

enum {
  LEAST_TOKENS = 64,     // so that the lanes of a warp can take different ones
  MOST_CLAUSE_TOKENS = 8 // in the mean, which leaves room in a byte
};

// probSAT's published constants: a polynomial for 3-SAT, and for wider clauses an exponential
// whose base grows with the width. Formulas of mixed widths go by the mean. Structured ones
// mostly want a far higher base, by a factor of `greed`. The last entry is for
// the variables of a cube.
static void set_odds(WalkSetting *setting, double width, double greed) {
  static const double bases[] = {2.5, 2.85, 3.7, 5.1, 5.4}; // for widths 3 to 7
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

bool suits_first_setting(const WalkVariant *variant, const Tuning *tuning) {
  return variant->variables > tuning->portfolio_large || looks_random(&variant->open.clauses);
}

static WalkSetting weighting_setting(const WalkVariant *variant, const Tuning *tuning, uint32_t i) {
  const double tokens =
      tuning->weighting_tokens * pow(tuning->weighting_factor, i) * variant->variables;
  return (WalkSetting){
      .rule = RULE_TOKENS,
      .window = (uint32_t)tuning->walk_window,
      .base = max_u32((uint32_t)tuning->weighting_base >> i, 1),
      .tokens = (uint32_t)fmax(
          LEAST_TOKENS, fmin(tokens, MOST_CLAUSE_TOKENS * (double)variant->open.clauses.count))};
}

static WalkSetting transfer_setting(const Tuning *tuning, uint32_t i) {
  const double base = tuning->transfer_base;
  return (WalkSetting){
      .rule = RULE_TRANSFER,
      .window = (uint32_t)tuning->walk_window,
      .base = (uint32_t)base,
      .gifts = {(float)fmin(tuning->transfer_fraction * pow(tuning->transfer_factor, i), 1),
                (float)(tuning->transfer_flat * base), (float)tuning->transfer_stray}};
}

static WalkSetting tabu_setting(const Tuning *tuning, uint32_t i) {
  const double tenure = tuning->tabu_tenure * pow(tuning->tabu_factor, i);
  return (WalkSetting){.rule = RULE_TABU,
                       .window = (uint32_t)tuning->walk_window,
                       .tenure = (uint32_t)(tenure / 2),
                       .spread = (uint32_t)ceil(tenure)};
}

uint32_t list_settings(WalkSetting *settings, const WalkVariant *variant, const Device *device,
                       const Tuning *tuning) {
  const double transfer_settings =
      device->is_gpu ? tuning->transfer_gpu_settings : tuning->transfer_cpu_settings;
  const bool has_others =
      tuning->tabu_settings + tuning->weighting_settings + transfer_settings > 0;
  const Rows *clauses = &variant->open.clauses;
  const double width = rows_total(clauses) / fmax(clauses->count, 1);
  uint32_t count = 0;
  // Light weights halve the flips of small, wide, random formulas, but also a GPU's rate.
  if (!device->is_gpu && tuning->weighting_settings > 0 && width >= tuning->weighting_wide &&
      variant->variables <= tuning->weighting_few && looks_random(clauses))
    settings[count++] = (WalkSetting){.rule = RULE_TOKENS,
                                      .window = (uint32_t)tuning->walk_window,
                                      .base = (uint32_t)tuning->weighting_wide_base,
                                      .tokens = LEAST_TOKENS};
  for (uint32_t i = 0; i < MAX_RULE_SETTINGS; i++) {
    if (i < fmax(tuning->odds_settings, !has_others)) {
      settings[count] = (WalkSetting){.rule = RULE_ODDS};
      set_odds(&settings[count++], width, tuning->odds_greed * pow(tuning->odds_factor, i));
    }
    if (i < tuning->weighting_settings)
      settings[count++] = weighting_setting(variant, tuning, i);
    if (i < transfer_settings)
      settings[count++] = transfer_setting(tuning, i);
    if (i < tuning->tabu_settings)
      settings[count++] = tabu_setting(tuning, i);
  }
  return count;
}
