#!/usr/bin/env bats
load helpers

# bats test_tags=long
@test "overlap: is found in any family, within the limit of work for trees and pinwheels" {
  "$BUILD/tests/overlap"
}
