#include "src/cadical/tree.hpp"

#include <algorithm>

CubeTree::CubeTree(const Lists &given) : cubes(given.count), roots(given.count), open_roots(roots) {
  const int32_t *literals = given.literals;
  for (Cube &root : cubes) {
    root.literals.assign(literals, list_after(literals));
    literals = list_after(literals);
  }
}

Cube *CubeTree::next_open_root() {
  if (!open_roots)
    return nullptr;
  while (cubes[next_root % roots].is_refuted)
    next_root++;
  return &cubes[next_root++ % roots];
}

Cube *CubeTree::take_root() {
  const std::lock_guard guard(lock);
  return next_open_root();
}

// It stops at a cube whose children are both refuted, since that is about to be.
Cube *CubeTree::take_leaf() {
  const std::lock_guard guard(lock);
  Cube *cube = next_open_root();
  for (Cube *next = cube; next;) {
    cube = next;
    cube->members++;
    next = nullptr;
    for (Cube *child : cube->children)
      if (child && !child->is_refuted && (!next || child->members < next->members))
        next = child;
  }
  return cube;
}

void CubeTree::leave(Cube *leaf) {
  for (; leaf; leaf = leaf->parent)
    leaf->members--;
}

void CubeTree::divide(Cube *leaf, int32_t literal) {
  const std::lock_guard guard(lock);
  if (leaf->is_divided || leaf->is_refuted)
    return;
  Cube *halves[] = {&cubes.emplace_back(), &cubes.emplace_back()};
  for (Cube *half : halves) {
    half->parent = leaf;
    half->literals = leaf->literals;
    half->literals.insert(half->literals.end() - 1, half == halves[0] ? literal : -literal);
  }
  std::copy_n(halves, COUNT_OF(halves), leaf->children);
  leaf->is_divided = true;
}

Cube *CubeTree::refute(Cube *cube) {
  const std::lock_guard guard(lock);
  if (cube->is_refuted)
    return nullptr;
  for (std::vector<Cube *> below = {cube}; !below.empty();) {
    Cube *next = below.back();
    below.pop_back();
    if (!next->is_refuted.exchange(true) && next->is_divided)
      below.insert(below.end(), next->children, next->children + COUNT_OF(next->children));
  }
  Cube *parent = cube->parent;
  open_roots -= !parent;
  return parent && parent->children[0]->is_refuted && parent->children[1]->is_refuted ? parent
                                                                                      : nullptr;
}

bool CubeTree::is_refuted() {
  const std::lock_guard guard(lock);
  return !open_roots;
}
