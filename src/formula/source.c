#include "src/formula/source.h"

#include <stdlib.h>

#if HAVE_LIBARCHIVE

// gzip comes off first. libarchive's raw reader then unpacks the other formats, and passes all
// other data through.
#include <archive.h>
#include <errno.h>
#include <string.h>

#include "src/formula/gunzip.h"

const char SOURCE_NOT_TEXT[] = "a tar archive or binary data";

struct Source {
  Feed feed;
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

// What a valid stream may need and libarchive does not give, told by the libraries' messages.
static const char *unmet_need(const char *message) {
  if (strstr(message, "too much memory"))
    return "a window over 128 MiB (zstd --long)";
  if (strstr(message, "Dictionary"))
    return "a dictionary";
  return strstr(message, "Invalid options") || strstr(message, "Unsupported")
             ? "a filter or an option that this system's library lacks"
             : NULL;
}

static void unpacking_failed(Source *source) {
  if (!source->format)
    note_format(source->archive, source);
  const char *format = source->format ? source->format : "compressed";
  const char *message = archive_error_string(source->archive);
  const char *need = message ? unmet_need(message) : NULL;
  if (need)
    fail(&source->cause, "the %s data needs %s; unpack it first", format, need);
  else if (archive_errno(source->archive) == ENOMEM || (message && strstr(message, "Allocation")))
    fail(&source->cause, "out of memory for unpacking the %s data", format);
  else
    fail(&source->cause, "truncated or damaged %s data", format);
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

void source_close(Source *source) {
  archive_read_free(source->archive);
  gunzip_destroy(source->gunzip);
  free(source);
}

Source *source_open(Feed feed) {
  Source *source = calloc(1, sizeof *source);
  if (!source)
    return NULL;
  source->feed = feed;
  source->gunzip = gunzip_create(&source->feed);
  source->archive = archive_read_new();
  if (!source->gunzip || !source->archive) {
    source_close(source);
    return NULL;
  }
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
  return source;
}

size_t source_read(Source *source, void *bytes, size_t size, Failure *failure) {
  const bool over = source->empty || failed(&source->cause);
  const la_ssize_t length = over ? 0 : archive_read_data(source->archive, bytes, size);
  if (length < 0)
    unpacking_failed(source);
  else if (length == 0 && !failed(&source->cause) && layers(source) > 0)
    refuse_leftovers(source);
  if (!failed(&source->cause) && feed_spend(&source->feed, (size_t)length, &source->cause))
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
  Feed feed;
};

Source *source_open(Feed feed) {
  Source *source = malloc(sizeof *source);
  if (source)
    source->feed = feed;
  return source;
}

void source_close(Source *source) { free(source); }

size_t source_read(Source *source, void *bytes, size_t size, Failure *failure) {
  return feed_read(&source->feed, bytes, size, failure);
}

bool source_compressed(const Source *source) {
  (void)source;
  return false;
}

#endif
