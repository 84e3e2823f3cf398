// The texts of --help and --set=help.
#include "cli/table.h"

enum { HELP_COLUMN = 23 };

static void print_option(FILE *stream, const Option *option) {
  char argument[OPTION_TEXT_BYTES];
  option_describe_argument(option, argument, sizeof argument);
  int width = fprintf(stream, "  ");
  if (option->letter)
    width += fprintf(stream, "-%c%s", option->letter, option->name ? ", " : "");
  if (option->name)
    width += fprintf(stream, "--%s", option->name);
  if (argument[0])
    width += fprintf(stream, "%c%s", option->name ? '=' : ' ', argument);
  if (width >= HELP_COLUMN - 1) {
    (void)fputc('\n', stream);
    width = 0;
  }
  (void)fprintf(stream, "%*s%s\n", HELP_COLUMN - width, "", option->help);
}

void options_print_help(FILE *stream) {
  (void)fputs("usage: pcudasat [options] [FILE|- [PROOF]]\n"
              "       pcudasat --batch [options] FILE...\n\n"
              "Decides whether a formula in DIMACS CNF, plain or compressed, is satisfiable.\n"
              "If it is not, PROOF gets a proof, as DRAT or with --lrat as LRAT.\n\n",
              stream);
  for (size_t row = 0; row < OPTION_COUNT; row++)
    print_option(stream, &OPTIONS[row]);
  (void)fputs("\nCaDiCaL's own long options, such as --elim=false, go to the CDCL engine.\n"
              "PCUDASAT_OPTIONS holds default options, and DEFAULT_DEVICE the GPU's number.\n"
              "Exit status: 10 satisfiable, 20 unsatisfiable, 0 time limit, 1 error;\n"
              "of a batch: 0 all answered, 2 some time limit, 1 some error.\n"
              "`man pcudasat` has the rest.\n",
              stream);
}

void options_print_settings(FILE *stream) {
  (void)fprintf(stream, "%-28s %-9s %-19s %s\n", "name", "default", "range", "reason");
  for (const TuningRow *row = TUNING_ROWS; row->name; row++) {
    char range[64];
    (void)snprintf(range, sizeof range, "%.10g to %.10g", row->min, row->max);
    (void)fprintf(stream, "%-28s %-9.10g %-19s %s\n", row->name, row->usual, range, row->reason);
  }
}
