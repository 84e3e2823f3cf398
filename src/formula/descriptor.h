// Opening and reading a file, with the cause of a failure in words.
#ifndef SRC_FORMULA_DESCRIPTOR_H
#define SRC_FORMULA_DESCRIPTOR_H

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

#include "base/failure.h"

static inline void descriptor_failed(Failure *failure, const char *action) {
  char text[128];
  fail(failure, "cannot %s: %s", action, strerror_r(errno, text, sizeof text));
}

// A copy of standard input if `path` is NULL. Negative with a failure.
static inline int descriptor_open(const char *path, Failure *failure) {
  const int descriptor =
      path ? open(path, O_RDONLY | O_CLOEXEC) : fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0);
  if (descriptor < 0)
    descriptor_failed(failure, "open");
  return descriptor;
}

// Gives 0 at the end, and with a failure.
static inline size_t descriptor_read(int descriptor, void *bytes, size_t size, Failure *failure) {
  const ssize_t length = TEMP_FAILURE_RETRY(read(descriptor, bytes, size));
  if (length < 0)
    descriptor_failed(failure, "read");
  return length < 0 ? 0 : (size_t)length;
}

#endif
