// Tells how far a long run has come: on a line of the terminal, or else in occasional comments.
#ifndef CLI_PROGRESS_H
#define CLI_PROGRESS_H

#include "src/job/job.h"

// Starts as all zeros.
typedef struct Progress {
  // The stats at moments that lie twice as far into the search each time, the oldest first. Rates
  // are taken from there, which leaves out the start, where work is least even.
  Stats past[3];
  double due; // of the next line
} Progress;

// Call these every so often, with the seconds that the run has had. A batch needs a terminal.
void progress_show(Progress *progress, Job *job, double elapsed);
void progress_show_files(size_t done, size_t all, double elapsed);

typedef struct Duration {
  char text[32];
} Duration;

// In a unit that suits it, such as "3.5 hours".
Duration describe_duration(double seconds);

#endif
