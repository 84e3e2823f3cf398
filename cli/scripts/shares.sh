#!/bin/bash
# What parallel.sh and slurm.sh have in common. Beside share-1.icnf, a job keeps share-1.checkpoint
# and share-1.log, and renames the log to share-1.answer when it has one.

PCUDASAT=${PCUDASAT:-pcudasat}

die() {
  echo "${0##*/}: error: $1" >&2
  exit 1
}

# read_label SHARE: sets `scope` and `split`.
read_label() {
  local c mark key value
  scope='' split=''
  while IFS=$' \t\r' read -r c mark key value && [ "$c $mark" = 'c pcudasat-icnf' ]; do
    case $key in
      scope) scope=$value ;;
      split) split=$value ;;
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
}

# has_answer SHARE WORD: an answer left over from another split does not count.
has_answer() {
  local answer=${1%.icnf}.answer
  [ -e "$answer" ] && read_label "$1" && grep -qaF "scope: $scope of split $split;" "$answer" &&
    grep -qax "s $2" "$answer"
}

# Sets `open` to the indices of the shares that still need a job: none once there is a model.
find_open() {
  local index
  open=() solved=''
  for index in "${!shares[@]}"; do
    if has_answer "${shares[index]}" SATISFIABLE; then
      open=() solved=${shares[index]}
      return
    fi
    has_answer "${shares[index]}" UNSATISFIABLE || open+=("$index")
  done
}

# solve_share SHARE OPTION...: succeeds at a model, and only then. A solver that is killed gets two
# more tries, unless the job itself is being stopped.
solve_share() {
  local stem=${1%.icnf} stopping='' status try
  trap 'stopping=1' INT TERM
  for try in 1 2 3; do
    status=0
    "$PCUDASAT" --no-quiet --checkpoint="$stem.checkpoint" "${@:2}" -- "$1" >"$stem.log" 2>&1 ||
      status=$?
    if ((status <= 128)) || [ "$stopping" ]; then break; fi
    echo "c ${1##*/} was killed on try $try"
  done
  case $status in
    10 | 20) mv -- "$stem.log" "$stem.answer" ;;
  esac
  ((status == 10))
}

# Prints the verdict on all shares, and exits as pcudasat would.
conclude() {
  local index errors=0
  find_open
  if [ "$solved" ]; then
    grep -a '^[sv] ' "${solved%.icnf}.answer"
    exit 10
  fi
  if ((${#open[@]} == 0)); then
    read_label "${shares[0]}"
    scope=${scope% *}
    [ "$scope" = share ] || echo "c scope: ${scope% share}; the answer is about that alone"
    echo 's UNSATISFIABLE'
    exit 20
  fi
  for index in "${open[@]}"; do
    if grep -as 'error: ' "${shares[index]%.icnf}.log" >&2; then errors=1; fi
  done
  echo "c ${#open[@]} of ${#shares[@]} shares are unfinished; the same command goes on with them"
  echo 's UNKNOWN'
  exit $errors
}
