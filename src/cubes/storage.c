#include "src/cubes/storage.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

bool storage_write(int descriptor, const Label *label, const Lists *clauses, const Lists *cubes) {
  const int copy = dup(descriptor);
  FILE *file = copy < 0 ? NULL : fdopen(copy, "w");
  if (!file) {
    if (copy >= 0)
      (void)close(copy);
    return false;
  }
  const bool printed = label_write_file(file, label, clauses, cubes) && !ferror(file);
  return fclose(file) == 0 && printed && fsync(descriptor) == 0;
}

void storage_sync_folder(const char *folder) {
  const int descriptor = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (descriptor >= 0) {
    (void)fsync(descriptor);
    (void)close(descriptor);
  }
}

bool storage_failed(const char *path, Failure *failure) {
  return fail(failure, "cannot write %s: %s", path, strerror(errno));
}
