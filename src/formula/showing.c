#include "src/formula/showing.h"

#include <inttypes.h>

#include "src/formula/diagnosis.h"

bool shown_read(Shown *shown, Showing kind, Scanner *scanner) {
  const uint64_t line = scanner->line;
  shown->lines[kind] = shown->lines[kind] ? shown->lines[kind] : line;
  if (kind == SHOWING_TYPE)
    return true;
  if (!scanner_find_word_in_line(scanner))
    fail(&shown->fault, "line %" PRIu64 " asks for a projection, but has no list", line);
  while (!failed(&shown->fault) && scanner_find_word_in_line(scanner)) {
    int64_t variable = 0;
    if (*scanner->at == '-' || !scanner_take_number(scanner, &variable))
      fail(&shown->fault, "the projection on line %" PRIu64 " has %s, which is no variable", line,
           quote(scanner_take_word(scanner)).text);
    else if (variable > INT32_MAX)
      fail(&shown->fault, "the projection on line %" PRIu64 " has too large a variable", line);
    else if (variable && !lists_add(&shown->named[kind], (int32_t)variable))
      return false;
  }
  return true;
}

static bool project(Shown *shown, Showing kind, uint32_t variables, Projection *projection) {
  const Lists *named = &shown->named[kind];
  if (!shown->lines[kind])
    return true;
  if (!projection_create(projection, variables))
    return false;
  for (size_t i = 0; i < named->length; i++)
    projection_show(projection, variable_of(named->literals[i]), &shown->fault);
  return true;
}

bool shown_finish(Shown *shown, Formula *formula) {
  const uint64_t *lines = shown->lines;
  const Showing first = lines[SHOWING_SHOW] ? SHOWING_SHOW : SHOWING_IND;
  Projection other = {0};
  const bool room =
      project(shown, first, formula->variables, &formula->projection) &&
      (first == SHOWING_IND || project(shown, SHOWING_IND, formula->variables, &other));
  if (other.shows && !projections_equal(&formula->projection, &other))
    fail(&shown->fault,
         "lines %" PRIu64 " and %" PRIu64 " ask for different projections (c p show, c ind)",
         lines[SHOWING_SHOW], lines[SHOWING_IND]);
  if (lines[SHOWING_TYPE] && !lines[first])
    fail(&shown->fault, "line %" PRIu64 " announces a projection (c t pmc), but none is named",
         lines[SHOWING_TYPE]);
  if (failed(&shown->fault))
    projection_free(&formula->projection);
  projection_free(&other);
  for (size_t kind = 0; kind < COUNT_OF(shown->named); kind++)
    lists_free(&shown->named[kind]);
  return room;
}
