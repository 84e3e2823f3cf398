// The folder that gets the shares of a split, as share-01.icnf and so on. Nothing is overwritten.
#ifndef SRC_CUBES_FOLDER_H
#define SRC_CUBES_FOLDER_H

#include <pthread.h>
#include <stdatomic.h>

#include "src/cubes/label.h"

enum { MAX_SHARES = 10000 };

typedef struct Folder {
  const char *path;
  uint32_t shares;
  bool made; // it was not there before
  atomic_bool abandoned;
  pthread_mutex_t lock; // held while a share is written
  uint32_t created;     // files
} Folder;

// Makes the folder if it is missing. One that has iCNF files is refused: they would pass for
// shares.
bool folder_open(Folder *folder, const char *path, uint32_t shares, Failure *failure);

// Deals out `cubes`, which cover those of the file that `whole` labels, and writes every share.
bool folder_fill(Folder *folder, const Label *whole, const Lists *clauses, const Lists *cubes,
                 Failure *failure);

// Removes all that was made. Any thread may call it at any moment.
void folder_abandon(Folder *folder);

#endif
