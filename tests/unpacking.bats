#!/usr/bin/env bats
# Whatever follows a whole compressed stream is read or refused, and never dropped. In iCNF no count
# would show the loss: here it would take away the one cube that has a model.
load helpers

PACKERS=(gzip xz bzip2 zstd lzma)

setup() {
  cd "$BATS_TEST_TMPDIR" || return
  run "$PCUDASAT" --device=cpu <(echo 'p cnf 0 0' | gzip)
  [ "$status" -eq 10 ] || skip 'built without libarchive'
}

pack() { if [ "$1" = lzma ]; then xz --format=lzma; else "$1"; fi; }
first() { printf 'p inccnf\n1 0\na -1 0\n' | pack "$1"; }
second() { printf 'a 1 0\n' | pack "$1"; }

@test "unpacking: text after a stream is refused, however far behind it" {
  for packer in "${PACKERS[@]}"; do
    for gap in 0 4 200000; do
      { first "$packer" && head -c "$gap" /dev/zero && echo 'a 1 0'; } >packed
      refused "truncated or damaged $packer data" --device=cpu packed
    done
  done
}

@test "unpacking: a cut or a damaged byte in a second stream never loses it" {
  for packer in "${PACKERS[@]}"; do
    first "$packer" >one
    second "$packer" >two
    python3 -S - "$PCUDASAT" "$STRIDE" <<'END'
import subprocess, sys
one, two = (open(name, "rb").read() for name in ("one", "two"))
for i in range(0, len(two), int(sys.argv[2])):
    for tail in (two[:i + 1], two[:i] + bytes([two[i] ^ 4]) + two[i + 1:]):
        run = subprocess.run([sys.argv[1], "--device=cpu"], input=one + tail, capture_output=True)
        assert run.returncode in (1, 10), (i, tail, run)
END
  done
}

@test "unpacking: padding after a stream is harmless" {
  for packer in gzip bzip2 lzma; do
    { first "$packer" && head -c 200000 /dev/zero && printf '\r\n'; } >packed
    run -20 "$PCUDASAT" --device=cpu packed
  done
  { first gzip && head -c 512 /dev/zero && second gzip; } >packed
  run -10 "$PCUDASAT" --device=cpu packed
}

@test "unpacking: nothing is lost between two layers" {
  { first bzip2 && echo 'a 1 0'; } >inner
  gzip <inner >packed
  refused 'truncated or damaged bzip2 data' --device=cpu packed
  xz <inner >packed
  refused 'compressed more than once' --device=cpu packed
}

@test "unpacking: gzip is recognised when a pipe delivers its first byte alone" {
  first gzip >packed
  run -20 "$PCUDASAT" --device=cpu <(head -c 1 packed && sleep 0.1 && tail -c +2 packed)
}

@test "unpacking: a long stream gives the same with a thread that runs ahead" {
  long() { printf 'p inccnf\n1 0\na -1 0\n' && yes 'c a comment' | head -c 3000000 && echo; }
  for packer in gzip zstd; do
    { long && echo 'a 1 0'; } | pack "$packer" >packed
    run -10 "$PCUDASAT" --device=cpu --threads=2 packed
    head -c -3 packed >short
    refused "truncated or damaged $packer data" --device=cpu --threads=2 short
    { long && long; } | pack "$packer" >packed
    refused 'a second header' --device=cpu --threads=2 packed
  done
}
