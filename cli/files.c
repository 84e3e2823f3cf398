#include "cli/files.h"

#include <errno.h>
#include <fnmatch.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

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

// Whether the first line that is no comment is a DIMACS header.
static bool has_formula_header(const char *path) {
  FILE *file = fopen(path, "r");
  if (!file)
    return false;
  char first = 'c', kind[8] = "";
  (void)fscanf(file, "%*3[\xef\xbb\xbf]"); // a byte order mark
  while (fscanf(file, " %c", &first) == 1 && first == 'c')
    (void)fscanf(file, "%*[^\r\n]");
  const bool is_header = (first == 'p' || first == 'P') && fscanf(file, "%7s", kind) == 1 &&
                         (strcasecmp(kind, "cnf") == 0 || strcasecmp(kind, "inccnf") == 0);
  (void)fclose(file);
  return is_header;
}

static bool cannot_write(const char *path, Failure *failure) {
  return fail(failure, "cannot write %s: %s", path, strerror(errno));
}

FILE *file_create(const char *path, const char *input, Failure *failure) {
  struct stat status;
  const bool exists = stat(path, &status) == 0;
  if (strcmp(path, "-") == 0 || (exists && is_same_file(&status, "-", STDOUT_FILENO)))
    return stdout;
  if (strcmp(path, input) == 0 ||
      (exists && !S_ISCHR(status.st_mode) && is_same_file(&status, input, STDIN_FILENO))) {
    fail(failure, "will not overwrite %s: it is the input", path);
    return NULL;
  }
  if (exists && S_ISREG(status.st_mode) && status.st_size > 0 &&
      (has_formula_name(path) || has_formula_header(path))) {
    fail(failure, "will not overwrite %s: it looks like a formula", path);
    return NULL;
  }
  FILE *file = fopen(path, "w");
  if (!file)
    cannot_write(path, failure);
  return file;
}

bool file_finish(FILE *file, const char *path, Failure *failure) {
  const bool written = fflush(file) == 0 && !ferror(file);
  return ((file == stdout || fclose(file) == 0) && written) || cannot_write(path, failure);
}
