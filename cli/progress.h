// Tells how far a long search has come: on a line of the terminal, or else in occasional comments.
#ifndef CLI_PROGRESS_H
#define CLI_PROGRESS_H

#include "cli/run.h"

// Starts a thread that follows the run's job from now on. Without one the run goes on unwatched.
void progress_start(Run *run);

typedef struct Duration {
  char text[32];
} Duration;

// In a unit that suits it, such as "3.5 hours".
Duration describe_duration(double seconds);

#endif
