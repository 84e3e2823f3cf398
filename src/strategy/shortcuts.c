#include "src/strategy/shortcuts.h"

#include "src/cnf/traversal.h"

enum { QUICK_SWEEPS = 4 }; // later ones find too little to pay for themselves
enum { CROWD = 24 };       // occurrences of a variable in one class, from which no one matters much

// How the literals are spread over the classes and the variables.
typedef struct Spread {
  float literals[CLASSES], even_literals[CLASSES];
  float variables; // how many there would be if all were as frequent as those that matter
} Spread;

static Spread measure_spread(const Problem *problem) {
  Spread spread = {0};
  float occurrences[1 << SLICING_VARIABLE_BITS] = {0}, all = 0, squares = 1;
  for (uint32_t nogood = 0; nogood < problem->count; nogood++) {
    const uint32_t width = min_u32(nogood_width(problem, nogood), LONG_CLASS);
    for (EACH_LITERAL_OF(literal, problem, nogood)) {
      spread.literals[width]++;
      spread.even_literals[width] += (float)(literal % 2 == 0);
      occurrences[literal / 2]++;
    }
  }
  for (uint32_t variable = 0; variable < problem->shape.variables; variable++) {
    all += occurrences[variable];
    squares += occurrences[variable] * occurrences[variable];
  }
  spread.variables = all * all / squares;
  return spread;
}

// The constants go by the commonest width, and were tuned on random formulas. Recursive weights
// mislead where the nogoods of that width favour one sign, and they cannot see long ones.
static Adviser plan_advice(const Spread *spread) {
  static const struct {
    float binary, young_weight;
  } BY_WIDTH[LONG_CLASS] = {[3] = {5.5F, 9}, {5, 7.1F}, {4.3F, 5.6F}, {4.2F, 4.5F}, {4.2F, 3.6F}};
  uint32_t width = 2;
  for (uint32_t other = 3; other < LONG_CLASS; other++)
    if (spread->literals[other] > spread->literals[width])
      width = other;
  if (width == 2 || spread->literals[LONG_CLASS] > 0 ||
      spread->even_literals[width] > 0.7F * spread->literals[width])
    return (Adviser){0};
  const float binary = BY_WIDTH[width].binary, weight = BY_WIDTH[width].young_weight;
  return (Adviser){
      .recursion = {.rounds = width < 5 ? 3 : 2, .base = 0.04F, .binary = binary, .rivalry = 0.12F},
      .young_weight = weight,
      .young_merit = 6 * weight * weight,
      .young_values = 0.4F * spread->variables};
}

void allow_shortcuts(Slicing *slicing, const Problem *problem) {
  const Spread spread = measure_spread(problem);
  slicing->sweeps = QUICK_SWEEPS;
  for (uint32_t width = 3; width < CLASSES; width++)
    slicing->classes[width].crowded = spread.literals[width] > CROWD * spread.variables;
  slicing->adviser = plan_advice(&spread);
}
