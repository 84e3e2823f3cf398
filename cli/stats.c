#include <iconv.h>
#include <inttypes.h>
#include <string.h>
#include <wchar.h>

#include "cli/summary.h"
#include "cli/version.h"

enum { REPLACEMENT = 0xfffd, LAST_CHARACTER = 0x10ffff };

// Takes the next character off UTF-8 text; a byte that begins none gives the replacement character.
static uint32_t next_character(iconv_t decoder, const char **text) {
  char bytes[4], *in = bytes;
  size_t in_left = strnlen(*text, sizeof bytes), out_left = sizeof(wchar_t);
  memcpy(bytes, *text, in_left);
  wchar_t character = REPLACEMENT;
  (void)iconv(decoder, &in, &in_left, &(char *){(char *)&character}, &out_left);
  *text += in > bytes ? in - bytes : 1;
  return character > LAST_CHARACTER ? REPLACEMENT : (uint32_t)character;
}

static void write_string(FILE *file, const char *text) {
  iconv_t decoder = iconv_open("WCHAR_T", "UTF-8"); // if this fails, so does iconv
  (void)fputc('"', file);
  while (*text) {
    const bool ascii = (unsigned char)*text < 0x80;
    const uint32_t code = ascii ? (uint32_t)*text++ : next_character(decoder, &text);
    if (code == '"' || code == '\\')
      (void)fprintf(file, "\\%c", (char)code);
    else if (code >= ' ' && code <= '~')
      (void)fputc((char)code, file);
    else if (code <= 0xffff)
      (void)fprintf(file, "\\u%04x", code);
    else // a surrogate pair
      (void)fprintf(file, "\\u%04x\\u%04x", 0xd7c0 + (code >> 10), 0xdc00 + (code & 0x3ff));
  }
  (void)fputc('"', file);
  (void)iconv_close(decoder);
}

static void text_member(FILE *file, const char *key, const char *text) {
  (void)fprintf(file, "\"%s\": ", key);
  if (text)
    write_string(file, text);
  else
    (void)fputs("null", file);
  (void)fputs(", ", file);
}

static void number_member(FILE *file, const char *key, uint64_t number) {
  (void)fprintf(file, "\"%s\": %" PRIu64 ", ", key, number);
}

static void estimate_members(FILE *file, const Estimate *estimate) {
  (void)fprintf(file,
                "\"estimated_membranes\": %.0f, \"estimated_interval\": [%.0f, %.0f], "
                "\"estimated_seconds\": %.6g, \"lopsided\": %s, ",
                estimate->membranes, estimate->least, estimate->most, estimate->seconds,
                estimate->lopsided ? "true" : "false");
  if (estimate->proof_bytes > 0 && !estimate->satisfiable)
    (void)fprintf(file, "\"estimated_proof_bytes\": %.0f, ", estimate->proof_bytes);
}

void stats_write(const Summary *summary, FILE *file) {
  const Options *options = summary->options;
  const Outcome *outcome = &summary->outcome;
  const Formula *formula = summary->formula ? summary->formula : &(const Formula){0};
  const Standing *leader = &summary->standings.leader, *membranes = &summary->standings.membranes;
  (void)fputc('{', file);
  text_member(file, "input", options->input);
  text_member(file, "version", VERSION);
  number_member(file, "seed", options->seed);
  number_member(file, "threads", options->placement.threads);
  text_member(file, "scope", summary->label ? summary->label->scope : NULL);
  text_member(file, "stopped", summary->stopped);
  if (outcome->error)
    text_member(file, "error", outcome->error);
  text_member(file, "answer", NAMES_OF(ANSWERS)[outcome->answer]);
  text_member(file, "engine", leader->engine);
  text_member(file, "device", leader->engine ? leader->device : NULL);
  number_member(file, "variables", formula->variables);
  number_member(file, "clauses", formula->clauses.count);
  text_member(file, "membrane_device", membranes->engine ? membranes->device : NULL);
  text_member(file, "strategy", membranes->figures.strategy);
  text_member(file, "mapping", NAMES_OF(MAPPINGS)[options->mapping]);
  number_member(file, "symmetries", membranes->figures.symmetries);
  number_member(file, "symmetry_cubes", membranes->figures.symmetry_cubes);
  number_member(file, "steps", membranes->figures.steps);
  number_member(file, "membranes", membranes->figures.membranes);
  number_member(file, "flips", summary->standings.flips);
  if (outcome->models)
    text_member(file, "models", outcome->models);
  if (outcome->estimate)
    estimate_members(file, outcome->estimate);
  (void)fputs("\"seconds\": {", file);
  for (size_t i = 0; i < summary->phase_count; i++)
    (void)fprintf(file, "%s\"%s\": %.9f", i ? ", " : "", summary->phases[i].name,
                  summary->phases[i].seconds);
  (void)fputs("}}\n", file);
}
