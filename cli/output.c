#include "cli/output.h"

#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <float.h>
#include <math.h>
#include <pthread.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "base/failure.h"

enum { MAX_DIGITS = 10, BLOCK_BYTES = 1 << 16 };

static bool is_quiet, is_counting;
static FILE *results; // under the lock of standard output
static const char *results_path;
static int status_width; // of the line on the terminal

static sighandler_t on_broken_pipe; // as the caller left it

void output_end_with_reader(void) { (void)signal(SIGPIPE, on_broken_pipe); }

static _Noreturn void output_failed(const FILE *stream) {
  Failure failure = {0};
  fail(&failure, "cannot write to %s: %s", stream == stdout ? "standard output" : results_path,
       strerror(errno));
  if (errno == EPIPE) {
    output_end_with_reader();
    (void)raise(SIGPIPE);
  }
  print_error(failure.message);
  _exit(EXIT_ERROR);
}

// The next file to be opened would take the place of a closed stream, and get its output. So each
// gets a stand-in, which is open the wrong way round and fails as the closed one would.
void output_begin(bool quiet, bool counting) {
  is_counting = counting;
  is_quiet = quiet;
  results = stdout;
  // A closed pipe or a file size limit then fails the write, which can be reported.
  on_broken_pipe = signal(SIGPIPE, SIG_IGN);
  (void)signal(SIGXFSZ, SIG_IGN);
  for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
    if (fcntl(stream, F_GETFD) < 0 &&
        (stream == STDOUT_FILENO ||
         open("/dev/null", stream == STDIN_FILENO ? O_WRONLY : O_RDONLY) != stream))
      output_failed(stdout);
}

void output_divert_results(FILE *file, const char *path) {
  output_lock();
  results = file;
  results_path = path;
  output_unlock();
}

// The stream's lock keeps a proof's steps out, but ThreadSanitizer sees only this one.
static pthread_mutex_t lock = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;

// A status is wiped with spaces, which any terminal understands.
void output_lock(void) {
  flockfile(stdout);
  pthread_mutex_lock(&lock);
  if (status_width > 0)
    (void)fprintf(stderr, "\r%*s\r", status_width, "");
  status_width = 0;
}

void output_unlock(void) {
  pthread_mutex_unlock(&lock);
  funlockfile(stdout);
}

void output_flush(void) {
  FILE *const streams[] = {stdout, results};
  for (size_t i = 0; i < COUNT_OF(streams); i++)
    if (fflush(streams[i]) != 0 || ferror(streams[i]))
      output_failed(streams[i]);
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

// Whatever the text holds, it stays on its line, and a name can be read back from it.
static void print_text(FILE *stream, const char *text) {
  for (const unsigned char *byte = (const unsigned char *)text; *byte; byte++) {
    if (iscntrl(*byte) || *byte == '\\')
      (void)fprintf(stream, "\\x%02x", *byte);
    else
      (void)fputc(*byte, stream);
  }
}

static __attribute__((format(printf, 1, 0))) void print_comment(const char *format,
                                                                va_list arguments) {
  char *line = NULL;
  if (vasprintf(&line, format, arguments) < 0)
    return;
  output_lock();
  (void)fputs(is_counting ? "c o " : "c ", stdout);
  print_text(stdout, line);
  (void)putchar('\n');
  output_flush();
  output_unlock();
  free(line);
}

void comment(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  if (!is_quiet)
    print_comment(format, arguments);
  va_end(arguments);
}

void result_comment(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  print_comment(format, arguments);
  va_end(arguments);
}

void print_verdict(const char *word, const char *name) {
  (void)fprintf(results, name ? "s %s " : "s %s", word);
  print_text(results, name ? name : "");
  (void)fputc('\n', results);
}

static void write_block(const char *block, size_t bytes) {
  if (fwrite(block, 1, bytes, results) != bytes)
    output_failed(results);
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
void print_model(const bool *model, const Formula *formula, size_t width) {
  const Projection projection = formula->projection;
  const uint32_t variables = formula->variables;
  char block[BLOCK_BYTES + 2 * LIST_WIDTH], digits[2 * MAX_DIGITS];
  size_t used = 1, line = 0, first = MAX_DIGITS - 1;
  memset(digits, '0', sizeof digits);
  block[0] = 'v';
  output_lock();
  for (uint32_t variable = 1; variable <= variables; variable++) {
    first = count_up(digits, first);
    if (!is_shown(&projection, variable))
      continue;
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

void print_count(const char *decimal, const Formula *formula) {
  const size_t digits = strlen(decimal), read = min_size(digits, DBL_DECIMAL_DIG);
  double leading = 0;
  for (size_t i = 0; i < read; i++)
    leading = 10 * leading + (decimal[i] - '0');
  (void)fprintf(results, "c s type %s\nc s log10-estimate %.15g\nc s exact arb int %s\n",
                formula->projection.shows ? "pmc" : "mc", log10(leading) + (double)(digits - read),
                decimal);
}

void print_error(const char *message) {
  Failure shown = {0};
  fail(&shown, "%s", message);
  for (char *byte = shown.message; *byte; byte++)
    if (iscntrl((unsigned char)*byte))
      *byte = '?';
  (void)fprintf(stderr, "pcudasat: error: %s\n", shown.message);
}
