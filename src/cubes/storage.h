// Brings labelled files safely to the disk.
#ifndef SRC_CUBES_STORAGE_H
#define SRC_CUBES_STORAGE_H

#include "src/cubes/label.h"

// Returns when the disk has it all, and leaves the descriptor open. False with the cause in errno.
bool storage_write(int descriptor, const Label *label, const Lists *clauses, const Lists *cubes);

// Makes the names in a folder last, on a file system that can.
void storage_sync_folder(const char *folder);

// Notes errno as the cause.
bool storage_failed(const char *path, Failure *failure);

#endif
