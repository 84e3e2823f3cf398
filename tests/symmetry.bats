#!/usr/bin/env bats
# Symmetries: what they save, and where they must not be used.
load helpers

setup() { cd "$BATS_TEST_TMPDIR" || return; }

holds() { "$BUILD/tests/symmetry" cpu "$@"; }

# searches STATUS STATS ARGUMENT...: the membrane search alone ends so, and leaves its figures.
searches() { run "-$1" "$PCUDASAT" --repeatable --device=cpu --stats="$2" "${@:3}"; }

membranes_in() { python3 -S -c 'import json, sys; print(json.load(sys.stdin)["membranes"])' <"$1"; }

@test "symmetry: false ones are refused, and every model has an image in the cubes" {
  holds refuses_false_symmetries keeps_an_image_of_each_model:5000 is_sound_under_any_tuning:1000
}

@test "symmetry: answers agree with brute force, also after stops" {
  holds agrees_with_brute_force:3000 resumes_to_the_same_answer:2000
}

@test "symmetry: breaking clauses leave a model, and only one of interchangeable rows" {
  holds breaking_leaves_a_model:1000 breaking_sorts_rows:50
}

@test "symmetry: counts, and cubes of the input, lose no model" {
  require_gmp
  holds spares_counts_and_cubes:1000
}

# bats test_tags=long
@test "symmetry: van der Waerden and Schur formulas on both sides of the known numbers" {
  for known in 'waerden 3 '{3:9,5:22,6:32,8:58,9:77} 'waerden 4 '{4:35,5:55} schur\ {2:5,3:14,4:45}; do
    read -ra family <<<"${known%:*}"
    generate "${family[@]}" $((${known#*:} - 1)) >below.cnf
    generate "${family[@]}" "${known#*:}" >at.cnf
    searches 10 stats below.cnf
    check_answer SATISFIABLE below.cnf
    searches 20 stats at.cnf
    check_stats stats 'symmetries > 0'
  done
}

# bats test_tags=long
@test "symmetry: a reflection nearly halves the tree, at any thread count, unless it is turned off" {
  generate waerden 3 10 97 >mirror.cnf
  searches 20 whole --no-symmetry mirror.cnf
  [[ $output != *symmetry* ]]
  check_stats whole 'symmetries == symmetry_cubes == 0'
  searches 20 half --threads=1 mirror.cnf
  [[ $output == *'c symmetry: 1 generators, '*' cubes'* ]]
  check_stats half "symmetries == 1 < symmetry_cubes and 1.7 * membranes < $(membranes_in whole)"
  check_stats half '0 < seconds["symmetry"] < seconds["search"]'
  searches 20 again --threads=2 mirror.cnf
  check_stats again "membranes == $(membranes_in half)"
}

@test "symmetry: pigeons and parities need next to no search, and a random formula has none" {
  generate pigeonhole 16 >holes.cnf
  searches 20 stats -t 120 holes.cnf
  check_stats stats 'membranes < 100'
  # Each edge of a 5 by 5 torus is a variable, and just one corner has an odd number of true ones.
  python3 -c 'print("p cnf 50 200")
for at in range(25):
  edges = at + 1, at // 5 * 5 + (at + 1) % 5 + 1, at + 26, (at + 5) % 25 + 26
  for signs in range(16):
    if bin(signs).count("1") % 2 == (at > 0):
      print(*(-edge if signs >> i & 1 else edge for i, edge in enumerate(edges)), 0)' >parity.cnf
  searches 20 stats -t 120 parity.cnf
  check_stats stats 'membranes < 100'
  generate random 3 100 --ratio 5 >random.cnf
  searches 20 stats random.cnf
  check_stats stats 'symmetries == 0'
}

@test "symmetry: a formula with too many to find is still decided" {
  awk 'BEGIN { print "p cnf 4000 2000"; for (i = 1; i < 4000; i += 2) print i, i + 1, 0 }' >pairs.cnf
  run -10 "$PCUDASAT" -t 60 pairs.cnf
  check_answer SATISFIABLE pairs.cnf
}

@test "symmetry: proofs, lists and shares do without" {
  generate pigeonhole 5 >holes.cnf
  for engine in membrane auto; do
    proves holes.cnf --engine=$engine --device=cpu --stats=stats
    check_stats stats 'symmetries == 0'
  done
  generate queens 6 >queens.cnf
  [ "$("$PCUDASAT" --all --device=cpu queens.cnf | grep -c '^v')" -eq 4 ]
  require_gmp
  generate queens 8 >queens.cnf
  counts 92 --no-simplify --device=cpu --checkpoint=kept queens.cnf
  "$PCUDASAT" -q --device=cpu --split=3 --output=out queens.cnf
  [ "$(sum_counts out/*.icnf)" -eq 92 ]
}

@test "symmetry: an estimate is of the smaller tree, and of the whole tree's proof" {
  generate waerden 4 4 35 >mirror.cnf
  searches 20 half --evolution=probing mirror.cnf
  searches 20 whole --evolution=probing mirror.cnf proof
  searches 0 stats --evolution=probing --estimate --set=sample.seconds=1e6 mirror.cnf
  check_stats stats "estimated_membranes == $(membranes_in half) < $(membranes_in whole) / 1.5"
  check_stats stats "0.8 < estimated_proof_bytes / $(wc -c <proof) < 1.25"
}

# stopped FORMULA: leaves in ./kept a checkpoint from below the cubes of a symmetry.
stopped() {
  run -115 interrupt TERM 'c step 50:' 0 \
    "$PCUDASAT" --repeatable --device=cpu --threads=1 --trace --stats=stats --checkpoint=kept "$1"
  grep -q '^a .* .*0' kept
  check_stats stats 'symmetries == 1'
}

# bats test_tags=long
@test "symmetry: a checkpoint gives the answer however it goes on, and no count or proof" {
  generate waerden 3 12 135 >unsat.cnf
  stopped unsat.cnf
  refused 'cannot be counted' --count kept
  refused 'cannot be counted' --all kept
  refused 'made without --count' --count --checkpoint=kept unsat.cnf
  refused 'gives no proof' kept proof
  "$PCUDASAT" -q --device=cpu --split=2 --output=out kept
  refused 'cannot be counted' --count out/share-1.icnf
  for share in out/*.icnf; do searches 20 stats "$share"; done
  searches 20 stats --no-symmetry --checkpoint=kept unsat.cnf
  rm kept
  generate waerden 3 11 113 >sat.cnf
  in_stints 10 --engine=membrane --device=cpu --threads=1 sat.cnf
  check_answer SATISFIABLE sat.cnf
  searches 10 stats kept
  check_answer SATISFIABLE sat.cnf
}
