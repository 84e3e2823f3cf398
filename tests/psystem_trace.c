// Checks the stepwise mode's configurations: psystem_trace cpu|gpu closed-form|example|refuted.
//
// "closed-form" compares every line of many traces with one computed straight from the formula and
// the step, by arithmetic that shares nothing with the simulator. The others print a trace.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "src/psystem/psystem.h"
#include "tests/support/support.h"

enum { MAX_VARIABLES_TRACED = 8, MAX_CLAUSES = 9, MAX_INDEX = 2 * MAX_VARIABLES_TRACED };

typedef struct Oracle {
  const Formula *formula;
  int n, m;
  int lines; // compared so far
} Oracle;

// A worker after some step. Bit k - v of `values` is variable v, after k divisions.
typedef struct Worker {
  char charge;
  int counter, trigger; // 0 if absent
  bool mark_outside;
  int objects[3][MAX_CLAUSES + 1][MAX_INDEX + 1]; // N, P and S, by their indices
} Worker;

static int least(int a, int b) { return a < b ? a : b; }
static int divisions_after(const Oracle *oracle, int t) { return least(oracle->n, (t + 2) / 3); }

static bool is_true(int32_t literal, unsigned values, int divisions) {
  return (bool)(values >> (divisions - abs(literal)) & 1) == (literal > 0);
}

// The clauses that an assignment satisfies before the first that it does not.
static int leading_clauses(const Oracle *oracle, unsigned values) {
  const int32_t *literal = oracle->formula->clauses.literals;
  for (int clause = 0; clause < oracle->m; clause++, literal++) {
    bool satisfied = false;
    for (; *literal; literal++)
      satisfied |= is_true(*literal, values, oracle->n);
    if (!satisfied)
      return clause;
  }
  return oracle->m;
}

static Worker worker_after(const Oracle *oracle, int t, unsigned values) {
  const int n = oracle->n, k = divisions_after(oracle, t), h = least(n, (t + 1) / 3);
  const int u = t - (5 * n - 1);
  Worker worker = {.charge = '0'};
  int confirmed = 0;
  if (u >= 0) {
    const int p = leading_clauses(oracle, values);
    confirmed = least(u / 2, p);
    worker.counter = u > 2 * oracle->m && p == oracle->m ? 0 : confirmed + 1;
    worker.mark_outside = u % 2 == 1 && u / 2 < p;
    worker.charge = worker.mark_outside ? '-' : '+';
    worker.objects[2][1][2 * (size_t)n] -= worker.mark_outside;
  } else if (t < 3 * n && t % 3 == 0) {
    worker.trigger = k + 1;
  } else if (t < 3 * n && t % 3 == 1) {
    worker.trigger = k;
    worker.charge = values & 1 ? '+' : '-';
  }
  const int32_t *literal = oracle->formula->clauses.literals;
  for (int c = 1; c <= oracle->m; c++, literal++)
    for (; *literal; literal++) {
      const int v = abs(*literal);
      if (v > h)
        worker.objects[*literal > 0][c][v - h]++;
      else if (is_true(*literal, values, k))
        worker.objects[2][c - least(c, confirmed)][least(2 * n, t - 2 * v - h + 2)]++;
    }
  return worker;
}

// Writes " L", " Li" or " Li,j" and the number of copies; a negative index is left out.
static void print_copies(FILE *line, char letter, int i, int j, int copies) {
  if (copies == 0)
    return;
  (void)fprintf(line, " %c", letter);
  if (i >= 0)
    (void)fprintf(line, "%d", i);
  if (j >= 0)
    (void)fprintf(line, ",%d", j);
  if (copies != 1)
    (void)fprintf(line, "^%d", copies);
}

static void print_workers(FILE *line, const Oracle *oracle, int t) {
  const int k = divisions_after(oracle, t);
  const char *separator = "   ";
  for (unsigned values = 1U << k; values-- > 0; separator = " | ") {
    const Worker worker = worker_after(oracle, t, values);
    (void)fprintf(line, "%s%s", separator, k ? "" : "w");
    for (int v = 1; v <= k; v++)
      (void)fprintf(line, "%d", is_true(v, values, k));
    (void)fprintf(line, "(%c)", worker.charge);
    const long before = ftell(line);
    print_copies(line, 'C', worker.counter, -1, worker.counter > 0);
    print_copies(line, 'D', worker.trigger, -1, worker.trigger > 0);
    for (int kind = 0; kind < 3; kind++)
      for (int c = 0; c <= oracle->m; c++)
        for (int index = 1; index <= MAX_INDEX; index++)
          print_copies(line, "NPS"[kind], c, index, worker.objects[kind][c][index]);
    (void)fputs(ftell(line) == before ? " ." : "", line);
  }
}

static void print_output_stage(FILE *line, const Oracle *oracle, int t) {
  const int n = oracle->n, m = oracle->m, step = t - (5 * n + 2 * m);
  const int s = (int)count_by_brute_force(oracle->formula);
  const bool t_sent = s && step >= 2, yes = s && step == 3, no = !s && step == 3;
  (void)fprintf(line, "(%s)", yes ? "-" : t_sent || no ? "+" : "0");
  print_copies(line, 'C', m + 1 + (step > 0), -1, s - yes);
  print_copies(line, 'D', least(t - 2 * n + 1, 3 * n + 2 * m + 3), -1, (1 << n) - no);
  print_copies(line, 'T', -1, -1, step > 0 ? s - t_sent : 0);
  (void)fputs(yes ? "   env: T yes" : t_sent ? "   env: T" : no ? "   env: no" : "", line);
}

static void print_skin(FILE *line, const Oracle *oracle, int t) {
  const int n = oracle->n, k = divisions_after(oracle, t);
  (void)fprintf(line, "%2d skin", t);
  if (t >= 5 * n + 2 * oracle->m) {
    print_output_stage(line, oracle, t);
    return;
  }
  (void)fputs(t < 3 * n && t % 3 != 2 ? "(0) ." : "(0)", line);
  if (t < 3 * n) {
    print_copies(line, 'D', k, -1, t % 3 == 2 ? 1 << k : 0);
    return;
  }
  int marks = 0;
  for (unsigned values = 0; values < 1U << n; values++)
    marks += worker_after(oracle, t, values).mark_outside;
  print_copies(line, 'D', t - 2 * n + 1, -1, 1 << n);
  print_copies(line, 'E', -1, -1, t == 5 * n - 2 ? 1 << n : 0);
  print_copies(line, 'S', 1, 2 * n, marks);
}

static void compare_line(void *listener, const char *line) {
  Oracle *oracle = listener;
  char *expected = NULL;
  size_t length = 0;
  FILE *stream = open_memstream(&expected, &length);
  EXPECT(stream, "out of memory");
  (oracle->lines % 2 ? print_workers : print_skin)(stream, oracle, oracle->lines / 2);
  EXPECT(fclose(stream) == 0, "out of memory");
  EXPECT(strcmp(line, expected) == 0, "n = %d, m = %d, step %d\n%s\nbut the closed form is\n%s",
         oracle->n, oracle->m, oracle->lines / 2, line, expected);
  free(expected);
  oracle->lines++;
}

static void print_line(void *listener, const char *line) { (void)fprintf(listener, "%s\n", line); }

static PsystemResult trace(Device *device, const Formula *formula, const PsystemOptions *options) {
  Monitor monitor = monitor_make(NULL, 1);
  Failure failure = {0};
  bool model[MAX_VARIABLES_TRACED + 1];
  const PsystemResult result = psystem_run(formula, device, options, &monitor, model, &failure);
  EXPECT(!failed(&failure), "%s", failure.message);
  return result;
}

// Repeated literals, tautologies, empty clauses and no clauses all turn up.
static Formula small_formula(Random *random, uint32_t variables) {
  Formula formula = {.variables = variables};
  for (uint32_t left = random_below(random, MAX_CLAUSES + 1); left > 0; left--) {
    const uint32_t width = random_below(random, 25) ? 1 + random_below(random, 4) : 0;
    for (uint32_t i = 0; i < width; i++)
      add_literal(&formula.clauses, random_literal(random, variables));
    add_literal(&formula.clauses, 0);
  }
  return formula;
}

static void check_closed_form(Device *device) {
  Random random = {4};
  const Vectors widest = device->vectors;
  int answers[ANSWER_UNSAT + 1] = {0};
  for (uint32_t round = 0; round < 96; round++) {
    device->vectors = (Vectors)random_below(&random, widest + 1);
    Formula formula = small_formula(&random, 1 + round % MAX_VARIABLES_TRACED);
    Oracle oracle = {&formula, (int)formula.variables, (int)formula.clauses.count, 0};
    const PsystemOptions options = {.mapping = (Mapping)(round % 3),
                                    .tile_limit = round % 5,
                                    .trace = compare_line,
                                    .listener = &oracle};
    const PsystemResult result = trace(device, &formula, &options);
    EXPECT(oracle.lines == 2 * (5 * oracle.n + 2 * oracle.m + 4), "%d lines", oracle.lines);
    EXPECT(result.models == count_by_brute_force(&formula), "round %u", round);
    answers[result.answer]++;
    formula_free(&formula);
  }
  EXPECT(answers[ANSWER_SAT] > 10 && answers[ANSWER_UNSAT] > 10, "both endings");
}

static void print_example(Device *device, const int32_t *literals, size_t length) {
  Formula formula = {.variables = 2};
  for (size_t i = 0; i < length; i++)
    add_literal(&formula.clauses, literals[i]);
  trace(device, &formula, &(PsystemOptions){.trace = print_line, .listener = stdout});
  formula_free(&formula);
}

int main(int argc, char **argv) {
  static const int32_t example[] = {1, 2, 0, -1, 2, 0, -1, -2, 0};
  static const int32_t refuted[] = {1, 2, 0, -1, 0, -2, 0};
  EXPECT(argc == 3, "usage: psystem_trace cpu|gpu closed-form|example|refuted");
  Device device;
  open_test_device(&device, argv[1], 2);
  if (strcmp(argv[2], "example") == 0)
    print_example(&device, example, COUNT_OF(example));
  else if (strcmp(argv[2], "refuted") == 0)
    print_example(&device, refuted, COUNT_OF(refuted));
  else
    check_closed_form(&device);
  device_close(&device);
  return 0;
}
