#include "base/limits.h"

#include <fnmatch.h>
#include <limits.h>
#include <pthread.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

// A word of a group's file, counted from 0. Gives 0 for "max", -1 and a missing file: no limit.
static size_t read_setting(const char *folder, const char *name, uint32_t word) {
  char path[PATH_MAX + 32], line[64] = "", *rest = line;
  (void)snprintf(path, sizeof path, "%s/%s", folder, name);
  FILE *file = fopen(path, "re");
  if (!file)
    return 0;
  long long number = fgets(line, sizeof line, file) ? strtoll(line, &rest, 10) : 0;
  (void)fclose(file);
  for (; word > 0; word--)
    number = strtoll(rest, &rest, 10);
  return number > 0 ? (size_t)number : 0;
}

static void tighten(size_t *limit, size_t amount, size_t unit) {
  if (amount && unit)
    *limit = min_size(*limit, divide_up(amount, unit));
}

static void heed_unified(const char *folder, Limits *limits) {
  const size_t quota = read_setting(folder, "cpu.max", 0);
  tighten(&limits->cores, quota, quota ? read_setting(folder, "cpu.max", 1) : 0);
  tighten(&limits->memory, read_setting(folder, "memory.max", 0), 1);
  tighten(&limits->memory, read_setting(folder, "memory.high", 0), 1); // past it, a process crawls
}

static void heed_cpu(const char *folder, Limits *limits) {
  const size_t quota = read_setting(folder, "cpu.cfs_quota_us", 0);
  tighten(&limits->cores, quota, quota ? read_setting(folder, "cpu.cfs_period_us", 0) : 0);
}

static void heed_memory(const char *folder, Limits *limits) {
  tighten(&limits->memory, read_setting(folder, "memory.limit_in_bytes", 0), 1);
}

typedef struct Hierarchy {
  const char *controllers; // a pattern for their list in /proc/self/cgroup
  const char *mount;
  void (*heed)(const char *folder, Limits *limits);
} Hierarchy;

static const Hierarchy HIERARCHIES[] = {{"", "/sys/fs/cgroup", heed_unified},
                                        {"?(*,)cpu?(,*)", "/sys/fs/cgroup/cpu", heed_cpu},
                                        {"?(*,)memory?(,*)", "/sys/fs/cgroup/memory", heed_memory}};

static void heed_ancestors(const char *root, const Hierarchy *hierarchy, const char *group,
                           Limits *limits) {
  char folder[PATH_MAX];
  // A container mounts only its own subtree, so the front of the group's path may be missing.
  for (group += strcmp(group, "/") == 0;; group = strchrnul(group + 1, '/')) {
    (void)snprintf(folder, sizeof folder, "%s%s%s", root, hierarchy->mount, group);
    if (!*group || access(folder, F_OK) == 0)
      break;
  }
  const char *top = folder + strlen(root) + strlen(hierarchy->mount);
  for (char *end = strchr(folder, '\0'); end && end >= top; end = strrchr(folder, '/')) {
    *end = '\0';
    hierarchy->heed(folder, limits);
  }
}

Limits cgroup_limits(const char *root) {
  Limits limits = {SIZE_MAX, SIZE_MAX};
  char line[PATH_MAX];
  (void)snprintf(line, sizeof line, "%s/proc/self/cgroup", root);
  FILE *file = fopen(line, "re");
  if (!file)
    return limits;
  while (fgets(line, sizeof line, file)) { // NUMBER:CONTROLLERS:PATH
    char *rest = line;
    (void)strsep(&rest, ":");
    const char *controllers = strsep(&rest, ":"), *group = strsep(&rest, "\n");
    for (size_t i = 0; group && i < COUNT_OF(HIERARCHIES); i++)
      if (fnmatch(HIERARCHIES[i].controllers, controllers, FNM_EXTMATCH) == 0)
        heed_ancestors(root, &HIERARCHIES[i], group, &limits);
  }
  (void)fclose(file);
  return limits;
}

static Limits usable;
static pthread_once_t measured = PTHREAD_ONCE_INIT;

static void measure(void) {
  cpu_set_t allowed;
  const long cores = sched_getaffinity(0, sizeof allowed, &allowed) == 0
                         ? CPU_COUNT(&allowed)
                         : sysconf(_SC_NPROCESSORS_ONLN); // more than a cpu_set_t holds
  usable = cgroup_limits("");
  tighten(&usable.cores, (size_t)cores, 1);
  tighten(&usable.memory, (size_t)sysconf(_SC_PHYS_PAGES) * (size_t)sysconf(_SC_PAGESIZE), 1);
}

uint32_t usable_cores(void) {
  pthread_once(&measured, measure);
  return (uint32_t)usable.cores;
}

size_t usable_memory(void) {
  pthread_once(&measured, measure);
  return usable.memory;
}
