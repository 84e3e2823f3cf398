#include "src/count/total.h"

#if HAVE_GMP

#include <gmp.h>
#include <stdlib.h>
#include <string.h>

// Millions of variables may never occur, so their doublings are put off until the total is read.
struct Total {
  mpz_t settled, recent, part;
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
  return total;
}

void total_destroy(Total *total) {
  if (!total)
    return;
  mpz_clears(total->settled, total->recent, total->part, NULL);
  free(total->decimal);
  free(total);
}

static void settle(Total *total) {
  mpz_mul_2exp(total->recent, total->recent, total->doublings);
  mpz_add(total->settled, total->settled, total->recent);
  mpz_set_ui(total->recent, 0);
}

static bool add(void *self, const uint64_t *digits, uint32_t digit_count, uint32_t digit_bits,
                uint32_t doublings, Failure *failure) {
  (void)failure;
  Total *total = self;
  if (doublings != total->doublings)
    settle(total);
  total->doublings = doublings;
  for (uint32_t i = 0; i < digit_count; i++) {
    if (!digits[i])
      continue;
    mpz_import(total->part, 1, 1, sizeof *digits, 0, 0, &digits[i]);
    mpz_mul_2exp(total->part, total->part, (mp_bitcnt_t)i * digit_bits);
    mpz_add(total->recent, total->recent, total->part);
  }
  return true;
}

Census total_census(Total *total) { return (Census){.add = add, .self = total}; }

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
Census total_census(Total *total) { return (Census){.self = total}; }
const char *total_decimal(Total *total) {
  (void)total;
  return NULL;
}

#endif
