// Enumerating on the CPU: a thread to a membrane, with its slots in the first-level cache.
#include "kernels/enumerating/evolve.h"

typedef struct Job {
  const Enumerating *enumerating;
  const Step *step;
} Job;

// The programs never run at once, so they share their slots.
static size_t thread_bytes(const Enumerating *enumerating) {
  const size_t slots = max_u32(enumerating->quick.slots, enumerating->full.slots);
  return round_up(slots * SLOT_BYTES, LINE_BYTES);
}

static void evolution_job(const void *arguments, uint32_t team, uint32_t teams) {
  const Job *job = arguments;
  char *const slots = job->enumerating->scratch + team * thread_bytes(job->enumerating);
  evolve_membranes(job->enumerating, (ProgramSlots){slots, slots}, job->step, team, teams);
}

static void plan(Device *device, Enumerating *enumerating, size_t budget) {
  const uint32_t teams = teams_within(budget, thread_bytes(enumerating), device->units);
  enumerating->plan =
      (EnumeratingPlan){.teams = teams, .scratch_bytes = teams * thread_bytes(enumerating)};
}

static void evolve(Device *device, const Enumerating *enumerating, const Step *step) {
  const Job job = {enumerating, step};
  thread_pool_run(device->threads, evolution_job, &job,
                  min_size(enumerating->plan.teams, step->count));
}

const EnumeratingKernels VECTOR_NAME(enumerating_kernels_cpu) = {plan, evolve};
