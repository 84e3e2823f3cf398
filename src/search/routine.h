// What a search does alike under every strategy: it takes memory and cubes, and reports.
#ifndef SRC_SEARCH_ROUTINE_H
#define SRC_SEARCH_ROUTINE_H

#include "src/cubes/queue.h"
#include "src/search/pool.h"
#include "src/search/search.h"

// Passes a false on, after noting that the device has failed or else that memory ran out.
bool search_check(const Search *search, bool ok);

typedef struct MemoryBudget {
  size_t bytes;
  bool is_by_option; // and not by what is free
} MemoryBudget;

MemoryBudget search_budget(const Search *search, double usual_mebibytes);

// As search_check once all has been taken from the arena, but tells how much was needed.
bool search_check_memory(const Search *search, const DeviceArena *arena, MemoryBudget budget,
                         bool ok);

// These two post the stats. The step's number is filled in.
void search_post_start(const Search *search, Stats *stats, const StrategyKind *kind);
void search_post_step(const Search *search, Stats *stats, const double seconds[STAGE_COUNT],
                      StepTrace step);

// As queue_lease, but waits for cubes, and gives GRANT_CLOSED after a stop.
Grant search_await_lease(const Search *search, Stats *stats, CubeQueue *queue, Lease *lease,
                         size_t most, double most_work, Lists *cubes);

#endif
