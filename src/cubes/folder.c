#include "src/cubes/folder.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <limits.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "src/cubes/distribute.h"
#include "src/cubes/storage.h"

typedef struct Path {
  char text[PATH_MAX + 32];
} Path;

// All numbers have the same width, so that the names sort in their order.
static Path share_path(const Folder *folder, uint32_t number) {
  Path path;
  (void)snprintf(path.text, sizeof path.text, "%s/share-%0*u.icnf", folder->path,
                 snprintf(NULL, 0, "%u", folder->shares), number);
  return path;
}

bool folder_open(Folder *folder, const char *path, uint32_t shares, Failure *failure) {
  *folder = (Folder){.path = path, .shares = shares, .lock = PTHREAD_MUTEX_INITIALIZER};
  folder->made = mkdir(path, 0777) == 0;
  DIR *listing = folder->made || errno == EEXIST ? opendir(path) : NULL;
  if (!listing)
    return storage_failed(path, failure);
  for (const struct dirent *entry; !failed(failure) && (entry = readdir(listing));)
    if (fnmatch("*.icnf", entry->d_name, 0) == 0)
      fail(failure, "will not split into %s: it already holds %s", path, entry->d_name);
  (void)closedir(listing);
  return !failed(failure) && (access(path, W_OK) == 0 || storage_failed(path, failure));
}

static bool write_share(Folder *folder, const Label *label, const Lists *clauses,
                        const Lists *cubes, Failure *failure) {
  const Path path = share_path(folder, folder->created + 1);
  const int descriptor = open(path.text, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
  if (descriptor < 0)
    return storage_failed(path.text, failure);
  folder->created++;
  const bool written =
      storage_write(descriptor, label, clauses, cubes) || storage_failed(path.text, failure);
  (void)close(descriptor);
  return written;
}

bool folder_fill(Folder *folder, const Label *whole, const Lists *clauses, const Lists *cubes,
                 Failure *failure) {
  const uint32_t count = folder->shares;
  const uint64_t split = label_split_digest(whole, cubes, count);
  Lists *shares = calloc(count, sizeof *shares);
  if (!shares)
    return fail(failure, "out of memory");
  bool going = distribute_cubes(cubes, count, shares) || fail(failure, "out of memory");
  for (uint32_t i = 0; i < count; i++) {
    Label label;
    going = going && label_share(whole, split, i + 1, count, &label, failure);
    label.weights = even_weights(shares[i].count);
    pthread_mutex_lock(&folder->lock);
    going = going && !atomic_load(&folder->abandoned) &&
            write_share(folder, &label, clauses, &shares[i], failure);
    pthread_mutex_unlock(&folder->lock);
    lists_free(&shares[i]);
  }
  free(shares);
  storage_sync_folder(folder->path);
  return going;
}

void folder_abandon(Folder *folder) {
  atomic_store(&folder->abandoned, true);
  pthread_mutex_lock(&folder->lock);
  for (; folder->created; folder->created--)
    (void)unlink(share_path(folder, folder->created).text);
  if (folder->made)
    (void)rmdir(folder->path);
  pthread_mutex_unlock(&folder->lock);
}
