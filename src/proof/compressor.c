#include "src/proof/compressor.h"

#include <fnmatch.h>

bool has_compressed_name(const char *name) {
  return fnmatch("*" COMPRESSED_SUFFIX, name, FNM_EXTMATCH | FNM_CASEFOLD) == 0;
}

#if HAVE_LIBARCHIVE

#include <archive.h>
#include <archive_entry.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct Compressor {
  Sink sink;
  struct archive *archive;
  int descriptor, error;
  bool is_abandoned; // freeing the archive must not make half a proof look whole
} Compressor;

static const struct {
  const char *suffix;
  int filter;
} FILTERS[] = {{".gz", ARCHIVE_FILTER_GZIP},
               {".xz", ARCHIVE_FILTER_XZ},
               {".lzma", ARCHIVE_FILTER_LZMA},
               {".bz2", ARCHIVE_FILTER_BZIP2},
               {".zst", ARCHIVE_FILTER_ZSTD}};

static la_ssize_t write_block(struct archive *archive, void *context, const void *block,
                              size_t count) {
  (void)archive;
  Compressor *compressor = context;
  if (!compressor->error && !compressor->is_abandoned)
    compressor->error = write_fully(compressor->descriptor, NULL, block, count);
  compressor->sink.bytes += count;
  return (la_ssize_t)count;
}

static bool check(Compressor *compressor, bool ok) {
  const char *cause =
      compressor->error ? strerror(compressor->error) : archive_error_string(compressor->archive);
  return (ok && !compressor->error) || fail(&compressor->sink.failure, "cannot write the proof: %s",
                                            cause ? cause : "compressing it has failed");
}

static bool put(Sink *sink, const uint8_t *bytes, size_t count) {
  Compressor *compressor = (Compressor *)sink;
  return !count || check(compressor, archive_write_data(compressor->archive, bytes, count) ==
                                         (la_ssize_t)count);
}

static bool finish(Sink *sink) {
  Compressor *compressor = (Compressor *)sink;
  return check(compressor, archive_write_close(compressor->archive) == ARCHIVE_OK);
}

static void destroy(Sink *sink) {
  Compressor *compressor = (Compressor *)sink;
  compressor->is_abandoned = true;
  archive_write_free(compressor->archive);
  free(compressor);
}

// A filter whose library is not linked into libarchive gives a warning, and is refused: it would
// start an external program. Without blocks there is no padding at the end.
static bool begin(Compressor *compressor, const char *name, uint32_t level) {
  struct archive *archive = compressor->archive;
  int filter = ARCHIVE_FILTER_NONE;
  for (size_t i = 0; i < COUNT_OF(FILTERS); i++)
    if (strcasecmp(strrchr(name, '.'), FILTERS[i].suffix) == 0)
      filter = FILTERS[i].filter;
  char digits[16];
  (void)snprintf(digits, sizeof digits, "%u", level);
  struct archive_entry *entry = archive_entry_new();
  if (entry)
    archive_entry_set_filetype(entry, AE_IFREG);
  const bool begun =
      entry && archive_write_add_filter(archive, filter) == ARCHIVE_OK &&
      archive_write_set_filter_option(archive, NULL, "compression-level", digits) == ARCHIVE_OK &&
      archive_write_set_format_raw(archive) == ARCHIVE_OK &&
      archive_write_set_bytes_per_block(archive, 0) == ARCHIVE_OK &&
      archive_write_open(archive, compressor, NULL, write_block, NULL) == ARCHIVE_OK &&
      archive_write_header(archive, entry) == ARCHIVE_OK;
  archive_entry_free(entry);
  return check(compressor, begun);
}

Sink *compressor_open(int descriptor, const char *name, uint32_t level, Failure *failure) {
  Compressor *compressor = malloc(sizeof *compressor);
  struct archive *archive = compressor ? archive_write_new() : NULL;
  if (!archive) {
    free(compressor);
    fail(failure, "out of memory");
    return NULL;
  }
  *compressor = (Compressor){{put, finish, .destroy = destroy}, archive, .descriptor = descriptor};
  if (begin(compressor, name, level))
    return &compressor->sink;
  fail(failure, "%s", compressor->sink.failure.message);
  destroy(&compressor->sink);
  return NULL;
}

#else

Sink *compressor_open(int descriptor, const char *name, uint32_t level, Failure *failure) {
  (void)descriptor;
  (void)level;
  fail(failure, "compressing %s needs a build with the packages libarchive-dev and zlib1g-dev",
       name);
  return NULL;
}

#endif
