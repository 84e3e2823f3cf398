// zlib's own gzread would ignore whatever follows a whole member, a damaged second one too.
#include "src/formula/gunzip.h"

#if HAVE_LIBARCHIVE

#include <stdlib.h>
#include <string.h>
#include <zlib.h>

enum { BLOCK_BYTES = 1 << 16, GZIP_WRAPPER = 16 };

struct Gunzip {
  Feed *feed;
  bool begun, drained, is_gzip, in_member;
  z_stream stream;
  unsigned char packed[BLOCK_BYTES], plain[BLOCK_BYTES];
};

Gunzip *gunzip_create(Feed *feed) {
  Gunzip *gunzip = malloc(sizeof *gunzip);
  if (gunzip) {
    memset(gunzip, 0, offsetof(Gunzip, packed)); // the blocks would take longer than a small file
    gunzip->feed = feed;
    if (inflateInit2(&gunzip->stream, MAX_WBITS + GZIP_WRAPPER) == Z_OK)
      return gunzip;
  }
  free(gunzip);
  return NULL;
}

void gunzip_destroy(Gunzip *gunzip) {
  if (gunzip)
    inflateEnd(&gunzip->stream);
  free(gunzip);
}

// Reads if nothing is at hand, until `least` bytes are. False if the input ends sooner.
static bool fill(Gunzip *gunzip, size_t least, Failure *failure) {
  z_stream *stream = &gunzip->stream;
  if (stream->avail_in > 0)
    return true;
  stream->next_in = gunzip->packed;
  while (stream->avail_in < least && !gunzip->drained) {
    const size_t more = feed_read(gunzip->feed, gunzip->packed + stream->avail_in,
                                  BLOCK_BYTES - stream->avail_in, failure);
    stream->avail_in += (uInt)more;
    gunzip->drained = more == 0;
  }
  return stream->avail_in >= least;
}

// Anything but padding is taken for a member, and inflate refuses it if it is none.
static bool enter_member(Gunzip *gunzip, Failure *failure) {
  z_stream *stream = &gunzip->stream;
  for (; fill(gunzip, 1, failure); stream->next_in++, stream->avail_in--)
    if (!is_padding(*stream->next_in))
      return inflateReset(stream) == Z_OK;
  return false;
}

static size_t unpack(Gunzip *gunzip, Failure *failure) {
  z_stream *stream = &gunzip->stream;
  stream->next_out = gunzip->plain;
  stream->avail_out = BLOCK_BYTES;
  while (stream->avail_out == BLOCK_BYTES && !failed(failure) &&
         (gunzip->in_member || enter_member(gunzip, failure))) {
    (void)fill(gunzip, 1, failure); // without input, inflate says whether it needed any
    const int status = inflate(stream, Z_NO_FLUSH);
    gunzip->in_member = status != Z_STREAM_END;
    if (status != Z_OK && status != Z_STREAM_END)
      fail(failure, status == Z_MEM_ERROR ? "out of memory" : "truncated or damaged gzip data");
  }
  return failed(failure) ? 0 : BLOCK_BYTES - stream->avail_out;
}

size_t gunzip_next(Gunzip *gunzip, const unsigned char **bytes, Failure *failure) {
  if (!gunzip->begun)
    gunzip->is_gzip =
        fill(gunzip, 2, failure) && gunzip->packed[0] == 0x1f && gunzip->packed[1] == 0x8b;
  gunzip->begun = true;
  *bytes = gunzip->is_gzip ? gunzip->plain : gunzip->packed;
  if (gunzip->is_gzip)
    return unpack(gunzip, failure);
  (void)fill(gunzip, 1, failure);
  const size_t length = failed(failure) ? 0 : gunzip->stream.avail_in;
  gunzip->stream.avail_in = 0;
  return length;
}

bool gunzip_found_gzip(const Gunzip *gunzip) { return gunzip->is_gzip; }

#endif
