#include "cli/table.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "src/cubes/folder.h"
#include "src/strategy/strategy.h"

static bool read_number(const char *text, uint64_t least, uint64_t most, uint64_t *number) {
  if (text[0] == '\0' || text[strspn(text, "0123456789")] != '\0')
    return false;
  errno = 0;
  *number = strtoull(text, NULL, 10);
  return errno == 0 && least <= *number && *number <= most;
}

static bool read_u32(const char *text, uint32_t least, uint32_t most, uint32_t *field) {
  uint64_t number;
  if (!read_number(text, least, most, &number))
    return false;
  *field = (uint32_t)number;
  return true;
}

static bool read_switch(const Option *option, const char *text, void *field) {
  (void)option;
  const bool on = strcmp(text, "true") == 0 || strcmp(text, "1") == 0;
  *(bool *)field = on;
  return on || strcmp(text, "false") == 0 || strcmp(text, "0") == 0;
}

static bool read_negation(const Option *option, const char *text, void *field) {
  (void)option, (void)text;
  *(bool *)field = false;
  return true;
}

static bool read_choice(const Option *option, const char *text, void *field) {
  static_assert(sizeof(Mapping) == sizeof(unsigned), "an enumeration is stored as an unsigned");
  for (unsigned i = 0; option->names[i]; i++) {
    if (strcmp(text, option->names[i]) == 0) {
      memcpy(field, &i, sizeof i);
      return true;
    }
  }
  return false;
}

static bool read_path(const Option *option, const char *text, void *field) {
  (void)option;
  *(const char **)field = text;
  return text[0] != '\0';
}

static bool read_seed(const Option *option, const char *text, void *field) {
  (void)option;
  return read_number(text, 0, UINT64_MAX, field);
}

static bool read_models(const Option *option, const char *text, void *field) {
  (void)option;
  return read_number(text, 1, UINT64_MAX, field);
}

static bool read_list(const Option *option, const char *text, void *field) {
  return read_path(option, text, field) && projection_is_list(text);
}

static bool read_threads(const Option *option, const char *text, void *field) {
  (void)option;
  return read_u32(text, 1, MAX_THREADS, field);
}

static bool read_shares(const Option *option, const char *text, void *field) {
  (void)option;
  return read_u32(text, 1, MAX_SHARES, field);
}

static bool read_gpu_number(const Option *option, const char *text, void *field) {
  (void)option;
  return read_u32(text, 0, INT32_MAX, field);
}

static bool read_memory(const Option *option, const char *text, void *field) {
  (void)option;
  return read_u32(text, 1, INT32_MAX, field);
}

static bool read_conflicts(const Option *option, const char *text, void *field) {
  (void)option;
  return read_u32(text, 0, INT32_MAX, field);
}

static bool read_device(const Option *option, const char *text, void *field) {
  Placement *placement = field;
  placement->gpu_count = 1;
  if (read_choice(option, text, &placement->place))
    return true;
  placement->place = PLACE_GPU;
  for (placement->gpu_count = 0; placement->gpu_count < MAX_GPUS;) {
    char number[OPTION_TEXT_BYTES];
    const size_t length = strcspn(text, ",");
    (void)snprintf(number, sizeof number, "%.*s", (int)length, text);
    if (length >= sizeof number ||
        !read_gpu_number(option, number, &placement->gpus[placement->gpu_count++]))
      return false;
    if (!text[length])
      return true;
    text += length + 1;
  }
  return false;
}

// A number or a truth value sets the level; -v and -vv raise it.
static bool read_level(const Option *option, const char *text, void *field) {
  const size_t repeats = strspn(text, "v");
  bool on;
  if (read_switch(option, text, &on))
    text = on ? "1" : "0";
  if (text[repeats] != '\0')
    return read_u32(text, 0, UINT16_MAX, field);
  *(uint32_t *)field += 1 + (uint32_t)repeats;
  return true;
}

static bool read_seconds(const Option *option, const char *text, void *field) {
  (void)option;
  char *end;
  const double seconds = strtod(text, &end);
  *(double *)field = seconds;
  return end != text && *end == '\0' && seconds >= 0;
}

const ValueKind SWITCH = {read_switch, "true or false", "true"};
const ValueKind NEGATION = {read_negation, NULL, ""};
const ValueKind LEVEL = {read_level, "a number", ""};
const ValueKind GPU_NUMBER = {read_gpu_number, "the number of a GPU", NULL};
const ValueKind SETTINGS = {NULL, "NAME=VALUE,... or help", NULL};
static const ValueKind MEMORY = {read_memory, "a whole number of MiB", NULL};
static const ValueKind CHOICE = {read_choice, NULL, NULL};
static const ValueKind DEVICE = {read_device, NULL, NULL};
static const ValueKind PATH = {read_path, "a file name", NULL};
static const ValueKind SEED = {read_seed, "a whole number below 2^64", NULL};
static const ValueKind MODELS = {read_models, "a whole number above 0", NULL};
static const ValueKind LIST = {read_list, "variables such as 1-20,25, or none", NULL};
static const ValueKind THREADS = {read_threads, "a number from 1 to 4096", NULL};
static const ValueKind SHARES = {read_shares, "a number from 1 to 10000", NULL};
static const ValueKind SECONDS = {read_seconds, "a number of seconds", NULL};
static const ValueKind CONFLICTS = {read_conflicts, "a whole number below 2^31", NULL};

#define AT(member) offsetof(Options, member)

// clang-format off
const Option OPTIONS[] = {
  {'f', NULL, "FILE", &PATH, AT(input), "the formula; without one, standard input is read", NULL},
  {0, "batch", NULL, &SWITCH, AT(job.batch), "solve every operand, each with its own time limit", NULL},
  {0, "relaxed", NULL, &SWITCH, AT(job.relaxed), "accept a missing header, or wrong counts in it", NULL},
  {0, "strict", NULL, &SWITCH, AT(job.strict), "refuse spare white space up to the header's end", NULL},
  {0, "force", NULL, &SWITCH, AT(force), "as --relaxed, and let PROOF replace another formula", NULL},
  {'t', "time", "S", &SECONDS, AT(time_limit), "give up after S seconds of wall-clock time, unless S is 0",
   NULL},
  {'c', "conflicts", "N", &CONFLICTS, AT(job.conflicts), "give up after N conflicts of CDCL", NULL},

  {0, "engine", NULL, &CHOICE, AT(job.engine), "who solves; auto races the three", ENGINE_NAMES},
  {0, "device", "N,...", &DEVICE, AT(job.placement), "where membranes run; auto prefers the GPU",
   NAMES_OF(PLACES)},
  {0, "threads", "N", &THREADS, AT(job.threads), "the cores to use (default: all permitted)",
   NULL},
  {0, "memory", "MIB", &MEMORY, AT(job.memory), "the most that the search takes on each device",
   NULL},
  {0, "seed", "N", &SEED, AT(job.seed), "seed the walk, CDCL and --estimate (default: 0)", NULL},
  {0, "sat", NULL, &SWITCH, AT(job.sat), "tell the race to expect a model", NULL},
  {0, "unsat", NULL, &SWITCH, AT(job.unsat), "tell the race to expect none", NULL},
  {0, "repeatable", NULL, &SWITCH, AT(job.repeatable), "no race: the same tree and model on every run",
   NULL},
  {0, "symmetry", NULL, &SWITCH, AT(job.symmetry),
   "skip mirror images of subtrees (default); --no-symmetry searches them", NULL},
  {0, "simplify", NULL, &SWITCH, AT(job.simplify),
   "try the preprocessed formula too (default); --no-simplify leaves it as it is", NULL},
  {0, "tune", NULL, &SWITCH, AT(job.tune),
   "fit the heuristics' constants to the formula (default); --no-tune keeps them", NULL},
  {0, "plain", NULL, &SWITCH, AT(job.plain), "no symmetries, and no simplifying by any engine", NULL},
  {0, "default", NULL, &SWITCH, AT(unheeded), "no effect, as in CaDiCaL and Kissat", NULL},
  {0, "evolution", NULL, &CHOICE, AT(job.evolution), "the membrane search's strategy",
   STRATEGY_NAMES},
  {0, "mapping", NULL, &CHOICE, AT(job.mapping), "how membranes are spread over thread blocks",
   NAMES_OF(MAPPINGS)},
  {0, "set", "NAME=VALUE,...", &SETTINGS, 0, "change constants; --set=help lists them", NULL},
  {'s', NULL, NULL, &CHOICE, AT(job.simulation),
   "simulate the P system: stepwise on the CPU (0) or GPU (1), or by stages (2)",
   NAMES_OF(SIMULATIONS)},

  {0, "count", NULL, &SWITCH, AT(job.count), "count the models exactly", NULL},
  {0, "all", NULL, &SWITCH, AT(job.all), "print every model", NULL},
  {0, "models", "N", &MODELS, AT(job.models), "print at most N models", NULL},
  {0, "project", "LIST", &LIST, AT(job.project), "count or print over these variables, such as 1-20,25", NULL},
  {0, "lrat", NULL, &SWITCH, AT(job.lrat), "write PROOF as LRAT, as a name in .lrat does", NULL},
  {0, "binary", NULL, &SWITCH, AT(job.binary), "write PROOF in binary (default); --no-binary writes text",
   NULL},

  {0, "estimate", NULL, &SWITCH, AT(job.estimate), "predict the size and time of a full search", NULL},
  {0, "checkpoint", "FILE", &PATH, AT(job.checkpoint),
   "keep the unfinished work in FILE, and go on from there", NULL},
  {0, "split", "N", &SHARES, AT(job.shares), "write N iCNF files of about equal work", NULL},
  {0, "output", "DIR", &PATH, AT(job.output), "the folder for those files", NULL},

  {'q', "quiet", NULL, &SWITCH, AT(quiet), "print only the s and v lines", NULL},
  {0, "witness", NULL, &SWITCH, AT(witness), "print the model (default)", NULL},
  {'n', NULL, NULL, &NEGATION, AT(witness), "print no model, as --no-witness", NULL},
  {'w', NULL, "FILE", &PATH, AT(results), "write the s and v lines to FILE instead", NULL},
  {'v', "verbose", "[N]", &LEVEL, AT(verbosity), "print more detail, unless N is 0", NULL},
  {0, "statistics", NULL, &SWITCH, AT(statistics), "print all figures, also in a batch", NULL},
  {0, "colors", NULL, &SWITCH, AT(unheeded), "no effect, nor has --no-colors: there are none", NULL},
  {0, "color", NULL, &SWITCH, AT(unheeded), "the same", NULL},
  {0, "trace", NULL, &SWITCH, AT(job.trace), "print each step, or with -s each configuration", NULL},
  {0, "stats", "FILE", &PATH, AT(stats), "write the run's figures to FILE, as JSON", NULL},
  {'h', "help", NULL, &SWITCH, AT(help), "print this help", NULL},
  {0, "version", NULL, &SWITCH, AT(version), "print the version", NULL},
};
// clang-format on

const size_t OPTION_COUNT = COUNT_OF(OPTIONS);
static_assert(COUNT_OF(OPTIONS) <= MAX_OPTIONS, "the parser's arrays hold every option");

static void add_alternative(char *text, size_t size, const char *alternative) {
  const size_t length = strlen(text);
  (void)snprintf(text + length, size - length, "%s%s", length ? "|" : "", alternative);
}

void option_describe_argument(const Option *option, char *text, size_t size) {
  text[0] = '\0';
  for (size_t i = 0; option->names && option->names[i]; i++)
    add_alternative(text, size, option->names[i]);
  if (option->argument)
    add_alternative(text, size, option->argument);
}
