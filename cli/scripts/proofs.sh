#!/bin/bash
# The part of shares.sh that deals with proofs. What the checker is asked is worked out here, from
# the text of the shares, so that its verdict does not rest on the solver.
# shellcheck disable=SC2016,SC2154

export PCUDASAT_CHECKER=${PCUDASAT_CHECKER-} PCUDASAT_KEEP=${PCUDASAT_KEEP-}

# share_as_cnf SHARE: its clauses, and that one of its cubes holds. Each gets a selector variable.
share_as_cnf() {
  awk '$1 ~ /^[cp]/ || !NF { next }
    NR == FNR {
      cubes += $1 == "a"
      clauses += $1 == "a" ? NF - 2 : 1
      for (i = 1 + ($1 == "a"); i < NF; i++) if ($i > last || -$i > last) last = $i < 0 ? -$i : $i
      next
    }
    !begun++ { print "p cnf", last + cubes, clauses + 1 }
    $1 != "a" { print; next }
    { selected++; for (i = 2; i < NF; i++) print -(last + selected), $i, 0 }
    END { for (i = 1; i <= cubes; i++) printf "%d ", last + i; print 0 }' "$1" "$1"
}

# The clauses, and that none of the shares' cubes holds. It fails unless all have the same clauses.
cover_as_cnf() {
  local share
  for share in "${shares[@]}"; do cat -- "$share" && echo end; done | awk '
    $1 ~ /^[cp]/ || !NF { next }
    { for (i = 1 + ($1 == "a"); i < NF; i++) if ($i > last || -$i > last) last = $i < 0 ? -$i : $i }
    $1 == "end" { differs += seen != clauses; seen = 0; ended++; next }
    $1 == "a" { cubes++; for (i = 2; i < NF; i++) negation[cubes] = negation[cubes] (0 - $i) " "; next }
    !ended { clause[++clauses] = $0 }
    { differs += clause[++seen] != $0 }
    END {
      print "p cnf", last + 0, clauses + cubes
      for (i = 1; i <= clauses; i++) print clause[i]
      for (i = 1; i <= cubes; i++) print negation[i] 0
      exit differs > 0 || ended != '"${#shares[@]}"'
    }'
}

# seal SHARE: the line by which an answer names all that it depends on.
seal() { echo "c seal: $(cat -- - "$1" <<<"$PCUDASAT_CHECKER ${PCUDASAT_KEEP:+kept}" | sha256sum)"; }

# check CNF OUTPUT [AFTER]: passes the proof on standard input to the checker, and says whether that
# accepts it: as a refutation, or as a way to the formula AFTER. Its status alone does not tell.
check() {
  local ending=0 verdict='[sc] VERIFIED( UNSAT)?'
  (($# < 3)) || verdict='s VERIFIED TRANSFORMATION'
  if [ ! "$PCUDASAT_CHECKER" ]; then
    cat >/dev/null
    return
  fi
  sh -c "$PCUDASAT_CHECKER \"\$1\" /dev/stdin ${3+\"\$2\"}" sh "$1" "${3-}" >"$2" 2>&1 || ending=$?
  [[ $ending == 0 || $ending == 20 ]] && grep -qaxE "$verdict" "$2"
}

keep() { if [ "$PCUDASAT_KEEP" ]; then tee -- "$stem.lrat"; else cat; fi; }

# prove_share SHARE OPTION...: solves it into the log, and ends as the solver does, unless a proof is
# not accepted.
prove_share() {
  local sealed statuses
  sealed=$(seal "$1")
  share_as_cnf "$1" >"$stem.cnf" || return 1
  "$PCUDASAT" --no-quiet --lrat ${PCUDASAT_KEEP:+--no-binary} "${@:2}" -- "$1" /dev/fd/3 \
    3>&1 >"$stem.log" 2>&1 | keep | check "$stem.cnf" "$stem.check"
  statuses=("${PIPESTATUS[@]}")
  rm -f -- "$stem.cnf"
  if [ "${statuses[*]}" = '20 0 0' ]; then
    echo "$sealed" >>"$stem.log"
  elif ((statuses[0] == 20)) || grep -qa 'error: .*Broken pipe' "$stem.log"; then
    echo "${0##*/}: error: the proof of ${1##*/} was not accepted: see ${stem##*/}.check" >>"$stem.log"
    return 1
  fi
  return "${statuses[0]}"
}

# Before any job starts. It sets `cover`, with which the names of the split's own proof start.
require_cover() {
  cover=${shares[0]%/*}/cover
  [ "${scope% *}" = share ] || die 'these shares are a part of a formula, and so cannot prove it'
  [ -s "$cover.lrat" ] || die "there is no cover.lrat: split with --no-binary and that as PROOF"
  [[ ! $PCUDASAT_KEEP || $(head -c 1 "$cover.lrat") == [0-9] ]] ||
    die 'cover.lrat cannot be joined: split with --no-binary'
}

# Returns only once the shares are known to leave out no model.
check_cover() {
  cover_as_cnf >"$cover.cnf" || die 'the shares do not all have the same clauses'
  check "$cover.cnf" "$cover.check" <"$cover.lrat" ||
    die 'the proof that the shares cover the formula was not accepted: see cover.check'
  rm -- "$cover.cnf"
}

# Writes the kept proofs as one, with the ids running on. A share's lemmas on its selectors are left
# out: they end with the negations of its cubes, which the cover's proof has among its inputs.
join_proofs() {
  local folder=${shares[0]%/*} clauses part
  clauses=$(grep -c '^[-0-9]' "${shares[0]}" || true)
  for part in "${shares[@]/%.icnf/$proving}" "$cover"; do
    echo "part ${part##*/}"
    cat -- "$part.lrat" || break
  done | awk -v clauses="$clauses" -v CONVFMT=%.0f -v OFMT=%.0f '
    function renamed(id) { return id <= clauses ? id : id > inputs ? id + shift : negation[id - clauses] }
    BEGIN { last = clauses }
    done { next }
    $1 == "part" { is_cover = $2 == "cover"; inputs = -1; next }
    inputs < 0 { inputs = $1 - 1; shift = last - inputs }
    $2 == "d" { $1 = last; for (i = 3; i < NF; i++) $i = renamed($i); print; next }
    { for (zero = 2; $zero != 0; zero++); }
    !is_cover && zero == 2 && $(NF - 1) == inputs { next }
    !is_cover && $(zero + 1) > clauses && $(zero + 1) <= inputs {
      cubes++
      if ($(NF - 1) > inputs) negation[cubes] = renamed($(NF - 1))
      next
    }
    { $1 = last += 1; for (i = zero + 1; i < NF; i++) $i = renamed($i); print; done = zero == 2 }
    END { exit !done }' >"$folder/joined.part" || die 'cannot join the proofs'
  mv -- "$folder/joined.part" "$folder/joined.lrat"
}

# For shares that have all been refuted.
conclude_proof() {
  check_cover
  if [ "$PCUDASAT_KEEP" ]; then
    join_proofs
    note 'the proof of the whole formula is joined.lrat, beside the shares'
  fi
  [ ! "$PCUDASAT_CHECKER" ] ||
    note "VERIFIED: the checker has accepted the proofs of all ${#shares[@]} shares and of their cover"
}
