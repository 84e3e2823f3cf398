#include "cli/signals.h"

#include <errno.h>
#include <math.h>
#include <semaphore.h>
#include <signal.h>
#include <stdatomic.h>
#include <sys/prctl.h>
#include <sys/time.h>
#include <unistd.h>

#include "base/thread.h"

// A report can hang on a pipe that nobody reads. This long after a signal, it is cut short.
enum { GRACE_SECONDS = 3 };
static const double LONGEST_LIMIT = 1e9;

static const struct {
  int number;
  const char *name;
} STOPPING[] = {{SIGINT, "SIGINT"}, {SIGTERM, "SIGTERM"}, {SIGXCPU, "SIGXCPU"}};

// A handler takes no argument, so this is global.
static struct {
  sem_t woken;
  atomic_int caught;
  StopHandler *stop;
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

static void on_time_limit(int number) {
  (void)number;
  const int saved_errno = errno;
  sem_post(&watch.woken);
  errno = saved_errno;
}

static void *await_stop(void *unused) {
  while (sem_wait(&watch.woken) != 0) {
  }
  watch.stop(watch.context, atomic_load(&watch.caught));
  return unused;
}

static void set_time_limit(double seconds) {
  const double limit = fmin(fmax(seconds, 1e-6), LONGEST_LIMIT);
  const struct timeval delay = {(time_t)limit, (suseconds_t)(1e6 * (limit - floor(limit)))};
  handle(SIGALRM, on_time_limit);
  setitimer(ITIMER_REAL, &(struct itimerval){.it_value = delay}, NULL);
}

bool signals_watch(double seconds, StopHandler *stop, void *context, Failure *failure) {
  watch.stop = stop;
  watch.context = context;
  sem_init(&watch.woken, 0, 0);
  if (!thread_start(&(pthread_t){0}, await_stop, NULL, failure))
    return false;
  if (seconds > 0)
    set_time_limit(seconds);
  for (size_t i = 0; i < COUNT_OF(STOPPING); i++)
    handle(STOPPING[i].number, on_signal);
  return true;
}
