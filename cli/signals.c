#include "cli/signals.h"

#include <errno.h>
#include <math.h>
#include <poll.h>
#include <semaphore.h>
#include <signal.h>
#include <stdatomic.h>
#include <sys/prctl.h>
#include <sys/time.h>
#include <unistd.h>

#include "base/thread.h"
#include "cli/output.h"

// A report can hang on a pipe that nobody reads. This long after a signal, it is cut short.
enum { GRACE_SECONDS = 3 };
static const double LONGEST_LIMIT = 1e9;

static const struct {
  int number;
  const char *name;
} STOPPING[] = {{SIGHUP, "SIGHUP"}, {SIGINT, "SIGINT"}, {SIGTERM, "SIGTERM"}, {SIGXCPU, "SIGXCPU"}};

// A handler takes no argument, so this is global.
static struct {
  sem_t woken;
  atomic_int caught;
  atomic_bool is_limit_lifted;
  double grace, tick;
  Watcher *watcher;
  void *context;
} watch;

const char *signal_name(int number) {
  for (size_t i = 0; i < COUNT_OF(STOPPING); i++)
    if (STOPPING[i].number == number)
      return STOPPING[i].name;
  return "a signal";
}

static void handle(int number, void (*handler)(int)) {
  sigaction(number, &(struct sigaction){.sa_handler = handler, .sa_flags = SA_RESTART}, NULL);
  sigset_t set;
  sigemptyset(&set);
  sigaddset(&set, number);
  pthread_sigmask(SIG_UNBLOCK, &set, NULL); // a mask is inherited from the caller
}

void die_of_signal(int number) {
  prctl(PR_SET_DUMPABLE, 0); // SIGXCPU would leave a core file
  handle(number, SIG_DFL);
  (void)raise(number);
  _exit(128 + number); // the first process of a container is immune to its own signals
}

static void on_grace_over(int number) {
  (void)number;
  die_of_signal(atomic_load(&watch.caught));
}

// Repeats change nothing: timeout(1), for one, sends its signal twice.
static void on_signal(int number) {
  const int saved_errno = errno;
  if (atomic_compare_exchange_strong(&watch.caught, &(int){0}, number)) {
    handle(SIGALRM, on_grace_over);
    alarm(GRACE_SECONDS);
    sem_post(&watch.woken);
  }
  errno = saved_errno;
}

static void set_alarm(double seconds, void (*handler)(int)) {
  const double limit = fmin(fmax(seconds, 1e-6), LONGEST_LIMIT);
  const struct timeval delay = {(time_t)limit, (suseconds_t)(1e6 * (limit - floor(limit)))};
  handle(SIGALRM, handler);
  setitimer(ITIMER_REAL, &(struct itimerval){.it_value = delay}, NULL);
}

// Standard error may be the pipe that is full.
static void on_limit_overrun(int number) {
  static const char MESSAGE[] =
      "pcudasat: error: the time limit has passed, and the output is not being read\n";
  (void)number;
  if (atomic_load(&watch.is_limit_lifted))
    return;
  if (poll(&(struct pollfd){STDERR_FILENO, POLLOUT, 0}, 1, 0) > 0)
    (void)!write(STDERR_FILENO, MESSAGE, sizeof MESSAGE - 1);
  _exit(EXIT_ERROR);
}

static void on_time_limit(int number) {
  (void)number;
  const int saved_errno = errno;
  set_alarm(watch.grace, on_limit_overrun);
  sem_post(&watch.woken);
  errno = saved_errno;
}

static void *keep_watch(void *unused) {
  for (bool woken = false; !woken;) {
    const struct timespec end = clock_after(watch.tick);
    woken = sem_clockwait(&watch.woken, CLOCK_MONOTONIC, &end) == 0;
    watch.watcher(watch.context, woken);
  }
  return unused;
}

bool signals_watch(double limit, double grace, double tick, Watcher *watcher, void *context,
                   Failure *failure) {
  watch.grace = grace;
  watch.tick = tick;
  watch.watcher = watcher;
  watch.context = context;
  sem_init(&watch.woken, 0, 0);
  if (!thread_detach(keep_watch, NULL, failure))
    return false;
  if (limit > 0)
    set_alarm(limit, on_time_limit);
  struct sigaction hangup;
  sigaction(SIGHUP, NULL, &hangup);
  for (size_t i = 0; i < COUNT_OF(STOPPING); i++)
    if (STOPPING[i].number != SIGHUP || hangup.sa_handler != SIG_IGN) // as it is under nohup
      handle(STOPPING[i].number, on_signal);
  return true;
}

void signals_lift_limit(void) { atomic_store(&watch.is_limit_lifted, true); }

int signals_caught(void) { return atomic_load(&watch.caught); }
