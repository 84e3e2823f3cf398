// The CPU's counterpart of a grid: threads that run one function together, launch after launch.
#ifndef KERNELS_DEVICE_THREAD_POOL_H
#define KERNELS_DEVICE_THREAD_POOL_H

#include "base/sizes.h"

BEGIN_C

typedef struct ThreadPool ThreadPool;
typedef void TeamFunction(const void *arguments, uint32_t team, uint32_t teams);

// A pool of up to `size` threads, the caller among them; NULL without memory. The others are
// started when a launch first needs them, so a small job never pays for them.
ThreadPool *thread_pool_create(uint32_t size);
void thread_pool_destroy(ThreadPool *pool);

// From the next launch on, keeps at most `size` threads busy. Any thread may call this.
void thread_pool_limit(ThreadPool *pool, uint32_t size);

// Runs the job on at most `teams` threads, fewer if the system refuses more, and waits for all.
void thread_pool_run(ThreadPool *pool, TeamFunction *job, const void *arguments, uint64_t teams);

END_C

#endif
