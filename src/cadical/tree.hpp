// The cubes that the members of a portfolio work on: those that were given, and under each a binary
// tree of divisions. A member goes where the fewest others are, so none ever waits for work, and
// one that is paused holds nothing up.
#ifndef SRC_CADICAL_TREE_HPP
#define SRC_CADICAL_TREE_HPP

#include <atomic>
#include <deque>
#include <mutex>
#include <vector>

#include "src/formula/formula.h"

struct Cube {
  Cube *parent = nullptr;
  std::vector<int32_t> literals; // closed by 0; a child has one more than its parent
  std::atomic<bool> is_refuted = false, is_divided = false;
  std::atomic<uint32_t> members = 0; // on the leaves below it
  Cube *children[2] = {};
};

struct CubeTree {
  explicit CubeTree(const Lists &given);

  // These two give an open cube, or NULL if there is none. The given cubes are taken in turn.
  Cube *take_root();
  Cube *take_leaf();
  static void leave(Cube *leaf);

  // Does nothing if another member was sooner.
  void divide(Cube *leaf, int32_t literal);

  // Returns its parent if that has just lost its second child.
  Cube *refute(Cube *cube);
  bool is_refuted();

private:
  std::mutex lock;
  std::deque<Cube> cubes; // the given ones come first
  const size_t roots;
  size_t open_roots, next_root = 0;

  Cube *next_open_root();
};

#endif
