#include "src/cubes/queue.h"

#include <math.h>
#include <stdlib.h>

#include "base/thread.h"

static const double PATIENCE_SECONDS = 0.05;

// Consecutive cubes of one weight. Those that are open lie on a stack, the smallest on top.
typedef struct Bundle {
  Lists storage;
  const int32_t *first;
  size_t count;  // never 0
  double weight; // the fraction of the whole search in each
  struct Bundle *below;
  size_t given_end; // if its cubes are as they were given, the number of the next one; else 0
} Bundle;

static const int32_t *skip_cubes(const int32_t *cube, size_t count) {
  while (count--)
    cube = list_after(cube);
  return cube;
}

static bool copy_cubes(Lists *to, const int32_t *cube, size_t count) {
  for (; count && lists_add_list(to, cube); count--)
    cube = list_after(cube);
  return count == 0;
}

static void bundle_destroy(Bundle *bundle) {
  if (bundle)
    lists_free(&bundle->storage);
  free(bundle);
}

// NULL without memory.
static Bundle *bundle_create(const int32_t *first, size_t count, double weight) {
  Bundle *bundle = calloc(1, sizeof *bundle);
  if (!bundle || !copy_cubes(&bundle->storage, first, count)) {
    bundle_destroy(bundle);
    return NULL;
  }
  *bundle = (Bundle){bundle->storage, bundle->storage.literals, count, weight, NULL, 0};
  return bundle;
}

// Takes cubes off the front of the bundle at `place`. An empty one makes way for the one below.
static void drop_cubes(Bundle **place, size_t count) {
  Bundle *bundle = *place;
  bundle->first = skip_cubes(bundle->first, count);
  bundle->count -= count;
  if (bundle->count == 0) {
    *place = bundle->below;
    bundle_destroy(bundle);
  }
}

bool queue_create(CubeQueue *queue, const Lists *cubes, const CubeWeights *weights) {
  assert(weights_total(weights).cubes == cubes->count);
  *queue = (CubeQueue){.lock = PTHREAD_MUTEX_INITIALIZER,
                       .changed = PTHREAD_COND_INITIALIZER,
                       .done = 1 - weights_total(weights).work};
  const int32_t *cube = cubes->literals;
  Bundle **bottom = &queue->open;
  size_t given = 0;
  for (const Span *span = weights->spans; span < weights->spans + weights->count; span++) {
    if (!(*bottom = bundle_create(cube, span->cubes, span->work / (double)span->cubes)))
      return false;
    (*bottom)->given_end = given += span->cubes;
    bottom = &(*bottom)->below;
    cube = skip_cubes(cube, span->cubes);
  }
  return true;
}

static void drop_all(Bundle **stack) {
  while (*stack)
    drop_cubes(stack, (*stack)->count);
}

void queue_free(CubeQueue *queue) {
  assert(!queue->leases);
  drop_all(&queue->open);
  total_destroy(queue->total);
  enumerator_destroy(queue->enumerator);
  *queue = (CubeQueue){0};
}

static size_t unfinished(const Lease *lease) { return lease->bundle ? lease->bundle->count : 0; }

// How many of the lease's first cubes must stay with it, since their models would be listed twice.
static size_t pinned(const Lease *lease) {
  if (lease->listed.pinned <= lease->finished)
    return 0;
  return lease->refined ? lease->listed.pinned - lease->finished : unfinished(lease);
}

// Opens the lease's cubes again, but for the first `kept` and those that are pinned.
static void take_back(CubeQueue *queue, Lease *lease, size_t kept) {
  Bundle *held = lease->bundle;
  kept = max_size(kept, pinned(lease));
  if (kept >= unfinished(lease))
    return;
  Bundle *taken =
      kept ? bundle_create(skip_cubes(held->first, kept), held->count - kept, held->weight) : held;
  if (!taken)
    return;
  if (queue->enumerator &&
      !enumerator_expect_again(queue->enumerator, &lease->listed, lease->finished + (uint32_t)kept))
    fail(&queue->failure, "out of memory");
  if (kept)
    held->count = kept;
  else
    lease->bundle = NULL;
  taken->below = queue->open;
  queue->open = taken;
  pthread_cond_broadcast(&queue->changed);
}

static void end_lease(CubeQueue *queue, Lease *lease) {
  if (lease->bundle && pinned(lease))
    fail(&queue->failure, "no other device can go on: models would be listed twice");
  lease->listed.pinned = 0;
  take_back(queue, lease, 0);
  free(lease->listed.models);
  lease->listed = (Listed){0};
  lease->finished = 0;
  lease->refined = false;
}

bool queue_is_finished(CubeQueue *queue) {
  pthread_mutex_lock(&queue->lock);
  const bool is_finished = queue->finisher != NULL;
  pthread_mutex_unlock(&queue->lock);
  return is_finished;
}

void queue_restart(CubeQueue *queue, CubeQueue *fresh) {
  pthread_mutex_lock(&queue->lock);
  assert(!queue->finisher && !queue->enumerator);
  for (Lease *lease = queue->leases; lease; lease = lease->next)
    end_lease(queue, lease);
  drop_all(&queue->open);
  Total *const total = queue->total;
  queue->open = fresh->open;
  queue->total = fresh->total;
  queue->done = fresh->done;
  fresh->open = NULL;
  fresh->total = total;
  pthread_mutex_unlock(&queue->lock);
}

static void confine_bundle(Bundle *bundle, size_t first, size_t end, size_t least) {
  const size_t begin = bundle->given_end - bundle->count;
  const size_t from = min_size(max_size(begin, first), bundle->given_end - least);
  const size_t to = max_size(min_size(bundle->given_end, end), from + least);
  bundle->first = skip_cubes(bundle->first, from - begin);
  bundle->count = to - from;
  bundle->given_end = to;
}

// One open cube stays, since only a worker that finishes a cube can finish the queue.
void queue_confine(CubeQueue *queue, size_t first, size_t end) {
  pthread_mutex_lock(&queue->lock);
  assert(!queue->total && !queue->enumerator);
  for (Bundle **place = &queue->open; *place;) {
    Bundle *bundle = *place;
    if (bundle->given_end)
      confine_bundle(bundle, first, end, bundle == queue->open && !bundle->below);
    if (!bundle->count) {
      *place = bundle->below;
      bundle_destroy(bundle);
      continue;
    }
    place = &bundle->below;
  }
  pthread_mutex_unlock(&queue->lock);
}

void queue_enlist(CubeQueue *queue, Lease *lease) {
  pthread_mutex_lock(&queue->lock);
  if (!lease->enlisted) {
    lease->next = queue->leases;
    queue->leases = lease;
  }
  lease->enlisted = true;
  pthread_mutex_unlock(&queue->lock);
}

void queue_leave(CubeQueue *queue, Lease *lease) {
  pthread_mutex_lock(&queue->lock);
  end_lease(queue, lease);
  Lease **link = &queue->leases;
  while (*link && *link != lease)
    link = &(*link)->next;
  if (*link)
    *link = lease->next;
  lease->enlisted = false;
  pthread_cond_broadcast(&queue->changed);
  pthread_mutex_unlock(&queue->lock);
}

static double work_in(const Lease *lease) {
  return lease && lease->refined && unfinished(lease) > max_size(1, pinned(lease))
             ? lease->bundle->weight * (double)lease->bundle->count
             : -1;
}

// Finds open cubes for the lease, if need be by taking them from others.
static bool find_cubes(CubeQueue *queue, const Lease *lease) {
  Lease *richest = NULL;
  for (Lease *other = queue->leases; other; other = other->next) {
    if (other->rank > lease->rank)
      return false;
    if (other->rank < lease->rank)
      take_back(queue, other, 0);
    if (work_in(other) > work_in(richest))
      richest = other;
  }
  if (!queue->open && richest)
    take_back(queue, richest, divide_up(unfinished(richest), 2));
  return queue->open != NULL;
}

static Grant grant(CubeQueue *queue, Lease *lease, size_t most, double most_work, Lists *cubes,
                   Failure *failure) {
  const bool found = !queue->closed && find_cubes(queue, lease);
  if (failed(&queue->failure))
    fail(failure, "%s", queue->failure.message);
  if (failed(failure) || queue->closed || queue->finisher)
    return !failed(failure) && queue->finisher == lease ? GRANT_ALL_DONE : GRANT_CLOSED;
  if (!found)
    return GRANT_NONE_YET;
  const double fitting = fmax(ceil(most_work / queue->open->weight), 1);
  const size_t count = (size_t)fmin(fitting, (double)min_size(most, queue->open->count));
  lease->work = queue->open->weight * (double)count;
  cubes->length = cubes->count = 0;
  if (!copy_cubes(cubes, queue->open->first, count) ||
      !(lease->bundle = bundle_create(queue->open->first, count, queue->open->weight))) {
    fail(failure, "out of memory");
    return GRANT_CLOSED;
  }
  drop_cubes(&queue->open, count);
  lease->serial = ++queue->serial;
  return GRANT_CUBES;
}

Grant queue_lease(CubeQueue *queue, Lease *lease, size_t most, double most_work, Lists *cubes,
                  Failure *failure) {
  assert(lease->enlisted && most > 0);
  pthread_mutex_lock(&queue->lock);
  end_lease(queue, lease);
  Grant given = grant(queue, lease, most, most_work, cubes, failure);
  if (given == GRANT_NONE_YET && lease->waiting) {
    thread_wait(&queue->changed, &queue->lock, PATIENCE_SECONDS);
    given = grant(queue, lease, most, most_work, cubes, failure);
  }
  lease->waiting = given == GRANT_NONE_YET;
  pthread_mutex_unlock(&queue->lock);
  return given;
}

static bool are_equals(const Lease *a, const Lease *b) { return a != b && a->rank == b->rank; }

static bool has_waiting_equal(const CubeQueue *queue, const Lease *lease) {
  const Lease *other = queue->leases;
  while (other && !(are_equals(other, lease) && other->waiting))
    other = other->next;
  return other != NULL;
}

// Takes note of cubes that the lease has just finished, and lets go of the lock.
static LeaseState settle(CubeQueue *queue, Lease *lease, bool has_finished) {
  LeaseState state = {.unfinished = (uint32_t)unfinished(lease),
                      .is_wanted = has_waiting_equal(queue, lease),
                      .is_pinned = pinned(lease) > 0,
                      .done = queue->done};
  bool any_left = queue->open != NULL;
  for (const Lease *other = queue->leases; other; other = other->next) {
    state.has_equals |= are_equals(other, lease);
    any_left |= other->bundle != NULL;
  }
  if (has_finished && !any_left)
    queue->finisher = lease;
  if (queue->finisher || state.is_wanted)
    pthread_cond_broadcast(&queue->changed);
  pthread_mutex_unlock(&queue->lock);
  return state;
}

// Takes the new cubes over, unless there are none. What is not left of the lease's work is done.
static void replace_cubes(CubeQueue *queue, Lease *lease, Lists *cubes, double part_left) {
  Bundle *bundle = lease->bundle;
  const double work = bundle->weight * (double)bundle->count;
  const double left = cubes->count ? work * part_left : 0;
  queue->done += work - left;
  if (cubes->count) {
    lists_free(&bundle->storage);
    *bundle = (Bundle){*cubes, cubes->literals, cubes->count, left / (double)cubes->count, NULL, 0};
    *cubes = (Lists){0};
  } else {
    drop_cubes(&lease->bundle, bundle->count);
  }
}

LeaseState queue_refine(CubeQueue *queue, Lease *lease, Lists *finer, const ModelCounts *counts) {
  pthread_mutex_lock(&queue->lock);
  assert(!lease->refined);
  const bool holds_cubes = lease->bundle != NULL;
  if (holds_cubes) {
    if (counts->digit_count)
      total_add(queue->total, counts, 1);
    lease->refined = true;
    lease->listed.count = lease->listed.pinned = 0;
    replace_cubes(queue, lease, finer, 1);
  }
  lists_free(finer);
  return settle(queue, lease, holds_cubes);
}

bool queue_divide(CubeQueue *queue, Lease *lease, const Lists *halves, double share) {
  Bundle *first = bundle_create(halves->literals, 1, share * lease->work);
  Bundle *second = bundle_create(list_after(halves->literals), 1, (1 - share) * lease->work);
  const bool ok = first && second;
  pthread_mutex_lock(&queue->lock);
  assert(!lease->refined && !queue->enumerator && halves->count == 2);
  if (ok && lease->bundle) {
    drop_all(&lease->bundle);
    first->below = second;
    second->below = queue->open;
    queue->open = first;
    first = second = NULL;
    pthread_cond_broadcast(&queue->changed);
  }
  pthread_mutex_unlock(&queue->lock);
  bundle_destroy(first);
  bundle_destroy(second);
  return ok;
}

LeaseState queue_finish(CubeQueue *queue, Lease *lease, uint32_t count, const ModelCounts *counts) {
  pthread_mutex_lock(&queue->lock);
  const size_t held = min_size(count, unfinished(lease));
  if (held) {
    assert(lease->refined);
    if (counts->digit_count)
      total_add(queue->total, counts, held);
    queue->done += lease->bundle->weight * (double)held;
    lease->listed.finished = lease->finished += (uint32_t)held;
    drop_cubes(&lease->bundle, held);
  }
  return settle(queue, lease, held > 0);
}

LeaseState queue_narrow(CubeQueue *queue, Lease *lease, Lists *open, double part_left) {
  pthread_mutex_lock(&queue->lock);
  assert(!lease->refined && !queue->total && !queue->enumerator);
  const bool holds_cubes = lease->bundle != NULL;
  if (holds_cubes)
    replace_cubes(queue, lease, open, part_left);
  if (!queue->open && has_waiting_equal(queue, lease))
    take_back(queue, lease, divide_up(unfinished(lease), 2));
  lists_free(open);
  return settle(queue, lease, holds_cubes);
}

bool queue_list(CubeQueue *queue, Lease *lease, uint32_t cube, const int8_t *values,
                const Stop *stop, Failure *failure) {
  pthread_mutex_lock(&queue->lock);
  const bool going = (lease && cube >= lease->finished + unfinished(lease)) ||
                     enumerator_list(queue->enumerator, values, lease ? &lease->listed : NULL, cube,
                                     stop, failure);
  pthread_mutex_unlock(&queue->lock);
  return going;
}

static bool copy_bundles(const Bundle *bundle, Lists *cubes, CubeWeights *weights) {
  for (; bundle && copy_cubes(cubes, bundle->first, bundle->count); bundle = bundle->below)
    weights_append(weights, (Span){bundle->count, bundle->weight * (double)bundle->count});
  return bundle == NULL;
}

bool queue_snapshot(CubeQueue *queue, Lists *cubes, CubeWeights *weights, const char **models) {
  pthread_mutex_lock(&queue->lock);
  *weights = (CubeWeights){0};
  *models = queue->total ? total_decimal(queue->total) : NULL;
  bool ok = *models || !queue->total;
  for (const Lease *lease = queue->leases; lease; lease = lease->next)
    ok = ok && copy_bundles(lease->bundle, cubes, weights);
  ok = ok && copy_bundles(queue->open, cubes, weights);
  pthread_mutex_unlock(&queue->lock);
  return ok;
}

void queue_set_closed(CubeQueue *queue, bool closed) {
  pthread_mutex_lock(&queue->lock);
  queue->closed = closed;
  pthread_cond_broadcast(&queue->changed);
  pthread_mutex_unlock(&queue->lock);
}
