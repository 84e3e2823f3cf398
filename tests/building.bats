#!/usr/bin/env bats
# What the Makefile makes of toolkits and libraries, and its own checks.
load helpers

setup() {
  command -v make >/dev/null || skip 'no make'
  cd "$BATS_TEST_TMPDIR" || return
}

make_here() { MAKEFLAGS='' make -s -C "$ROOT" BUILD="$PWD/build" "$@"; }

# commands VARIABLE...: sets $output to the commands that would compile the kernels with CUDA 11.8.
commands() {
  printf '#!/bin/sh\nprintf "compute_%%s\\n" 35 37 50 52 80 90\n' >nvcc
  chmod +x nvcc
  unset CXX CUDA_ARCHS NVCCFLAGS
  run -0 make_here -n kernels NVCC="$PWD/nvcc" "$@"
}

@test "building: an old toolkit gets no GPU before sm_50, and no option that crashes it" {
  commands
  [[ $output == *code=sm_50*code=sm_90*code=compute_50* ]]
  [[ $output != *compute_3* && $output != *-lineinfo* ]]
}

@test "building: CXX reaches nvcc, which otherwise chooses for itself" {
  commands
  [[ $output != *-ccbin* ]]
  commands CXX='env g++ -pipe'
  [[ $output == *' -ccbin g++ '* ]]
}

@test "building: a program linked with a prefix that has only libcadical.so finds it from anywhere" {
  mkdir -p prefix/lib elsewhere
  run -2 make_here CADICAL="$PWD/prefix" help
  [[ $output == *'there is no libcadical'* ]]
  cc -shared -fPIC -Wl,-soname,libcadical.so -x c - -o prefix/lib/libcadical.so <<<'int mark = 7;'
  make_here NVCC= CADICAL="$PWD/prefix" HAVE_CADICAL=1 link \
    --eval "link: ; \$(CC) -x c - -x none \$(LIBRARIES) -o '$PWD/elsewhere/program'" \
    <<<'extern int mark; int main(void) { return mark; }'
  run -7 elsewhere/program
}

@test "lint: an include may point down the layers but not up, and every folder needs a place" {
  mkdir low high stray
  layers() { awk -v layers='low high' -f "$ROOT/tests/support/layers.awk" "$@"; }
  printf '#include <stdio.h>\n#include "low/a.h"\n#include "high/b.h"\n' |
    tee low/a.c high/b.c >stray/c.c
  run -0 layers high/b.c
  run -1 layers low/a.c
  [ "$output" = 'low/a.c:3: low may not use high/b.h' ]
  run -1 layers stray/c.c
  [[ $output == 'stray/c.c:1: stray is not among the LAYERS'* ]]
}
