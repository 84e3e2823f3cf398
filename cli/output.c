#include "cli/output.h"

#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <float.h>
#include <math.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "base/failure.h"

enum { MAX_DIGITS = 10, BLOCK_BYTES = 1 << 16 };

static bool is_quiet, is_counting;
static int status_width; // of the line on the terminal

static _Noreturn void output_failed(void) {
  Failure failure = {0};
  fail(&failure, "cannot write to standard output: %s", strerror(errno));
  print_error(failure.message);
  _exit(EXIT_ERROR);
}

void output_begin(bool quiet, bool counting) {
  is_counting = counting;
  is_quiet = quiet;
  // A closed pipe or a file size limit then fails the write, which can be reported.
  (void)signal(SIGPIPE, SIG_IGN);
  (void)signal(SIGXFSZ, SIG_IGN);
  if (fcntl(STDOUT_FILENO, F_GETFD) < 0) // or the next file opened would take its place
    output_failed();
}

// A status is wiped with spaces, which any terminal understands.
void output_lock(void) {
  flockfile(stdout);
  if (status_width > 0)
    (void)fprintf(stderr, "\r%*s\r", status_width, "");
  status_width = 0;
}

void output_unlock(void) { funlockfile(stdout); }

void output_flush(void) {
  if (fflush(stdout) != 0 || ferror(stdout))
    output_failed();
}

void output_status(const char *line) {
  struct winsize size;
  const bool sized = ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0;
  const pid_t foreground = tcgetpgrp(STDERR_FILENO);
  if (foreground > 0 && foreground != getpgrp())
    return;
  output_lock();
  output_flush();
  status_width = fprintf(stderr, "%.*s", sized ? size.ws_col - 1 : MODEL_WIDTH, line);
  output_unlock();
}

void comment(const char *format, ...) {
  if (is_quiet)
    return;
  va_list arguments;
  va_start(arguments, format);
  output_lock();
  (void)fputs(is_counting ? "c o " : "c ", stdout);
  (void)vprintf(format, arguments);
  (void)putchar('\n');
  output_flush();
  output_unlock();
  va_end(arguments);
}

void print_answer(Answer answer) {
  static const char *const words[] = {
      [ANSWER_UNKNOWN] = "UNKNOWN", [ANSWER_SAT] = "SATISFIABLE", [ANSWER_UNSAT] = "UNSATISFIABLE"};
  (void)printf("s %s\n", words[answer]);
}

static void write_block(const char *block, size_t bytes) {
  if (fwrite(block, 1, bytes, stdout) != bytes)
    output_failed();
}

// Adds one to the decimal number in digits[first..MAX_DIGITS), and returns where it now begins.
static size_t count_up(char *digits, size_t first) {
  size_t place = MAX_DIGITS - 1;
  while (digits[place] == '9')
    digits[place--] = '0';
  digits[place]++;
  return min_size(first, place);
}

// Variables ascend, so their digits are counted up: printf would take ten times as long.
void print_model(const bool *model, uint32_t variables, size_t width) {
  char block[BLOCK_BYTES + 2 * LIST_WIDTH], digits[2 * MAX_DIGITS];
  size_t used = 1, line = 0, first = MAX_DIGITS - 1;
  memset(digits, '0', sizeof digits);
  block[0] = 'v';
  output_lock();
  for (uint32_t variable = 1; variable <= variables; variable++) {
    first = count_up(digits, first);
    const size_t length = MAX_DIGITS - first;
    if (used - line + strlen(" -") + length + strlen(" 0") > width) {
      block[used++] = '\n';
      if (used >= BLOCK_BYTES) {
        write_block(block, used);
        used = 0;
      }
      line = used;
      block[used++] = 'v';
    }
    block[used++] = ' ';
    block[used] = '-';
    used += !model[variable];
    memcpy(&block[used], &digits[first], MAX_DIGITS); // a fixed size is a single move
    used += length;
  }
  write_block(block, (size_t)(stpcpy(&block[used], " 0\n") - block));
  output_unlock();
}

void print_count(const char *decimal) {
  const size_t digits = strlen(decimal), read = min_size(digits, DBL_DECIMAL_DIG);
  double leading = 0;
  for (size_t i = 0; i < read; i++)
    leading = 10 * leading + (decimal[i] - '0');
  (void)printf("c s type mc\nc s log10-estimate %.15g\nc s exact arb int %s\n",
               log10(leading) + (double)(digits - read), decimal);
}

void print_error(const char *message) {
  Failure shown = {0};
  fail(&shown, "%s", message);
  for (char *byte = shown.message; *byte; byte++)
    if (iscntrl((unsigned char)*byte))
      *byte = '?';
  (void)fprintf(stderr, "pcudasat: error: %s\n", shown.message);
}
