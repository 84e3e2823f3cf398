// The CPU's counterpart of a grid: threads that run one function together, launch after launch.
#ifndef KERNELS_CREW_H
#define KERNELS_CREW_H

#include "kernels/sizes.h"

BEGIN_C

typedef struct Crew Crew;
typedef void CrewJob(const void *arguments, uint32_t team, uint32_t teams);

// The cores that this process may use.
uint32_t usable_cores(void);

// A crew of up to `size` threads, the caller among them; NULL without memory. The others are
// started when a launch first needs them, so a small job never pays for them.
Crew *crew_create(uint32_t size);
void crew_destroy(Crew *crew);

// From the next launch on, keeps at most `size` threads busy. Any thread may call this.
void crew_limit(Crew *crew, uint32_t size);

// Runs the job on at most `teams` threads, fewer if the system refuses more, and waits for all.
void crew_run(Crew *crew, CrewJob *job, const void *arguments, uint64_t teams);

END_C

#endif
