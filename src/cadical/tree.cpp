#include "src/cadical/tree.hpp"

#include <algorithm>

CubeTree::CubeTree(const Lists &given) : cubes(given.count), end(given.count) {
  const int32_t *literals = given.literals;
  for (Cube &root : cubes) {
    root.literals.assign(literals, list_after(literals));
    literals = list_after(literals);
  }
}

Cube *CubeTree::next_open_root(bool from_back) {
  size_t &turn = turns[from_back];
  while (first < end) {
    if (turn < first || turn >= end)
      turn = from_back ? end - 1 : first;
    Cube *root = &cubes[turn];
    turn = from_back ? turn - 1 : turn + 1;
    if (!root->is_refuted)
      return root;
  }
  return nullptr;
}

Cube *CubeTree::take_root(bool from_back) {
  const std::lock_guard guard(lock);
  return next_open_root(from_back);
}

// It stops at a cube whose children are both refuted, since that is about to be.
Cube *CubeTree::take_leaf(bool from_back) {
  const std::lock_guard guard(lock);
  Cube *cube = next_open_root(from_back);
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
  while (first < end && cubes[first].is_refuted)
    first++;
  while (first < end && cubes[end - 1].is_refuted)
    end--;
  Cube *parent = cube->parent;
  return parent && parent->children[0]->is_refuted && parent->children[1]->is_refuted ? parent
                                                                                      : nullptr;
}

std::pair<size_t, size_t> CubeTree::open_range() {
  const std::lock_guard guard(lock);
  return {first, end};
}
