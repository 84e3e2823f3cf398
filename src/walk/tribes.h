// The walkers on a device: their tables and memory, and a step of all of them.
#ifndef SRC_WALK_TRIBES_H
#define SRC_WALK_TRIBES_H

#include "kernels/device/device_arena.h"
#include "src/search/pool.h"
#include "src/walk/settings.h"

enum { MAX_WALK_SETTINGS = MAX_WALK_VARIANTS * MAX_VARIANT_SETTINGS };

typedef struct Tribes {
  const WalkOptions *options;
  DeviceArena arena;
  const WalkingKernels *kernels;
  bool is_narrow;
  Walking walking;       // the caller sets how many tribes take a step, their budget and the seed
  uint32_t count, slots; // the spare slots keep tries that are paused
  uint32_t variant_count, setting_count;
  WalkSetting *settings; // these three are on the host
  TribeTask *tasks;
  TribeResult *results;
  WalkSetting *device_settings;
  TribeTask *device_tasks;
  uint32_t cube_count;
  uint32_t *cube_starts; // for the tasks; the first is empty, and no cube of the formula
  uint8_t *cells;        // scratch for a walker's truths, as the device has them
  bool *truths;          // and by literal
} Tribes;

// Takes the variant without a fold. False without a failure on a stop. Close them in any case.
bool tribes_open(Tribes *tribes, const WalkVariant *variant, Device *device,
                 const WalkOptions *options, const Stop *stop, Failure *failure);
void tribes_close(Tribes *tribes);

// Adds a folded variant and its settings, if there is the memory.
bool tribes_add_variant(Tribes *tribes, const WalkVariant *variant);

// Carries out the tasks and fills the results. False if the device has failed.
bool tribes_step(Tribes *tribes, double seconds[STAGE_COUNT]);

// Into `truths`. False if the device has failed.
bool tribes_read_walker(Tribes *tribes, uint32_t tribe, uint32_t walker);

#endif
