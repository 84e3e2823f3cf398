// Standard output and standard error, in the form that SAT competitions ask for. Any thread may
// print. Lines never interleave, and a failed write to standard output ends the process.
#ifndef CLI_OUTPUT_H
#define CLI_OUTPUT_H

#include <stdio.h>

#include "src/formula/formula.h"

enum { EXIT_LIMIT = 0, EXIT_ERROR = 1, EXIT_SAT = 10, EXIT_UNSAT = 20 };

// Model counters keep `c s` for results, and open their other comments with `c o`.
void output_begin(bool quiet, bool counting);

// The verdict, models and a count go to that file from now on.
void output_divert_results(FILE *file, const char *path);

// From now on a closed pipe ends the process quietly, whoever writes to it.
void output_end_with_reader(void);

// Keeps other threads from printing. A thread that holds it may take it again.
void output_lock(void);
void output_unlock(void);
void output_flush(void);

// Shows a line on standard error, a terminal, until the next output. A background job shows none.
void output_status(const char *line);

// A `c` line. A quiet run prints only the second kind.
void comment(const char *format, ...) __attribute__((format(printf, 1, 2)));
void result_comment(const char *format, ...) __attribute__((format(printf, 1, 2)));

// The `s` line, for which the output must be locked. `name` may be NULL.
void print_verdict(const char *word, const char *name);

// The widths of `v` lines: the usual one, and the most that the competition allows.
enum { MODEL_WIDTH = 78, LIST_WIDTH = 4095 };

// Of the formula's shown variables.
void print_model(const bool *model, const Formula *formula, size_t width);

// The `c s` lines of the Model Counting Competition, which a quiet run prints too.
void print_count(const char *decimal, const Formula *formula);

// One line on standard error, whatever the message holds.
void print_error(const char *message);

#endif
