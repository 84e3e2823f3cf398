# Local search. A broken walk never ends, hence the generous timeout.
load helpers

check() {
  timeout 600 "$BUILD/tests/walk" "$1"
}

@test "walk: finds a model of 1,000 satisfiable formulas of mixed shapes" {
  check models
}

@test "walk: solves large random formulas of each width" {
  check large
}

@test "walk: walkers on shared tables give the same model for the same seed" {
  check seed
}

@test "walk: stops when asked, and never refutes" {
  check stop
}

@test "walk: declines cubes and empty clauses by name" {
  check decline
}
