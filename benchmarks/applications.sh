#!/bin/bash
# Writes formulas of the kind that hardware verification, planning and cryptanalysis produce, from the
# Verilog in designs/. Each asks whether its design's output `found` can be 1 within some clock cycles,
# if all registers start at 0. Needs Yosys.
set -euo pipefail
designs=$(dirname -- "$(realpath -- "$0")")/designs

# write_formula FILE DESIGN CYCLES PARAMETER=VALUE...
write_formula() {
  local settings=("${@:4}")
  settings=("${settings[@]/=/ }")
  cp -- "$designs/$2.v" "$scratch/design.v"
  (
    cd "$scratch"
    yosys -qq -p "read_verilog design.v; chparam ${settings[*]/#/-set } $2; prep -flatten -top $2;
      memory_map; techmap; setundef -zero -init; dffunmap; aigmap; opt_clean; write_aiger design.aig"
    yosys-abc -q "read design.aig; frames -i -F $3; orpos; strash; write_cnf design.cnf" >/dev/null
  )
  grep -v '^c' "$scratch/design.cnf" >"$1"
  rm -- "$scratch"/design.*
}

usage() {
  echo "usage: applications.sh FOLDER [NAME...], with names from $designs/index.tsv" >&2
  exit 2
}

[[ $# != 0 && $1 != -* ]] || usage
rows=$(tail -n +2 "$designs/index.tsv")
if (($# > 1)); then
  rows=$(for name in "${@:2}"; do grep -F -- "$name.cnf" <<<"$rows" || usage; done)
fi
scratch=$(mktemp -d)
trap 'rm -rf -- "$scratch"' EXIT
mkdir -p -- "$1"
while IFS=$'\t' read -r file _ _ design cycles parameters; do
  read -ra parameters <<<"$parameters"
  write_formula "$1/$file" "$design" "$cycles" "${parameters[@]}"
done <<<"$rows"
