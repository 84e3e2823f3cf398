# The reader, through a program that prints what was read. Inputs are written as printf's %b reads.
# shellcheck disable=SC2154
load helpers

READ=$BUILD/tests/read_dimacs
PLAIN='p cnf 3 2|1 -2 0|2 3 0'

setup() {
  cd "$BATS_TEST_TMPDIR" || return
}

# reads TEXT 'LINE|LINE' [OPTION]
reads() {
  printf '%b' "$1" >input
  run -0 "$READ" "${@:3}" input
  echo "$1 gave: $output"
  [ "${output//$'\n'/|}" = "$2" ]
}

# refuses TEXT LINE CAUSE [OPTION]
refuses() {
  printf '%b' "$1" >input
  run -1 "$READ" "${@:4}" input
  echo "$1 gave: $output"
  [ "${#lines[@]}" -eq 1 ]
  [[ $output == "input:$2: "*"$3"* ]]
}

# Refused, and --relaxed neither helps nor is offered.
always_refuses() {
  refuses "$@"
  [[ $output != *--relaxed* ]]
  refuses "$@" --relaxed
}

require_unpacking() {
  run "$READ" <(echo 'p cnf 0 0' | gzip)
  [[ $output != *libarchive-dev* ]] || skip 'built without libarchive'
}

@test "reader: line ends, blanks and spellings do not change the formula" {
  reads 'p cnf 3 2\n1 -2 0\n2 3 0\n' "$PLAIN"
  reads 'p cnf 3 2\r\n1 -2 0\r\n2 3 0\r\n' "$PLAIN"
  reads 'c x\rp cnf 3 2\r1 -2 0\r2 3 0' "$PLAIN"
  reads '\xef\xbb\xbfC x\nP CNF 3 2\n1 -2 0 2 3 0' "$PLAIN"
  reads '\n  p\tcnf   3\t2  \n\n\t1\n-2\n0\n\f+2 003 00\n\n' "$PLAIN"
}

@test "reader: comments may stand anywhere and hold anything" {
  reads 'c p cnf 9 9\nc\np cnf 3 2 c 1\n1\nc 0 %\n-2 0 c -1 0\nc\xff\xfe\n2 3 0\nc end' "$PLAIN"
  reads "c $(printf '1 0 %.0s' {1..40000})\np cnf 3 2\n1 -2 0 2 3 0" "$PLAIN"
}

@test "reader: keeps repeats, tautologies, empty clauses and unused variables" {
  reads 'p cnf 9 4\n1 1 0 2 -2 0 0 1 1 0' 'p cnf 9 4|1 1 0|2 -2 0|0|1 1 0'
  reads 'p cnf 0 0' 'p cnf 0 0'
  reads 'p cnf 0 1\n0' 'p cnf 0 1|0'
}

@test "reader: SATLIB's endings are not clauses" {
  reads 'p cnf 3 2\n1 -2 0\n2 3 0\n%\n0\n\n' "$PLAIN"
  reads 'p cnf 3 2\n1 -2 0\n2 3 0\n%' "$PLAIN"
  reads 'p cnf 3 2\n1 -2 0\n2 3 0\n0\n' \
    "c warning: ignored the lone 0 on line 4, after all declared clauses|$PLAIN"
  always_refuses 'p cnf 0 0\n0\n' 2 'an empty clause or an end marker'
  always_refuses 'p cnf 3 0\nc\n0' 3 'an empty clause or an end marker'
  refuses 'p cnf 1 1\n1 0\n0\n0\n' 4 'more clauses than the 1 declared'
  refuses 'p cnf 1 1\n1 0\n0\n-1 0\n' 4 'more clauses than the 1 declared'
  always_refuses 'p cnf 1 1\n1 0\n%\n0\n-1 0\n' 5 'text after the % end marker on line 3'
  always_refuses 'p cnf 1 1\n1\n%\n0\n' 2 'not closed by 0'
}

@test "reader: wrong counts and a missing header need --relaxed" {
  local clauses='1 -2 0\n2 3 0\n'
  refuses "p cnf 3 5\n$clauses" 1 '5 clauses declared, 2 found (--relaxed'
  reads "p cnf 3 5\n$clauses" "c warning: 5 clauses declared, 2 found|$PLAIN" --relaxed
  refuses "p cnf 3 1\n$clauses" 3 'more clauses than the 1 declared (--relaxed'
  reads "p cnf 3 1\n$clauses" "c warning: 1 clause declared, 2 found|$PLAIN" --relaxed
  refuses "p cnf 2 2\n$clauses" 3 'variable 3, but the header declares 2 variables (--relaxed'
  reads "p cnf 2 2\n$clauses" "c warning: 2 variables declared, 3 found|$PLAIN" --relaxed
  refuses "c\n$clauses" 2 'header is missing (--relaxed'
  reads "$clauses" "c warning: no 'p cnf' header|$PLAIN" --relaxed
}

@test "reader: --relaxed does not guess" {
  refuses '1 0\n0\n' 2 'an empty clause or an end marker' --relaxed
  refuses 'p cnf 1 9\n1 0\n0\n' 3 'an empty clause or an end marker' --relaxed
  refuses '1 0\np cnf 1 1\n-1 0\n' 2 "a clause before the 'p cnf' header" --relaxed
}

@test "reader: refuses bad headers" {
  always_refuses '' 1 'empty input'
  always_refuses 'c nothing\n' 1 "missing 'p cnf' header"
  always_refuses 'p\n' 1 'names no format'
  always_refuses 'p cnf 3\n1 0\n' 1 'clause count is missing'
  always_refuses 'p cnf 3 1 7\n1 0\n' 1 "extra text '7'"
  always_refuses 'p cnf -3 1\n1 0\n' 1 "bad variable count '-3'"
  always_refuses 'p cnf 1 1\n1 0\np cnf 1 1\n' 3 'a second header'
}

@test "reader: numbers never wrap around" {
  reads 'p cnf 268435455 1\n-268435455 0' 'p cnf 268435455 1|-268435455 0'
  always_refuses 'p cnf 268435456 0' 1 'variable count too large, the limit is 268435455'
  always_refuses 'p cnf 1 18446744073709551617\n1 0' 1 'clause count too large'
  for literal in 268435456 -2147483648 4294967297 -18446744073709551617; do
    always_refuses "p cnf 1 1\n$literal 0" 2 'literal too large'
  done
  always_refuses "p cnf 1 1\n$(printf '%0100d' 1) 0" 2 'bad token'
  refuses 'p cnf 1 99999999999999\n1 0' 1 '99999999999999 clauses declared, 1 found'
}

@test "reader: names a bad word and its line" {
  local head='c\r\np cnf 3 1\r'
  always_refuses "${head}1 2\n\nc" 3 'last clause is not closed by 0'
  always_refuses "${head}1 -0" 3 "'-0'"
  always_refuses "${head}1 - 2 0" 3 "stray '-'"
  always_refuses "${head}1-2 0" 3 "bad token '1-2'"
  always_refuses "${head}1.0" 3 "bad token '1.0'"
  always_refuses "${head}1, 2 0" 3 'a comma'
  always_refuses "${head}\xe2\x88\x921 0" 3 'non-ASCII'
  always_refuses "${head}\x1b[2J 0" 3 "'\x1b[2J'"
  always_refuses "${head}1 0\n\x00\x00" 4 'NUL byte'
  always_refuses "${head}1 0\nc \x00\x00" 4 'NUL byte'
}

@test "reader: names other formats" {
  always_refuses 'p wcnf 1 1 9\n9 1 0' 1 'WCNF (MaxSAT)'
  always_refuses 'h 1 0' 1 'WCNF (MaxSAT)'
  always_refuses 'p dnf 1 1\n1 0' 1 "format 'dnf'"
  always_refuses 'p cnf 1 1\na 1 0\n1 0' 2 'QDIMACS'
  always_refuses 'p cnf 2 1\nx1 2 0' 2 'XOR'
  always_refuses 'p cnf 2 1\nw 1 0.3\n1 2 0' 2 'weights are not supported'
  always_refuses 'p cnf 2 1\nvp 1 0\n1 2 0' 2 "write its projection as 'c p show'"
  always_refuses 'p pcnf 2 1 1\nvp 1 0\n1 2 0' 1 'projections and weights are not supported'
  always_refuses 'PK\x03\x04\x14\x00' 1 'packed by zip'
  always_refuses '\x04\x22\x4d\x18\x64' 1 'packed by lz4'
  always_refuses '<html>' 1 'not DIMACS'
  always_refuses '\x7fELF\x02\x01\x01\x00' 1 'binary data'
  always_refuses '\xff\xfep\x00 \x00' 1 'UTF-16'
  always_refuses '\x00p\x00 \x00c' 1 'UTF-16'
}

@test "reader: iCNF" {
  reads 'p inccnf\n1 2 0\n0\na -1 0\na 1\n5 0 a 0\n' 'p inccnf 5 2|1 2 0|0|a -1 0|a 1 5 0|a 0'
  reads 'p inccnf\n1 2 0\n' 'p inccnf 2 1|1 2 0'
  always_refuses 'p inccnf\n1 0\na 1 0\n-1 0\n' 4 'a clause after a cube'
  always_refuses 'p inccnf\n1 0\na 1 2\n' 3 'last cube is not closed'
  always_refuses 'p inccnf\n1 0\na' 3 'last cube is not closed'
  always_refuses 'p inccnf\n1\na 1 0\n' 2 'last clause is not closed'
  always_refuses 'a 1 0\n' 1 "without the 'p inccnf' header"
}

@test "reader: notes comments that change what a count means" {
  reads 'p cnf 1 0\nc p show 1 0' 'c shows 1|p cnf 1 0'
  reads 'c\nc  ind\t1 0\np cnf 1 0' 'c shows 1|p cnf 1 0'
  reads 'c p show 9 1 0\np cnf 9 0\nc p show 5 3 4 8 0' 'c shows 1,3-5,8-9|p cnf 9 0'
  reads 'c t pmc\nc ind 0\np cnf 1 0' 'c shows none|p cnf 1 0'
  reads 'p cnf 1 0\nc p weight 1 0.5 0' 'c line 2 asks for weights (c p weight)|p cnf 1 0'
  reads 'c t wmc\nc t pwmc\np cnf 1 0' 'c line 1 asks for weights (c t wmc)|p cnf 1 0'
  reads 'c t pmc\np cnf 1 0' 'c line 1 announces a projection (c t pmc), but none is named|p cnf 1 0'
  reads 'c t pwmc\np cnf 1 0' 'c line 1 asks for a projection and weights (c t pwmc)|p cnf 1 0'
  local comment
  for comment in 'c weights 0.3 0.7' 'C\tWeights  .5 .5' 'c weights 1 1' 'c weights -2 1e-3' \
    'c p optshow 1 0' 'c t wpmc' 'c t amc-complex' 'c p complex 1 1 2 0' \
    'cr 1 0' 'c max 1 0' 'c MUST MULTIPLY BY 2**3'; do
    printf '%b' "p cnf 1 0\n$comment" >input
    run -0 "$READ" input
    [[ $output == 'c line 2 asks for '* ]]
  done
  reads 'c weights are not used\nc max 3 literals\ncreated 1 0\np cnf 1 0' 'p cnf 1 0'
  reads 'c t mc\nc index 1\nc ind is short for index\nc p\nc t\np cnf 1 0' 'p cnf 1 0'
}

@test "reader: no word or line end is cut by the edge of a buffer" {
  for padding in {65440..65540..3}; do
    printf 'c%*s\r\np cnf 99999 2\r\nc ind 1 0\r\n12345 -54321 0\r\n99999 0\r\n' "$padding" '' >input
    [ "$("$READ" input)" = "c shows 1
p cnf 99999 2
12345 -54321 0
99999 0" ]
  done
  "$ROOT/benchmarks/generate.py" random 3 20000 >large
  dd if=large bs=777 status=none | "$READ" - | cmp - large
}

@test "reader: an unreadable file is one line, whatever its name" {
  run -1 "$READ" $'no\nsuch %s'
  [ "$output" = 'no?such %s: cannot open: No such file or directory' ]
  run -1 "$READ" .
  [[ $output == *'cannot read: Is a directory' ]]
  run -1 "$READ" - </dev/null
  [ "$output" = '<stdin>:1: empty input' ]
}

@test "reader: unpacks by content, joined streams too, and starts no program" {
  require_unpacking
  "$ROOT/benchmarks/generate.py" random 3 5000 >plain
  for packer in gzip xz bzip2 zstd; do
    { head -c 100001 plain | "$packer" && tail -c +100002 plain | "$packer"; } >packed
    PATH=/nowhere "$READ" packed | cmp - plain
  done
  xz --format=lzma -c plain | "$READ" - | cmp - plain
  tar czf packed plain
  run -1 "$READ" packed
  [[ $output == *'tar archive'* ]]
}

@test "reader: a cut or a damaged byte never gives another formula, even after %" {
  require_unpacking
  printf 'p cnf 3 2\n1 -2 0\n2 3 0\n%%\n0\n' >plain
  for packer in gzip xz bzip2 zstd; do
    "$packer" <plain >packed
    python3 -S - "$READ" "$STRIDE" <<'END'
import subprocess, sys
def read(data):
    return subprocess.run([sys.argv[1], "--relaxed", "-"], input=data, capture_output=True)
packed = open("packed", "rb").read()
whole = read(packed)
assert whole.returncode == 0
for i in range(0, len(packed), int(sys.argv[2])):
    assert read(packed[:i]).returncode == 1, i
    damaged = read(packed[:i] + bytes([packed[i] ^ 4]) + packed[i + 1:])
    assert damaged.returncode == 1 or damaged.stdout == whole.stdout, i
END
  done
}

@test "reader: damage far behind the last clause is found and named" {
  require_unpacking
  for packer in gzip xz bzip2 zstd; do
    printf 'p cnf 1 1\n1 0\n%%\n%1000000s' '' | "$packer" | head -c -2 >packed
    run -1 "$READ" packed
    [[ $output == "packed:"*": truncated or damaged $packer data" ]]
  done
}

@test "reader: a valid stream that the library cannot unpack is not called damaged" {
  require_unpacking
  echo 'p cnf 0 0' >plain
  [ "$(zstd --long=27 <plain | "$READ" -)" = 'p cnf 0 0' ]
  zstd --long=28 <plain >packed
  zstd <plain | cat - packed >joined
  for file in packed joined; do
    run -1 "$READ" $file
    [[ $output == *'zstd data needs a window over 128 MiB'* ]]
  done
  xz --format=lzma --lzma1=dict=96KiB <plain >packed
  run -1 "$READ" packed
  [[ $output == *'lzma with an unusual dictionary size'* ]]
  # An xz block names its first filter in byte 14. This one is from the future.
  python3 - <<'END'
import lzma, zlib
data = bytearray(lzma.compress(b"p cnf 0 0"))
data[14] = 0x3F
data[20:24] = zlib.crc32(data[12:20]).to_bytes(4, "little")
open("packed", "wb").write(data)
END
  run -1 "$READ" packed
  [[ $output == *'xz data needs a filter'* ]]
  # A zstd frame whose header names dictionary 7.
  run -1 "$READ" <(printf '\x28\xb5\x2f\xfd\x01\x58\x07\x09\x00\x00c')
  [[ $output == *'zstd data needs a dictionary'* ]]
}

@test "reader: a descriptor is read from its offset, and stays open" {
  printf 'skipped\np cnf 1 1\n1 0\n' >input
  { read -r -u 5 && run -0 "$READ" --descriptor name; } 5<input
  [ "$output" = $'c offset 22\np cnf 1 1\n1 0' ]
  run -1 "$READ" --descriptor name 5<input
  [[ $output == 'name:1: not DIMACS'* ]]
}

@test "reader: a stop ends endless input, and the wait for a pipe or for its writer" {
  mkfifo unopened silent
  exec 5<>silent
  for input in unopened silent <(yes c) <(yes '') <(yes c | tr -d '\n') <(yes 1 0); do
    run -1 timeout 60 "$READ" --relaxed --stop "$input"
    [ "$output" = 'no failure' ]
  done
  (sleep 0.1 && echo 'p cnf 0 0' >unopened) &
  [ "$("$READ" unopened)" = 'p cnf 0 0' ]
  require_unpacking
  run -1 timeout 60 "$READ" --stop <(yes c | zstd)
  [ "$output" = 'no failure' ]
}

@test "reader: a glance tells a formula from other files, and ends on endless ones" {
  glance() { timeout 60 "$READ" --glance <("$@"); }
  [ "$(glance printf '\xef\xbb\xbfc x\r\n\nP wcnf 1 1')" = formula ]
  for text in '' 'c only a log\n' 'c log\ns UNKNOWN' '{"p ": 1}' 'a\x02\x00' '1 0\n0' 'proof'; do
    [ "$(glance printf "$text")" = other ]
  done
  [ "$(glance yes c)" = formula ]
  [ "$(glance yes)" = other ]
  require_unpacking
  [ "$(glance sh -c 'echo p cnf 0 0 | xz')" = formula ]
  [ "$(glance sh -c 'echo p cnf 0 0 | zstd --long=28')" = formula ]
  [ "$(glance sh -c 'yes "" | zstd')" = formula ]
  [ "$(glance sh -c 'echo c | gzip && cat /dev/zero')" = formula ]
  [ "$(glance sh -c 'yes | zstd')" = other ]
}

@test "reader: every shared dialect gives what its list expects" {
  require_shared
  require_unpacking
  cd "$SHARED/cnf/dialects"
  local file expected models note line checked=0
  while IFS=$'\t' read -r file expected models note; do
    echo "$file"
    if [ "$file" = cubes.icnf ]; then
      [ "$("$READ" --count "$file")" = 0 ]
    elif [ "$expected" = ERROR ]; then
      run -1 "$READ" "$file"
      line='[0-9]*'
      if [[ $note =~ ,\ line\ ([0-9]+)$ ]]; then line=${BASH_REMATCH[1]}; fi
      [[ $output =~ ^$file:$line:\  ]]
    else
      run -0 "$READ" "$file"
      if [[ $models != - && $output =~ p\ cnf\ 1?[0-9]\  ]]; then
        [ "$("$READ" --count "$file" | tail -n 1)" = "$models" ]
      fi
    fi
    checked=$((checked + 1))
  done < <(tail -n +2 expected.tsv)
  [ "$checked" -gt 90 ]
}
