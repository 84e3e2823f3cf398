#include "src/strategy/shortcuts.h"

// How the literals are spread over the classes and the variables.
typedef struct Spread {
  double literals[CLASSES], odd_literals[CLASSES];
  double variables; // how many there would be if all were as frequent as those that matter
} Spread;

static Spread measure_spread(const Cnf *cnf) {
  uint32_t occurrences[1 << SLICING_VARIABLE_BITS] = {0};
  Spread spread = {0};
  for (uint32_t clause = 0; clause < cnf->clauses.count; clause++) {
    uint32_t width = row_length(&cnf->clauses, clause), odd = 0;
    for (EACH_IN_ROW(literal, &cnf->clauses, clause)) {
      odd += literal % 2;
      occurrences[literal / 2]++;
    }
    spread.literals[min_u32(width, LONG_CLASS)] += width;
    spread.odd_literals[min_u32(width, LONG_CLASS)] += odd;
  }
  double all = rows_total(&cnf->clauses), squares = 1;
  for (uint32_t variable = 0; variable < cnf->variables; variable++)
    squares += (double)occurrences[variable] * occurrences[variable];
  spread.variables = all * all / squares;
  return spread;
}

// The constants go by the commonest width, and were tuned on random formulas. Recursive weights
// mislead where the clauses of that width favour one sign, and they cannot see long ones.
static ShallowPick plan_advice(const Spread *spread, const Tuning *tuning) {
  static const struct {
    double binary, max_weight;
  } BY_WIDTH[LONG_CLASS] = {[3] = {5.5, 9}, {5, 7.1}, {4.3, 5.6}, {4.2, 4.5}, {4.2, 3.6}};
  uint32_t width = 2;
  for (uint32_t other = 3; other < LONG_CLASS; other++)
    if (spread->literals[other] > spread->literals[width])
      width = other;
  if (width == 2 || spread->literals[LONG_CLASS] > 0 ||
      spread->odd_literals[width] > tuning->advice_max_bias * spread->literals[width])
    return (ShallowPick){0};
  const double rounds = width <= 4 ? tuning->advice_narrow_rounds : tuning->advice_wide_rounds;
  const double weight = BY_WIDTH[width].max_weight * tuning->advice_weight;
  return (ShallowPick){
      .recursion = {.rounds = (uint32_t)rounds,
                    .base = (float)tuning->advice_base,
                    .binary = (float)(BY_WIDTH[width].binary * tuning->advice_binary),
                    .rivalry = (float)tuning->advice_rivalry},
      .max_weight = (float)weight,
      .max_merit = (float)(tuning->advice_merit * weight * weight),
      .max_values = (float)(tuning->advice_values * spread->variables)};
}

void allow_shortcuts(Slicing *slicing, const Cnf *cnf, const Tuning *tuning) {
  const Spread spread = measure_spread(cnf);
  slicing->sweeps = (uint32_t)tuning->slicing_sweeps;
  for (uint32_t width = 3; tuning->slicing_neglect > 0 && width < CLASSES; width++)
    slicing->classes[width].crowded =
        spread.literals[width] > tuning->slicing_crowd * spread.variables;
  if (tuning->slicing_advice > 0)
    slicing->shallow = plan_advice(&spread, tuning);
}
