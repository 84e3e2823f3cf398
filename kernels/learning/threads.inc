// Learning on the CPU, for one width of literals: a thread evolves a membrane in its slot.
#include "kernels/learning/slots.h"

typedef struct Job {
  const Learning *learning;
  const LearningStep *step;
  const SlotCopy *copies;
  uint32_t count;
} Job;

static void evolution_job(const void *arguments, uint32_t team, uint32_t teams) {
  const Job *job = arguments;
  const Learning learning = *job->learning; // copies, which no store through a pointer can change
  const LearningStep step = *job->step;
  union {
    WarpScratch scratch;
    char bytes[WARP_SCRATCH_BYTES];
  } scratch = {0};
  for (uint32_t item = team; item < step.count; item += teams)
    evolve_solver(&learning, &step, item, RESIDENT_NOTHING, learning.log != NULL, scratch.bytes);
}

static void division_job(const void *arguments, uint32_t team, uint32_t teams) {
  const Job *job = arguments;
  for (uint32_t item = team; item < job->count; item += teams)
    divide_solver(job->learning, job->copies[item], 0, 1);
}

static void prepare(Device *device, const Learning *learning) {
  (void)device;
  (void)learning;
}

static void evolve(Device *device, const Learning *learning, const LearningStep *step) {
  thread_pool_run(device->threads, evolution_job, &(Job){.learning = learning, .step = step},
                  step->count);
}

static void check(Device *device, const Learning *learning, const LearningStep *step) {
  (void)device;
  for (uint32_t item = 0; item < step->count; item++)
    check_solver(learning, step, item);
}

static void divide(Device *device, const Learning *learning, const SlotCopy *copies,
                   uint32_t count) {
  thread_pool_run(device->threads, division_job, &(Job){learning, NULL, copies, count}, count);
}

static void mark_lemmas(Device *device, const Learning *learning, const LearningStep *step,
                        LemmaMarks marks) {
  (void)device;
  for (uint32_t item = 0; item <= step->count; item++)
    mark_held_lemmas(learning, step, marks, item);
}
