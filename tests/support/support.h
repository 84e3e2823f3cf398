// What the test programs share: checks, seeded formulas and an oracle that tries everything.
#ifndef TESTS_SUPPORT_SUPPORT_H
#define TESTS_SUPPORT_SUPPORT_H

#include "base/random.h"
#include "kernels/device/device.h"
#include "src/formula/formula.h"

// Ends the program with a message unless the condition holds.
#define EXPECT(condition, ...) \
  ((condition) ? (void)0 : test_failed(__FILE__, __LINE__, #condition, __VA_ARGS__))
_Noreturn void test_failed(const char *file, int line, const char *condition, const char *format,
                           ...) __attribute__((format(printf, 4, 5)));

// The percentage of `rounds` that ROUNDS_PERCENT in the environment asks for. A few rounds stay,
// so that every kind of case still turns up.
uint32_t scaled_rounds(uint32_t rounds);

// Opens "gpu", or "cpu" with the given number of threads.
void open_test_device(Device *device, const char *kind, uint32_t threads);

void add_literal(Lists *lists, int32_t literal);
int32_t random_literal(Random *random, uint32_t variables);

// Clauses of one width, each on distinct variables.
Formula uniform_formula(Random *random, uint32_t variables, uint32_t clauses, uint32_t width);

// No progression of `first` terms among the false of 1..size, nor of `second` among the true.
Formula waerden_formula(uint32_t first, uint32_t second, uint32_t size);

// Up to `most_variables`, mixed widths, about as often satisfiable as not. Units, unused
// variables, repeated literals, tautologies and empty clauses all turn up.
Formula mixed_formula(Random *random, uint32_t most_variables);

// Up to four short cubes, which may be empty, contradictory or overlap.
void add_random_cubes(Formula *formula, Random *random);

// The assignments that satisfy the clauses and, if there are cubes, one of those.
uint64_t count_by_brute_force(const Formula *formula);

#endif
