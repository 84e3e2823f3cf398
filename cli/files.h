// Files that a run writes.
#ifndef CLI_FILES_H
#define CLI_FILES_H

#include <stdio.h>

#include "cli/options.h"

// Opens `path` for writing and empties it, unless it is an input or looks like another formula,
// which only a forced proof may replace. Gives stdout for "-" and for any other name of standard
// output.
FILE *file_create(const char *path, const Options *options, Failure *failure);

// Whether the path leads to the open file. A device, such as /dev/null, is nobody's.
bool file_is(FILE *file, const char *path);

// Opens the file of -w, if there is one, and sends the results there.
bool file_take_results(const Options *options, Failure *failure);

// False if any write to the file has failed.
bool file_finish(FILE *file, const char *path, Failure *failure);

#endif
