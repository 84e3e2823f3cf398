// What a job adds for a count or a list: the projection, the formula that is left for the engines,
// and the models that CDCL finds one by one.
#ifndef SRC_JOB_COUNTING_H
#define SRC_JOB_COUNTING_H

#include "src/cadical/cdcl.h"
#include "src/cadical/variant.h"
#include "src/count/parts.h"
#include "src/cubes/queue.h"
#include "src/job/job.h"

// Starts as all zeros.
typedef struct Counting {
  char *show; // for the label
  bool is_reduced;
  Variant variant; // with hidden variables eliminated, if there is a projection
  Parts parts;
  const char *unit; // the product of the counts of all parts but the main one; NULL without parts
  const Formula *formula; // that is left of those two; NULL for the job's own
  Total *cdcl_total;
  uint64_t cdcl_models;
  int8_t *cdcl_values;
} Counting;

struct Seat;

void counting_free(Counting *counting);

// Settles the formula's projection from the options, its comments and its label. A job that neither
// counts nor lists has none.
bool job_take_projection(Job *job, Failure *failure);

// Simplifies, and counts all parts but one. False without a failure if it was stopped.
bool job_reduce(Job *job, Failure *failure);

// The formula that the engines work on. It has the job's numbering and cubes.
const Formula *job_formula(const Job *job);

// Gives the queue its total or its enumerator, if the goal needs one.
bool job_equip_queue(Job *job, CubeQueue *queue, Failure *failure);

// Has CDCL find the models one after another, if the goal needs all.
bool seat_equip_cdcl(struct Seat *seat, CdclOptions *options);

// The number of models, once the winner has found all. NULL for another goal, and with a failure.
const char *job_models(Job *job, const struct Seat *winner, Failure *failure);

#endif
