// Takes the input for a formula. Besides crashes, it looks for malformed results and for two
// readings of one input that differ.
#include "src/formula/dimacs.h"

#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

#include "tests/fuzz/fuzz.h"

static void check_well_formed(const Lists *lists, uint32_t variables) {
  size_t zeros = 0;
  for (size_t i = 0; i < lists->length; i++) {
    assert(variable_of(lists->literals[i]) <= variables);
    zeros += lists->literals[i] == 0;
  }
  assert(zeros == lists->count && (lists->length == 0 || lists->literals[lists->length - 1] == 0));
}

static bool same_lists(const Lists *a, const Lists *b) {
  return a->length == b->length &&
         (a->length == 0 || memcmp(a->literals, b->literals, a->length * sizeof *a->literals) == 0);
}

static bool read_checked(const char *path, bool relaxed, Formula *formula) {
  DimacsNotes notes;
  Failure failure = {0};
  const bool read =
      dimacs_read(&(DimacsInput){path, -1, .relaxed = relaxed}, formula, &notes, &failure);
  assert(read != failed(&failure) && formula->variables <= MAX_VARIABLES);
  assert(read || strncmp(failure.message, path, strlen(path)) == 0);
  for (const char *at = failure.message; *at; at++)
    assert(*at >= ' ' && *at <= '~');
  check_well_formed(&formula->clauses, formula->variables);
  check_well_formed(&formula->cubes, formula->variables);
  assert(!formula->projection.shows || formula->projection.count <= formula->variables);
  return read;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  const int file = memfd_create("input", 0);
  const ssize_t written = write(file, data, size);
  assert(written == (ssize_t)size);
  char path[32];
  (void)snprintf(path, sizeof path, "/proc/self/fd/%d", file);
  Formula strict, relaxed;
  const bool read_relaxed = read_checked(path, true, &relaxed);
  const bool looks_like_formula = dimacs_looks_like_formula(path);
  if (read_checked(path, false, &strict))
    assert(looks_like_formula && read_relaxed && strict.variables == relaxed.variables &&
           same_lists(&strict.clauses, &relaxed.clauses) &&
           same_lists(&strict.cubes, &relaxed.cubes));
  formula_free(&strict);
  formula_free(&relaxed);
  close(file);
  return 0;
}
