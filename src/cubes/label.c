#include "src/cubes/label.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "src/cubes/digest.h"
#include "src/formula/dimacs.h"

#define HEX "%016" PRIx64

// Lines that a reader does not know are ignored after the last that it does. A projection must not
// be, so a file with one has version 2.
enum { FIRST_VERSION = 1, LATEST_VERSION = 2 };

static const char WHOLE[] = "whole formula", UNKNOWN[] = "unknown";
static const Lists NO_CUBES = {.literals = (int32_t[]){1, -1, 0}, .length = 3, .count = 1};

static uint64_t digest_formula(uint32_t variables, const Lists *clauses) {
  return digest_lists(digest_number(DIGEST_START, variables, sizeof variables), clauses);
}

static uint64_t digest_pair(uint64_t first, uint64_t second) {
  return digest_number(digest_number(DIGEST_START, first, sizeof first), second, sizeof second);
}

void label_identify(Label *label, const Formula *formula) {
  if (label->kind != KIND_FOREIGN)
    return;
  label->formula = digest_formula(label->variables, &formula->clauses);
  label->task = digest_pair(label->formula, digest_lists(DIGEST_START, &formula->cubes));
  if (label->show)
    label->task = digest_text(label->task, label->show, strlen(label->show));
}

bool label_is_whole(const Label *label) { return strcmp(label->scope, WHOLE) == 0; }

bool label_is_finished(const Label *label) { return weights_total(&label->weights).work == 0; }

uint64_t label_split_digest(const Label *whole, const Lists *cubes, uint32_t count) {
  const char *models = whole->models ? whole->models : UNKNOWN;
  return digest_lists(digest_text(digest_pair(whole->task, count), models, strlen(models)), cubes);
}

bool label_share(const Label *whole, uint64_t split, uint32_t number, uint32_t count, Label *share,
                 Failure *failure) {
  *share = *whole;
  share->kind = KIND_SHARE;
  share->split = split;
  share->task = digest_pair(split, number);
  if (whole->models && number > 1)
    share->models = "0";
  const char *word = label_is_whole(whole) ? "share" : whole->split ? "" : " share";
  const int length = snprintf(share->scope, SCOPE_BYTES, "%s%s %u/%u",
                              label_is_whole(whole) ? "" : whole->scope, word, number, count);
  return length < SCOPE_BYTES || fail(failure, "this share has been split too many times");
}

// Cuts the next line off the label, and gives what follows its key; "" if it has another key.
static const char *take_value(char **text, const char *key) {
  const char *line = *text ? strsep(text, "\n") : "";
  const size_t length = strlen(key);
  return strncmp(line, key, length) == 0 && line[length] == ' ' ? line + length + 1 : "";
}

// NULL if the next line has another key, and then it stays.
static const char *take_optional(char **text, const char *key) {
  const size_t length = strlen(key);
  return *text && strncmp(*text, key, length) == 0 && (*text)[length] == ' ' ? take_value(text, key)
                                                                             : NULL;
}

static uint32_t version_for(const Label *label) {
  return label->show ? LATEST_VERSION : FIRST_VERSION;
}

static uint64_t take_number(char **text, const char *key, int base) {
  return strtoull(take_value(text, key), NULL, base);
}

static bool is_made_of(const char *text, const char *characters) {
  return text[0] && !text[strspn(text, characters)];
}

// The last line holds the digest of the others. It stands apart, so that losing either part shows.
static bool is_whole(const char *text, Failure *failure) {
  const char *end = strstr(text, "\nend ");
  if (strncmp(text, "version ", strlen("version ")) != 0)
    return fail(failure, "it has lost the first of its '" LABEL_MARK "' comments");
  const uint64_t version = strtoull(text + strlen("version "), NULL, 10);
  if (version > LATEST_VERSION)
    return fail(failure, "its format is version %" PRIu64 ", which needs a later release", version);
  if (!end)
    return fail(failure, "it has lost its tail: the closing '" LABEL_MARK "' comment is missing");
  char expected[32];
  (void)snprintf(expected, sizeof expected, "\nend " HEX "\n",
                 digest_text(DIGEST_START, text, (size_t)(end + 1 - text)));
  return strcmp(end, expected) == 0 ||
         fail(failure, "its '" LABEL_MARK "' comments have been changed, or one is lost");
}

static bool parse_weights(const char *text, CubeWeights *weights) {
  for (char *end; *text && weights->count < MAX_SPANS; text = end) {
    Span *span = &weights->spans[weights->count++];
    span->cubes = strtoull(text, &end, 10);
    span->work = strtod(end, &end);
    if (!(span->cubes > 0 && span->cubes < SIZE_MAX / MAX_SPANS && span->work >= 0))
      return false;
  }
  return !*text;
}

// What the label says of the cubes.
typedef struct Promise {
  uint64_t count, digest;
} Promise;

static bool parse(char *text, Label *label, Promise *cubes) {
  const uint64_t version = take_number(&text, "version", 10);
  const char *kind = take_value(&text, "kind"), *scope = take_value(&text, "scope");
  for (Kind known = KIND_SHARE; known <= KIND_CHECKPOINT; known++)
    if (strcmp(kind, NAMES_OF(KINDS)[known]) == 0)
      label->kind = known;
  label->split = take_number(&text, "split", 16);
  label->task = take_number(&text, "task", 16);
  const uint64_t variables = take_number(&text, "variables", 10);
  label->variables = (uint32_t)variables;
  label->formula = take_number(&text, "formula-digest", 16);
  cubes->count = take_number(&text, "cubes", 10);
  cubes->digest = take_number(&text, "cubes-digest", 16);
  const char *work = take_value(&text, "work"), *models = take_value(&text, "models");
  label->models = strcmp(models, UNKNOWN) == 0 ? NULL : models;
  label->settings = take_optional(&text, "settings");
  label->show = take_optional(&text, "show");
  return version == version_for(label) &&
         (!label->settings ||
          is_made_of(label->settings, "abcdefghijklmnopqrstuvwxyz0123456789_.=,+-")) &&
         (!label->show || projection_is_list(label->show)) && label->kind != KIND_FOREIGN &&
         variables <= MAX_VARIABLES &&
         is_made_of(scope, "abcdefghijklmnopqrstuvwxyz0123456789/ ") &&
         snprintf(label->scope, SCOPE_BYTES, "%s", scope) < SCOPE_BYTES &&
         parse_weights(work, &label->weights) && cubes->count > 0 &&
         weights_total(&label->weights).cubes == cubes->count &&
         (!label->models || is_made_of(models, "0123456789"));
}

static Label foreign_label(const Formula *formula) {
  const bool whole = formula->cubes.count == 0;
  Label label = {.variables = formula->variables,
                 .models = whole ? "0" : NULL,
                 .weights = even_weights(whole ? 1 : formula->cubes.count)};
  (void)snprintf(label.scope, SCOPE_BYTES, "%s", whole ? WHOLE : "cubes");
  return label;
}

bool label_read(Formula *formula, Label *label, Failure *failure) {
  *label = formula->label ? (Label){0} : foreign_label(formula);
  if (!formula->label)
    return true;
  Promise cubes;
  if (!is_whole(formula->label, failure))
    return false;
  if (!parse(formula->label, label, &cubes))
    return fail(failure, "its '" LABEL_MARK "' comments are malformed");
  if (digest_formula(label->variables, &formula->clauses) != label->formula)
    return fail(failure, "its clauses are not those that it was written with");
  if (formula->cubes.count != cubes.count)
    return fail(failure, "it was written with %" PRIu64 " cubes, and has %zu", cubes.count,
                formula->cubes.count);
  if (digest_lists(DIGEST_START, &formula->cubes) != cubes.digest)
    return fail(failure, "its cubes are not those that it was written with");
  // Only a contradictory cube can add a variable, and then there is no model to show it.
  formula->variables = max_u32(formula->variables, label->variables);
  return true;
}

static void print_label(FILE *file, const Label *label, const Lists *cubes) {
  (void)fprintf(file,
                "version %u\nkind %s\nscope %s\nsplit " HEX "\ntask " HEX "\nvariables %u\n"
                "formula-digest " HEX "\ncubes %zu\ncubes-digest " HEX "\nwork",
                version_for(label), NAMES_OF(KINDS)[label->kind], label->scope, label->split,
                label->task, label->variables, label->formula, cubes->count,
                digest_lists(DIGEST_START, cubes));
  const CubeWeights *weights = cubes == &NO_CUBES ? &(CubeWeights){1, {{1, 0}}} : &label->weights;
  assert(weights_total(weights).cubes == cubes->count);
  for (uint32_t i = 0; i < weights->count; i++)
    (void)fprintf(file, " %zu %.12g", weights->spans[i].cubes, weights->spans[i].work);
  (void)fprintf(file, "\nmodels %s\n", label->models ? label->models : UNKNOWN);
  if (label->settings && label->settings[0])
    (void)fprintf(file, "settings %s\n", label->settings);
  if (label->show)
    (void)fprintf(file, "show %s\n", label->show);
}

static void print_lists(FILE *file, const char *opening, const Lists *lists) {
  const int32_t *literal = lists->literals;
  for (size_t i = 0; i < lists->count; i++, literal++) {
    (void)fputs(opening, file);
    for (; *literal; literal++)
      (void)fprintf(file, "%d ", *literal);
    (void)fputs("0\n", file);
  }
}

const Lists *cubes_as_written(const Lists *cubes) { return cubes->count ? cubes : &NO_CUBES; }

bool label_write_file(FILE *file, const Label *label, const Lists *clauses, const Lists *cubes) {
  char *text = NULL;
  size_t length = 0;
  FILE *memory = open_memstream(&text, &length);
  if (!memory)
    return false;
  cubes = cubes_as_written(cubes);
  print_label(memory, label, cubes);
  const bool printed = !ferror(memory), room = fclose(memory) == 0 && printed && text;
  if (room) {
    const uint64_t digest = digest_text(DIGEST_START, text, length);
    for (char *rest = text; *rest;)
      (void)fprintf(file, "c " LABEL_MARK " %s\n", strsep(&rest, "\n"));
    (void)fputs("p inccnf\n", file);
    print_lists(file, "", clauses);
    (void)fprintf(file, "c " LABEL_MARK " end " HEX "\n", digest);
    print_lists(file, "a ", cubes); // CaDiCaL takes no comment after a cube
  }
  free(text);
  return room;
}
