#!/usr/bin/env bats
# Counts and lists under a projection, --models, and independent parts.
load helpers

setup() {
  cd "$BATS_TEST_TMPDIR" || return
  export PCUDASAT_OPTIONS=--device=cpu
  printf 'p cnf 4 2\n1 2 0\n-1 -2 3 0\n' >small.cnf
}

require_soak() { ((${ROUNDS_PERCENT:-0} >= 100)) || skip 'only in make soak'; }

# with COMMENTS: small.cnf after those lines.
with() { printf '%b\n' "$1" | cat - small.cnf; }

@test "projection: counts, lists and splits agree with brute force and with plain solving" {
  require_gmp
  "$BUILD/tests/projection" cpu projects_like_brute_force:100 finds_hard_witnesses:10 \
    splits_on_shown_variables:6 sees_through_renamed_horn_clauses:100 shares_a_list_with_a_rival
}

@test "projection: so do whole jobs, with simplifying, parts and either engine" {
  require_gmp
  "$BUILD/tests/projection" cpu jobs_agree_with_brute_force:200
}

# bats test_tags=long
@test "projection: has the competition's form, also over all variables or none" {
  require_gmp
  run -10 "$PCUDASAT" -q --count --stats=stats <(with 'c t pmc\nc p show 1 2 0')
  [ "$output" = $'s SATISFIABLE\nc s type pmc\nc s log10-estimate 0.477121254719662\nc s exact arb int 3' ]
  check_stats stats 'models == "3" and projected_variables == 2'
  counts 10 <(with 'c p show 4 3 2 1 0')
  [ "${lines[-3]}" = 'c s type pmc' ]
  counts 1 <(with 'c p show 0')
  counts 1 --project=none small.cnf
  counts 0 --project=none <<<$'p cnf 2 4\n1 2 0 1 -2 0 -1 2 0 -1 -2 0'
  run -10 "$PCUDASAT" -q --all --project=none small.cnf
  [ "$output" = $'v 0\ns SATISFIABLE' ]
}

# bats test_tags=long
@test "projection: is read however it is spelled, and --project overrides the file" {
  require_gmp
  for comments in 'c ind 1 2 4 0' 'c p show 1 0\nc p show 4 2 2 0' 'C  P\tShow +1 02 4\r' \
    'c ind 4 2 1 0\nc p show 1 2 4 0'; do
    counts 6 <(with "$comments")
  done
  counts 6 <(cat small.cnf - <<<'c p show 1 2 4 0')
  for list in 1-2,4 '4, 1, 2' '1 2 4' 1-2,2-2,4; do counts 6 --project="$list" <(with 'c ind 9 0'); done
}

# bats test_tags=long
@test "projection: one that is in doubt refuses a count by its cause, and leaves solving alone" {
  for case in 'c p show 1 x 0:no variable' 'c ind -1 0:no variable' 'c p show 1,2 0:no variable' \
    'c p show:no list' 'c t pmc:none is named' 'c p show 5 0:variable 5, but' \
    'c ind 1 0\nc p show 2 0:different projections' 'c ind 1 0\nc p weight 1 0.5 0:weights'; do
    refused "${case#*:}" --count <(with "${case%:*}")
  done
  run -10 "$PCUDASAT" <(with 'c p show 1 0\nc ind 9 x 0')
  run -10 "$PCUDASAT" <(with 'c p show 1 0')
  check_answer SATISFIABLE small.cnf
  for list in '' 0 2-1 1- -1 1..3 '1;2' all; do refused '--project takes' --count --project="$list" small.cnf; done
  refused 'variable 99999999999, but' --count --project=1-99999999999 small.cnf
  refused '--project needs' --project=1 small.cnf
  refused 'P system takes no projection' -s 2 --count --project=1 small.cnf
  refused 'cube has variable 2' --count --project=1 <<<$'p inccnf\n1 2 0\na 1 0\na -1 2 0'
}

# bats test_tags=long
@test "projection: the 471 subsets are counted and listed under every strategy and engine" {
  require_gmp
  generate subsets 20 8 >subsets.cnf
  for options in --repeatable '--evolution=probing --no-simplify'; do
    read -ra words <<<"$options"
    counts 471 "${words[@]}" subsets.cnf
    run -10 "$PCUDASAT" -q --all "${words[@]}" subsets.cnf
    [ "$(sort -u <<<"$output" | grep -cE '^v( -?[0-9]+){19} -?20 0$') ${#lines[@]}" = '471 472' ]
  done
  require_cadical
  counts 471 --engine=cdcl --set=parts.work=0,parts.leaf_work=0 subsets.cnf
}

# bats test_tags=long
@test "projection: CDCL counts and lists a formula that is too large for the search" {
  require_soak
  require_gmp
  require_cadical
  awk 'BEGIN { print "p cnf 33000 32999"; for (i = 1; i < 33000; i++) print -i, i + 1, 0 }' >chain.cnf
  counts 4 --no-simplify --project=1,500,33000 chain.cnf
  run -10 "$PCUDASAT" -q --all --no-simplify --project=1,33000 chain.cnf
  [ "$(LC_ALL=C sort <<<"$output" | xargs)" = 's SATISFIABLE v -1 -33000 0 v -1 33000 0 v 1 33000 0' ]
}

# bats test_tags=long
@test "projection: shares record it, and their counts add up" {
  require_gmp
  generate subsets 26 10 >subsets.cnf
  "$PCUDASAT" -q --count --split=3 --output=out subsets.cnf
  [ "$(sum_counts out/*)" = 170 ]
  grep -x 'c pcudasat-icnf version 2' out/share-1.icnf
  grep -x 'c pcudasat-icnf show 1-26' out/share-1.icnf
  refused 'another projection, 1-26' --count --project=1-25 out/share-1.icnf
  refused 'split only with --count' --split=2 --output=finer out/share-1.icnf
  "$PCUDASAT" -q --split=2 --output=plain small.cnf
  refused 'made without a projection' --count --project=1 plain/share-1.icnf
  run -0 "$PCUDASAT" --count --estimate --stats=stats subsets.cnf
  check_stats stats 'estimated_membranes > 100'
}

# bats test_tags=long
@test "projection: a checkpoint goes on under its own, and no other" {
  require_gmp
  generate subsets 30 11 >subsets.cnf
  in_stints 10 --count subsets.cnf
  [ "${lines[-1]}" = 'c s exact arb int 363' ]
  counts 363 kept
  [ "${lines[-3]}" = 'c s type pmc' ]
  refused 'over the projection 1-30' --count --project=1-29 --checkpoint=kept subsets.cnf
}

# bats test_tags=long
@test "--models stops after so many, and lists all if there are fewer" {
  run -10 "$PCUDASAT" --models=3 --stats=stats <<<'p cnf 200 0'
  [ "$(sort -u <<<"$output" | grep -c '^v') ${lines[-1]}" = '3 s SATISFIABLE' ]
  check_stats stats 'stopped == "model limit" and answer == "SAT" and "models" not in dir()'
  run -10 "$PCUDASAT" -q --models=2 --project=1,2 small.cnf
  [ "${#lines[@]}" -eq 3 ]
  run -10 "$PCUDASAT" --models=4 --project=1,2 --stats=stats small.cnf
  check_stats stats 'stopped == "answer" and models == "3"'
  refused '--models cannot go with --count' --models=1 --count small.cnf
  refused '--models takes' --models=0 small.cnf
}

# bats test_tags=long
@test "parts: loose clauses and many small parts are counted at once" {
  require_gmp
  awk 'BEGIN { print "p cnf 87 25"; for (i = 0; i < 25; i++) print 3 * i + 1, 3 * i + 2, 3 * i + 3, 3 * i + 4, 0 }' >linked.cnf
  counts "$(python3 -Sc 'f = t = 1
for _ in range(25): f, t = 3 * f + 4 * t, 4 * (f + t)
print(f + t << 11)')" -t 60 linked.cnf
  awk 'BEGIN { print "p cnf 40000 20000"; for (i = 1; i < 40000; i += 2) print i, i + 1, 0 }' >pairs.cnf
  counts "$(BC_LINE_LENGTH=0 bc <<<'3^20000')" -t 60 pairs.cnf
}

# bats test_tags=long
@test "parts: an estimate does not wait for a long count on the host" {
  require_soak
  require_gmp
  generate random 3 200 --ratio 1.5 >loose.cnf
  run -0 "$PCUDASAT" --count --estimate --no-tune --set=sample.seconds=0.02 -t 60 --stats=stats loose.cnf
  check_stats stats 'stopped == "estimate"'
}

# bats test_tags=long
@test "parts: hard ones are searched one by one, also under checkpoints and shares" {
  require_gmp
  generate queens 8 | awk '/^p/ { print "p cnf", 3 * $3, 3 * $4 } /^[-1-9]/ { for (copy = 0; copy < 3; copy++) {
    for (i = 1; i < NF; i++) printf "%d ", $i + ($i < 0 ? -64 : 64) * copy; print 0 } }' >three.cnf
  PCUDASAT_OPTIONS+=' --set=parts.work=0,parts.leaf_work=0'
  counts 778688 --stats=stats three.cnf
  [ "$(grep -c 'counting an independent part' <<<"$output")" -eq 2 ]
  check_stats stats 'membranes < 10000'
  "$PCUDASAT" -q --count --split=3 --output=out three.cnf
  [ "$(sum_counts out/*)" = 778688 ]
  in_stints 10 --count three.cnf
  [ "${lines[-1]}" = 'c s exact arb int 778688' ]
}
