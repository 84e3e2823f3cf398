#include "cli/options.h"

#include <ctype.h>
#include <getopt.h>
#include <stdlib.h>
#include <string.h>

#include "base/limits.h"
#include "cli/agreement.h"
#include "cli/table.h"

// What getopt_long returns for a word that is no option, and for the two long forms of row 0.
enum { OPERAND = 1, LONG_FORM = 256, NEGATED_FORM = LONG_FORM + MAX_OPTIONS };

// The table as getopt_long wants it.
typedef struct Grammar {
  char letters[3 + 3 * MAX_OPTIONS];
  struct option words[1 + 2 * MAX_OPTIONS];
  char negations[MAX_OPTIONS][OPTION_TEXT_BYTES];
} Grammar;

typedef struct Operands {
  const char *words[3]; // one more than is ever accepted
  size_t count;
} Operands;

static void build_grammar(Grammar *grammar) {
  memset(grammar, 0, sizeof *grammar);
  char *letter = stpcpy(grammar->letters, "-:"); // operands in order, and no messages of its own
  struct option *word = grammar->words;
  for (int row = 0; row < (int)OPTION_COUNT; row++) {
    const Option *option = &OPTIONS[row];
    const bool optional = option->kind->implicit != NULL;
    if (option->letter) {
      *letter++ = option->letter;
      letter = stpcpy(letter, option->kind == &SWITCH ? "" : optional ? "::" : ":");
    }
    if (!option->name)
      continue;
    *word++ = (struct option){option->name, optional ? optional_argument : required_argument, NULL,
                              LONG_FORM + row};
    if (option->kind == &SWITCH) {
      (void)snprintf(grammar->negations[row], OPTION_TEXT_BYTES, "no-%s", option->name);
      *word++ = (struct option){grammar->negations[row], no_argument, NULL, NEGATED_FORM + row};
    }
  }
}

static const Option *option_of(int code) {
  if (code >= LONG_FORM)
    return &OPTIONS[(code - LONG_FORM) % MAX_OPTIONS];
  const Option *option = OPTIONS;
  while (option->letter != code)
    option++;
  return option;
}

// `value` is NULL if none was given.
static bool refuse_value(int code, const char *value, Failure *failure) {
  const Option *option = option_of(code);
  char argument[OPTION_TEXT_BYTES];
  option_describe_argument(option, argument, sizeof argument);
  const char *wanted = option->kind->wanted ? option->kind->wanted : argument;
  const char *dashes = code >= LONG_FORM ? "--" : "-";
  const char letter[] = {option->letter, '\0'}, *name = code >= LONG_FORM ? option->name : letter;
  return value ? fail(failure, "%s%s takes %s, not '%s'", dashes, name, wanted, value)
               : fail(failure, "%s%s needs a value: %s", dashes, name, wanted);
}

static bool is_number(const char *word) {
  return isdigit((unsigned char)word[0]) && word[strspn(word, "0123456789")] == '\0';
}

static bool take_option(Options *options, int code, char **argv, Failure *failure) {
  if (code == ':')
    return refuse_value(optopt, NULL, failure);
  if (code == '?' && optopt > 0 && optopt < LONG_FORM)
    return fail(failure, "unknown option -%c; --help lists them", optopt);
  if (code == '?')
    return fail(failure, "unknown option %s; --help lists them", argv[optind - 1]);
  const Option *option = option_of(code);
  const char *value = code >= NEGATED_FORM ? "false" : optarg;
  if (!value && option->kind == &LEVEL && argv[optind] && is_number(argv[optind]))
    value = argv[optind++];
  if (!value)
    value = option->kind->implicit;
  return option->kind->read(option, value, (char *)options + option->offset) ||
         refuse_value(code, value, failure);
}

static void add_operand(Operands *operands, const char *word) {
  if (operands->count < COUNT_OF(operands->words))
    operands->words[operands->count++] = word;
}

static bool parse_words(Options *options, int argc, char **argv, Operands *operands,
                        Failure *failure) {
  Grammar grammar;
  build_grammar(&grammar);
  optind = 0; // starts getopt_long afresh
  for (int code; (code = getopt_long(argc, argv, grammar.letters, grammar.words, NULL)) != -1;) {
    if (code == OPERAND)
      add_operand(operands, optarg);
    else if (!take_option(options, code, argv, failure))
      return false;
  }
  while (optind < argc) // those after "--"
    add_operand(operands, argv[optind++]);
  return true;
}

static bool parse_defaults(Options *options, Failure *failure) {
  static char text[4096]; // the options keep pointers into it
  char *words[sizeof text / 2 + 2] = {text}, *rest = NULL;
  const char *given = getenv("PCUDASAT_OPTIONS");
  if (!given)
    return true;
  if ((size_t)snprintf(text, sizeof text, "%s", given) >= sizeof text)
    return fail(failure, "longer than %zu bytes", sizeof text - 1);
  int count = 1;
  while ((words[count] = strtok_r(count == 1 ? text : NULL, " \t\r\n", &rest)))
    count++;
  Operands operands = {0};
  if (!parse_words(options, count, words, &operands, failure))
    return false;
  return (operands.count == 0 && !options->input) ||
         fail(failure, "only options belong here, not the file '%s'",
              options->input ? options->input : operands.words[0]);
}

static bool parse_environment(Options *options, Failure *failure) {
  const char *gpu = getenv("DEFAULT_DEVICE");
  if (gpu && gpu[0] && !GPU_NUMBER.read(NULL, gpu, &options->placement.gpu))
    return fail(failure, "DEFAULT_DEVICE takes %s, not '%s'", GPU_NUMBER.wanted, gpu);
  Failure cause = {0};
  return parse_defaults(options, &cause) || fail(failure, "PCUDASAT_OPTIONS: %s", cause.message);
}

static bool take_operands(Options *options, const Operands *operands, Failure *failure) {
  size_t next = 0;
  if (!options->input)
    options->input = operands->count ? operands->words[next++] : "-";
  if (next < operands->count)
    options->proof = operands->words[next++];
  return next == operands->count ||
         fail(failure,
              "one formula at a time, and at most one proof file: '%s' is one argument too many",
              operands->words[next]);
}

static void fill_in(Options *options) {
  Placement *placement = &options->placement;
  if (options->simulation == SIMULATION_CPU)
    placement->place = PLACE_CPU;
  if (placement->threads == 0)
    placement->threads = options->simulation == SIMULATION_CPU ? 1 : usable_cores();
  if (options->engine == ENGINE_AUTO &&
      (options->repeatable || options->trace || options->count || options->all))
    options->engine = ENGINE_MEMBRANE;
}

bool options_parse(Options *options, int argc, char **argv, Failure *failure) {
  *options = (Options){
      .simulation = SIMULATION_NONE, .mapping = MAPPING_DEFAULT, .binary = true, .symmetry = true};
  Operands operands = {0};
  if (!parse_environment(options, failure) || !parse_words(options, argc, argv, &operands, failure))
    return false;
  if (options->help || options->version)
    return true;
  if (!take_operands(options, &operands, failure) || !options_agree(options, failure))
    return false;
  fill_in(options);
  return true;
}
