// The one owner of a search's open work, its progress and the models that it has found.
//
// A worker leases cubes, refines them into smaller ones, and finishes those in their order. Until a
// cube is finished the queue keeps it, and may take it back at any moment for another worker: from
// a lower rank all of them, and from an equal the later half. So the open cubes always hold every
// model that has not been counted, and no other, whatever becomes of a device.
#ifndef SRC_CUBES_QUEUE_H
#define SRC_CUBES_QUEUE_H

#include <pthread.h>

#include "src/count/enumerator.h"
#include "src/count/total.h"
#include "src/cubes/weights.h"

// What one worker holds. Set the rank and leave the rest zero: it is the queue's own.
typedef struct Lease {
  uint32_t rank;         // nobody gets cubes while a worker of a higher rank is enlisted
  uint64_t serial;       // rises with each lease that the queue gives
  double work;           // the fraction of the whole search that was leased
  struct Bundle *bundle; // its unfinished cubes; NULL if there are none
  bool enlisted, refined, waiting;
  uint32_t finished; // of its refined cubes
  Listed listed;
  struct Lease *next;
} Lease;

typedef struct CubeQueue {
  Total *total;           // gets the counts of finished cubes; may be NULL
  Enumerator *enumerator; // may be NULL
  bool checkpointed;      // only finished cubes leave a checkpoint, so they should finish often
  // The rest is the queue's own.
  pthread_mutex_t lock;
  pthread_cond_t changed;
  struct Bundle *open;
  Lease *leases, *finisher;
  uint64_t serial;
  double done;
  bool closed;
  Failure failure; // why the work can no longer be finished
} CubeQueue;

// False without memory. Free the queue in either case; that frees its total and enumerator too.
bool queue_create(CubeQueue *queue, const Lists *cubes, const CubeWeights *weights);
void queue_free(CubeQueue *queue);

bool queue_is_finished(CubeQueue *queue);

// While nobody works on an unfinished queue: forgets all that it has done, and takes the cubes and
// the total of a fresh one, which must then be freed. The workers stay enlisted.
void queue_restart(CubeQueue *queue, CubeQueue *fresh);

// For a rival of the search, which has refuted all given cubes but those from `first` up to `end`.
// The queue drops such as nobody has leased yet. They do not count as done, since that foretells
// the search's end. Not for a count, a list or a proof.
void queue_confine(CubeQueue *queue, size_t first, size_t end);

// A worker enlists before it leases, perhaps more than once, and leaves with its cubes returned.
void queue_enlist(CubeQueue *queue, Lease *lease);
void queue_leave(CubeQueue *queue, Lease *lease);

typedef enum Grant {
  GRANT_CUBES,
  GRANT_NONE_YET,
  GRANT_ALL_DONE, // told only to the worker that finished the last cube
  GRANT_CLOSED    // perhaps with a failure
} Grant;

// Returns what is left of the lease, and copies new cubes of one weight into `cubes`: at least one,
// and no more than the two limits allow. After GRANT_NONE_YET, the next call waits a moment.
Grant queue_lease(CubeQueue *queue, Lease *lease, size_t most, double most_work, Lists *cubes,
                  Failure *failure);

typedef struct LeaseState {
  uint32_t unfinished; // 0 if the lease is over
  bool has_equals;     // other workers of its rank
  bool is_wanted;      // one of those waits for cubes
  bool is_pinned;      // it cannot be returned, since models would be listed twice
  double done;         // the fraction of the whole search
} LeaseState;

// Replaces the lease's cubes by `finer`, which is taken over. With the one count in `counts` they
// hold the same models.
LeaseState queue_refine(CubeQueue *queue, Lease *lease, Lists *finer, const ModelCounts *counts);

// In place of refining: opens two cubes that hold the same models as the lease's, the first with
// that share of the work. False without memory.
bool queue_divide(CubeQueue *queue, Lease *lease, const Lists *halves, double share);

// The next `count` refined cubes are finished, with these counts.
LeaseState queue_finish(CubeQueue *queue, Lease *lease, uint32_t count, const ModelCounts *counts);

// For a worker that finishes cubes in no order, and so never refines: replaces the lease's cubes by
// `open`, which is taken over, holds the same models, and is `part_left` of their work. If an equal
// waits, it gets the later half. The lease keeps the first `unfinished`.
LeaseState queue_narrow(CubeQueue *queue, Lease *lease, Lists *open, double part_left);

// Lists the models of a satisfied membrane under the refined cube of that number, or else under 0,
// unless the cube was taken back. As enumerator_list. A rival of the search has no lease.
bool queue_list(CubeQueue *queue, Lease *lease, uint32_t cube, const int8_t *values,
                const Stop *stop, Failure *failure);

// Copies all unfinished cubes, and at the same moment the total, if there is one, as total_decimal
// gives it. False without memory.
bool queue_snapshot(CubeQueue *queue, Lists *cubes, CubeWeights *weights, const char **models);

// Sends the waiting workers away, or lets workers in again.
void queue_set_closed(CubeQueue *queue, bool closed);

#endif
