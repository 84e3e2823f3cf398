// The text of --help.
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
  (void)fputs("usage: pcudasat [options] [FILE|- [PROOF]]\n\n"
              "Decides whether a formula in DIMACS CNF, plain or compressed, is satisfiable.\n"
              "If it is not, PROOF gets a proof in the DRAT format.\n\n",
              stream);
  for (size_t row = 0; row < OPTION_COUNT; row++)
    print_option(stream, &OPTIONS[row]);
  (void)fputs("\nPCUDASAT_OPTIONS holds default options, and DEFAULT_DEVICE the GPU's number.\n"
              "Exit status: 10 satisfiable, 20 unsatisfiable, 0 time limit, 1 error.\n"
              "`man pcudasat` has the rest.\n",
              stream);
}
