// Prints cores and bytes: what this process may use, or the limits in a mock tree. limits [ROOT]
// No limit shows as -1.
#include "base/limits.h"

#include <stdio.h>

int main(int argc, char **argv) {
  const Limits limits =
      argc > 1 ? cgroup_limits(argv[1]) : (Limits){usable_cores(), usable_memory()};
  return printf("%td %td\n", (ptrdiff_t)limits.cores, (ptrdiff_t)limits.memory) < 0;
}
