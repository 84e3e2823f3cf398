#include "src/count/total.h"

#if HAVE_GMP

#include <gmp.h>
#include <stdlib.h>
#include <string.h>

#include "kernels/pool/step.h"

// Millions of variables may never occur, so their doublings are put off until the total is read.
struct Total {
  mpz_t settled, recent, part, unit;
  uint32_t doublings; // of `recent`
  char *decimal;
};

Total *total_create(const char *decimal, Failure *failure) {
  if (!decimal[0] || decimal[strspn(decimal, "0123456789")]) {
    fail(failure, "a count of models must be a whole number, not '%.40s'", decimal);
    return NULL;
  }
  Total *total = calloc(1, sizeof *total);
  if (!total) {
    fail(failure, "out of memory");
    return NULL;
  }
  mpz_inits(total->settled, total->recent, total->part, NULL);
  mpz_set_str(total->settled, decimal, 10);
  mpz_init_set_ui(total->unit, 1);
  return total;
}

void total_destroy(Total *total) {
  if (!total)
    return;
  mpz_clears(total->settled, total->recent, total->part, total->unit, NULL);
  free(total->decimal);
  free(total);
}

static void settle(Total *total) {
  mpz_mul_2exp(total->recent, total->recent, total->doublings);
  mpz_addmul(total->settled, total->unit, total->recent);
  mpz_set_ui(total->recent, 0);
}

void total_add(Total *total, const ModelCounts *counts, size_t cubes) {
  if (counts->doublings != total->doublings)
    settle(total);
  total->doublings = counts->doublings;
  for (size_t i = 0; i < cubes * counts->digit_count; i++) {
    if (!counts->digits[i])
      continue;
    mpz_import(total->part, 1, 1, sizeof *counts->digits, 0, 0, &counts->digits[i]);
    mpz_mul_2exp(total->part, total->part, i % counts->digit_count * COUNT_DIGIT_BITS);
    mpz_add(total->recent, total->recent, total->part);
  }
}

void total_multiply(Total *total, const char *factor) {
  settle(total);
  mpz_set_str(total->part, factor, 10);
  mpz_mul(total->settled, total->settled, total->part);
}

void total_set_unit(Total *total, const char *unit) {
  settle(total);
  mpz_set_str(total->unit, unit, 10);
}

const char *total_decimal(Total *total) {
  settle(total);
  free(total->decimal);
  total->decimal = malloc(mpz_sizeinbase(total->settled, 10) + 2);
  return total->decimal ? mpz_get_str(total->decimal, 10, total->settled) : NULL;
}

#else

Total *total_create(const char *decimal, Failure *failure) {
  (void)decimal;
  fail(failure, "this build cannot count models: it needs GMP (libgmp-dev)");
  return NULL;
}

// No total exists in such a build.
void total_destroy(Total *total) { (void)total; }
void total_add(Total *total, const ModelCounts *counts, size_t cubes) {
  (void)total, (void)counts, (void)cubes;
}
void total_multiply(Total *total, const char *factor) { (void)total, (void)factor; }
void total_set_unit(Total *total, const char *unit) { (void)total, (void)unit; }
const char *total_decimal(Total *total) {
  (void)total;
  return NULL;
}

#endif
