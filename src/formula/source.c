#include "src/formula/source.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static bool system_failed(Failure *failure, const char *action) {
  char text[128];
  return fail(failure, "cannot %s: %s", action, strerror_r(errno, text, sizeof text));
}

#if HAVE_LIBARCHIVE

// zlib comes first: it verifies gzip's checksum, which libarchive does not, and passes all other
// data through. libarchive's raw reader then does the same for the remaining formats.
#include <archive.h>
#include <zlib.h>

const char SOURCE_NOT_TEXT[] = "a tar archive or binary data";

struct Source {
  gzFile file;
  struct archive *archive;
  Failure cause; // why reading cannot go on
  const char *format;
  bool empty;
  unsigned char block[1 << 16];
};

static la_ssize_t read_block(struct archive *archive, void *context, const void **block) {
  (void)archive;
  Source *source = context;
  const int length = gzread(source->file, source->block, sizeof source->block);
  int status = Z_OK;
  (void)gzerror(source->file, &status);
  if (status == Z_ERRNO)
    system_failed(&source->cause, "read");
  else if (status == Z_MEM_ERROR)
    fail(&source->cause, "out of memory");
  else if (status != Z_OK)
    fail(&source->cause, "truncated or damaged gzip data");
  *block = source->block;
  return failed(&source->cause) ? ARCHIVE_FATAL : length;
}

// libarchive closes its input before it forgets the filter that failed on the first block.
static int note_format(struct archive *archive, void *context) {
  Source *source = context;
  source->format = archive_filter_name(archive, 0);
  return ARCHIVE_OK;
}

static void unpacking_failed(Source *source) {
  if (!source->format)
    note_format(source->archive, source);
  if (archive_errno(source->archive) == ENOMEM)
    fail(&source->cause, "out of memory");
  else
    fail(&source->cause, "truncated or damaged %s data",
         source->format ? source->format : "compressed");
}

// A filter whose library is not linked into libarchive would start an external program.
static void support_linked_filters(struct archive *archive) {
  if (archive_liblzma_version()) {
    archive_read_support_filter_xz(archive);
    archive_read_support_filter_lzma(archive);
  }
  if (archive_bzlib_version())
    archive_read_support_filter_bzip2(archive);
  if (archive_libzstd_version())
    archive_read_support_filter_zstd(archive);
}

static bool attach(Source *source, int descriptor, Failure *failure) {
  source->file = gzdopen(descriptor, "rb");
  source->archive = archive_read_new();
  if (!source->file)
    close(descriptor);
  if (!source->file || !source->archive)
    return fail(failure, "out of memory");
  support_linked_filters(source->archive);
  archive_read_support_format_empty(source->archive);
  archive_read_support_format_raw(source->archive);
  struct archive_entry *entry = NULL;
  int status = archive_read_open(source->archive, source, NULL, read_block, note_format);
  if (status == ARCHIVE_OK)
    status = archive_read_next_header(source->archive, &entry);
  source->empty = status == ARCHIVE_EOF;
  if (status < ARCHIVE_OK)
    unpacking_failed(source);
  return true;
}

void source_close(Source *source) {
  archive_read_free(source->archive);
  gzclose(source->file);
  free(source);
}

size_t source_read(Source *source, void *bytes, size_t size, Failure *failure) {
  const bool over = source->empty || failed(&source->cause);
  const la_ssize_t length = over ? 0 : archive_read_data(source->archive, bytes, size);
  if (length < 0)
    unpacking_failed(source);
  if (!failed(&source->cause))
    return (size_t)length;
  fail(failure, "%s", source->cause.message);
  return 0;
}

bool source_compressed(const Source *source) {
  return !gzdirect(source->file) || archive_filter_count(source->archive) > 1;
}

#else

const char SOURCE_NOT_TEXT[] = "a tar archive or binary data; compressed input needs a build with "
                               "the packages libarchive-dev and zlib1g-dev";

struct Source {
  int descriptor;
};

static bool attach(Source *source, int descriptor, Failure *failure) {
  (void)failure;
  source->descriptor = descriptor;
  return true;
}

void source_close(Source *source) {
  close(source->descriptor);
  free(source);
}

size_t source_read(Source *source, void *bytes, size_t size, Failure *failure) {
  const ssize_t length = TEMP_FAILURE_RETRY(read(source->descriptor, bytes, size));
  if (length >= 0)
    return (size_t)length;
  system_failed(failure, "read");
  return 0;
}

bool source_compressed(const Source *source) {
  (void)source;
  return false;
}

#endif

Source *source_open(const char *path, Failure *failure) {
  const int descriptor =
      path ? open(path, O_RDONLY | O_CLOEXEC) : fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0);
  if (descriptor < 0) {
    system_failed(failure, "open");
    return NULL;
  }
  Source *source = calloc(1, sizeof *source);
  if (!source) {
    close(descriptor);
    fail(failure, "out of memory");
    return NULL;
  }
  if (attach(source, descriptor, failure))
    return source;
  source_close(source);
  return NULL;
}
