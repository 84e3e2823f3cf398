// The bytes of a feed, unpacked if they are compressed.
#ifndef SRC_FORMULA_SOURCE_H
#define SRC_FORMULA_SOURCE_H

#include "src/formula/feed.h"

typedef struct Source Source;

// What to say of data that is not text.
extern const char SOURCE_NOT_TEXT[];

// NULL without memory. Failures give the cause alone, without the file's name.
Source *source_open(Feed feed);
void source_close(Source *source);

// Reads up to `size` bytes. Gives 0 at the end, and with a failure if the data is damaged there.
size_t source_read(Source *source, void *bytes, size_t size, Failure *failure);

bool source_compressed(const Source *source);

#endif
