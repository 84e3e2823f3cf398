# Only the first lane's vote counts, which is all of them in a warp of one lane.
s/warp_any(fixes_inner)/(warp_ballot(fixes_inner) \& 1)/
