// A job without a race: it runs on the main thread, on one device.
#ifndef CLI_SOLO_H
#define CLI_SOLO_H

#include "cli/run.h"

typedef struct Solo {
  const char *engine; // static text
  Device device;
  double opening; // seconds that the device took
  Meter meter;
} Solo;

// Opens the device that the options ask for, and has the run watch the meter. A failure ends the
// run.
void solo_start(Solo *solo, Run *run, const char *engine);

#endif
