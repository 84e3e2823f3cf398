// The cubes that the members of a portfolio work on: those that were given, and under each a binary
// tree of divisions. A member goes where the fewest others are, so none ever waits for work, and
// one that is paused holds nothing up.
#ifndef SRC_CADICAL_TREE_HPP
#define SRC_CADICAL_TREE_HPP

#include <atomic>
#include <deque>
#include <mutex>
#include <utility>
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

  // These two give an open cube, or NULL if there is none. The given cubes are taken in turn,
  // from the front or the back.
  Cube *take_root(bool from_back);
  Cube *take_leaf(bool from_back);
  static void leave(Cube *leaf);

  // Does nothing if another member was sooner.
  void divide(Cube *leaf, int32_t literal);

  // Returns its parent if that has just lost its second child.
  Cube *refute(Cube *cube);

  // The numbers of the first given cube that is open, and of the one after the last.
  std::pair<size_t, size_t> open_range();

private:
  std::mutex lock;
  std::deque<Cube> cubes;          // the given ones come first
  size_t first = 0, end;           // as in open_range
  size_t turns[2] = {0, SIZE_MAX}; // the next given cube from the front, and from the back

  Cube *next_open_root(bool from_back);
};

#endif
