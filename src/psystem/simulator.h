// What both modes need to work through their tiles: memory, timed launches and word of progress.
#ifndef SRC_PSYSTEM_SIMULATOR_H
#define SRC_PSYSTEM_SIMULATOR_H

#include "kernels/device/device_arena.h"
#include "kernels/psystem/kernels.h"
#include "src/psystem/psystem.h"

typedef struct Simulator {
  const Formula *formula;
  Device *device;
  const PsystemOptions *options;
  Monitor *monitor;
  Failure *failure;
  const Tuning *tuning;
  const PsystemKernels *kernels;

  Stats stats;
  bool forecast_given;
  uint32_t laps, lap_stages[DEVICE_MARKS]; // launches whose times are still to be read

  DeviceArena arena;
  Tally *tally;
  uint64_t *counters;     // for the launches' schedules
  uint32_t counters_used; // since they were cleared
} Simulator;

// Needs the fields before `tuning`. Release its arena even if this fails.
bool simulator_open(Simulator *simulator);

// How many variables can vary within a tile of at most `bytes`, if each of its members takes
// `member_bytes` and stands for 2^`member_variables` workers. Never fewer than those.
uint32_t simulator_tile_variables(const Simulator *simulator, size_t bytes, size_t member_bytes,
                                  uint32_t member_variables);

// Ends the setup and names the stages, in a list closed by NULL. False if memory ran short.
bool simulator_start(Simulator *simulator, const char *const *stages);

// Launches `units` of about `unit_cost` word operations each, and charges their time to a stage.
void simulator_launch(Simulator *simulator, uint32_t stage, PsystemKernel kernel,
                      PsystemLaunch launch, size_t units, size_t unit_cost);

// Waits for the device and posts the stats, with the share that is done. False if the run must
// end: it was stopped, or the device failed.
bool simulator_report(Simulator *simulator, double done);

// False if the device failed.
bool simulator_read(Simulator *simulator, void *to, const void *from, size_t bytes);

#endif
