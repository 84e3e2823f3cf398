// Everything there is to say about a run that has ended, for the report and for --stats.
#ifndef CLI_SUMMARY_H
#define CLI_SUMMARY_H

#include "cli/options.h"
#include "src/cubes/label.h"
#include "src/search/estimate.h"

typedef struct Outcome {
  Answer answer;
  const bool *model;        // with ANSWER_SAT, unless the models were counted or listed
  const char *models;       // their number in decimal; NULL unless all were counted
  const char *error;        // NULL if there was none
  int signal;               // the one that stopped the run, or 0
  const char *finished;     // the name of a job that seeks no answer, once it is done; else NULL
  const Estimate *estimate; // NULL unless that was the job
} Outcome;

// Rows of the time table: parse, start, the stages, search, total and cpu.
enum { MAX_PHASES = 8 + MAX_STAGES };

typedef struct Summary {
  const Options *options;
  const Formula *formula; // NULL if it has not been read
  const Label *label;     // likewise
  Outcome outcome;
  const char *stopped; // why, in a word or two
  Standings standings;
  Stage phases[MAX_PHASES];
  size_t phase_count;
} Summary;

// The closing `c` lines.
void report_print(const Summary *summary);

// One JSON object.
void stats_write(const Summary *summary, FILE *file);

#endif
