// How much of the machine this process may use.
#ifndef BASE_LIMITS_H
#define BASE_LIMITS_H

#include "base/sizes.h"

BEGIN_C

// Both heed the limits of the control groups, as they stood at the first call of either.
uint32_t usable_cores(void);
size_t usable_memory(void);

typedef struct Limits {
  size_t cores, memory; // SIZE_MAX for none
} Limits;

// The tightest limits of this process's control groups, version 1 or 2, and of their ancestors.
// `root` is the folder that holds /proc and /sys: "" for the system's own.
Limits cgroup_limits(const char *root);

END_C

#endif
