// The walkers on a device: their tables and memory, and a step of all of them.
#ifndef SRC_WALK_POPULATIONS_H
#define SRC_WALK_POPULATIONS_H

#include "kernels/device/device_arena.h"
#include "src/search/pool.h"
#include "src/walk/settings.h"

enum { MAX_WALK_SETTINGS = MAX_WALK_VARIANTS * MAX_VARIANT_SETTINGS };

typedef struct Populations {
  const WalkOptions *options;
  DeviceArena arena;
  const WalkingKernels *kernels;
  bool is_narrow;
  Walking walking; // the caller sets how many populations take a step, their budget and the seed
  uint32_t count, slots; // the spare slots keep tries that are paused
  uint32_t variant_count, setting_count;
  WalkSetting *settings; // these three are on the host
  PopulationTask *tasks;
  PopulationResult *results;
  WalkSetting *device_settings;
  PopulationTask *device_tasks;
  uint32_t cube_count;
  uint32_t *cube_starts; // for the tasks; the first is empty, and no cube of the formula
  uint8_t *cells;        // scratch for a walker's truths, as the device has them
  bool *truths;          // and by literal
} Populations;

// Takes the variant without a fold. False without a failure on a stop. Close them in any case.
bool populations_open(Populations *populations, const WalkVariant *variant, Device *device,
                      const WalkOptions *options, const Stop *stop, Failure *failure);
void populations_close(Populations *populations);

// Adds a folded variant and its settings, if there is the memory.
bool populations_add_variant(Populations *populations, const WalkVariant *variant);

// Carries out the tasks and fills the results. False if the device has failed.
bool populations_step(Populations *populations, double seconds[STAGE_COUNT]);

// Into `truths`. False if the device has failed.
bool populations_read_walker(Populations *populations, uint32_t population, uint32_t walker);

#endif
