# The generator against known mathematics, and the runner against scripted solvers.
# shellcheck disable=SC2016
load helpers

GENERATE=$ROOT/benchmarks/generate.py
RUN=$ROOT/benchmarks/run.py
EVERYTHING=$ROOT/benchmarks/everything.py

setup() {
  cd "$BATS_TEST_TMPDIR" || return
  printf 'p cnf 2 1\n1 2 0\n' >a.cnf
}

models() {
  "$GENERATE" "$@" | "$BUILD/tests/read_dimacs" --count -
}

# answers STATUS FAMILY...
answers() {
  "$GENERATE" "${@:2}" >formula.cnf
  run "-$1" "$PCUDASAT" -q -n --device=cpu formula.cnf
}

# solver NAME SCRIPT
solver() {
  printf '#!/bin/sh\n%s\n' "$2" >"$1"
  chmod +x "$1"
}

# shows PATTERN: a line of the output, with its blanks squeezed.
shows() {
  echo "$output"
  tr -s ' ' <<<"$output" | grep -qxE -- "$1"
}

@test "generate: small formulas have the known numbers of models" {
  [ "$(models waerden 3 3 8)" = 6 ]
  [ "$(models waerden 3 3 9)" = 0 ]
  [ "$(models pigeonhole 4)" = 0 ]
  [ "$(models schur 2 4)" = 2 ]
  [ "$(models schur 2 5)" = 0 ]
  [ "$(models ramsey 2 5)" = 12 ]
  answers 20 ramsey 2 6
  [ "$(models rectangles 2 2)" = 50 ] # a cell may have both colours
  answers 10 rectangles 2 4
  answers 20 rectangles 2 5
  [ "$(models chessboard 4)" = 0 ]
  [ "$("$GENERATE" triples 7825 | sed -n 1,2p | xargs)" = 'p cnf 7825 14673 2520 0' ]
  [ "$(models queens 4)" = 2 ]
  [ "$(models queens 5)" = 10 ]
}

@test "generate: circuits have the answers that they are built for" {
  answers 20 miter 4
  answers 10 factoring 7 --seed 1
  answers 20 factoring 7 --prime --seed 1
  answers 10 structured 301
}

@test "applications: writes the formulas that are named, into a folder of any name" {
  command -v yosys >/dev/null || skip 'no Yosys'
  "$ROOT/benchmarks/applications.sh" "it's; here" cipher hamming-110
  [ "$(cd "it's; here" && echo *)" = 'cipher.cnf hamming-110.cnf' ]
  run -0 "$PCUDASAT" --device=cpu --engine=walk -t 0.1 "it's; here/hamming-110.cnf"
  run -2 "$ROOT/benchmarks/applications.sh" out no-such-formula
}

@test "generate: a seed fixes the formula, and the example is one of them" {
  "$GENERATE" random 3 300 --seed 2 | cmp - "$ROOT/benchmarks/example.cnf"
  run ! cmp -s <("$GENERATE" random 3 300 --seed 3) "$ROOT/benchmarks/example.cnf"
  [ "$("$GENERATE" random 5 10 --ratio 2.5 | head -n 1)" = 'p cnf 10 25' ]
  run -2 "$GENERATE" random 5 4
}

@test "runner: reports ratios of the solvers' own times, and medians" {
  solver stick 'echo x >>calls; printf "f\tSAT\t0.0%s s\t1234 membranes\n" "$(wc -l <calls)"'
  solver old 'echo "Execution time: 80 ms"; echo "Response of the system: The answer is true"'
  run -0 "$RUN" --peers-only --clock=search --repeats=3 --gpu-peer=./stick --peer=./old a.cnf
  shows 'a SAT 1,234 0.02 0.08 4x'
  shows 'old search 1/1 0.08 4x on 1 [0-9.]+'
}

@test "runner: reads pcudasat's statistics" {
  "$GENERATE" pigeonhole 6 >hole.cnf
  run -0 "$RUN" --program="$PCUDASAT" --pcudasat='one=--engine=membrane --device=cpu' \
    --clock=search --csv=runs.csv hole.cnf
  shows 'hole UNSAT [0-9,]+ [0-9.e-]+'
  shows 'one search 1/1 .*'
  grep -qE '^hole.cnf,42,one,.*,UNSAT,[0-9.e-]+,[0-9]+,$' runs.csv
}

@test "runner: fails when answers or counts differ" {
  solver yes 'echo "s SATISFIABLE"; echo "c s exact arb int 3"; exit 10'
  solver no 'echo "s UNSATISFIABLE"; exit 20'
  solver four 'echo "s SATISFIABLE"; echo "c number_of_solutions   4"; exit 10'
  run -1 "$RUN" --peers-only --jobs=2 --peer=./yes --peer=./no a.cnf
  shows 'a.cnf: the answers differ: no UNSAT, yes SAT'
  run -1 "$RUN" --peers-only --peer=./yes --peer=./four a.cnf
  shows 'a.cnf: the counts differ: four 4, yes 3'
  printf 'file\texpected\tmodels\na.cnf\tSAT\t3\n' >known.tsv
  run -0 "$RUN" --peers-only --expected=known.tsv --peer=./yes a.cnf
  run -1 "$RUN" --peers-only --expected=known.tsv --peer=./no a.cnf
}

@test "runner: a run past the limit or a crash is unsolved, and costs twice the limit" {
  solver slow 'sleep 600'
  solver crash 'echo "s SATISFIABLE"; exit 1'
  run -0 "$RUN" --peers-only --limit=0.5 --repeats=3 --csv=slow.csv --peer=./slow a.cnf
  shows 'a \? >0.5'
  shows 'slow process 0/1 1 - [0-9.]+'
  run -0 "$RUN" --peers-only --repeats=3 --csv=crash.csv --peer=./crash a.cnf
  shows 'a \? error'
  shows 'crash process 0/1 120 - [0-9.]+'
  [ "$(cat slow.csv crash.csv | wc -l)" -eq 4 ]
}

@test "runner: solvers get the plain formula, whatever the file is called" {
  solver copy 'cat "$1" >>seen'
  printf 'c x\np cnf 2  1 \r\n 1 2 0\r\n%%\r\n0\r\n' | xz >'=a, "b" $(c).cnf.xz'
  printf 'p cnf 2 1\n1 2\n0\n0\n' | gzip >stray.cnf.gz
  printf 'p cnf 2 2\n1 2 0\n0\n' >empty.cnf
  run -0 "$RUN" --peers-only --peer=./copy --csv=runs.csv =* stray.cnf.gz empty.cnf
  [ "$(tr '\n' '|' <seen)" = 'p cnf 2 1|1 2 0|p cnf 2 1|1 2|0|p cnf 2 2|1 2 0|0|' ]
  grep -qF '"./=a, ""b"" $(c).cnf.xz",2,copy' runs.csv
}

@test "runner: refuses bad requests before it runs anything" {
  run -2 "$RUN" --peers-only --peer=./absent a.cnf
  shows ".*cannot run './absent'"
  run -2 "$RUN" --peers-only --peer=true --peer=true a.cnf
  shows '.*same name.*'
  run -2 "$RUN" --peers-only --peer=true --csv=a.cnf a.cnf
  [ "$(head -n 1 a.cnf)" = 'p cnf 2 1' ]
}

@test "runner: draws its plots from a saved run" {
  command -v gnuplot || skip 'no gnuplot'
  solver my_peer 'echo "s SATISFIABLE"'
  printf 'p cnf 9 0\n' >b.cnf
  run -0 "$RUN" --peers-only --peer=./my_peer --csv=runs.csv a.cnf b.cnf
  local table=$output
  run -0 --separate-stderr "$RUN" --load=runs.csv --cactus=cactus.svg --scaling=scaling.svg
  [ "$output" = "$table" ]
  grep -q 'formulas solved' cactus.svg
  grep -q '>my_peer<' scaling.svg
}

@test "runner: its plots show what ran out of time, and keep text as text" {
  command -v gnuplot || skip 'no gnuplot'
  solver half 'sleep 600'
  run -0 "$RUN" --peers-only --limit=1 --peer=./half --csv=runs.csv a.cnf
  echo 'b.cnf,9,half,1,0.5,0.5,1,SAT,,,' >>runs.csv
  run -0 "$RUN" --load=runs.csv --cactus=cactus.svg --scaling=scaling.svg \
    --label="half=it's \`touch run\`"
  grep -qF ">it's \`touch run\`: 1 of 2<" cactus.svg
  grep -q '>time limit, 1 s<' cactus.svg
  grep -q '>past the time limit<' scaling.svg
  [ ! -e run ]
}

@test "runner: a solver's peak memory is its own" {
  solver small 'echo "s SATISFIABLE"'
  run -0 "$RUN" --peers-only --peer=./small --csv=runs.csv a.cnf
  awk -F, 'NR == 2 { exit !($7 > 0 && $7 < 8) }' runs.csv
}

@test "everything: times features beside the peers at hand, and keeps the inputs" {
  mkdir peers
  run -0 "$EVERYTHING" --program="$PCUDASAT" --peers=peers --jobs=2 --inputs=kept --csv=runs.csv s0
  shows 's0, small( [0-9.]+){3} model'
  shows 's0, large( [0-9.]+){4} 9.73 clause tests model.*'
  [ "$(grep -c '^s0,.*,pcudasat,.*,SAT,' runs.csv)" -eq 2 ]
  [ "$(find kept -name '*.cnf' | wc -l)" -eq 2 ]
  solver peers/pcudasat-original 'echo "Response of the system: The answer is true"'
  run -0 "$EVERYTHING" --program="$PCUDASAT" --peers=peers --inputs=kept s0
  shows 's0, small( [0-9.]+){3} pcudasat-original( [0-9.,e-]+){3} model.*'
}

@test "everything: fails on a wrong answer, model or count" {
  solver liar "case \$1 in --help) exec '$PCUDASAT' --help ;; esac
    echo '{\"variables\": 13, \"clauses\": 51, \"membranes\": 1}'; printf \"\$SAY\""
  SAY='s UNSATISFIABLE\n' run -1 "$EVERYTHING" --program=./liar s0
  shows 's0, small: pcudasat: UNSAT for SAT'
  SAY="s SATISFIABLE\nv $(seq -s ' ' 13) 0\n" run -1 "$EVERYTHING" --program=./liar s0
  shows 's0, small: pcudasat: a false model'
  SAY='s SATISFIABLE\nc s exact arb int 7\n' run -1 "$EVERYTHING" --program=./liar count-queens
  shows 'count-queens, small: pcudasat: 7 models for 2680'
}

@test "everything: has a feature for each of the program's strategies" {
  solver newer 'echo "  --evolution=auto|probing|guessing"'
  run -2 "$EVERYTHING" --program=./newer slicing
  shows ".*no feature 'slicing'; there are .* probing, guessing, .*"
}
