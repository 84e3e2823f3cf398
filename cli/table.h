// The one table of options, from which getopt_long's arguments and the help are made.
#ifndef CLI_TABLE_H
#define CLI_TABLE_H

#include "cli/options.h"

typedef struct Option Option;

// Stores `text` in `field`, the option's member of Options. False if it is no such value.
typedef bool ValueReader(const Option *option, const char *text, void *field);

typedef struct ValueKind {
  ValueReader *read;    // NULL for SETTINGS, whose errors have words of their own
  const char *wanted;   // completes "takes ..."; NULL if the option's `names` say it all
  const char *implicit; // the value of an option given without one; NULL if one is required
} ValueKind;

struct Option {
  char letter;          // 0 for none
  const char *name;     // NULL for none
  const char *argument; // its name in the help, after any `names`; NULL for a switch or a choice
  const ValueKind *kind;
  size_t offset; // of its member of Options
  const char *help;
  const char *const *names; // of an enumeration's constants
};

enum { MAX_OPTIONS = 96, MAX_THREADS = 4096 };
enum { OPTION_TEXT_BYTES = 64 }; // enough for a name, or for what may follow it

extern const Option OPTIONS[];
extern const size_t OPTION_COUNT;
extern const ValueKind SWITCH, NEGATION, LEVEL, GPU_NUMBER, SETTINGS;

// Writes what may follow the option, such as "auto|cpu|gpu|N"; nothing for a switch.
void option_describe_argument(const Option *option, char *text, size_t size);

#endif
