#include "cli/heaps.h"

#include <malloc.h>
#include <sys/resource.h>

void arrange_heaps(const JobOptions *options, size_t literals) {
  struct rlimit addresses = {0};
  if (options->threads > 1 && (double)literals <= options->tuning.cdcl_own_heaps &&
      getrlimit(RLIMIT_AS, &addresses) == 0 && addresses.rlim_cur == RLIM_INFINITY)
    return;
#ifdef M_ARENA_MAX
  mallopt(M_ARENA_MAX, 1);
#endif
}
