#!/usr/bin/env bats
# Checkpoints, shares and estimates in the library, on the CPU and under both strategies.

load helpers

holds() {
  "$BUILD/tests/shares" cpu "$@"
}

@test "shares: stopping and resuming at random points changes no answer and no count" {
  require_gmp
  holds resumes_to_the_same_result:20
}

@test "shares: a long search that moves to an even frontier loses no model and repeats none" {
  require_gmp
  holds counts_across_a_new_frontier
}

@test "shares: the counts of all shares add up, also when some are split again" {
  require_gmp
  holds shares_add_up:40
}

@test "shares: a split gets more cubes than the pool holds at once" {
  require_gmp
  holds splits_past_the_pool:6
}

# bats test_tags=long
@test "shares: a single model is in exactly one share" {
  require_gmp
  holds one_share_has_the_model:12
}

# bats test_tags=long
@test "shares: they are of even size, and together about that of the whole" {
  holds shares_are_even
}

# bats test_tags=long
@test "shares: a sample is near the true size of the tree" {
  holds estimates_the_tree:4
}
