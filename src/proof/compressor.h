// The stage that compresses a proof whose name asks for it.
#ifndef SRC_PROOF_COMPRESSOR_H
#define SRC_PROOF_COMPRESSOR_H

#include "src/proof/sink.h"

// The suffixes that it knows, as a pattern for FNM_EXTMATCH.
#define COMPRESSED_SUFFIX ".@(gz|xz|lzma|bz2|zst)"

bool has_compressed_name(const char *name);

// The name must be one of those. NULL with a failure.
Sink *compressor_open(int descriptor, const char *name, uint32_t level, Failure *failure);

#endif
