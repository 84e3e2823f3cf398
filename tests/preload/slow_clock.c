// Slows the monotonic clock a thousandfold; see `unhurried` in tests/helpers.bash.
#include <stdint.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

enum { SLOWDOWN = 1000, NANOSECONDS = 1000000000 };

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): glibc's are reserved
int clock_gettime(clockid_t clock, struct timespec *now) {
  const int status = (int)syscall(SYS_clock_gettime, clock, now);
  if (status == 0 && clock == CLOCK_MONOTONIC) {
    const int64_t slowed = ((int64_t)now->tv_sec * NANOSECONDS + now->tv_nsec) / SLOWDOWN;
    *now = (struct timespec){slowed / NANOSECONDS, slowed % NANOSECONDS};
  }
  return status;
}
