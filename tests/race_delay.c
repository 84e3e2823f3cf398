// race_delay FILE early|late: whether the race on a hard formula asks for the GPU within its first
// 0.2 s. The linker puts in mocks: a clock that stands still at that moment, and a missing GPU.
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "base/thread.h"
#include "src/formula/dimacs.h"
#include "src/race/race.h"
#include "tests/support/support.h"

enum { EARLY_NANOSECONDS = 200000000, GIVE_UP_POLLS = 60000 };

// The clock starts far behind the real one, so the director's timed waits end at once.
static _Atomic time_t seconds;
static atomic_long nanoseconds;
static atomic_bool asked_for_gpu;

int read_mock_clock(clockid_t clock, struct timespec *now) __asm__("__wrap_clock_gettime");
int read_mock_clock(clockid_t clock, struct timespec *now) {
  (void)clock;
  *now = (struct timespec){atomic_load(&seconds), atomic_load(&nanoseconds)};
  return 0;
}

bool open_mock(Device *device, uint32_t number) __asm__("__wrap_device_open_gpu");
bool open_mock(Device *device, uint32_t number) {
  atomic_store(&asked_for_gpu, true);
  *device = (Device){0};
  return fail(&device->failure, "there is no GPU %u", number);
}

static void *run_race(void *race) {
  Failure failure = {0};
  race_run(race, &failure);
  EXPECT(false, "an endless race ended: %s", failure.message);
  return NULL;
}

static void poll_again(uint32_t polls, const char *awaited) {
  EXPECT(polls < GIVE_UP_POLLS, "%s", awaited);
  usleep(1000);
}

int main(int argc, char **argv) {
  EXPECT(argc == 3, "usage: %s FILE early|late", argv[0]);
  static Formula formula;
  Failure failure = {0};
  EXPECT(dimacs_read(&(DimacsInput){.path = argv[1], .descriptor = -1}, &formula, &(DimacsNotes){0},
                     &failure),
         "%s", failure.message);
  Race *race = race_create(&formula, &(RaceOptions){.placement = {PLACE_AUTO, 0, 3}});
  atomic_store(&nanoseconds, EARLY_NANOSECONDS);
  EXPECT(race && thread_start(&(pthread_t){0}, run_race, race, &failure), "%s", failure.message);

  if (strcmp(argv[2], "late") == 0) {
    for (uint32_t polls = 0; race_standings(race).membranes.figures.steps < 10; polls++)
      poll_again(polls, "a search on the CPU");
    EXPECT(!atomic_load(&asked_for_gpu), "CDCL to get a longer try");
    atomic_store(&seconds, 1);
  }
  for (uint32_t polls = 0; !atomic_load(&asked_for_gpu); polls++)
    poll_again(polls, "the GPU to be asked for");
  _exit(0); // as the program does, with the race still running
}
