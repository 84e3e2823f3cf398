// Properties of the portfolio of CaDiCaL's instances, held against one instance.
#include <stdlib.h>

#include "src/cadical/cdcl.h"
#include "tests/support/proof_file.h"
#include "tests/support/solving.h"
#include "tests/support/specimen.h"

static void keeps_each_clause_once(Trial *trial) {
  (void)trial;
  Exchange *exchange = exchange_create(5);
  EXPECT(exchange, "memory");
  Peer first = exchange_join(exchange), second = exchange_join(exchange);
  EXPECT(!exchange_has_news(&second) && exchange_give(&first, (int32_t[]){1, -2, 0}) &&
             !exchange_give(&second, (int32_t[]){-2, 1, 0}) &&
             exchange_give(&second, (int32_t[]){1, 2, 3, 0}) &&
             !exchange_give(&first, (int32_t[]){4, 5, 0}),
         "new clauses to be taken while there is room");
  for (int32_t unit = 1; unit <= 1000; unit++)
    EXPECT(exchange_give(&first, (int32_t[]){unit, 0}) &&
               !exchange_give(&first, (int32_t[]){(unit + 1) / 2, 0}),
           "unit %d", unit);
  Peer late = exchange_join(exchange);
  Peer *const peers[] = {&first, &second, &late};
  const size_t expected[] = {1, 1001, 1002};
  for (size_t i = 0; i < COUNT_OF(peers); i++) {
    Lists clauses = {0};
    EXPECT(exchange_has_news(peers[i]) && exchange_take(peers[i], &clauses) &&
               !exchange_has_news(peers[i]) && clauses.count == expected[i],
           "peer %zu to get what the others gave, not %zu", i, clauses.count);
    lists_free(&clauses);
  }
  exchange_destroy(exchange);
}

#if HAVE_CADICAL

typedef struct Run {
  const Formula *formula;
  Tuning tuning;
  uint32_t instances;
  CdclOptions options;
  Variant variant;
  bool *model, *known; // the second is NULL, or a model from an earlier run
  const int32_t *gift; // a clause from a peer that is no instance; may be NULL
  Peer giver;
} Run;

static CdclPlan plan(void *listener, bool with_variant) {
  Run *run = listener;
  if (!with_variant)
    return (CdclPlan){NULL, run->instances};
  Cnf cnf;
  Failure failure = {0};
  const VariantOptions options = {&run->tuning, !run->gift, run->options.proof, NULL};
  EXPECT(cnf_create(&cnf, run->formula, NULL, &failure) &&
             variant_create(&run->variant, &cnf, &options, &failure),
         "%s", failure.message);
  cnf_free(&cnf);
  if (run->gift) {
    run->giver = exchange_join(run->variant.exchange);
    exchange_give(&run->giver, run->gift);
  }
  return (CdclPlan){&run->variant, run->instances};
}

// No cube outside the range may have a model.
static void check_range(void *listener, size_t first, size_t end) {
  const Run *run = listener;
  const Lists *cubes = cubes_to_search(run->formula);
  EXPECT(first < end && end <= cubes->count, "cubes, not %zu to %zu", first, end);
  const int32_t *cube = cubes->literals;
  for (size_t i = 0; run->known && i < cubes->count; i++, cube = list_after(cube)) {
    const int32_t *literal = cube;
    while (*literal && run->known[variable_of(*literal)] == (*literal > 0))
      literal++;
    EXPECT(*literal || (first <= i && i < end), "cube %zu to stay open", i);
  }
}

// Trades come every few conflicts.
static void prepare(Run *run, const Formula *formula, Random *random) {
  *run = (Run){formula, DEFAULT_TUNING, 1 + random_below(random, 10),
               .options = {.listener = run, .tuning = &run->tuning, .plan = plan},
               .model = calloc(breaking_limit(formula->variables) + 1, sizeof(bool))};
  EXPECT(run->model, "memory");
  run->options.wants_variant = random_below(random, 3);
  run->tuning.cdcl_first_try = random_below(random, 2) * random_below(random, 30);
  run->tuning.cdcl_literal_try = run->tuning.cdcl_literal_seconds = 0;
  run->tuning.cdcl_round = 1 + random_below(random, 50);
  run->tuning.simplify_seconds = random_below(random, 2) * 1e6;
}

static Answer finish(Run *run) {
  Monitor monitor = monitor_make(NULL, run->instances);
  Cdcl *solver;
  Failure failure = {0};
  const Answer answer =
      cdcl_solve(run->formula, &run->options, &monitor, &solver, run->model, &failure);
  cdcl_destroy(solver);
  EXPECT(answer != ANSWER_UNKNOWN, "%s", failure.message);
  EXPECT(answer == ANSWER_UNSAT || formula_satisfied(run->formula, run->model), "a model");
  return answer;
}

static void release(Run *run) {
  variant_free(&run->variant);
  free(run->model);
  free(run->known);
}

// Most specimens are over before a second thread has started, and random formulas are not.
static Formula draw_formula(Random *random, uint32_t round) {
  if (round % 8)
    return specimen_create(random_bits(random)).formula;
  Formula formula = uniform_formula(random, 110, 490, 3);
  if (round % 16)
    add_random_cubes(&formula, random);
  return formula;
}

static void agrees_and_proves(Trial *trial) {
  uint32_t refuted = 0;
  for (uint32_t round = 0; round < trial->rounds; round++) {
    Formula formula = draw_formula(&trial->random, round);
    Run run;
    prepare(&run, &formula, &trial->random);
    run.options.tuning = NULL;
    const Answer expected = finish(&run);
    run.options.tuning = &run.tuning;
    run.options.on_progress = check_range;
    if (expected == ANSWER_SAT && (run.known = malloc(formula.variables + 1)) != NULL)
      memcpy(run.known, run.model, formula.variables + 1);
    TestProof proof;
    const uint32_t format = random_below(&trial->random, 3);
    if (format) {
      test_proof_open(&proof, &formula, format == 2, &trial->random);
      run.options.proof = stream_drat(proof.stream);
    }
    EXPECT(finish(&run) == expected, "round %u", round);
    if (format && expected == ANSWER_UNSAT)
      test_proof_check(&proof);
    if (format)
      test_proof_close(&proof);
    refuted += expected == ANSWER_UNSAT;
    release(&run);
    formula_free(&formula);
  }
  EXPECT(refuted > trial->rounds / 5, "many refutations, not %u", refuted);
}

// One instance, so that no race of threads has a say. The gift is a unit that need not follow, and
// so shows in the answer.
static void trades_with_another_peer(Trial *trial) {
  uint32_t heeded = 0, exported = 0;
  for (uint32_t round = 0; round < trial->rounds; round++) {
    Formula formula = uniform_formula(&trial->random, 120, 490, 3);
    int32_t unit[2] = {0};
    Run run;
    prepare(&run, &formula, &trial->random);
    run.instances = run.options.wants_variant = true;
    run.tuning.cdcl_first_try = run.tuning.simplify_seconds = 0;
    run.tuning.cdcl_round = 1;
    run.gift = (int32_t[]){1, -1, 0};
    if (finish(&run) == ANSWER_SAT) {
      Formula learned = {formula.variables, .clauses = {0}};
      EXPECT(exchange_take(&run.giver, &learned.clauses) && formula_satisfied(&learned, run.model),
             "the clauses of round %u to hold in a model", round);
      exported += learned.clauses.count > 0;
      formula_free(&learned);
      variant_free(&run.variant);
      unit[0] = run.model[2] ? -2 : 2;
      run.gift = unit;
      heeded += finish(&run) == ANSWER_UNSAT || run.model[2] == (unit[0] > 0);
    }
    release(&run);
    formula_free(&formula);
  }
  EXPECT(min_u32(heeded, exported) > trial->rounds / 4, "trades, not %u and %u", heeded, exported);
}

#endif

int main(int argc, char **argv) {
  static const Property properties[] = {
#if HAVE_CADICAL
    PROPERTY_UNDER(agrees_and_proves, "auto"),
    PROPERTY_UNDER(trades_with_another_peer, "auto"),
#endif
    PROPERTY_UNDER(keeps_each_clause_once, "auto")
  };
  return check_properties(properties, COUNT_OF(properties), argc, argv);
}
