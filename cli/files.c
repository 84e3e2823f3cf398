#include "cli/files.h"

#include <fnmatch.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "cli/output.h"
#include "src/cubes/storage.h"
#include "src/formula/dimacs.h"

// "-" stands for the stream.
static bool is_same_file(const struct stat *file, const char *path, int stream) {
  struct stat other;
  return (strcmp(path, "-") == 0 ? fstat(stream, &other) : stat(path, &other)) == 0 &&
         file->st_dev == other.st_dev && file->st_ino == other.st_ino;
}

static bool has_formula_name(const char *path) {
  return fnmatch("*.@(cnf|icnf|dimacs)?(.gz|.xz|.lzma|.bz2|.zst)", path,
                 FNM_EXTMATCH | FNM_CASEFOLD) == 0;
}

FILE *file_create(const char *path, const Options *options, Failure *failure) {
  struct stat status;
  const bool exists = stat(path, &status) == 0;
  if (strcmp(path, "-") == 0 || (exists && is_same_file(&status, "-", STDOUT_FILENO)))
    return stdout;
  for (size_t i = 0; i < options->input_count; i++) {
    const char *input = options->inputs[i];
    if (strcmp(path, input) == 0 ||
        (exists && !S_ISCHR(status.st_mode) && is_same_file(&status, input, STDIN_FILENO))) {
      fail(failure, "will not overwrite %s: it is the input", path);
      return NULL;
    }
  }
  const bool is_forced = options->force && path == options->job.proof;
  if (exists && !is_forced && S_ISREG(status.st_mode) && status.st_size > 0 &&
      (has_formula_name(path) || dimacs_looks_like_formula(path))) {
    fail(failure, "will not overwrite %s: it looks like a formula", path);
    return NULL;
  }
  FILE *file = fopen(path, "w");
  if (!file)
    storage_failed(path, failure);
  return file;
}

bool file_is(FILE *file, const char *path) {
  struct stat status;
  return fstat(fileno(file), &status) == 0 && !S_ISCHR(status.st_mode) &&
         is_same_file(&status, path, STDOUT_FILENO);
}

bool file_take_results(const Options *options, Failure *failure) {
  FILE *file = options->results ? file_create(options->results, options, failure) : stdout;
  if (!file || file == stdout)
    return file != NULL;
  const char *const others[] = {options->job.proof, options->stats, options->job.checkpoint};
  for (size_t i = 0; i < COUNT_OF(others); i++)
    if (others[i] && file_is(file, others[i]))
      return fail(failure, "-w needs a file of its own, not %s", options->results);
  output_divert_results(file, options->results);
  return true;
}

bool file_finish(FILE *file, const char *path, Failure *failure) {
  const bool written = fflush(file) == 0 && !ferror(file);
  return ((file == stdout || fclose(file) == 0) && written) || storage_failed(path, failure);
}
