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

static void estimate_members(FILE *file, const Result *result) {
  const Estimate *estimate = result->estimate;
  (void)fprintf(file,
                "\"estimated_membranes\": %.0f, \"estimated_seconds\": %.6g, \"lopsided\": %s, ",
                estimate->membranes, estimate->seconds, estimate->lopsided ? "true" : "false");
  if (estimate->exact || estimate->samples >= MIN_SAMPLES)
    (void)fprintf(file, "\"estimated_interval\": [%.0f, %.0f], ", estimate->least, estimate->most);
  else
    text_member(file, "estimated_interval", NULL);
  if (estimate->proof_bytes > 0 && !estimate->satisfiable)
    (void)fprintf(file, "\"estimated_proof_bytes\": %.0f, ", estimate->proof_bytes);
  text_member(file, "decided_by", result->rival);
}

static void search_members(FILE *file, const JobReport *report) {
  const Stats *search = &report->search;
  text_member(file, "membrane_device", search->device);
  text_member(file, "strategy", search->strategy);
  number_member(file, "symmetries", search->symmetries);
  number_member(file, "symmetry_cubes", search->symmetry_cubes);
  number_member(file, "steps", search->steps);
  number_member(file, "membranes", search->membranes);
  number_member(file, "conflicts", search->conflicts);
  number_member(file, "flips", search->flips);
  if (search->flips)
    number_member(file, "falsified", search->falsified);
  (void)fputs("\"devices\": [", file);
  for (uint32_t i = 0; i < report->device_count; i++) {
    (void)fputs(i ? ", {" : "{", file);
    text_member(file, "name", report->devices[i].name);
    (void)fprintf(file, "\"evolved\": %" PRIu64 "}", report->devices[i].membranes);
  }
  (void)fputs("], ", file);
}

void stats_write(const Summary *summary, FILE *file) {
  const JobOptions *options = &summary->options->job;
  const Result *result = summary->result;
  const JobReport *report = &summary->report;
  const Formula *formula = report->formula ? report->formula : &(const Formula){0};
  (void)fputc('{', file);
  text_member(file, "input", summary->input);
  text_member(file, "version", VERSION);
  text_member(file, "cadical", machine_cadical());
  number_member(file, "seed", options->seed);
  number_member(file, "threads", options->threads);
  text_member(file, "mapping", NAMES_OF(MAPPINGS)[options->mapping]);
  text_member(file, "settings", tuning_describe(&report->tuning, false).text);
  text_member(file, "scope", report->label ? report->label->scope : NULL);
  text_member(file, "stopped", summary->stopped);
  if (failed(&result->failure))
    text_member(file, "error", result->failure.message);
  text_member(file, "answer", NAMES_OF(ANSWERS)[result->answer]);
  text_member(file, "engine", report->engine);
  text_member(file, "device", report->leader.device);
  number_member(file, "variables", formula->variables);
  number_member(file, "clauses", formula->clauses.count);
  if (formula->projection.shows)
    number_member(file, "projected_variables", formula->projection.count);
  search_members(file, report);
  number_member(file, "peak_megabytes", summary->peak_megabytes);
  if (result->models)
    text_member(file, "models", result->models);
  if (result->estimate)
    estimate_members(file, result);
  (void)fputs("\"seconds\": {", file);
  for (size_t i = 0; i < summary->phase_count; i++)
    (void)fprintf(file, "%s\"%s\": %.9f", i ? ", " : "", summary->phases[i].name,
                  summary->phases[i].seconds);
  (void)fputs("}}\n", file);
}
