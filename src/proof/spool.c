#include "src/proof/spool.h"

#include <stdlib.h>
#include <string.h>

#include "base/thread.h"

enum { RING_BYTES = 1 << 22, MAX_WRITTEN = RING_BYTES / 4 };

struct Spool {
  int descriptor;
  Sink *sink;
  pthread_t thread;
  pthread_mutex_t lock;
  pthread_cond_t changed; // any of the next four
  uint64_t put, written;
  int error;
  bool closed;
  uint8_t ring[RING_BYTES];
};

static void *drain(void *argument) {
  Spool *spool = argument;
  pthread_mutex_lock(&spool->lock);
  while (!spool->error && (spool->written < spool->put || !spool->closed)) {
    const size_t start = spool->written % RING_BYTES;
    const size_t count =
        min_size(spool->put - spool->written, min_size(RING_BYTES - start, MAX_WRITTEN));
    if (!count) {
      pthread_cond_wait(&spool->changed, &spool->lock);
      continue;
    }
    pthread_mutex_unlock(&spool->lock);
    const int error = write_fully(spool->descriptor, spool->sink, spool->ring + start, count);
    pthread_mutex_lock(&spool->lock);
    spool->error = error;
    spool->written += count;
    pthread_cond_signal(&spool->changed);
  }
  pthread_mutex_unlock(&spool->lock);
  return NULL;
}

Spool *spool_open(int descriptor, Sink *sink) {
  Spool *spool = calloc(1, sizeof *spool);
  if (!spool)
    return NULL;
  spool->descriptor = descriptor;
  spool->sink = sink;
  spool->lock = (pthread_mutex_t)PTHREAD_MUTEX_INITIALIZER;
  spool->changed = (pthread_cond_t)PTHREAD_COND_INITIALIZER;
  if (thread_create(&spool->thread, MEBIBYTE, drain, spool) == 0)
    return spool;
  free(spool);
  return NULL;
}

int spool_put(Spool *spool, const uint8_t *bytes, size_t count) {
  pthread_mutex_lock(&spool->lock);
  for (size_t done = 0; done < count && !spool->error;) {
    const size_t start = spool->put % RING_BYTES, room = RING_BYTES - (spool->put - spool->written);
    const size_t part = min_size(count - done, min_size(RING_BYTES - start, room));
    if (!part) {
      pthread_cond_wait(&spool->changed, &spool->lock);
      continue;
    }
    pthread_mutex_unlock(&spool->lock);
    memcpy(spool->ring + start, bytes + done, part);
    pthread_mutex_lock(&spool->lock);
    spool->put += part;
    done += part;
    pthread_cond_signal(&spool->changed);
  }
  const int error = spool->error;
  pthread_mutex_unlock(&spool->lock);
  return error;
}

int spool_close(Spool *spool) {
  pthread_mutex_lock(&spool->lock);
  spool->closed = true;
  pthread_cond_signal(&spool->changed);
  pthread_mutex_unlock(&spool->lock);
  pthread_join(spool->thread, NULL);
  const int error = spool->error;
  free(spool);
  return error;
}
