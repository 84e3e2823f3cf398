// The proof that one engine writes. Engines in a race each have their own, and the winner's is
// committed to the user's file. The devices of the membrane search share one.
#ifndef SRC_PROOF_STREAM_H
#define SRC_PROOF_STREAM_H

#include "src/proof/tree.h"

typedef struct ProofFile {
  int descriptor; // negative to count the bytes and drop them
  bool binary;
  FILE *shared;     // as in Drat
  const char *path; // if it is a regular file of its own, which can be emptied again; else NULL
  Sink *sink;       // as in Drat; then there is no path
  bool cites;       // likewise
} ProofFile;

typedef struct ProofStream ProofStream;

// A draft is a temporary file without a name. A stream with a `budget` is given up, and emptied,
// when it heads for more bytes than that or cannot be written: a loser must not fill the disk.
ProofStream *stream_open(const ProofFile *file, bool draft, double budget, Failure *failure);
void stream_close(ProofStream *stream);

// For an engine that has the stream to itself.
Drat *stream_drat(ProofStream *stream);

// A tree for the cubes of the lease with that serial number. NULL without memory.
Tree *stream_begin_tree(ProofStream *stream, const Shape *shape, const int32_t *outer,
                        uint64_t serial);

// Writes what the tree has ready, with so much of the whole search `done`. False if the stream
// takes no more: with a failure, or because it was given up.
bool stream_write_tree(ProofStream *stream, Tree *tree, double done, Failure *failure);

// For steps that are in no tree, by one who has begun one: takes the stream until it is released,
// which tells the same as stream_write_tree. NULL if the stream takes no more; release it even so.
Drat *stream_hold(ProofStream *stream);
bool stream_release(ProofStream *stream, double done, Failure *failure);

// The tree's open leaves are left to later leases, or to another proof that goes before this one.
void stream_end_tree(ProofStream *stream, Tree *tree);

// Empties the stream. False if that has failed, and so has spoiled the file.
bool stream_give_up(ProofStream *stream, Failure *failure);

bool stream_was_given_up(const ProofStream *stream); // it does not wait for the stream

// Waits for the trees to be ended, writes what they have left, and brings all to the file, which
// must hold no other stream's steps. False without a failure if the stream was given up.
bool stream_commit(ProofStream *stream, Failure *failure);

// Gives a draft another file, of the same format, before it is committed.
void stream_redirect(ProofStream *draft, const ProofFile *file);

#endif
