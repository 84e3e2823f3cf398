// Lays out a walker's memory, and chooses the parts that a GPU keeps in shared memory.
#ifndef SRC_WALK_LAYOUT_H
#define SRC_WALK_LAYOUT_H

#include "base/tuning.h"
#include "kernels/walking/walking.h"

// Gives the setting its layout, and as many walkers as the device's unit can run.
void lay_out_walkers(WalkSetting *setting, const WalkTables *tables, bool is_narrow,
                     const Device *device, const Tuning *tuning);

#endif
