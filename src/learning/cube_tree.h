// The trees of divisions below the cubes of one lease. An open leaf is a membrane, or a leased cube
// that waits for a slot. A leased cube may also have a portfolio: membranes that search all of it,
// and never divide.
#ifndef SRC_LEARNING_CUBE_TREE_H
#define SRC_LEARNING_CUBE_TREE_H

#include "base/random.h"
#include "src/formula/formula.h"
#include "src/proof/tree.h"

#define NO_NODE UINT32_MAX
#define NO_SLOT UINT32_MAX

typedef enum CubeState {
  CUBE_OPEN,
  CUBE_DIVIDED,
  CUBE_REFUTED,
  CUBE_AWAY, // given back to the queue
  CUBE_UNUSED
} CubeState;

typedef struct CubeNode {
  CubeState state;
  uint32_t parent, children[2];
  uint32_t slot, depth; // the depth counts the literals of its cube
  int32_t literal;      // that it adds to its parent's cube
  const int32_t *root;  // the leased cube
  double weight;        // 1 for a leased cube
} CubeNode;

// Starts as all zeros but for `leaf_in`. The leased cubes are the first nodes.
typedef struct CubeTree {
  uint32_t *leaf_in; // by slot: its leaf, the root in whose portfolio it is, or NO_NODE
  CubeNode *nodes;
  size_t count, capacity;
  uint32_t roots, open_leaves;
  bool has_given_away; // any leaf
  uint32_t unused;     // heads a list through `parent`
  Lists cube;          // scratch, as is the next
  uint8_t *spelled;
  size_t spelled_capacity;
} CubeTree;

// All that return a truth value give false without memory.

// The cubes must last until the next call.
bool cube_tree_begin(CubeTree *tree, const Lists *cubes);
void cube_tree_free(CubeTree *tree);

void cube_tree_place(CubeTree *tree, uint32_t leaf, uint32_t slot);

// The leaf of `slot` goes on with the literal, and one in `other_slot` with its negation.
bool cube_tree_divide(CubeTree *tree, uint32_t slot, int32_t literal, uint32_t other_slot);

// The leaf's cube is refuted up to the literal, or else up to the leased cube. That ends every
// membrane below there. The proof, which may be NULL, gets the negations of the refuted cubes.
bool cube_tree_refute(CubeTree *tree, uint32_t slot, int32_t last_literal, Drat *drat);

static inline bool is_in_portfolio(const CubeTree *tree, uint32_t slot) {
  return tree->leaf_in[slot] != NO_NODE && tree->nodes[tree->leaf_in[slot]].slot != slot;
}

// Drops the tree below the root in whose portfolio the slot is, and makes the slot its one leaf.
bool cube_tree_regrow(CubeTree *tree, uint32_t slot, Drat *drat);

// Appends the cubes of the open leaves, with those that have no slot last, and sums their weights.
bool cube_tree_list(CubeTree *tree, Lists *cubes, double *weight);

// Appends the leased cubes that are not refuted.
bool cube_tree_list_roots(const CubeTree *tree, Lists *cubes);

// Gives up all but the first `kept` leaves of cube_tree_list, and returns the weight of those.
double cube_tree_keep(CubeTree *tree, size_t kept);

// Gives up each open leaf but for one in so many, at random.
void cube_tree_thin_out(CubeTree *tree, uint32_t one_in, Random *random);

// Leaves the divided cubes to the end of the proof, when later leases have refuted what is open.
bool cube_tree_defer_lemmas(CubeTree *tree, Tree *proof);

#endif
