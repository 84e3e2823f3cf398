// The cubes that the members of a portfolio work on. They are dealt out in turn, again and again
// until they are refuted, so no member ever waits for work, and one that is paused holds nothing
// up.
#ifndef SRC_CADICAL_OPEN_CUBES_HPP
#define SRC_CADICAL_OPEN_CUBES_HPP

#include <atomic>
#include <mutex>
#include <utility>
#include <vector>

#include "src/formula/formula.h"

struct Cube {
  const int32_t *literals = nullptr; // closed by 0
  std::atomic<bool> is_refuted = false;
};

struct OpenCubes {
  explicit OpenCubes(const Lists &given); // which must outlive it

  // NULL if none is open.
  Cube *take(bool from_back);

  // Returns the number of the first cube that is still open, and of the one after the last.
  std::pair<size_t, size_t> refute(Cube *cube);

private:
  std::mutex lock;
  std::vector<Cube> cubes;
  size_t first = 0, end;
  size_t turns[2] = {0, SIZE_MAX}; // the next cube from the front, and from the back
};

#endif
