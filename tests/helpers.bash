# Loaded by every suite. BUILD names the build folder under test.
# shellcheck disable=SC2034
bats_require_minimum_version 1.5.0

ROOT=$(cd "$BATS_TEST_DIRNAME/.." && pwd)
BUILD=${BUILD:-$ROOT/build}
PCUDASAT=$BUILD/pcudasat
MOCKED=$BUILD/tests/mocked # with the GPUs of MOCK_GPUS; see tests/mock/gpus.c
SHARED=${SHARED:-$ROOT/../shared}
unset PCUDASAT_OPTIONS DEFAULT_DEVICE

# For --set: the trials get all the time, and every finding is followed.
EAGER_TRIALS=trial.delay=0,trial.least=0,trial.share=1,trial.fraction=1e6,trial.plain_fraction=1e6
EAGER_TRIALS+=,trial.margin=0,trial.timing=1e-4,trial.cpu_width=4,tune.hope=1

# Tests that go through every byte or line take only every seventh where the rounds are few.
STRIDE=$((${ROUNDS_PERCENT:-100} < 50 ? 7 : 1))

# works OPTION...: the program solves the empty formula with those options.
works() {
  local status=0
  echo 'p cnf 0 0' | "$PCUDASAT" "$@" >/dev/null 2>&1 || status=$?
  [ "$status" -eq 10 ]
}

require_gpu() { works --device=gpu || skip 'no GPU'; }
require_cadical() { works --engine=cdcl || skip 'built without CaDiCaL'; }
require_gmp() { works --device=cpu --count || skip 'built without GMP'; }
require_shared() { [ -d "$SHARED/cnf" ] || skip 'no ../shared/cnf'; }

require_unsanitized() {
  if grep -q '__[at]san_init' "$PCUDASAT"; then skip 'a sanitizer needs the address space'; fi
}

generate() { python3 -S "$ROOT/benchmarks/generate.py" "$@"; }

# An unsatisfiable formula that no engine finishes on any device.
endless_formula() { generate random 3 2000 --ratio 4.8; }

# Two chains that compute one parity and disagree: nothing for CDCL, and 2^N membranes.
parity_chains() {
  python3 -c 'import itertools, sys
n = int(sys.argv[1])
gates = [(i, base + i, base + i + 1) for base in (n, 2 * n + 1) for i in range(1, n + 1)]
print("p cnf", 3 * n + 2, 4 * len(gates) + 4)
print(n + 1, 0, 2 * n + 2, 0, 2 * n + 1, 0, -(3 * n + 2), 0)
for (a, b, c), s, t in itertools.product(gates, (1, -1), (1, -1)):
    print(s * a, t * b, -s * t * c, 0)' "$1"
}

# A chain of implications that is too long for the search, and on which a walk always seems to gain.
chain_and_pigeons() {
  generate pigeonhole 6 | awk -v n=40000 '/^p/ { v = $3; print "p cnf", v + n, $4 + n - 1; next } 1
    END { for (i = v + 1; i < v + n; i++) print -i, i + 1, 0 }'
}

# check_answer WORD [FORMULA]: $output is competition output with the verdict WORD, and with a
# whole model of the plain DIMACS file FORMULA if one is named.
# shellcheck disable=SC2154
check_answer() { python3 -S "$ROOT/tests/support/check_answer.py" "$@" <<<"$output"; }

# check_error TEXT: after `run --separate-stderr`, one line of error holds TEXT, and no verdict.
# shellcheck disable=SC2154
check_error() {
  [ "$status" -eq 1 ]
  [ "${#stderr_lines[@]}" -eq 1 ]
  [[ $stderr == 'pcudasat: error: '*"$1"* ]]
  [[ $'\n'$output != *$'\n'[sv]' '* ]]
}

# refused TEXT ARGUMENT...: the program answers those arguments with an error that holds TEXT.
refused() {
  run --separate-stderr "$PCUDASAT" "${@:2}"
  check_error "$1"
}

# check_proof FORMULA PROOF: our checker accepts the proof, and so does drat-trim if it is at hand.
check_proof() {
  "$BUILD/tests/check_proof" "$1" "$2"
  if command -v drat-trim >/dev/null && grep -q '^p cnf' "$1"; then
    [[ $(drat-trim "$1" "$2") == *'s VERIFIED'* ]]
  fi
}

# proves FORMULA OPTION...: the program refutes the formula, and leaves a good proof in ./proof.
proves() {
  run -20 "$PCUDASAT" "${@:2}" "$1" proof
  check_answer UNSATISFIABLE
  check_proof "$1" proof
}

# counts NUMBER ARGUMENT...: --count gives that number.
# shellcheck disable=SC2154
counts() {
  run "$PCUDASAT" --count "${@:2}"
  [ "${lines[-1]}" = "c s exact arb int $1" ]
  [ "$status" -eq "$([ "$1" = 0 ] && echo 20 || echo 10)" ]
}

# check_stats FILE CONDITION: a Python expression over the members of a --stats file holds.
check_stats() {
  python3 -S -c 'import json, sys
stats = json.load(open(sys.argv[1], encoding="utf-8"))
assert eval(sys.argv[2], dict(stats)), stats' "$@"
}

# interrupt SIGNAL TEXT SECONDS COMMAND...: sends SIGNAL that long after COMMAND has printed TEXT.
# Until then COMMAND can print only a few kilobytes more, so one with --trace cannot run far ahead.
# Ends with COMMAND's status, or with 100 plus the signal's number if a signal killed it.
interrupt() { python3 -S "$ROOT/tests/support/interrupt.py" "$@"; }

# await COMMAND...: tries COMMAND until it succeeds, and gives up only on what must be a hang.
await() {
  local deadline=$((SECONDS + 120))
  until "$@"; do
    ((SECONDS < deadline)) || return
    sleep 0.05
  done
}

# limited OPTION VALUE COMMAND...: runs COMMAND under that soft ulimit.
limited() { (ulimit -S "$1" "$2" && exec "${@:3}"); }

# in_stints STATUS ARGUMENT...: runs with the checkpoint ./kept and ever longer time limits, until
# the answer comes with that status. At least one limit must have struck.
in_stints() {
  local limit=1 stops=0
  while run "$PCUDASAT" -t "${limit}e-3" --checkpoint=kept "${@:2}" && [ "$status" -eq 0 ]; do
    limit=$((limit * 4 / 3 + 2)) stops=$((stops + 1))
  done
  [ "$status" -eq "$1" ]
  [ "$stops" -gt 0 ]
}

# sum_counts FILE...: prints the sum of their model counts.
sum_counts() {
  local file
  for file; do "$PCUDASAT" -q --count "$file" || true; done |
    python3 -S -c 'import sys; print(sum(int(l.split()[-1]) for l in sys.stdin if "exact" in l))'
}
