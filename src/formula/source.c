#include "src/formula/source.h"

#include <stdlib.h>

#include "src/formula/descriptor.h"

#if HAVE_LIBARCHIVE

// gzip comes off first. libarchive's raw reader then unpacks the other formats, and passes all
// other data through.
#include <archive.h>

#include "src/formula/gunzip.h"

const char SOURCE_NOT_TEXT[] = "a tar archive or binary data";

struct Source {
  int descriptor;
  Gunzip *gunzip;
  struct archive *archive;
  Failure cause; // why reading cannot go on
  const char *format;
  bool empty;
  int64_t given, unpadded; // bytes that libarchive has had: all, and without padding at their end
};

static la_ssize_t read_block(struct archive *archive, void *context, const void **block) {
  (void)archive;
  Source *source = context;
  const unsigned char *bytes = NULL;
  const int64_t length = (int64_t)gunzip_next(source->gunzip, &bytes, &source->cause);
  int64_t unpadded = length;
  while (unpadded > 0 && is_padding(bytes[unpadded - 1]))
    unpadded--;
  if (unpadded > 0)
    source->unpadded = source->given + unpadded;
  source->given += length;
  *block = bytes;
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

// The last filter is the input itself.
static int layers(const Source *source) { return archive_filter_count(source->archive) - 1; }

// With bzip2 and lzma, libarchive ends in silence at the first byte that it does not expect.
static void refuse_leftovers(Source *source) {
  const int64_t used = archive_filter_bytes(source->archive, -1);
  while (source->unpadded <= used && read_block(NULL, source, &(const void *){NULL}) > 0) {
  }
  if (source->unpadded > used)
    unpacking_failed(source);
}

static bool attach(Source *source, Failure *failure) {
  source->gunzip = gunzip_create(source->descriptor);
  source->archive = archive_read_new();
  if (!source->gunzip || !source->archive)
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
  else if (layers(source) > 1) // leftovers between two layers could not be seen
    fail(&source->cause, "compressed more than once; unpack it first");
  return true;
}

static void detach(Source *source) {
  archive_read_free(source->archive);
  gunzip_destroy(source->gunzip);
}

size_t source_read(Source *source, void *bytes, size_t size, Failure *failure) {
  const bool over = source->empty || failed(&source->cause);
  const la_ssize_t length = over ? 0 : archive_read_data(source->archive, bytes, size);
  if (length < 0)
    unpacking_failed(source);
  else if (length == 0 && !failed(&source->cause) && layers(source) > 0)
    refuse_leftovers(source);
  if (!failed(&source->cause))
    return (size_t)length;
  fail(failure, "%s", source->cause.message);
  return 0;
}

bool source_compressed(const Source *source) {
  return gunzip_found_gzip(source->gunzip) || layers(source) > 0;
}

#else

const char SOURCE_NOT_TEXT[] = "a tar archive or binary data; compressed input needs a build with "
                               "the packages libarchive-dev and zlib1g-dev";

struct Source {
  int descriptor;
};

static bool attach(Source *source, Failure *failure) {
  (void)source, (void)failure;
  return true;
}

static void detach(Source *source) { (void)source; }

size_t source_read(Source *source, void *bytes, size_t size, Failure *failure) {
  return descriptor_read(source->descriptor, bytes, size, failure);
}

bool source_compressed(const Source *source) {
  (void)source;
  return false;
}

#endif

void source_close(Source *source) {
  detach(source);
  close(source->descriptor);
  free(source);
}

Source *source_open(const char *path, Failure *failure) {
  const int descriptor = descriptor_open(path, failure);
  if (descriptor < 0)
    return NULL;
  Source *source = calloc(1, sizeof *source);
  if (!source) {
    close(descriptor);
    fail(failure, "out of memory");
    return NULL;
  }
  source->descriptor = descriptor;
  if (attach(source, failure))
    return source;
  source_close(source);
  return NULL;
}
