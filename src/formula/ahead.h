// Reads a source. One that is compressed and long may be unpacked by a thread of its own, ahead of
// the reader.
#ifndef SRC_FORMULA_AHEAD_H
#define SRC_FORMULA_AHEAD_H

#include <pthread.h>

#include "src/formula/source.h"

// It must stay in place until it is closed.
typedef struct Ahead {
  Source *source;
  bool is_compressed;
  size_t bytes_alone; // still to be read before the thread is tried; 0 once it has been, or never
  bool is_running;
  pthread_t thread;
  int ends[2]; // of a socket: the reader's and the thread's
  Stop stop;
  Failure damage; // that the thread has met
} Ahead;

// False without memory.
bool ahead_open(Ahead *ahead, Feed feed, bool has_spare_core);
void ahead_close(Ahead *ahead);

// As source_read.
size_t ahead_read(Ahead *ahead, void *bytes, size_t size, Failure *failure);

#endif
