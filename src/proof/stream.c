#include "src/proof/stream.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <limits.h>
#include <pthread.h>
#include <stdlib.h>
#include <unistd.h>

// A forecast counts once this part of the budget is spent: the first roots are the heaviest.
static const double SURE_FRACTION = 1.0 / 8;

// A tree that is growing, or that waits for its open leaves to be refuted. The latest lease is
// first.
typedef struct Entry {
  Tree *tree;
  uint64_t serial;
  struct Entry *earlier;
} Entry;

struct ProofStream {
  ProofFile file;
  double budget;
  pthread_mutex_t lock; // of all below
  pthread_cond_t tree_ended;
  Entry *entries;
  uint32_t growing;
  bool given_up, committed;
  Drat drat;
};

static int open_nameless(const char *folder) {
  char path[PATH_MAX + 32];
  (void)snprintf(path, sizeof path, "%s/.pcudasat-XXXXXX", folder);
  const int descriptor = mkostemp(path, O_CLOEXEC);
  if (descriptor >= 0)
    unlink(path);
  return descriptor;
}

// A draft gets as large as a proof, so it belongs on the disk that was chosen for the proof.
static int open_draft(const ProofFile *file, Failure *failure) {
  char real[PATH_MAX];
  const char *given = getenv("TMPDIR"), *folder = given && given[0] ? given : "/tmp";
  int descriptor = file->path && realpath(file->path, real) ? open_nameless(dirname(real)) : -1;
  if (descriptor < 0 && (descriptor = open_nameless(folder)) < 0)
    fail(failure, "cannot make a temporary file in %s: %s", folder, strerror(errno));
  return descriptor;
}

ProofStream *stream_open(const ProofFile *file, bool draft, double budget, Failure *failure) {
  ProofStream *stream = calloc(1, sizeof *stream);
  if (!stream) {
    fail(failure, "out of memory");
    return NULL;
  }
  stream->file = *file;
  stream->budget = budget;
  stream->lock = (pthread_mutex_t)PTHREAD_MUTEX_INITIALIZER;
  stream->tree_ended = (pthread_cond_t)PTHREAD_COND_INITIALIZER;
  stream->drat.descriptor = draft ? open_draft(file, failure) : file->descriptor;
  stream->drat.binary = file->binary;
  stream->drat.shared = draft ? NULL : file->shared;
  stream->drat.sink = draft ? NULL : file->sink;
  stream->drat.cites = file->cites;
  if (!draft || stream->drat.descriptor >= 0)
    return stream;
  free(stream);
  return NULL;
}

static void remove_entry(Entry **link) {
  Entry *entry = *link;
  *link = entry->earlier;
  tree_destroy(entry->tree);
  free(entry);
}

static bool is_draft(const ProofStream *stream) {
  return stream->drat.descriptor != stream->file.descriptor;
}

void stream_close(ProofStream *stream) {
  if (!stream)
    return;
  while (stream->entries)
    remove_entry(&stream->entries);
  drat_settle(&stream->drat);
  if (is_draft(stream))
    (void)close(stream->drat.descriptor);
  free(stream);
}

Drat *stream_drat(ProofStream *stream) { return &stream->drat; }

Tree *stream_begin_tree(ProofStream *stream, const Shape *shape, const int32_t *outer,
                        uint64_t serial) {
  Entry *entry = malloc(sizeof *entry);
  Tree *tree = entry ? tree_create(&stream->drat, shape, outer) : NULL;
  if (!tree) {
    free(entry);
    return NULL;
  }
  pthread_mutex_lock(&stream->lock);
  Entry **link = &stream->entries;
  while (*link && (*link)->serial > serial)
    link = &(*link)->earlier;
  *entry = (Entry){tree, serial, *link};
  *link = entry;
  stream->growing++;
  pthread_mutex_unlock(&stream->lock);
  return tree;
}

static void give_up(ProofStream *stream) {
  Drat *drat = &stream->drat;
  if (stream->given_up)
    return;
  __atomic_store_n(&stream->given_up, true, __ATOMIC_RELAXED);
  drat_settle(drat);
  const bool emptied =
      ftruncate(drat->descriptor, 0) == 0 && lseek(drat->descriptor, 0, SEEK_SET) == 0;
  drat->error = emptied ? 0 : errno;
}

static bool is_open(const ProofStream *stream) { return !stream->given_up && !stream->committed; }

Drat *stream_hold(ProofStream *stream) {
  pthread_mutex_lock(&stream->lock);
  return is_open(stream) ? &stream->drat : NULL;
}

bool stream_release(ProofStream *stream, double done, Failure *failure) {
  Drat *drat = &stream->drat;
  if (is_open(stream)) {
    const double allowed = stream->budget * (done > SURE_FRACTION ? done : SURE_FRACTION);
    if (stream->budget > 0 && (drat->error || (double)drat->bytes > allowed))
      give_up(stream);
  }
  const bool going = is_open(stream) && (!drat->error || drat_flush(drat, failure));
  pthread_mutex_unlock(&stream->lock);
  return going;
}

bool stream_write_tree(ProofStream *stream, Tree *tree, double done, Failure *failure) {
  if (stream_hold(stream))
    tree_write(tree, false);
  return stream_release(stream, done, failure);
}

void stream_end_tree(ProofStream *stream, Tree *tree) {
  pthread_mutex_lock(&stream->lock);
  Entry **link = &stream->entries;
  while ((*link)->tree != tree)
    link = &(*link)->earlier;
  if (!is_open(stream) || tree_write(tree, false))
    remove_entry(link);
  stream->growing--;
  pthread_cond_signal(&stream->tree_ended);
  pthread_mutex_unlock(&stream->lock);
}

bool stream_give_up(ProofStream *stream, Failure *failure) {
  pthread_mutex_lock(&stream->lock);
  give_up(stream);
  pthread_mutex_unlock(&stream->lock);
  return !stream->drat.error || drat_flush(&stream->drat, failure);
}

bool stream_was_given_up(const ProofStream *stream) {
  return __atomic_load_n(&stream->given_up, __ATOMIC_RELAXED);
}

void stream_redirect(ProofStream *draft, const ProofFile *file) { draft->file = *file; }

static bool copy_draft(const ProofStream *draft, Failure *failure) {
  ProofStream *target = stream_open(&draft->file, false, 0, failure);
  const bool copied = target && drat_copy(&target->drat, &draft->drat, failure);
  stream_close(target);
  return copied;
}

// The open leaves of a tree were refuted under later leases, so the latest tree goes first.
bool stream_commit(ProofStream *stream, Failure *failure) {
  pthread_mutex_lock(&stream->lock);
  while (stream->growing)
    pthread_cond_wait(&stream->tree_ended, &stream->lock);
  stream->committed = true;
  for (; stream->entries && !stream->given_up; remove_entry(&stream->entries))
    tree_write(stream->entries->tree, true);
  const bool committed = !stream->given_up && drat_flush(&stream->drat, failure) &&
                         (!is_draft(stream) || copy_draft(stream, failure));
  pthread_mutex_unlock(&stream->lock);
  return committed;
}
