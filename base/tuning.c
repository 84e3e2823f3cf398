#include "base/tuning.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { REAL, WHOLE };

#define AS_DEFAULT(part, name, kind, usual, ...) usual,
const Tuning DEFAULT_TUNING = {TUNING_TABLE(AS_DEFAULT)};

#define AS_ROW(part, name, kind, usual, min, max, reason) \
  {#part "." #name, reason, usual, min, max, kind, offsetof(Tuning, part##_##name)},
const TuningRow TUNING_ROWS[] = {TUNING_TABLE(AS_ROW){0}};

// The setting ends at a comma, or with the text.
static bool set_one(Tuning *tuning, const char *setting, Failure *failure) {
  const size_t length = strcspn(setting, ","), name_length = strcspn(setting, "=,");
  if (name_length == length)
    return fail(failure, "--set takes NAME=VALUE, not '%.*s'", (int)length, setting);
  const TuningRow *row = TUNING_ROWS;
  while (row->name && (strncmp(row->name, setting, name_length) != 0 || row->name[name_length]))
    row++;
  if (!row->name)
    return fail(failure, "there is no constant '%.*s'; --set=help lists them", (int)name_length,
                setting);
  const char *text = setting + name_length + 1;
  char *end;
  const double value = strtod(text, &end);
  if (end == text || end != setting + length || !(value >= row->min && value <= row->max) ||
      (row->whole && value != floor(value)))
    return fail(failure, "%s takes a %snumber from %.10g to %.10g, not '%.*s'", row->name,
                row->whole ? "whole " : "", row->min, row->max, (int)(setting + length - text),
                text);
  memcpy((char *)tuning + row->offset, &value, sizeof value);
  return true;
}

bool tuning_set(Tuning *tuning, const char *list, Failure *failure) {
  while (set_one(tuning, list, failure)) {
    list += strcspn(list, ",");
    if (!*list++)
      return true;
  }
  return false;
}
