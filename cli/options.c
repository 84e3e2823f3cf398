#include "cli/options.h"

#include <ctype.h>
#include <getopt.h>
#include <stdlib.h>
#include <string.h>

#include "cli/table.h"

// What getopt_long returns for a word that is no option, and for the two long forms of row 0.
enum { OPERAND = 1, LONG_FORM = 256, NEGATED_FORM = LONG_FORM + MAX_OPTIONS };

// The table as getopt_long wants it.
typedef struct Grammar {
  char letters[3 + 3 * MAX_OPTIONS];
  struct option words[1 + 2 * MAX_OPTIONS];
  char negations[MAX_OPTIONS][OPTION_TEXT_BYTES];
} Grammar;

static void build_grammar(Grammar *grammar) {
  memset(grammar, 0, sizeof *grammar);
  char *letter = stpcpy(grammar->letters, "-:"); // operands in order, and no messages of its own
  struct option *word = grammar->words;
  for (int row = 0; row < (int)OPTION_COUNT; row++) {
    const Option *option = &OPTIONS[row];
    const bool optional = option->kind->implicit != NULL;
    if (option->letter) {
      *letter++ = option->letter;
      letter = stpcpy(letter, option->kind == &LEVEL ? "::" : optional ? "" : ":");
    }
    if (!option->name)
      continue;
    *word++ = (struct option){option->name, optional ? optional_argument : required_argument, NULL,
                              LONG_FORM + row};
    if (optional) {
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

static bool refuse_word(const char *word, Failure *failure) {
  return fail(failure, "unknown option %s; --help lists them", word);
}

// A word such as -solve or -witness is another solver's option, and not one of our letters with its
// value. Only -f takes text that way, and -v more of itself.
static bool is_foreign(int code, const char *word) {
  const bool has_text = code < LONG_FORM && optarg > word && optarg < word + strlen(word) &&
                        isalpha((unsigned char)*optarg);
  return has_text && code != 'f' && optarg[strspn(optarg, code == 'v' ? "v" : "")];
}

// `word` is the one that the option stands in.
static bool take_option(Options *options, int code, const char *word, char **argv,
                        Failure *failure) {
  if (code == ':')
    return refuse_value(optopt, NULL, failure);
  if (code == '?' || is_foreign(code, word))
    return refuse_word(word, failure);
  const Option *option = option_of(code);
  const char *value = code >= NEGATED_FORM ? "false" : optarg;
  if (!value && code == 'v' && argv[optind] && is_number(argv[optind]))
    value = argv[optind++];
  if (!value)
    value = option->kind->implicit;
  if (option->kind == &SETTINGS)
    return (options->list_settings = strcmp(value, "help") == 0) ||
           tuning_set(&options->job.tuning, value, failure);
  return option->kind->read(option, value, (char *)options + option->offset) ||
         refuse_value(code, value, failure);
}

// getopt_long would take the start of a name for it, and so a flag of another solver for ours.
static bool is_other_long_option(const Grammar *grammar, const char *word) {
  if (strncmp(word, "--", 2) != 0 || !word[2])
    return false;
  const size_t length = strcspn(word + 2, "=");
  const struct option *known = grammar->words;
  while (known->name && (strncmp(known->name, word + 2, length) != 0 || known->name[length]))
    known++;
  return !known->name;
}

// The operands move to the front of `argv`, over words that have been parsed.
static bool parse_words(Options *options, int argc, char **argv, Failure *failure) {
  Grammar grammar;
  build_grammar(&grammar);
  options->inputs = argv + 1;
  optind = 0; // starts getopt_long afresh, in a call that has no word to take
  (void)getopt_long(1, argv, grammar.letters, grammar.words, NULL);
  while (optind < argc) {
    const char *word = argv[optind];
    if (is_other_long_option(&grammar, word)) {
      if (!job_options_add_cdcl(&options->job, word, failure))
        return refuse_word(word, failure);
      optind++;
      continue;
    }
    const int code = getopt_long(argc, argv, grammar.letters, grammar.words, NULL);
    if (code == -1)
      break;
    if (code == OPERAND)
      options->inputs[options->input_count++] = optarg;
    else if (!take_option(options, code, word, argv, failure))
      return false;
  }
  while (optind < argc) // those after "--"
    options->inputs[options->input_count++] = argv[optind++];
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
  if (!parse_words(options, count, words, failure))
    return false;
  return (options->input_count == 0 && !options->input) ||
         fail(failure, "only options belong here, not the file '%s'",
              options->input ? options->input : words[1]);
}

static bool parse_environment(Options *options, Failure *failure) {
  const char *gpu = getenv("DEFAULT_DEVICE");
  if (gpu && gpu[0] && !GPU_NUMBER.read(NULL, gpu, &options->job.placement.gpus[0]))
    return fail(failure, "DEFAULT_DEVICE takes %s, not '%s'", GPU_NUMBER.wanted, gpu);
  Failure cause = {0};
  return parse_defaults(options, &cause) || fail(failure, "PCUDASAT_OPTIONS: %s", cause.message);
}

static bool take_operands(Options *options, char **argv, Failure *failure) {
  if (options->job.batch && !options->input && !options->input_count)
    return fail(failure, "--batch needs the files as operands");
  if (options->input || !options->input_count) { // it goes before the operands
    argv[0] = options->input ? options->input : "-";
    options->inputs = argv;
    options->input_count++;
  }
  if (options->job.batch)
    return true;
  if (options->input_count > 2)
    return fail(failure,
                "one formula at a time without --batch, and at most one proof file: '%s' is one "
                "argument too many",
                options->inputs[2]);
  options->job.proof = options->input_count == 2 ? options->inputs[1] : NULL;
  options->input_count = 1;
  return true;
}

bool options_parse(Options *options, int argc, char **argv, Failure *failure) {
  *options = (Options){.job = default_job_options(), .witness = true};
  if (!parse_environment(options, failure) || !parse_words(options, argc, argv, failure))
    return false;
  if (options->help || options->list_settings || options->version)
    return true;
  if (options->quiet && options->job.trace)
    return fail(failure, "--trace prints c lines, which --quiet leaves out");
  if ((options->job.all || options->job.models) && !options->witness)
    return fail(failure, "%s prints models, which -n leaves out; --count gives their number",
                options->job.all ? "--all" : "--models");
  options->job.verbose = options->verbosity > 0;
  options->job.relaxed |= options->force && !options->job.strict;
  return take_operands(options, argv, failure) && job_options_settle(&options->job, failure);
}
