// Everything there is to say about a job that has ended, for the report and for --stats.
#ifndef CLI_SUMMARY_H
#define CLI_SUMMARY_H

#include "cli/options.h"
#include "src/job/job.h"

// Rows of the time table: parse, start, the stages, search, total and cpu.
enum { MAX_PHASES = 8 + MAX_STAGES };

typedef struct Summary {
  const Options *options;
  const char *input;
  const Result *result;
  const char *stopped; // why, in a word or two
  JobReport report;
  Stage phases[MAX_PHASES];
  size_t phase_count;
  uint64_t peak_megabytes;
} Summary;

// Of a job that has had so many seconds, and is NULL if it could not be made.
Summary summarize(const Options *options, const char *input, Job *job, const Result *result,
                  double seconds);

// The `c` lines that open a run, that follow the reading, and that close it.
void print_banner(const Options *options);
void print_input(const JobReport *report);
void print_report(const Summary *summary);

// The `s` line, with the input's name in a batch, and all that a quiet run prints with it.
void print_result(const Summary *summary);

// One JSON object, on one line.
void stats_write(const Summary *summary, FILE *file);

#endif
