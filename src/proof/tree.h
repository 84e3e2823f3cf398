// Turns the search tree into a proof by unit propagation.
//
// A node is a cube. Its lemmas each add one literal to the negated cube: what probing found, and
// the side that survived a division. Once a first child is refuted, its negation is a lemma of the
// parent too, and the second child follows from that: it needs no place in the cube.
//
// The lemmas come depth first, whatever the batches were, so a checker holds only those along one
// path. Nodes wait until all before them are refuted. While the pool is in tree order, that is
// about a batch for each level.
#ifndef SRC_PROOF_TREE_H
#define SRC_PROOF_TREE_H

#include "kernels/pool/step.h"
#include "src/proof/drat.h"

typedef struct Tree Tree;

// The Drat must outlive the tree. `outer` gives the formula's literal for each of the shape's. NULL
// without memory.
Tree *tree_create(Drat *drat, const Shape *shape, const int32_t *outer);
void tree_destroy(Tree *tree);

// Returns a root for the cube, which ends at 0. As in the pool, the last root comes first.
uint32_t tree_plant(Tree *tree, const int32_t *cube);

// Follows a step. `nodes` holds the batch's nodes, and gets the children's in the pool's order.
void tree_grow(Tree *tree, uint32_t *nodes, uint32_t count, const uint32_t *fates,
               const Lemma *lemmas);

// For a leaf that unit propagation refutes.
void tree_refute(Tree *tree, uint32_t node);

// Writes the lemmas whose turn has come, and says whether none is left to wait. With `to_the_end`,
// the proof so far must refute the leaves that are still open. A shortage shows in the Drat.
bool tree_write(Tree *tree, bool to_the_end);

#endif
