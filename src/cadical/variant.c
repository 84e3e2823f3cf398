#include "src/cadical/variant.h"

void variant_repair(const Variant *variant, bool *model) {
  const int32_t *clause = variant->repairs.literals;
  for (size_t i = 0; i < variant->repairs.count; i += 2) {
    const int32_t *witness = list_after(clause);
    while (*clause && model[variable_of(*clause)] != (*clause > 0))
      clause++;
    for (const int32_t *literal = witness; !*clause && *literal; literal++)
      model[variable_of(*literal)] = *literal > 0;
    clause = list_after(witness);
  }
}

void variant_free(Variant *variant) {
  lists_free(&variant->formula.clauses);
  lists_free(&variant->repairs);
}
