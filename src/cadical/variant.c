#include "src/cadical/variant.h"

#include "src/circuit/merge.h"
#include "src/cnf/trail.h"

#if HAVE_CADICAL

// Gates and symmetries come first, since elimination hides both.
bool variant_create(Variant *variant, const Cnf *cnf, const VariantOptions *options,
                    Failure *failure) {
  const Formula *formula = cnf->formula;
  const bool breaks = options->breaks_symmetries && !options->proof && !formula->cubes.count &&
                      !formula->projection.shows;
  *variant = (Variant){0};
  Formula added = {.variables = formula->variables};
  Arena arena = {0};
  Cnf propagated;
  bool ok = cnf_simplify(&propagated, cnf, &arena) &&
            (propagated.refuted || merge_gates(&propagated, options->tuning, options->proof,
                                               options->stop, &added.clauses));
  const size_t lemmas = added.clauses.count;
  uint32_t generators = 0;
  if (ok && breaks && !stop_requested(options->stop))
    ok = break_symmetries(&propagated, options->tuning, &added, &generators);
  arena_release(&arena);
  ok = ok ? variant_preprocess(variant, formula, &added, options, failure)
          : fail(failure, "out of memory");
  variant->lemmas = lemmas;
  variant->generators = generators;
  lists_free(&added.clauses);
  variant->exchange = exchange_create((size_t)options->tuning->cdcl_pool);
  return ok && (variant->exchange || fail(failure, "out of memory"));
}

#endif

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
  exchange_destroy(variant->exchange);
  variant->exchange = NULL;
}
