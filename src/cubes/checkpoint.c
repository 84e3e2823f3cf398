#include "src/cubes/checkpoint.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "src/cubes/storage.h"
#include "src/formula/dimacs.h"

static bool in_use(const Checkpoint *checkpoint, Failure *failure) {
  return fail(failure, "another process is using the checkpoint %s", checkpoint->path);
}

// False if another process has the file, or has just renamed one. Some cluster file systems have no
// locks, which is no reason to refuse them: a file that two processes spoil fails its digests.
static bool lock(int descriptor, const char *path) {
  struct stat held, named;
  return (flock(descriptor, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK) &&
         fstat(descriptor, &held) == 0 && stat(path, &named) == 0 && held.st_ino == named.st_ino;
}

static bool belongs(const Label *saved, const Label *label, bool counting, Failure *failure) {
  if (saved->kind != KIND_CHECKPOINT)
    return fail(failure, "it is a %s", saved->kind == KIND_SHARE ? "share" : "formula");
  if (saved->formula != label->formula)
    return fail(failure, "it belongs to another formula");
  if (strcmp(saved->show ? saved->show : "", label->show ? label->show : "") != 0)
    return saved->show ? fail(failure, "it counts over the projection %.200s", saved->show)
                       : fail(failure, "it was made without a projection");
  if (saved->task != label->task)
    return strcmp(saved->scope, label->scope) == 0
               ? fail(failure, "it belongs to other cubes of this formula")
               : fail(failure, "its scope is '%s', not '%s'", saved->scope, label->scope);
  return (saved->models != NULL) == counting ||
         fail(failure, "it was made %s --count", counting ? "without" : "with");
}

static bool resume(Checkpoint *checkpoint, bool counting, Formula *formula, Label *label,
                   const Stop *stop, Failure *failure) {
  Formula *saved = &checkpoint->saved;
  Label found;
  Failure cause = {0};
  if (!dimacs_read(&(DimacsInput){checkpoint->path, checkpoint->descriptor, .stop = stop}, saved,
                   &(DimacsNotes){0}, &cause) ||
      !label_read(saved, &found, &cause) || !belongs(&found, label, counting, &cause))
    return failed(&cause) &&
           fail(failure, "will not use %s as the checkpoint: %s", checkpoint->path, cause.message);
  *label = found;
  formula->variables = saved->variables;
  lists_free(&formula->cubes);
  formula->cubes = saved->cubes;
  saved->cubes = (Lists){0};
  lists_free(&saved->clauses);
  return true;
}

bool checkpoint_open(Checkpoint *checkpoint, const char *path, bool counting, Formula *formula,
                     Label *label, const Stop *stop, Failure *failure) {
  *checkpoint = (Checkpoint){.descriptor = -1};
  struct stat status;
  const bool exists = lstat(path, &status) == 0;
  if (exists ? !realpath(path, checkpoint->path) || stat(path, &status) != 0 : errno != ENOENT)
    return storage_failed(path, failure);
  if (!exists)
    (void)snprintf(checkpoint->path, sizeof checkpoint->path, "%s", path);
  (void)snprintf(checkpoint->draft, sizeof checkpoint->draft, "%s.new~", checkpoint->path);
  if (!exists)
    return true;
  if (!S_ISREG(status.st_mode))
    return fail(failure, "will not use %s as the checkpoint: it is no regular file", path);
  checkpoint->descriptor = open(checkpoint->path, O_RDWR | O_CLOEXEC); // NFS locks need writing
  if (checkpoint->descriptor < 0)
    return storage_failed(path, failure);
  if (!lock(checkpoint->descriptor, checkpoint->path))
    return in_use(checkpoint, failure);
  return (fstat(checkpoint->descriptor, &status) == 0 && status.st_size == 0) ||
         resume(checkpoint, counting, formula, label, stop, failure);
}

// The draft is locked before it takes the checkpoint's name, so that the lock never lapses.
static int open_draft(const Checkpoint *checkpoint, Failure *failure) {
  const int draft = open(checkpoint->draft, O_RDWR | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0666);
  if (draft < 0) {
    storage_failed(checkpoint->path, failure);
    return -1;
  }
  struct stat status;
  const bool first = checkpoint->descriptor < 0;
  if (!lock(draft, checkpoint->draft) || (first && stat(checkpoint->path, &status) == 0)) {
    in_use(checkpoint, failure);
    (void)close(draft);
    return -1;
  }
  if (!first && fstat(checkpoint->descriptor, &status) == 0)
    (void)fchmod(draft, status.st_mode);
  return draft;
}

bool checkpoint_save(Checkpoint *checkpoint, const Label *label, const Lists *clauses,
                     const Lists *cubes, Failure *failure) {
  assert(label->kind == KIND_CHECKPOINT);
  const int draft = open_draft(checkpoint, failure);
  if (draft < 0)
    return false;
  if (ftruncate(draft, 0) != 0 || !storage_write(draft, label, clauses, cubes) ||
      rename(checkpoint->draft, checkpoint->path) != 0) {
    storage_failed(checkpoint->path, failure);
    (void)unlink(checkpoint->draft);
    (void)close(draft);
    return false;
  }
  if (checkpoint->descriptor >= 0)
    (void)close(checkpoint->descriptor);
  checkpoint->descriptor = draft;
  char folder[sizeof checkpoint->path];
  storage_sync_folder(dirname(memcpy(folder, checkpoint->path, sizeof folder)));
  return true;
}

void checkpoint_close(Checkpoint *checkpoint) {
  if (checkpoint->descriptor >= 0)
    (void)close(checkpoint->descriptor);
  formula_free(&checkpoint->saved);
}
