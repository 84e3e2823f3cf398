#!/usr/bin/env bats
# Checkpoints, shares and estimates on the GPU.
load helpers

setup() {
  require_gpu
  cd "$BATS_TEST_TMPDIR" || return
}

@test "GPU shares: stops, splits and samples, under both strategies" {
  "$BUILD/tests/shares" gpu resumes_to_the_same_result:4 shares_add_up:8 one_share_has_the_model:4 \
    shares_are_even estimates_the_tree:2
}

@test "GPU shares: a checkpoint made at a signal goes on to the same count" {
  require_gmp
  generate random 3 150 --ratio 3.8 >loose.cnf
  expected=$("$PCUDASAT" -q --count --device=gpu loose.cnf | tail -n 1)
  generate random 5 150 >slow.cnf
  run -115 interrupt TERM 'step 100:' 0 "$PCUDASAT" --device=gpu --trace --checkpoint=slow slow.cnf
  [ "$(grep -c '^a ' slow)" -gt 1000 ]
  run -0 "$PCUDASAT" --count --device=cpu --threads=1 -t 0.3 --checkpoint=kept loose.cnf
  counts "${expected##* }" --device=gpu --checkpoint=kept loose.cnf
}

@test "GPU shares: their proofs join into one" {
  generate random 3 200 --ratio 4.4 >unsat.cnf
  "$PCUDASAT" -q --device=gpu --split=2 --output=out unsat.cnf cover
  for share in out/*.icnf; do run -20 "$PCUDASAT" --device=gpu "$share" "$share.drat"; done
  cat out/*.drat cover >proof
  check_proof unsat.cnf proof
}
