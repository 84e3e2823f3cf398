#include "src/psystem/rules.h"

#include "base/names.h"

#define RULES(X)                                   \
  X(G1, "[Dk]0 -> [Dk]+ [Dk]-")                    \
  X(G2, "[Pc,1 -> Sc,1]+ and [Nc,1 -> Sc,1]-")     \
  X(G3, "[Pc,1 -> .]- and [Nc,1 -> .]+")           \
  X(G4, "[Pc,v -> Pc,v-1]q and [Nc,v -> Nc,v-1]q") \
  X(G5, "[Dk]q -> []0 Dk")                         \
  X(G6, "Dk []0 -> [Dk+1]0")                       \
  X(Y1, "[Sc,a -> Sc,a+1]0")                       \
  X(Y2, "skin [Dk -> Dk+1]0")                      \
  X(Y3, "skin [D3n-2 -> D3n-1 E]0")                \
  X(Y4, "E []0 -> [C1]+")                          \
  X(K1, "[S1,2n]+ -> []- S1,2n")                   \
  X(K2, "[Sc,2n -> Sc-1,2n]-")                     \
  X(K3, "[Ck -> Ck+1]-")                           \
  X(K4, "S1,2n []- -> [S0,2n]+")                   \
  X(O1, "[Cm+1]+ -> []+ Cm+1")                     \
  X(O2, "skin [Cm+1 -> Cm+2 T]0")                  \
  X(O3, "skin [T]0 -> []+ T")                      \
  X(O4, "skin [Cm+2]+ -> []- yes")                 \
  X(O5, "skin [D3n+2m+3]0 -> []+ no")
enum { RULES(AS_CONSTANT) RULE_COUNT };

static RuleSet when(bool condition, uint32_t rule) { return (RuleSet)condition << rule; }

static RuleSet rules_in_skin(const Workers *workers, uint32_t charge, Copies object) {
  const uint32_t n = workers->variables, m = workers->clauses, k = object.first;
  if (charge != NEUTRAL)
    return when(charge == PLUS && object.letter == 'C' && k == m + 2, O4);
  if (object.letter == 'D' && k >= n)
    return when(true, k + 2 == 3 * n ? Y3 : k < 3 * n + 2 * m + 3 ? Y2 : O5);
  return when(object.letter == 'C' && k == m + 1, O2) | when(object.letter == 'T', O3);
}

static RuleSet rules_in_worker(const Workers *workers, uint32_t charge, Copies object) {
  const uint32_t ripe = 2 * workers->variables;
  switch (object.letter) {
  case 'D':
    return when(true, charge == NEUTRAL ? G1 : G5);
  case 'C':
    return when(charge == MINUS, K3) | when(charge == PLUS && object.first > workers->clauses, O1);
  case 'S':
    if (object.second < ripe)
      return when(charge == NEUTRAL, Y1);
    return when(charge == PLUS && object.first == 1, K1) |
           when(charge == MINUS && object.first > 0, K2);
  default:
    return when(charge != NEUTRAL, object.second > 1                            ? G4
                                   : (object.letter == 'P') == (charge == PLUS) ? G2
                                                                                : G3);
  }
}

// For an object of the skin that a worker of that charge may take in.
static RuleSet rules_into_worker(const Workers *workers, uint32_t charge, Copies object) {
  return when(charge == NEUTRAL && object.letter == 'D' && object.first < workers->variables, G6) |
         when(charge == NEUTRAL && object.letter == 'E', Y4) |
         when(charge == MINUS && object.letter == 'S', K4);
}

RuleSet rules_of_skin(const Workers *workers, const Contents *skin) {
  RuleSet rules = 0;
  for (size_t i = 0; i < skin->count; i++)
    rules |= rules_in_skin(workers, skin->charge, skin->objects[i]);
  return rules;
}

RuleSet rules_of_worker(const Workers *workers, const Contents *worker, const Contents *skin) {
  RuleSet rules = 0;
  for (size_t i = 0; i < worker->count; i++)
    rules |= rules_in_worker(workers, worker->charge, worker->objects[i]);
  for (size_t i = 0; i < skin->count; i++)
    rules |= rules_into_worker(workers, worker->charge, skin->objects[i]);
  return rules;
}

void rules_print(FILE *lines, const Workers *workers, uint32_t step, RuleSet rules) {
#define AS_LINE(name, text) #name "  " text,
  static const char *const LINES[] = {RULES(AS_LINE)};
  const char *stage = step == 0                               ? "start"
                      : step < synchronization_start(workers) ? "generation"
                      : step < check_out_start(workers)       ? "synchronization"
                      : step < output_start(workers)          ? "check-out"
                                                              : "output";
  (void)fprintf(lines, "step %u: %s%c", step, stage, '\0');
  for (uint32_t rule = 0; rule < RULE_COUNT; rule++)
    if (rules >> rule & 1)
      (void)fprintf(lines, "   %s%c", LINES[rule], '\0');
}
