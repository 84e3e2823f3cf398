// Shows what the reader makes of an input: read_dimacs [OPTION]... FILE
// Prints the notes as comments, then the formula in plain form or its number of models.
//   --relaxed, --count  as for the program
//   --glance            only say whether it looks like a formula
//   --stop              request a stop after a moment
//   --descriptor        read descriptor 5, and print its offset afterwards
#include "src/formula/dimacs.h"
#include "tests/support/support.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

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
  EXPECT(argc > 1, "usage: read_dimacs [OPTION]... FILE");
  if (has_option(argc, argv, "--glance"))
    return puts(dimacs_looks_like_formula(argv[argc - 1]) ? "formula" : "other") < 0;
  const Stop stop = {.deadline = clock_seconds() + 0.05};
  const DimacsInput input = {.path = argv[argc - 1],
                             .descriptor = has_option(argc, argv, "--descriptor") ? 5 : -1,
                             .relaxed = has_option(argc, argv, "--relaxed"),
                             .stop = has_option(argc, argv, "--stop") ? &stop : NULL};
  Formula formula;
  DimacsNotes notes;
  Failure failure = {0};
  if (!dimacs_read(&input, &formula, &notes, &failure)) {
    (void)fprintf(stderr, "%s\n", failed(&failure) ? failure.message : "no failure");
    return 1;
  }
  if (input.descriptor >= 0)
    printf("c offset %jd\n", (intmax_t)lseek(input.descriptor, 0, SEEK_CUR));
  for (uint32_t i = 0; i < notes.warning_count; i++)
    printf("c warning: %s\n", notes.warnings[i]);
  if (notes.count_request.what)
    printf("c line %" PRIu64 " asks for %s\n", notes.count_request.line, notes.count_request.what);
  if (failed(&notes.bad_projection))
    printf("c %s\n", notes.bad_projection.message);
  if (formula.projection.shows) {
    printf("c shows ");
    projection_print(&formula.projection, stdout);
    printf("\n");
  }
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
