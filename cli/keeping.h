// --checkpoint: keeps the search's unfinished work in a file. Without that option, these do
// nothing.
#ifndef CLI_KEEPING_H
#define CLI_KEEPING_H

#include "cli/run.h"

// Goes on from the file if it holds a checkpoint, which changes the run's cubes and its label, and
// otherwise writes the first.
bool keeping_open(Run *run, Failure *failure);

// Gives the search its keeper. `total` is what its census adds to, or NULL.
void keeping_enter(SearchOptions *search, Total *total);
void keeping_watch(Race *race);

// The run has its answer. If the search has no work left, the file says so; a model leaves it be.
void keeping_finish(bool exhausted);

// At a limit or a signal: has the search write the file once more.
void keeping_stop(void);

#endif
