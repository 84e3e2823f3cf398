// Standard output and standard error, in the form that SAT competitions ask for. Any thread may
// print. Lines never interleave, and a failed write to standard output ends the process.
#ifndef CLI_OUTPUT_H
#define CLI_OUTPUT_H

#include "src/base/answer.h"
#include "src/formula/formula.h"

enum { EXIT_LIMIT = 0, EXIT_ERROR = 1, EXIT_SAT = 10, EXIT_UNSAT = 20 };

void output_begin(bool quiet);

// Keeps other threads from printing. A thread that holds it may take it again.
void output_lock(void);
void output_unlock(void);
void output_flush(void);

// A `c` line, unless the run is quiet.
void comment(const char *format, ...) __attribute__((format(printf, 1, 2)));

void print_answer(Answer answer);
void print_model(const bool *model, uint32_t variables);

// One line on standard error, whatever the message holds.
void print_error(const char *message);

#endif
