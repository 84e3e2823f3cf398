// Shows what the reader makes of an input: read_dimacs [--relaxed] [--count] FILE
// Prints the notes as comments, then the formula in plain form or its number of models.
#include "src/formula/dimacs.h"
#include "tests/support/support.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

static void print_lists(const Lists *lists, const char *prefix) {
  for (size_t i = 0; i < lists->length; i++)
    printf("%s%" PRId32 "%c", i == 0 || lists->literals[i - 1] == 0 ? prefix : "",
           lists->literals[i], lists->literals[i] ? ' ' : '\n');
}

static bool has_option(int argc, char **argv, const char *option) {
  for (int i = 1; i < argc - 1; i++)
    if (strcmp(argv[i], option) == 0)
      return true;
  return false;
}

int main(int argc, char **argv) {
  EXPECT(argc > 1, "usage: read_dimacs [--relaxed] [--count] FILE");
  Formula formula;
  DimacsNotes notes;
  Failure failure = {0};
  if (!dimacs_read(argv[argc - 1], has_option(argc, argv, "--relaxed"), &formula, &notes,
                   &failure)) {
    (void)fprintf(stderr, "%s\n", failure.message);
    return 1;
  }
  for (uint32_t i = 0; i < notes.warning_count; i++)
    printf("c warning: %s\n", notes.warnings[i]);
  if (notes.count_request.what)
    printf("c line %" PRIu64 " asks for %s\n", notes.count_request.line, notes.count_request.what);
  if (has_option(argc, argv, "--count")) {
    printf("%" PRIu64 "\n", count_by_brute_force(&formula));
  } else {
    printf("p %s %" PRIu32 " %zu\n", notes.icnf ? "inccnf" : "cnf", formula.variables,
           formula.clauses.count);
    print_lists(&formula.clauses, "");
    print_lists(&formula.cubes, "a ");
  }
  formula_free(&formula);
  return 0;
}
