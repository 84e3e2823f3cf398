// Reads a feed through zlib if it holds gzip data, and otherwise as it is. libarchive would
// not verify gzip's checksum. Only builds with HAVE_LIBARCHIVE have these functions.
#ifndef SRC_FORMULA_GUNZIP_H
#define SRC_FORMULA_GUNZIP_H

#include "src/formula/feed.h"

typedef struct Gunzip Gunzip;

// NULL without memory.
Gunzip *gunzip_create(Feed *feed);
void gunzip_destroy(Gunzip *gunzip);

// Points at the next bytes and gives their number: 0 at the end, and with a failure.
size_t gunzip_next(Gunzip *gunzip, const unsigned char **bytes, Failure *failure);

bool gunzip_found_gzip(const Gunzip *gunzip);

// What tapes and editors add to a compressed file. It can be no part of a formula.
static inline bool is_padding(unsigned char byte) {
  return byte == '\0' || byte == '\n' || byte == '\r' || byte == ' ';
}

#endif
