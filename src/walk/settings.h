// The settings that walkers may follow on a variant.
#ifndef SRC_WALK_SETTINGS_H
#define SRC_WALK_SETTINGS_H

#include "kernels/walking/walking.h"
#include "src/walk/variant.h"

enum { MAX_RULE_SETTINGS = 4, MAX_VARIANT_SETTINGS = 4 * MAX_RULE_SETTINGS + 1 };

// Returns how many, at least one. The first is the best guess. They have no layout yet.
uint32_t list_settings(WalkSetting *settings, const WalkVariant *variant, const Device *device,
                       const Tuning *tuning);

// Whether the formula is large or looks drawn at random, which is where the first does best.
bool suits_first_setting(const WalkVariant *variant, const Tuning *tuning);

#endif
