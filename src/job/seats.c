// An engine's place in the race, and its device.
#include "src/job/state.h"

Seat *job_add_seat(Job *job, uint32_t engine, int32_t gpu, bool racing) {
  const EngineKind *kind = &ENGINES[engine];
  pthread_mutex_lock(&job->lock);
  Seat *seat = &job->seats[job->seat_count++];
  *seat = (Seat){.worker = {.name = ENGINE_NAMES[1 + engine],
                            .dropout = kind->dropout,
                            .run = kind->run,
                            .context = seat,
                            .can_refute = kind->can & CAN_REFUTE,
                            .drives_gpu = gpu >= 0,
                            .monitor = monitor_make(&job->stop, job->threads)},
                 .job = job,
                 .engine = kind,
                 .attempt = &job->attempts[0],
                 .gpu = (uint32_t)gpu,
                 .proof = job->streams[engine]};
  if (racing) {
    kind->enter(seat, job->options->engine != 0);
    race_enter(&job->race, &seat->worker);
  }
  pthread_mutex_unlock(&job->lock);
  return seat;
}

Device *seat_take_device(Seat *seat, uint32_t threads) {
  Worker *worker = &seat->worker;
  const Job *job = seat->job;
  const bool has_own_core =
      job->race.count <= 1 || job->threads > job->machine->placement.gpu_count;
  Device *device = &seat->own_device;
  if (worker->drives_gpu)
    device = machine_take(job->machine, seat->gpu, has_own_core, &worker->monitor.stop,
                          &worker->failure);
  else if (!device_open_cpu(device, threads))
    fail(&worker->failure, "%s", device->failure.message);
  if (!device || failed(&worker->failure))
    return NULL;
  monitor_post(&worker->monitor, &(Stats){.device = device->name});
  return device;
}

void seat_give_back(Seat *seat) {
  if (seat->worker.drives_gpu)
    machine_give_back(seat->job->machine, seat->gpu);
  else
    device_close(&seat->own_device);
}

// Beside challengers look-ahead has half, and its trials get a quarter of what it has.
size_t seat_memory(const Seat *seat, bool for_trials) {
  enum { LEAST_FOR_TRIALS = 16 * MEBIBYTE };
  const Job *job = seat->job;
  const size_t all = job->options->memory * MEBIBYTE;
  if (seat->champion)
    return seat->engine->can & CAN_LEASE ? all / 8 * 3 : all / 8;
  const size_t own = seat->worker.drives_gpu && job_has_challenger(job) ? all / 2 : all;
  const bool has_trials =
      seat->engine->can & CAN_LEASE && job_has_trials(job) && own / 4 >= LEAST_FOR_TRIALS;
  const size_t trials = has_trials ? own / 4 : 0;
  return for_trials ? trials : own - trials;
}
