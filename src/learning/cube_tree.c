#include "src/learning/cube_tree.h"

#include "base/array.h"

bool cube_tree_begin(CubeTree *tree, const Lists *cubes) {
  tree->count = tree->roots = tree->open_leaves = 0;
  tree->unused = NO_NODE;
  tree->has_given_away = false;
  if (!ARRAY_RESERVE(tree->nodes, tree->capacity, cubes->count))
    return false;
  for (const int32_t *cube = cubes->literals; tree->count < cubes->count; cube = list_after(cube))
    tree->nodes[tree->count++] = (CubeNode){.parent = NO_NODE,
                                            .slot = NO_SLOT,
                                            .depth = (uint32_t)(list_after(cube) - cube - 1),
                                            .root = cube,
                                            .weight = 1};
  tree->roots = tree->open_leaves = (uint32_t)cubes->count;
  return true;
}

void cube_tree_free(CubeTree *tree) {
  free(tree->nodes);
  free(tree->spelled);
  lists_free(&tree->cube);
}

void cube_tree_place(CubeTree *tree, uint32_t leaf, uint32_t slot) {
  tree->nodes[leaf].slot = slot;
  tree->leaf_in[slot] = leaf;
}

static void close_node(CubeTree *tree, CubeNode *node, CubeState state) {
  tree->open_leaves -= node->state == CUBE_OPEN;
  if (node->slot != NO_SLOT)
    tree->leaf_in[node->slot] = NO_NODE;
  node->slot = NO_SLOT;
  node->state = state;
}

static uint32_t take_node(CubeTree *tree) {
  const uint32_t node = tree->unused;
  if (node == NO_NODE)
    return (uint32_t)tree->count++;
  tree->unused = tree->nodes[node].parent;
  return node;
}

bool cube_tree_divide(CubeTree *tree, uint32_t slot, int32_t literal, uint32_t other_slot) {
  if (!ARRAY_RESERVE(tree->nodes, tree->capacity, tree->count + 2))
    return false;
  const uint32_t number = tree->leaf_in[slot];
  CubeNode *parent = &tree->nodes[number];
  close_node(tree, parent, CUBE_DIVIDED);
  for (uint32_t side = 0; side < 2; side++) {
    const uint32_t child = parent->children[side] = take_node(tree);
    tree->nodes[child] = (CubeNode){.parent = number,
                                    .depth = parent->depth + 1,
                                    .literal = side ? -literal : literal,
                                    .root = parent->root,
                                    .weight = parent->weight / 2};
    cube_tree_place(tree, child, side ? other_slot : slot);
  }
  tree->open_leaves += 2;
  return true;
}

static bool append_cube(const CubeTree *tree, const CubeNode *node, Lists *cubes) {
  if (!ARRAY_RESERVE(cubes->literals, cubes->capacity, cubes->length + node->depth + 1))
    return false;
  int32_t *cube = cubes->literals + cubes->length;
  cubes->length += node->depth + 1;
  cubes->count++;
  cube[node->depth] = 0;
  for (; node->parent != NO_NODE; node = &tree->nodes[node->parent])
    cube[node->depth - 1] = node->literal;
  memcpy(cube, node->root, node->depth * sizeof *cube);
  return true;
}

// NULL without memory.
static const int32_t *cube_at(CubeTree *tree, const CubeNode *node) {
  tree->cube.length = tree->cube.count = 0;
  return append_cube(tree, node, &tree->cube) ? tree->cube.literals : NULL;
}

static bool write_negation(CubeTree *tree, const CubeNode *node, bool deletion, Drat *drat) {
  if (!drat || (deletion && node->depth < 2))
    return true;
  const int32_t *cube = cube_at(tree, node);
  if (!cube || !ARRAY_RESERVE(tree->spelled, tree->spelled_capacity,
                              (size_t)node->depth * DRAT_LITERAL_BYTES + DRAT_BLOCK))
    return false;
  size_t length = 0;
  for (; *cube; cube++)
    length += drat_encode(drat->binary, -*cube, tree->spelled + length);
  drat_step(drat, deletion, tree->spelled, length, &(Spelling){0});
  return true;
}

// Removes all below `top`, the deepest first, since a cube is spelled from its ancestors.
static bool prune(CubeTree *tree, uint32_t top, Drat *drat) {
  CubeNode *const nodes = tree->nodes;
  for (uint32_t at = top; nodes[top].state == CUBE_DIVIDED;) {
    CubeNode *const node = &nodes[at];
    if (node->state == CUBE_DIVIDED) {
      at = node->children[nodes[node->children[0]].state == CUBE_UNUSED];
      continue;
    }
    if (node->state == CUBE_REFUTED && !write_negation(tree, node, true, drat))
      return false;
    const uint32_t parent = node->parent;
    close_node(tree, node, CUBE_UNUSED);
    node->parent = tree->unused;
    tree->unused = at;
    if (at == nodes[parent].children[1])
      nodes[parent].state = CUBE_AWAY; // a leaf without a lemma
    at = parent;
  }
  return true;
}

static bool has_refuted_children(const CubeTree *tree, uint32_t number) {
  const CubeNode *const nodes = tree->nodes;
  return number != NO_NODE && nodes[nodes[number].children[0]].state == CUBE_REFUTED &&
         nodes[nodes[number].children[1]].state == CUBE_REFUTED;
}

bool cube_tree_refute(CubeTree *tree, uint32_t slot, int32_t last_literal, Drat *drat) {
  CubeNode *const nodes = tree->nodes;
  uint32_t at = tree->leaf_in[slot];
  if (nodes[at].state == CUBE_REFUTED) // by another of its portfolio
    return true;
  while (nodes[at].parent != NO_NODE && nodes[at].literal != last_literal)
    at = nodes[at].parent;
  do {
    if (!write_negation(tree, &nodes[at], false, drat) || !prune(tree, at, drat))
      return false;
    close_node(tree, &nodes[at], CUBE_REFUTED);
    at = nodes[at].parent;
  } while (has_refuted_children(tree, at));
  return true;
}

bool cube_tree_regrow(CubeTree *tree, uint32_t slot, Drat *drat) {
  const uint32_t root = tree->leaf_in[slot];
  if (!prune(tree, root, drat))
    return false;
  close_node(tree, &tree->nodes[root], CUBE_OPEN);
  cube_tree_place(tree, root, slot);
  tree->open_leaves++;
  return true;
}

// The open leaves in the order of cube_tree_list. `*cursor` starts at 0, and goes through the
// nodes twice.
static CubeNode *next_open_leaf(const CubeTree *tree, size_t *cursor) {
  while (*cursor < 2 * tree->count) {
    const bool wants_slot = *cursor < tree->count;
    CubeNode *const node = &tree->nodes[(*cursor)++ - (wants_slot ? 0 : tree->count)];
    if (node->state == CUBE_OPEN && (node->slot != NO_SLOT) == wants_slot)
      return node;
  }
  return NULL;
}

bool cube_tree_list(CubeTree *tree, Lists *cubes, double *weight) {
  size_t cursor = 0;
  *weight = 0;
  for (const CubeNode *leaf; (leaf = next_open_leaf(tree, &cursor)) != NULL;) {
    if (!append_cube(tree, leaf, cubes))
      return false;
    *weight += leaf->weight;
  }
  return true;
}

bool cube_tree_list_roots(const CubeTree *tree, Lists *cubes) {
  for (const CubeNode *root = tree->nodes; root < tree->nodes + tree->roots; root++)
    if (root->state != CUBE_REFUTED && !append_cube(tree, root, cubes))
      return false;
  return true;
}

double cube_tree_keep(CubeTree *tree, size_t kept) {
  size_t cursor = 0, rank = 0;
  double weight = 0;
  for (CubeNode *leaf; (leaf = next_open_leaf(tree, &cursor)) != NULL; rank++) {
    if (rank < kept)
      weight += leaf->weight;
    else
      close_node(tree, leaf, CUBE_AWAY);
    tree->has_given_away |= rank >= kept;
  }
  return weight;
}

void cube_tree_thin_out(CubeTree *tree, uint32_t one_in, Random *random) {
  size_t cursor = 0, rank = random_below(random, one_in);
  for (CubeNode *leaf; (leaf = next_open_leaf(tree, &cursor)) != NULL; rank++)
    if (rank % one_in)
      close_node(tree, leaf, CUBE_AWAY);
  tree->has_given_away = true;
}

// The tree writes the last cube first, so parents are planted before their children.
bool cube_tree_defer_lemmas(CubeTree *tree, Tree *proof) {
  const CubeNode *const nodes = tree->nodes;
  for (uint32_t root = 0; root < tree->roots; root++) {
    for (uint32_t at = root; at != NO_NODE;) {
      if (nodes[at].state == CUBE_DIVIDED) {
        const int32_t *cube = cube_at(tree, &nodes[at]);
        if (!cube)
          return false;
        tree_plant(proof, cube);
        at = nodes[at].children[0];
        continue;
      }
      while (at != root && at == nodes[nodes[at].parent].children[1])
        at = nodes[at].parent;
      at = at == root ? NO_NODE : nodes[nodes[at].parent].children[1];
    }
  }
  return true;
}
