#!/bin/bash
# What parallel.sh, slurm.sh and verify.sh have in common. Beside share-1.icnf, a job keeps
# share-1.checkpoint and share-1.log, and renames the log to share-1.answer when it has one. A count
# or a proof can use none of these, so each keeps its own: share-1.count.log, share-1.proof.log.

shopt -s extglob
export PCUDASAT=${PCUDASAT:-pcudasat} PCUDASAT_OPTIONS=${PCUDASAT_OPTIONS-}
# shellcheck source=cli/scripts/proofs.sh
. "${BASH_SOURCE[0]%/*}/proofs.sh"

die() {
  echo "${0##*/}: error: $1" >&2
  exit 1
}

note() { echo "c ${counting:+o }$1"; }

# nproc would heed OpenMP.
count_cores() { env -u OMP_NUM_THREADS -u OMP_THREAD_LIMIT nproc; }

# Sets `counting` and `proving` to their files' infix or to nothing, and refuses what no job can do.
read_options() {
  local words word
  counting='' proving=''
  [ ! "$PCUDASAT_CHECKER$PCUDASAT_KEEP" ] || proving=.proof
  IFS=$' \t\r\n' read -rd '' -a words <<<"$PCUDASAT_OPTIONS" || true
  for word in "${words[@]}"; do
    case $word in
      --no-count | --count=@(false|0)) counting='' ;;
      --count?(=*)) counting=.count ;;
      --@(all|estimate|help|version)=@(false|0) | --stats=-) ;;
      --@(all|models|estimate|split|output|checkpoint|stats|help|version)?(=*) | -*([qn])[fhsw]*)
        die "PCUDASAT_OPTIONS: $word cannot go with jobs that each decide or count a share"
        ;;
    esac
  done
  [[ ! $counting || ! $proving ]] || die 'PCUDASAT_OPTIONS: a count has no proof to check or keep'
}

require() {
  local program
  for program in "$@" "$PCUDASAT" ${counting:+bc} ${proving:+sha256sum}; do
    command -v "$program" >/dev/null || die "cannot find $program"
  done
}

# read_label SHARE: sets `scope`, `split` and `show`, and `stem`, with which the job's files start.
read_label() {
  local c mark key value
  scope='' split='' show='' stem=${1%.icnf}$counting$proving
  while IFS=$' \t\r' read -r c mark key value && [ "$c $mark" = 'c pcudasat-icnf' ]; do
    case $key in
      scope) scope=$value ;;
      split) split=$value ;;
      show) show=$value ;;
    esac
  done <"$1"
}

# find_shares FOLDER: sets `shares` to those of one whole split, in their order.
find_shares() {
  local folder=$1 number=0 first share
  [[ $folder == /* ]] || folder=$PWD/$folder
  shares=("$folder"/share-*.icnf)
  [ -e "${shares[0]}" ] || die "there are no shares in $1"
  for share in "${shares[@]}"; do
    read_label "$share"
    : "${first:=$split}"
    [[ $scope == *" $((++number))/${#shares[@]}" && $split == "$first" ]] ||
      die "$1 does not hold the shares of one whole split: see ${share##*/}"
  done
  [ ! "$proving" ] || require_cover
}

# has_answer SHARE: sets `answer` to the lines that matter. One from another split does not count.
has_answer() {
  read_label "$1"
  [ -e "$stem.answer" ] && answer=$(grep -aE '^s |^c s exact |^c seal: |scope: ' "$stem.answer") &&
    [[ $answer == *"scope: $scope of split $split;"*$'\ns '?(UN)SATISFIABLE* ]] &&
    [[ ! $counting || $answer == *$'\nc s exact arb int '[0-9]* ]] &&
    { [ ! "$proving" ] || is_decisive || [[ $answer == *"$(seal "$1")" ]]; }
}

# Whether that answer makes the other shares needless.
is_decisive() { [[ ! $counting && $answer == *$'\ns SATISFIABLE'* ]]; }

# solve_share SHARE OPTION...: sets `status` as the solver ends, or to 0 for an answer. A solver that
# is killed gets two more tries, unless the job itself is being stopped.
solve_share() {
  local stopping='' try
  status=0
  if has_answer "$1"; then return; fi
  trap 'stopping=1' HUP INT TERM
  for try in 1 2 3; do
    status=0
    if [ "$proving" ]; then
      prove_share "$@"
    else
      "$PCUDASAT" --no-quiet --checkpoint="$stem.checkpoint" "${@:2}" -- "$1" >"$stem.log" 2>&1
    fi || status=$?
    if ((status <= 128)) || [ "$stopping" ]; then break; fi
    note "${1##*/} was killed on try $try"
  done
  if [[ $status == [12]0 ]]; then
    mv -- "$stem.log" "$stem.answer"
    status=0
  elif ((status)) && [ ! "$stopping" ] && ! grep -qa 'error: ' "$stem.log"; then
    echo "${0##*/}: error: the solver of ${1##*/} ended with status $status" >>"$stem.log"
  fi
}

# Sets `open` to the indices of the shares that still need a job, `solved` to an answer that decides
# all, `counts` to the shares' models, and `reports` to each job's answer or log.
survey() {
  local index
  open=() solved='' counts=() reports=()
  for index in "${!shares[@]}"; do
    if has_answer "${shares[index]}"; then
      reports+=("$stem.answer") counts+=("${answer#*exact arb int }")
      if is_decisive; then solved=$stem.answer; fi
    else
      reports+=("$stem.log") open+=("$index")
    fi
  done
  [ ! "$solved" ] || open=()
}

# in_reports GREP-ARGUMENT...: there may be too many files for one command line.
in_reports() { printf '%s\0' "${reports[@]}" | xargs -0 grep -ash "$@" || true; }

# Prints the sum of the counts as pcudasat prints a count, and exits.
conclude_count() {
  local sum logarithm=-inf verdict=UNSATISFIABLE status=20
  sum=$(IFS=+ && bc <<<"${counts[*]}" | tr -d '\\\n')
  [[ $sum =~ ^[0-9]+$ ]] || die 'cannot add up the counts'
  if [ "$sum" != 0 ]; then
    verdict=SATISFIABLE status=10
    logarithm=$(LC_ALL=C awk -v leading="${sum:0:17}" -v digits=${#sum} \
      'BEGIN { printf "%.15g", log(leading) / log(10) + (digits - length(leading)) }')
  fi
  printf '%s\n' "s $verdict" "c s type ${show:+p}mc" "c s log10-estimate $logarithm" \
    "c s exact arb int $sum"
  exit $status
}

# Prints the verdict on all shares, and exits as pcudasat would.
conclude() {
  local causes errors
  survey
  mapfile -t causes < <(in_reports -m 1 -E '^c (o )?going on without the GPU: ')
  ((${#causes[@]} == 0)) ||
    note "${#causes[@]} of ${#shares[@]} shares ran on the CPU, without a GPU: ${causes[0]#*: }"
  if [ "$solved" ]; then
    grep -a '^[sv] ' "$solved"
    exit 10
  fi
  if ((${#open[@]})); then
    errors=$(in_reports 'error: ' | sort -u)
    [ ! "$errors" ] || echo "$errors" >&2
    note "${#open[@]} of ${#shares[@]} shares are unfinished; the same command goes on with them"
    echo 's UNKNOWN'
    exit $((${#errors} > 0))
  fi
  scope=${scope% *}
  [ "$scope" = share ] || note "scope: ${scope% share}; the answer is about that alone"
  [ ! "$counting" ] || conclude_count
  [ ! "$proving" ] || conclude_proof
  echo 's UNSATISFIABLE'
  exit 20
}

read_options
