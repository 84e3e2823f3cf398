// Properties of a simplified variant, held against brute force.
#include "src/cadical/variant.h"
#include "tests/support/solving.h"

enum { VARIABLES = 12 };

static void set_model(bool *model, uint32_t variables, uint32_t bits) {
  for (uint32_t variable = 1; variable <= variables; variable++)
    model[variable] = bits >> (variable - 1) & 1;
}

// Every model of the original is one of the variant, and every model of the variant leads back.
static void keeps_the_way_back(Trial *trial) {
  uint32_t repaired = 0;
  for (uint32_t round = 0; round < trial->rounds; round++) {
    Formula formula = round % 2 ? mixed_formula(&trial->random, VARIABLES)
                                : uniform_formula(&trial->random, VARIABLES, 20 + round % 30, 3);
    if (round % 3 == 0)
      add_random_cubes(&formula, &trial->random);
    Variant variant = {0};
    Failure failure = {0};
    Cnf cnf;
    EXPECT(cnf_create(&cnf, &formula, NULL, &failure), "%s", failure.message);
#if HAVE_CADICAL
    Tuning tuning = DEFAULT_TUNING;
    tuning.simplify_seconds = round % 10 ? 1e6 : 0;
    variant_create(&variant, &cnf, &(VariantOptions){.tuning = &tuning}, &failure);
#endif
    cnf_free(&cnf);
    EXPECT(variant.formula.variables == formula.variables && !failed(&failure), "%s",
           failure.message);
    bool model[VARIABLES + 1] = {0}, needed_repair = false;
    for (uint32_t bits = 0; bits < 1U << formula.variables; bits++) {
      set_model(model, formula.variables, bits);
      const bool is_model = formula_satisfied(&formula, model);
      const bool is_variants = formula_satisfied(&variant.formula, model);
      variant_repair(&variant, model);
      EXPECT(is_variants ? formula_satisfied(&formula, model) : !is_model, "round %u", round);
      needed_repair |= is_variants && !is_model;
    }
    repaired += needed_repair;
    variant_free(&variant);
    formula_free(&formula);
  }
  EXPECT(repaired > trial->rounds / 5, "many to need repair, not %u", repaired);
}

int main(int argc, char **argv) {
  static const Property properties[] = {PROPERTY_UNDER(keeps_the_way_back, "auto")};
  return check_properties(properties, COUNT_OF(properties), argc, argv);
}
