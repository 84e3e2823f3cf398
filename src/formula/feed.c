#include "src/formula/feed.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { POLL_MILLISECONDS = 10 };

static void cannot(const char *action, Failure *failure) {
  char text[128];
  fail(failure, "cannot %s: %s", action, strerror_r(errno, text, sizeof text));
}

int feed_open(const char *path, Failure *failure) {
  struct stat status;
  const bool is_pipe = stat(path, &status) == 0 && S_ISFIFO(status.st_mode);
  const int descriptor = open(path, O_RDONLY | O_CLOEXEC | (is_pipe ? O_NONBLOCK : 0));
  if (descriptor < 0)
    cannot("open", failure);
  return descriptor;
}

bool feed_spend(Feed *feed, size_t bytes, Failure *failure) {
  feed->allowance -= min_size(feed->allowance, bytes);
  return (feed->allowance > 0 && !stop_requested(feed->stop)) || fail(failure, "stopped");
}

size_t feed_read(Feed *feed, void *bytes, size_t size, Failure *failure) {
  struct pollfd input = {.fd = feed->descriptor, .events = POLLIN};
  while (feed_spend(feed, 0, failure)) {
    const int ready = poll(&input, 1, feed->stop ? POLL_MILLISECONDS : -1);
    const ssize_t length = ready > 0 ? read(feed->descriptor, bytes, size) : -1;
    if (length >= 0)
      return feed_spend(feed, (size_t)length, failure) ? (size_t)length : 0;
    if (ready != 0 && errno != EINTR && errno != EAGAIN) {
      cannot("read", failure);
      break;
    }
  }
  return 0;
}
