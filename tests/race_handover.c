// The search's move to the GPU and back. The linker puts a mock in the place of device_open_gpu: a
// CPU device under another name, which can be made to fail in the middle of a search.
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/thread.h"
#include "src/race/race.h"
#include "tests/support/support.h"

static const double GIVE_UP_SECONDS = 60;

static DeviceDriver mock_driver;
static atomic_bool may_open, is_broken;
static atomic_uint notices;

static void mock_wait(Device *device) {
  if (atomic_load(&is_broken))
    fail(&device->failure, "it fell off the bus");
}

bool open_mock(Device *device, uint32_t number) __asm__("__wrap_device_open_gpu");
bool open_mock(Device *device, uint32_t number) {
  while (!atomic_load(&may_open))
    usleep(1000);
  open_test_device(device, "cpu", 1);
  mock_driver = *device->driver;
  mock_driver.wait = mock_wait;
  device->driver = &mock_driver;
  (void)snprintf(device->name, sizeof device->name, "GPU %u (mock)", number);
  return true;
}

static void count_notice(void *listener, bool detail, const char *line) {
  (void)listener;
  EXPECT(detail || strstr(line, "without the GPU: it fell off the bus"), "%s", line);
  atomic_fetch_add(&notices, !detail);
}

// Waits until the search has made more than a few steps on a device of the given kind.
static void await_search_on(Race *race, const char *kind) {
  for (const double end = clock_seconds() + GIVE_UP_SECONDS;; usleep(1000)) {
    const Standing search = race_standings(race).membranes;
    if (strncmp(search.device, kind, strlen(kind)) == 0 && search.figures.steps > 3)
      return;
    EXPECT(clock_seconds() < end, "no search on the %s", kind);
  }
}

// A search that was stopped keeps its figures, so only new steps show that it runs again.
static void await_steps(Race *race) {
  for (const double end = clock_seconds() + GIVE_UP_SECONDS;;) {
    const uint64_t before = race_standings(race).membranes.figures.steps;
    usleep(20000);
    if (race_standings(race).membranes.figures.steps > before)
      return;
    EXPECT(clock_seconds() < end, "the search does not go on");
  }
}

static void *run_race(void *race) {
  Failure failure = {0};
  race_run(race, &failure);
  EXPECT(false, "an endless race ended: %s", failure.message);
  return NULL;
}

int main(void) {
  static Formula endless;
  endless = uniform_formula(&(Random){1}, 1000, 4500, 3);
  const RaceOptions options = {
      .engine = ENGINE_MEMBRANE, .placement = {PLACE_AUTO, 0, 2}, .notice = count_notice};
  Race *race = race_create(&endless, &options);
  Failure failure = {0};
  EXPECT(race && thread_start(&(pthread_t){0}, run_race, race, &failure), "%s", failure.message);

  await_search_on(race, "CPU");
  atomic_store(&may_open, true);
  await_search_on(race, "GPU");
  usleep(200000); // time for the CPU's search to be stopped
  atomic_store(&is_broken, true);
  await_search_on(race, "CPU");
  await_steps(race);
  EXPECT(atomic_load(&notices) == 1, "%u notices", atomic_load(&notices));
  _exit(0); // as the program does, with the race still running
}
