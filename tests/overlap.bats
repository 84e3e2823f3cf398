#!/usr/bin/env bats
load helpers

@test "overlap: is found in any family, within the limit of work for trees and pinwheels" {
  "$BUILD/tests/overlap"
}
