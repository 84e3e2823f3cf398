// The bytes pass through a socket, since a pipe that has lost its reader would raise a signal.
#include "src/formula/ahead.h"

#include <errno.h>
#include <sys/socket.h>
#include <unistd.h>

#include "base/thread.h"

enum { BLOCK_BYTES = 1 << 16 };

bool ahead_open(Ahead *ahead, Feed feed, bool has_spare_core) {
  *ahead = (Ahead){.stop.parent = feed.stop};
  feed.stop = &ahead->stop;
  ahead->source = source_open(feed);
  ahead->is_compressed = ahead->source && source_compressed(ahead->source);
  ahead->bytes_alone = has_spare_core && ahead->is_compressed ? MEBIBYTE : 0;
  return ahead->source != NULL;
}

static bool pass_on(Ahead *ahead, const char *bytes, size_t length) {
  for (size_t done = 0; done < length;) {
    const ssize_t sent = send(ahead->ends[1], bytes + done, length - done, MSG_NOSIGNAL);
    if (sent < 0 && errno != EINTR)
      return fail(&ahead->damage, "cannot pass on the unpacked data");
    done += sent < 0 ? 0 : (size_t)sent;
  }
  return true;
}

static void *unpack(void *argument) {
  Ahead *ahead = argument;
  char block[BLOCK_BYTES];
  size_t length = 0;
  do
    length = source_read(ahead->source, block, sizeof block, &ahead->damage);
  while (length && pass_on(ahead, block, length));
  close(ahead->ends[1]);
  return NULL;
}

// If this fails, the reader goes on unpacking for itself.
static void start(Ahead *ahead) {
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ahead->ends) != 0)
    return;
  ahead->is_running = thread_start(&ahead->thread, unpack, ahead, &(Failure){0});
  for (size_t i = 0; !ahead->is_running && i < COUNT_OF(ahead->ends); i++)
    close(ahead->ends[i]);
}

static void finish(Ahead *ahead) {
  stop_raise(&ahead->stop);
  close(ahead->ends[0]);
  pthread_join(ahead->thread, NULL);
  ahead->is_running = false;
}

void ahead_close(Ahead *ahead) {
  if (ahead->is_running)
    finish(ahead);
  source_close(ahead->source);
}

size_t ahead_read(Ahead *ahead, void *bytes, size_t size, Failure *failure) {
  if (!ahead->is_running) {
    const size_t length = source_read(ahead->source, bytes, size, failure);
    if (ahead->bytes_alone && !(ahead->bytes_alone -= min_size(ahead->bytes_alone, length)))
      start(ahead);
    return length;
  }
  const size_t length = feed_read(&(Feed){ahead->ends[0], NULL, UINT64_MAX}, bytes, size, failure);
  if (length)
    return length;
  finish(ahead);
  if (failed(&ahead->damage))
    fail(failure, "%s", ahead->damage.message);
  return 0;
}
