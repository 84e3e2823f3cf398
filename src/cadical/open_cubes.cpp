#include "src/cadical/open_cubes.hpp"

OpenCubes::OpenCubes(const Lists &given) : cubes(given.count), end(given.count) {
  const int32_t *literals = given.literals;
  for (Cube &cube : cubes) {
    cube.literals = literals;
    literals = list_after(literals);
  }
}

Cube *OpenCubes::take(bool from_back) {
  const std::lock_guard guard(lock);
  size_t &turn = turns[from_back];
  while (first < end) {
    if (turn < first || turn >= end)
      turn = from_back ? end - 1 : first;
    Cube *cube = &cubes[turn];
    turn = from_back ? turn - 1 : turn + 1;
    if (!cube->is_refuted)
      return cube;
  }
  return nullptr;
}

std::pair<size_t, size_t> OpenCubes::refute(Cube *cube) {
  const std::lock_guard guard(lock);
  cube->is_refuted = true;
  while (first < end && cubes[first].is_refuted)
    first++;
  while (first < end && cubes[end - 1].is_refuted)
    end--;
  return {first, end};
}
