#include "cli/proof.h"

#include <errno.h>
#include <libgen.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "cli/files.h"
#include "cli/output.h"

bool proof_open(ProofFile *proof, const Options *options, Failure *failure) {
  if (!options->proof)
    return true;
  proof->file = file_create(options->proof, options->input, failure);
  if (!proof->file)
    return false;
  if (proof->file != stdout && options->stats && file_is(proof->file, options->stats))
    return fail(failure, "the proof and --stats cannot share %s", options->stats);
  proof->drat.descriptor = fileno(proof->file);
  proof->drat.shared = proof->file == stdout ? stdout : NULL;
  proof->drat.binary = proof->draft.binary = options->binary && proof->file != stdout;
  return true;
}

// The file loses its name at once, and the lock keeps the run from ending before that.
static int open_nameless(const char *folder) {
  char path[PATH_MAX + 32];
  (void)snprintf(path, sizeof path, "%s/.pcudasat-XXXXXX", folder);
  output_lock();
  const int descriptor = mkstemp(path);
  if (descriptor >= 0)
    unlink(path);
  output_unlock();
  return descriptor;
}

// The draft gets as large as a proof, so it belongs on the disk that was chosen for the proof.
static bool open_draft(ProofFile *proof, const char *path, Failure *failure) {
  struct stat status;
  char real[PATH_MAX];
  const bool on_disk = proof->file != stdout && fstat(proof->drat.descriptor, &status) == 0 &&
                       S_ISREG(status.st_mode) && realpath(path, real);
  const char *given = getenv("TMPDIR"), *folder = given && given[0] ? given : "/tmp";
  proof->draft.descriptor = on_disk ? open_nameless(dirname(real)) : -1;
  if (proof->draft.descriptor < 0)
    proof->draft.descriptor = open_nameless(folder);
  return proof->draft.descriptor >= 0 ||
         fail(failure, "cannot make a temporary file in %s: %s", folder, strerror(errno));
}

bool proof_enter(ProofFile *proof, const char *path, RaceOptions *race, Failure *failure) {
  if (!proof->file)
    return true;
  race->search.proof = &proof->drat;
  race->draft = &proof->draft;
  return race->engine != ENGINE_AUTO || open_draft(proof, path, failure);
}

bool proof_finish(ProofFile *proof, const char *path, Failure *failure) {
  if (!proof->file)
    return true;
  if (!drat_flush(&proof->drat, failure) || !file_finish(proof->file, path, failure))
    return false;
  comment("proof: %ju bytes of %s DRAT", (uintmax_t)proof->drat.bytes,
          proof->drat.binary ? "binary" : "text");
  return true;
}
