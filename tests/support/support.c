#include "tests/support/support.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void test_failed(const char *file, int line, const char *condition, const char *format, ...) {
  (void)fprintf(stderr, "%s:%d: expected %s: ", file, line, condition);
  va_list arguments;
  va_start(arguments, format);
  (void)vfprintf(stderr, format, arguments);
  va_end(arguments);
  (void)fputc('\n', stderr);
  _Exit(1);
}

uint32_t scaled_rounds(uint32_t rounds) {
  enum { FEW_ROUNDS = 12 };
  const char *percent = getenv("ROUNDS_PERCENT");
  const size_t scaled = percent ? rounds * strtoul(percent, NULL, 10) / 100 : rounds;
  return max_u32((uint32_t)scaled, min_u32(rounds, FEW_ROUNDS));
}

void open_test_device(Device *device, const char *kind, uint32_t threads) {
  const bool open =
      strcmp(kind, "gpu") == 0 ? device_open_gpu(device, 0) : device_open_cpu(device, threads);
  EXPECT(open, "%s", device->failure.message);
}

void add_literal(Lists *lists, int32_t literal) {
  EXPECT(lists_add(lists, literal), "out of memory");
}

int32_t random_literal(Random *random, uint32_t variables) {
  const int32_t variable = 1 + (int32_t)random_below(random, variables);
  return random_below(random, 2) ? variable : -variable;
}

Formula uniform_formula(Random *random, uint32_t variables, uint32_t clauses, uint32_t width) {
  Formula formula = {.variables = variables};
  Lists *lists = &formula.clauses;
  for (uint32_t clause = 0; clause < clauses; clause++) {
    const size_t start = lists->length;
    while (lists->length < start + width) {
      const int32_t literal = random_literal(random, variables);
      bool fresh = true;
      for (size_t i = start; i < lists->length; i++)
        fresh &= variable_of(lists->literals[i]) != variable_of(literal);
      if (fresh)
        add_literal(lists, literal);
    }
    add_literal(lists, 0);
  }
  return formula;
}

Formula mixed_formula(Random *random, uint32_t most_variables) {
  Formula formula = {.variables = 1 + random_below(random, most_variables)};
  const uint32_t used = formula.variables - random_below(random, 1 + formula.variables / 4);
  const uint32_t narrowest = 2 + random_below(random, 4), spread = 1 + random_below(random, 8);
  // A clause of width w leaves 1 - 2^-w of the assignments: stop near one expected model.
  double budget = used * (0.3 + 0.01 * random_below(random, 90));
  while (budget > 0 && formula.clauses.count < (size_t)60 * used) {
    const uint32_t oddity = random_below(random, 400);
    uint32_t width = narrowest + random_below(random, spread) * random_below(random, 2);
    if (oddity < 3)
      width = oddity == 0 && random_below(random, 16) == 0 ? 0 : 1;
    for (uint32_t i = 0; i < width; i++)
      add_literal(&formula.clauses, random_literal(random, used));
    add_literal(&formula.clauses, 0);
    budget -= 1.0 / (1U << width);
  }
  return formula;
}

void add_random_cubes(Formula *formula, Random *random) {
  for (uint32_t cubes = 1 + random_below(random, 4); cubes > 0; cubes--) {
    for (uint32_t width = random_below(random, 5); width > 0; width--)
      add_literal(&formula->cubes, random_literal(random, formula->variables));
    add_literal(&formula->cubes, 0);
  }
}

// A literal's values under 64 consecutive assignments; bit v - 1 of an assignment is variable v.
static uint64_t values_of(int32_t literal, uint64_t first) {
  static const uint64_t low[] = {0xaaaaaaaaaaaaaaaa, 0xcccccccccccccccc, 0xf0f0f0f0f0f0f0f0,
                                 0xff00ff00ff00ff00, 0xffff0000ffff0000, 0xffffffff00000000};
  assert(variable_of(literal) > 0 && variable_of(literal) < 64);
  const uint32_t bit = variable_of(literal) - 1;
  const uint64_t values = bit < COUNT_OF(low) ? low[bit] : 0 - (first >> bit & 1);
  return literal > 0 ? values : ~values;
}

// The assignments under which every list has a true literal, once its literals are times `sign`.
static uint64_t all_lists_hold(const Lists *lists, int32_t sign, uint64_t first) {
  uint64_t all = UINT64_MAX, any = 0;
  for (size_t i = 0; i < lists->length && all; i++) {
    if (lists->literals[i]) {
      any |= values_of(sign * lists->literals[i], first);
    } else {
      all &= any;
      any = 0;
    }
  }
  return all;
}

uint64_t count_by_brute_force(const Formula *formula) {
  const uint64_t assignments = UINT64_C(1) << formula->variables;
  uint64_t count = 0;
  for (uint64_t first = 0; first < assignments; first += 64) {
    uint64_t models = all_lists_hold(&formula->clauses, 1, first);
    if (formula->cubes.count)
      models &= ~all_lists_hold(&formula->cubes, -1, first);
    if (assignments < 64)
      models &= (UINT64_C(1) << assignments) - 1;
    count += (uint64_t)__builtin_popcountll(models);
  }
  return count;
}

Formula waerden_formula(uint32_t first, uint32_t second, uint32_t size) {
  Formula formula = {.variables = size};
  for (int32_t sign = 1; sign >= -1; sign -= 2) {
    const uint32_t terms = sign > 0 ? first : second;
    for (uint32_t gap = 1; gap < size; gap++)
      for (uint32_t start = 1; start + (terms - 1) * gap <= size; start++)
        for (uint32_t term = 0; term <= terms; term++)
          add_literal(&formula.clauses, term == terms ? 0 : sign * (int32_t)(start + term * gap));
  }
  return formula;
}
