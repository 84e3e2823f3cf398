#include "base/tuning.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { REAL, WHOLE, TUNED };

#define AS_DEFAULT(part, name, kind, usual, ...) usual,
const Tuning DEFAULT_TUNING = {TUNING_TABLE(AS_DEFAULT)};

#define AS_ROW(part, name, kind, usual, min, max, reason) \
  {#part "." #name,                                       \
   reason,                                                \
   usual,                                                 \
   min,                                                   \
   max,                                                   \
   (kind)&WHOLE,                                          \
   (kind) >= TUNED,                                       \
   offsetof(Tuning, part##_##name)},
const TuningRow TUNING_ROWS[] = {TUNING_TABLE(AS_ROW){0}};

double tuning_get(const Tuning *tuning, const TuningRow *row) {
  double value;
  memcpy(&value, (const char *)tuning + row->offset, sizeof value);
  return value;
}

void tuning_put(Tuning *tuning, const TuningRow *row, double value) {
  memcpy((char *)tuning + row->offset, &value, sizeof value);
}

Settings tuning_describe(const Tuning *tuning, bool only_tuned) {
  Settings settings = {""};
  size_t length = 0;
  for (const TuningRow *row = TUNING_ROWS; row->name; row++)
    if (tuning_get(tuning, row) != row->usual && (row->tuned || !only_tuned))
      length +=
          (size_t)snprintf(settings.text + length, sizeof settings.text - length, "%s%s=%.15g",
                           length ? "," : "", row->name, tuning_get(tuning, row));
  return settings;
}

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
  tuning_put(tuning, row, value);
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

void tuning_inherit(Tuning *tuning, const char *list) {
  Tuning stored = DEFAULT_TUNING;
  for (const char *comma; list; list = comma ? comma + 1 : NULL) {
    set_one(&stored, list, &(Failure){0});
    comma = strchr(list, ',');
  }
  for (const TuningRow *row = TUNING_ROWS; row->name; row++)
    if (row->tuned && tuning_get(tuning, row) == row->usual)
      tuning_put(tuning, row, tuning_get(&stored, row));
}
