// Packs a variant's clauses for the kernels.
#ifndef SRC_WALK_TABLES_H
#define SRC_WALK_TABLES_H

#include "kernels/device/device_arena.h"
#include "kernels/walking/walking.h"
#include "src/walk/variant.h"

// False on a shortage, which marks the arena, or on a stop.
bool load_walk_tables(WalkTables *tables, const WalkVariant *variant, bool is_narrow,
                      const Tuning *tuning, DeviceArena *arena, const Stop *stop);

#endif
