#include "src/formula/projection.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static const char NONE[] = "none", SEPARATORS[] = ", \t\r\n";

bool projection_create(Projection *projection, uint32_t variables) {
  *projection = (Projection){calloc((size_t)variables + 1, sizeof(bool)), variables, 0};
  return projection->shows != NULL;
}

void projection_free(Projection *projection) {
  free(projection->shows);
  *projection = (Projection){0};
}

bool projection_show(Projection *projection, uint64_t variable, Failure *failure) {
  if (variable > projection->variables)
    return fail(failure, "the projection names variable %" PRIu64 ", but the formula has only %u",
                variable, projection->variables);
  projection_set(projection, (uint32_t)variable, true);
  return true;
}

bool projections_equal(const Projection *a, const Projection *b) {
  if (!a->shows || !b->shows)
    return a->shows == b->shows;
  uint32_t common = 0;
  for (uint32_t variable = 1; variable <= a->variables; variable++)
    common += a->shows[variable] && is_shown(b, variable);
  return common == a->count && common == b->count;
}

typedef struct Range {
  uint64_t first, last;
} Range;

// 0 if there is no number.
static uint64_t take_variable(const char **text) {
  char *end = NULL;
  const uint64_t variable = isdigit((unsigned char)**text) ? strtoull(*text, &end, 10) : 0;
  *text = end ? end : *text;
  return variable;
}

// False at the end of the list, and at what is no range, where `list` then stays.
static bool take_range(const char **list, Range *range) {
  const char *text = *list += strspn(*list, SEPARATORS);
  range->first = range->last = take_variable(&text);
  if (*text == '-') {
    text++;
    range->last = take_variable(&text);
  }
  if (range->first == 0 || range->last < range->first)
    return false;
  *list = text;
  return true;
}

bool projection_is_list(const char *list) {
  bool any = false;
  for (Range range; take_range(&list, &range);)
    any = true;
  return any ? !*list : strcmp(list, NONE) == 0;
}

bool projection_parse(Projection *projection, const char *list, uint32_t variables,
                      Failure *failure) {
  if (!projection_create(projection, variables))
    return fail(failure, "out of memory");
  if (!projection_is_list(list))
    return fail(failure, "'%.40s' is no list of variables", list);
  for (Range range; take_range(&list, &range);) {
    for (uint64_t variable = range.last; variable >= range.first; variable--)
      if (!projection_show(projection, variable, failure))
        return false;
  }
  return true;
}

void projection_print(const Projection *projection, FILE *file) {
  const char *comma = "";
  for (uint32_t first = 1, last = 1; first <= projection->variables; first = ++last) {
    if (!projection->shows[first])
      continue;
    while (is_shown(projection, last + 1))
      last++;
    (void)fprintf(file, first == last ? "%s%u" : "%s%u-%u", comma, first, last);
    comma = ",";
  }
  if (!projection->count)
    (void)fputs(NONE, file);
}
