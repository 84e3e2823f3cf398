// The constants of heuristics and of host-side policy, which --set can change. They bear on speed
// alone: every value within its range gives right answers.
#ifndef BASE_TUNING_H
#define BASE_TUNING_H

#include "base/failure.h"

BEGIN_C

// X(part, name, WHOLE or REAL, default, minimum, maximum, reason). Users write part.name, and the
// member of Tuning is part_name. A run may tune those marked TUNED, and files carry them.
// clang-format off
#define TUNING_TABLE(X) \
  /* Tuned for the least time on random 3-SAT of 420 to 500 variables. */ \
  X(probing, rounds, TUNED | WHOLE, 3, 1, 16, "rounds of refining the literals' weights") \
  X(probing, candidates, TUNED | WHOLE, 15, 1, 1000, "variables that are tried, up to 15 in a heat") \
  X(probing, base, TUNED | REAL, 0.042, 0.001, 1, "the weight of a literal in no open clause") \
  X(probing, binary, TUNED | REAL, 6.5, 1, 32, "an open binary clause against a ternary one") \
  X(probing, rivalry, TUNED | REAL, 0.11, 0, 1, "what its negation's weight takes from a literal's") \
  X(probing, decay, TUNED | REAL, 0.3, 0.05, 1, "what each further free literal leaves of a weight") \
  X(probing, key_offset, TUNED | REAL, 4, 0, 1000, "keeps a one-sided variable among the candidates") \
  X(probing, forcing, TUNED | REAL, 0.06, 0, 1, "a literal's gain from a clause that it makes unit") \
  X(probing, binary_relief, TUNED | REAL, 0.15, 0, 1, "its loss from a binary clause that it satisfies") \
  X(probing, longer_relief, TUNED | REAL, 0.07, 0, 1, "its loss from a longer clause that it satisfies") \
  X(probing, score_offset, TUNED | REAL, 10, 0, 1e4, "keeps a literal that implies nothing in the running") \
  X(probing, own_power, TUNED | REAL, 0.85, 0, 4, "how much the tried literal's own weight counts") \
  X(lazy, width, WHOLE, 16, 4, 1e6, "probing looks just once at clauses of so many literals,") \
  X(lazy, crowd, REAL, 500, 0, 1e12, "if they have more than so many for each variable") \
  /* Tuned on random formulas. --repeatable turns off all shortcuts. */ \
  X(slicing, one_sided, TUNED | WHOLE, 40, 1, 200, "a variable's two weights beside their product") \
  X(slicing, leniency, TUNED | WHOLE, 2, 1, 4, "with each more, a long clause weighs as if a literal shorter") \
  X(slicing, sweeps, WHOLE, 4, 1, 1000, "sweeps of propagation; later ones find too little") \
  X(slicing, neglect, WHOLE, 1, 0, 1, "whether cold clauses of a crowded width are neglected") \
  X(slicing, crowd, REAL, 24, 0, 1e6, "occurrences per variable that make a width crowded") \
  X(slicing, advice, WHOLE, 1, 0, 1, "whether shallow membranes pick by recursive weights") \
  X(advice, max_bias, REAL, 0.7, 0, 1, "the share of one sign from which the weights mislead") \
  X(advice, narrow_rounds, WHOLE, 3, 1, 16, "rounds of refining, for clauses of width 3 or 4") \
  X(advice, wide_rounds, WHOLE, 2, 1, 16, "rounds of refining, for wider clauses") \
  X(advice, base, REAL, 0.04, 0.001, 1, "the weight of a literal in no open clause") \
  X(advice, rivalry, REAL, 0.12, 0, 1, "what its negation's weight takes from a literal's") \
  X(advice, binary, REAL, 1, 0.25, 2.5, "scales a binary clause's weight, which goes by width") \
  X(advice, weight, REAL, 1, 0, 100, "scales the mean weight up to which a membrane is shallow") \
  X(advice, merit, REAL, 6, 0, 1000, "the same limit for its best merit, in squared weights") \
  X(advice, values, REAL, 0.4, 0, 1, "the same limit for its share of assigned variables") \
  /* Work is counted in cells times bit lanes, of which a core does about 2e11 a second. */ \
  X(enumerating, leaf_work, WHOLE, 1 << 27, 1, 1 << 30, "so that a warp's leaf takes about 1 ms") \
  X(enumerating, full_leaf_work, WHOLE, 1 << 24, 1, 1 << 30, "the same, if all wires are checked") \
  X(enumerating, action_cells, WHOLE, 2, 0, 100, "what a program's action costs, in cells") \
  X(enumerating, batch, WHOLE, 16, 1, 1024, "membranes for each team, to keep the device busy") \
  /* A membrane that learns. Rooms are counted in clauses, and patience in conflicts. */ \
  X(learning, restart, TUNED | WHOLE, 50, 1, 1e6, "conflicts between two restarts") \
  X(learning, decay, TUNED | REAL, 0.95, 0.5, 1, "what a conflict leaves of the variables' activities") \
  X(learning, room, WHOLE, 4000, 4, 1e6, "for learned clauses, at first") \
  X(learning, growth, REAL, 1.15, 1, 4, "of the room at a reduction; a division takes a quarter") \
  X(learning, most_room, WHOLE, 16384, 4, 1e6, "its limit, if there is the memory") \
  X(learning, ageing, WHOLE, 2, 0, 16, "what a reduction without use adds to a clause's glue") \
  X(learning, vivify, REAL, 0.05, 0, 1, "the share of learned clauses that is vivified") \
  X(learning, premise_words, WHOLE, 32, 1, 32, "of 32 literals that shared clauses can rest on") \
  X(learning, pool, REAL, 1.5, 0, 8, "scales the room into which lists of watches can grow") \
  X(learning, patience, WHOLE, 20, 1, 1e9, "before a cube may divide,") \
  X(learning, first_patience, WHOLE, 50, 1, 1e9, "or this over its depth + 1, if more") \
  X(learning, candidates, WHOLE, 32, 1, 32, "variables that are tried for a division") \
  X(learning, fading, REAL, 0.6, 0, 1, "what a division leaves of their split scores") \
  X(learning, hardness, REAL, 0.2, -2, 2, "doublings of the claim to divide, for each glue") \
  X(learning, reserve, REAL, 1, 0, 16, "membranes kept ready to divide, for each that dissolves") \
  X(learning, stall, REAL, 1000, 1, 1e12, "conflicts for each slot, at least, after which a tree is regrown") \
  X(learning, stall_share, REAL, 0.1, 0, 1e6, "if it has lost fewer cubes than this for each slot") \
  X(learning, portfolio, REAL, 0.5, 0, 1, "the share of the slots that then stays undivided") \
  X(learning, membranes, WHOLE, 0, 0, 1 << 16, "the most on a device, or 0 to keep it busy") \
  X(learning, warps, WHOLE, 24, 1, 24, "membranes on a multiprocessor") \
  X(learning, narrow, WHOLE, 1 << 15, 0, 1 << 15, "the most variables for 16-bit literals") \
  X(learning, memory, WHOLE, 16384, 1, 1 << 20, "MiB on each device, unless --memory is given") \
  X(learning, conflicts, WHOLE, 1000, 1, 1e9, "a membrane's budget in a step,") \
  X(learning, step, REAL, 0.0007, 1e-6, 1, "which also ends after so many seconds,") \
  X(learning, full_step, REAL, 0.0025, 1e-6, 1, "or so many with all warps busy,") \
  X(learning, longest_step, REAL, 0.02, 1e-6, 1, "or after up to so many,") \
  X(learning, turnover, REAL, 0.03, 0, 1, "while less than this share of the slots falls vacant") \
  X(learning, review, REAL, 0.1, 0, 10, "seconds between two reports to the queue") \
  X(learning, log, REAL, 64, 0, 1024, "MiB for the lemmas of one step") \
  X(learning, sweep, WHOLE, 1 << 16, 1, 1e9, "the fewest lemmas between two rounds of deletions") \
  X(habits, reach, REAL, 6, 1, 10, "the most factor by which learning tunes its restart, decay and backlog") \
  X(habits, spread, REAL, 0.6, 0.01, 10, "of that factor's logarithm among the membranes") \
  X(habits, generation, REAL, 3000, 1, 1e12, "cubes that dissolve before they are judged") \
  X(sharing, traffic, REAL, 32, 0, 1e4, "clauses shared while each membrane has a conflict") \
  X(sharing, ring, WHOLE, 1 << 14, 2, 1 << 20, "entries of the ring that they pass through") \
  X(sharing, backlog, TUNED | REAL, 4, 0.1, 100, "restarts' worth of it; a reader skips what is older") \
  X(sharing, premise_cost, REAL, 0.25, 0, 1, "what a literal counts for if the cube falsifies it") \
  X(sharing, width, WHOLE, 8, 2, 32, "the most open literals in an import,") \
  X(sharing, useful, REAL, 0.1, 0, 1, "or fewer while less than this share of them is used") \
  X(sharing, exchange, WHOLE, 2, 0, 32, "the most literals in a clause for CDCL; 0 for no trade either way") \
  X(sharing, probation, WHOLE, 4, 0, 16, "reductions that an unused import is held to have idled") \
  /* Counting and listing. Work is counted in literals visited. */ \
  X(witness, work, WHOLE, 1 << 15, 0, 1 << 24, "on one membrane's hidden variables in a step") \
  X(witness, passes, REAL, 64, 0, 1e6, "over the clauses, to choose their phases") \
  X(projection, rounds, WHOLE, 3, 1, 100, "of CaDiCaL's preprocessing, for the hidden variables") \
  X(projection, lead, REAL, 4, 0, 1e9, "CDCL leaves a search with so many times its models,") \
  X(projection, models, WHOLE, 256, 0, 1e9, "and so many more") \
  X(projection, remembered, WHOLE, 1 << 20, 0, 1 << 26, "models, after which one engine lists alone") \
  X(parts, work, WHOLE, 1 << 22, 0, 1e12, "that the host spends on a part of the formula,") \
  X(parts, leaf_work, REAL, 4, 0, 1e6, "and for each leaf that it has spared the search") \
  X(parts, cache, WHOLE, 1 << 18, 1, 1 << 26, "counts of parts that it keeps") \
  X(strategy, scratch, REAL, 0.25, 0.01, 0.5, "the share of device memory for kernels' scratch") \
  X(circuit, table_work, WHOLE, 1 << 22, 0, 1 << 30, "on truth tables; circuits take less") \
  X(circuit, few_pairs, WHOLE, 256, 0, 1e4, "clause pairs tried for a variable that has an AND") \
  X(circuit, one_sided, WHOLE, 4, 0, 64, "the most clauses of a one-sided gate") \
  X(circuit, clash_checks, WHOLE, 32, 0, 1024, "a gate with more clauses keeps its constraints") \
  X(circuit, sample_words, WHOLE, 8, 1, 64, "of 64 random assignments each, for the cost model") \
  /* Work is counted in literals visited, so that no clock has a say. */ \
  X(symmetry, max_variables, WHOLE, 4096, 0, 32768, "larger formulas are not looked at") \
  X(symmetry, max_literals, WHOLE, 1 << 19, 0, 1 << 24, "nor are longer ones") \
  X(symmetry, frequent, REAL, 0.125, 0, 1, "a symmetry must move one of the most frequent") \
  X(symmetry, min_frequent, WHOLE, 32, 1, 32768, "which are at least so many variables") \
  X(symmetry, refine_work, WHOLE, 1 << 24, 0, 1 << 30, "for the search for generators") \
  X(symmetry, base_work, REAL, 1.0 / 3, 0, 1, "the share of that for laying the base") \
  X(symmetry, cell_work, WHOLE, 6, 1, 1000, "for each literal in a round of refinement") \
  X(symmetry, sort_work, WHOLE, 64, 1, 1000, "for each literal that a guess moves") \
  X(symmetry, max_levels, WHOLE, 128, 1, 1024, "of the base; each keeps a colouring") \
  X(symmetry, max_members, WHOLE, 1024, 1, 16384, "symmetries kept; each node looks at all") \
  X(symmetry, max_images, WHOLE, 1 << 20, 0, 1 << 26, "the same, times the literals") \
  X(symmetry, conjugate_work, WHOLE, 1 << 22, 0, 1 << 30, "for adding the generators' conjugates") \
  X(symmetry, small_group, WHOLE, 64, 0, 1024, "products are added only if they may complete it") \
  X(symmetry, cut_work, WHOLE, 1 << 23, 0, 1 << 30, "for cutting the tree into cubes") \
  X(symmetry, min_merit, REAL, 0.5, 0, 1, "a poorer division costs more than a symmetry saves") \
  X(symmetry, second_child, WHOLE, 3, 2, 100, "the smaller child gets one cube in so many") \
  /* The P system's simulator. Tiles are measured in bytes. */ \
  X(psystem, items, WHOLE, 4, 1, 1024, "pieces of a launch for each team, to even out the load") \
  X(psystem, thread_work, WHOLE, 8192, 1, 1 << 24, "less is not worth another CPU thread") \
  X(psystem, forecast, REAL, 0.1, 0, 1e6, "seconds after which the whole time is foretold") \
  X(stepwise, max_tile, WHOLE, 600 << 20, 1, 1 << 30, "enough to keep a GPU busy") \
  X(stepwise, thread_tile, WHOLE, 600 << 10, 1, 1 << 24, "about a core's own cache") \
  X(hybrid, gpu_tile, WHOLE, 128 << 20, 1, 1 << 30, "enough to keep a GPU busy") \
  X(hybrid, thread_tile, WHOLE, 256 << 10, 1, 1 << 24, "well within a core's own cache") \
  /* The first guess at a strategy, fitted to timings on public formulas. */ \
  X(choice, strategy, TUNED | WHOLE, 0, 0, 3, "in place of the guess: 1 probing, 2 slicing, 3 enumerating") \
  X(choice, simplified, TUNED | WHOLE, 0, 0, 1, "whether look-ahead takes the simplified formula") \
  X(choice, descent, TUNED | WHOLE, 0, 0, 1, "whether samples pick the first divisions") \
  X(choice, plain_binary, REAL, 0.1, 0, 1e6, "a plain formula has fewer binary clauses for each variable,") \
  X(choice, plain_spread, REAL, 0.5, 0, 1e6, "and its variables' occurrences vary less, over their mean") \
  X(choice, plain_kept, REAL, 0.8, 0, 1, "and simplifying leaves this share of its clauses") \
  X(choice, few_variables, WHOLE, 64, 0, 1e6, "up to so many, slicing is taken at once") \
  X(choice, ternary, REAL, 0.15, 0, 1, "look-ahead needs this share of literals in 3-clauses,") \
  X(choice, wide, REAL, 0.25, 0, 1, "less than this share in wider ones,") \
  X(choice, binary, REAL, 0.15, 0, 1, "and either this share in binary ones,") \
  X(choice, sparse, REAL, 6, 0, 1e6, "or this ratio of variables squared to literals") \
  X(choice, variables_per_input, WHOLE, 4, 1, 1e6, "with fewer, a formula is no circuit") \
  X(choice, little_work, REAL, 4e9, 0, 1e30, "less is enumerated without a sample of probing") \
  X(choice, max_work, REAL, 1e19, 0, 1e30, "more is never enumerated") \
  X(choice, probing_work, REAL, 2e4, 1, 1e9, "probing's work for each variable of a membrane") \
  X(choice, sample_width, WHOLE, 8, 2, 256, "membranes abreast in that sample") \
  X(choice, long_search, REAL, 1e5, 0, 1e30, "membranes from which the sample runs to the leaves") \
  /* Times are seconds. */ \
  X(search, memory, WHOLE, 1280, 1, 1 << 20, "MiB on each device, unless --memory is given") \
  X(search, step, REAL, 0.025, 1e-6, 1, "a launch's time, so that stops and displays get a turn") \
  X(search, cpu_patience, WHOLE, 24, 1, 1e6, "a CPU's batch is the membranes so far over this") \
  X(search, frontier, WHOLE, 256, 2, 2048, "the roots of a lease while the search is short") \
  X(search, symmetry_cubes, WHOLE, 64, 2, 2048, "more take long to find, and save little") \
  X(search, review, REAL, 0.02, 0, 10, "between two reports to the queue") \
  X(search, long, REAL, 4, 0.01, 1e6, "a search that heads for more gets even roots") \
  X(search, stall, REAL, 8, 0.01, 1e6, "a longer root is cut finer for checkpoints or other GPUs") \
  X(search, lease, REAL, 20, 0.01, 1e6, "what a lease should then last,") \
  X(search, growth, REAL, 8, 1, 1e3, "and by how much it may exceed the one before") \
  X(sample, seconds, REAL, 2, 0.01, 1e6, "--estimate begins no sample after so long,") \
  X(sample, overrun, REAL, 1.5, 1, 100, "and ends after so many times as long") \
  X(sample, remainder, REAL, 0.1, 1e-3, 1, "the part of that time for the bottom of one sample") \
  X(sample, margin, REAL, 0.5, 0, 0.9, "a wider interval, over the mean, means a lopsided tree") \
  X(sample, cpu_frontier, WHOLE, 256, 2, 1 << 14, "membranes abreast in a sample on the CPU") \
  X(sample, gpu_frontier, WHOLE, 2048, 2, 1 << 14, "and on a GPU") \
  X(sample, learning, REAL, 1, 0, 1e6, "seconds for which a GPU tries learning before --estimate") \
  X(sample, thinning, WHOLE, 8, 2, 1024, "learning's samples keep one cube in so many, again and again") \
  X(sample, proof, REAL, 16, 1, 1e4, "membranes below each of those, to size a proof") \
  X(descent, least, REAL, 100, 0, 1e100, "the trials advise one for a search of so many seconds") \
  X(descent, hope, REAL, 1.25, 1, 100, "and expect this gain") \
  X(descent, worth, REAL, 300, 0, 1e9, "it divides a cube that would take so many times its samples' time,") \
  X(descent, membranes, REAL, 8000, 0, 1e12, "and has so many for each that a sample has abreast") \
  X(descent, contenders, WHOLE, 8, 1, 16, "variables that it tries for a division") \
  X(descent, margin, REAL, 1.03, 0.1, 10, "by which one must beat the strategy's own pick") \
  X(descent, lease, REAL, 2, 0, 1e6, "seconds that a lease of several cubes should last") \
  X(descent, renumber, REAL, 0.2, 0, 1e6, "a cube of so many seconds gets a formula of its own,") \
  X(descent, open, REAL, 0.85, 0, 1, "if it leaves at most this share of the literals") \
  X(split, ample_cubes, WHOLE, 4096, 1, 1 << 20, "cubes for each share, so that chance evens out") \
  X(split, few_cubes, WHOLE, 256, 1, 1 << 20, "the same in a small tree") \
  X(split, ample_subtree, REAL, 64, 1, 1e9, "membranes to leave below each cube") \
  X(split, least_subtree, REAL, 16, 1, 1e9, "the same in a small tree") \
  X(proof, batch, WHOLE, 1 << 17, 1, 1 << 24, "the host has to hold a batch for each level") \
  X(proof, budget, REAL, 2048, 1e-6, 1e9, "MiB; a raced search writes more only once it has won") \
  X(proof, notice, REAL, 1, 0, 1e6, "a longer run says what its proof has turned off") \
  X(proof, compression, WHOLE, 1, 1, 9, "the level, for a proof named .gz, .xz or .zst") \
  X(lrat, head_start, REAL, 2, 0, 1e6, "CDCL's, whose proofs are checked sooner; 0 for the usual race") \
  X(lrat, learning, REAL, 8, 0, 1e6, "its time for each second of a look-ahead that is over the proof's budget") \
  X(lrat, window, REAL, 8192, 1e-6, 65536, "MiB of a proof that are trimmed at once,") \
  X(lrat, least_window, REAL, 64, 1e-6, 65536, "or only so many,") \
  X(lrat, lasting, REAL, 0.004, 0, 1, "if at most this share of their lemmas is still in force") \
  X(lrat, segments, WHOLE, 6, 1, 1024, "of a window for each thread") \
  X(lrat, thread_lemmas, WHOLE, 1024, 1, 1e9, "fewer are not worth another thread") \
  X(lrat, bundle_variables, WHOLE, 1 << 14, 0, 1e9, "with more, learning's lemmas get their hints one by one,") \
  X(lrat, stragglers, WHOLE, 2, 0, 1e6, "as do the last so many of a bundle") \
  X(lrat, parts, WHOLE, 0, 0, 1, "1 for a proof in parts, which verify.sh has checked side by side") \
  X(lrat, stretch, WHOLE, 1 << 21, 1, 1e12, "literals and hints that a thread spells at once, and a small part has") \
  X(lrat, part, WHOLE, 1 << 26, 1, 1e12, "the same for a large part") \
  X(checkpoint, seconds, REAL, 60, 0.01, 1e6, "between two writings of the file") \
  X(race, head_start, REAL, 0.05, 0, 100, "the search alone answers small formulas soonest") \
  X(race, gpu_delay, REAL, 0.085, 0, 100, "once CUDA has begun to start, the exit takes 0.1 s") \
  X(race, short_gpu_delay, REAL, 0.01, 0, 100, "the same without CDCL, or once CUDA has started") \
  X(race, large, WHOLE, 5000, 0, 1e6, "with more variables to branch on, CDCL mostly wins,") \
  X(race, large_gpu_delay, REAL, 0.4, 0, 100, "and the GPU waits so long") \
  X(race, walk_delay, REAL, 2.5e-7, 0, 1, "for each literal: CDCL solves easy formulas by then") \
  X(race, search_advance, REAL, 1e-4, 1e-9, 1, "the part of the search's rest that counts as progress") \
  X(race, search_patience, REAL, 0.1, 0, 1e6, "without any for so long, it has stalled,") \
  X(race, search_stalled, REAL, 0.03, 1e-3, 1, "and has this right to a core, where CDCL has 1") \
  X(race, search_weight, REAL, 0.04, 1e-3, 1e3, "its right while it advances,") \
  X(race, hope, REAL, 1, 0, 1e6, "or this times the time so far over its forecast,") \
  X(race, plain_hope, REAL, 16, 0, 1e6, "or this on a plain formula, which CDCL seldom wins,") \
  X(race, most_hope, REAL, 4, 1e-3, 1e6, "up to so much") \
  X(race, walk_advance, REAL, 0.1, 1e-9, 1, "the same for the walk's falsified clauses") \
  X(race, walk_patience, REAL, 0.02, 0, 1e6, "its patience") \
  X(race, walk_weight, REAL, 0.08, 1e-3, 1e3, "its right to a core,") \
  X(race, plain_walk, REAL, 2, 1e-3, 1e3, "that on a plain formula,") \
  X(race, walk_stalled, REAL, 0.06, 1e-3, 1, "and that when stalled") \
  X(race, walk_cores, REAL, 0.25, 0, 1, "the part of the idle cores on which it tries its luck") \
  X(simplify, rounds, WHOLE, 2, 1, 100, "of CaDiCaL's preprocessing") \
  X(simplify, seconds, REAL, 1, 0, 1e6, "after which it makes do with what it has,") \
  X(simplify, variables, REAL, 30000, 1, 1e12, "for each so many, if a formula has more") \
  X(merge, table_work, WHOLE, 1 << 26, 0, 1e12, "on the truth tables of gates that may be equal") \
  X(breaking, effort, REAL, 8, 0, 16, "scales the limits of the search for symmetries") \
  X(breaking, length, WHOLE, 64, 0, 1e4, "variables that are compared with their images") \
  X(breaking, guards, REAL, 0.4, 0, 100, "a width with fewer literals for each variable may be set aside") \
  /* The portfolio of CaDiCaL's instances. */ \
  X(cdcl, first_try, WHOLE, 300, 0, 1e9, "conflicts of one instance on the formula as it is,") \
  X(cdcl, literal_try, REAL, 1e-3, 0, 1e3, "and so many more for each literal,") \
  X(cdcl, literal_seconds, REAL, 1.5e-6, 0, 1, "for at least as long as simplifying would take") \
  X(cdcl, ahead, WHOLE, 1 << 22, 0, 1e12, "the most literals at which a spare core simplifies meanwhile") \
  X(cdcl, round, WHOLE, 50, 1, 1e9, "the fewest conflicts between two imports,") \
  X(cdcl, round_growth, REAL, 0.003, 0, 1, "to which this share of those so far is added") \
  X(cdcl, imports, REAL, 250, 0, 1e6, "longer clauses shared in all, over the root of the conflicts") \
  X(cdcl, width, WHOLE, 12, 2, 1000, "the most literals in a shared clause") \
  X(cdcl, plain_share, REAL, 0.125, 0, 1, "of the cores that it takes in a race on a plain formula") \
  X(cdcl, pool, WHOLE, 1 << 20, 64, 1 << 26, "literals of shared clauses that are kept") \
  X(cdcl, memory, REAL, 0.75, 0, 1, "the share of the memory beyond which instances end") \
  X(cdcl, own_heaps, WHOLE, 1 << 22, 0, 1e12, "the most literals at which each has a heap of its own") \
  X(cdcl, variable_bytes, WHOLE, 600, 0, 1e12, "that an instance is expected to take for a variable,") \
  X(cdcl, literal_bytes, WHOLE, 80, 0, 1e12, "and for a literal") \
  X(trial, fraction, REAL, 0.1, 0, 1e9, "of the time foreseen that trials may take; 0 for none") \
  X(trial, plain_fraction, REAL, 0.02, 0, 1e9, "the same on a plain formula, until they have gained") \
  X(trial, share, REAL, 0.19, 0, 1, "of the time so far that they may have taken") \
  X(trial, delay, REAL, 0.1, 0, 1e6, "a search is left alone for so long") \
  X(trial, least, REAL, 0.08, 0, 1e6, "they are not begun for less, and no smaller gain is heeded") \
  X(trial, margin, REAL, 1.15, 0, 1e6, "by which a candidate must beat the search in progress") \
  X(trial, restart, REAL, 0.85, 0, 1, "with more of the work left, a change starts the tree anew") \
  X(trial, estimate, REAL, 1.5, 0, 1e6, "their most time before --estimate,") \
  X(trial, split, REAL, 30, 0, 1e6, "and before --split") \
  X(trial, turn, REAL, 0.005, 1e-6, 1, "between two looks at their account") \
  X(trial, timing, REAL, 0.025, 1e-6, 10, "of steps, by which a candidate's speed is measured") \
  X(trial, gpu_width, WHOLE, 256, 2, 2048, "membranes abreast in their samples on a GPU") \
  X(trial, cpu_width, WHOLE, 32, 2, 2048, "and on the CPU") \
  X(trial, membranes, REAL, 1e18, 1, 1e100, "a candidate with a larger tree drops out") \
  X(trial, simplified, REAL, 0.95, 0, 2, "a variant that keeps more variables and literals is not tried") \
  X(trial, cores, REAL, 0.3, 0, 1, "the share of the cores that drives them on a GPU, beside CDCL") \
  X(trial, plain_cores, REAL, 0.5, 0, 1, "the same on a plain formula") \
  X(trial, memory, WHOLE, 1024, 1, 1 << 20, "MiB on the device, unless --memory is given") \
  X(tune, spread, REAL, 1, 0.01, 10, "of the constants' logarithms in the first generation") \
  X(tune, narrowing, REAL, 0.6, 0.01, 1, "what a round without a gain leaves of that") \
  X(tune, generations, WHOLE, 3, 1, 1000, "in a round") \
  X(tune, gain, REAL, 1.03, 0.01, 100, "that a round must show, beyond the noise") \
  X(tune, cutoff, REAL, 30, 1, 1e30, "a sample is left off at so many times the candidate's size") \
  X(tune, candidate_work, REAL, 0.3, 0, 1e6, "of trying a variable, in rounds of weighing,") \
  X(tune, other_work, REAL, 3.5, 0.1, 1e6, "and of the rest of a membrane") \
  X(tune, hope, REAL, 1.4, 1, 100, "the gain that each constant might bring") \
  X(tune, hopeless, REAL, 1e7, 0, 1e100, "a candidate that would even then take longer is not tuned") \
  X(tune, fatigue, REAL, 3, 1, 100, "divides the trials' allowance for each round without a gain") \
  X(challenge, fraction, REAL, 0.1, 0, 1e9, "of look-ahead's forecast that the walk may try; 0 for no challengers") \
  X(challenge, plain_walk, REAL, 0.02, 1e-9, 1e9, "the same on a plain formula") \
  X(challenge, learning, REAL, 0.45, 1e-9, 1e9, "what learning may try beside a search of one second,") \
  X(challenge, plain_learning, REAL, 0.01, 1e-9, 1e9, "or on a plain formula,") \
  X(challenge, power, REAL, 0.8, 0, 1, "which grows by this power of the forecast") \
  X(challenge, walk_ratio, REAL, 0.12, 0, 1e9, "the walk's most time for each second of the others', until a plain formula is sampled") \
  X(challenge, least, REAL, 0.2, 0, 1e6, "a shorter try of learning is not begun") \
  X(challenge, warm_up, REAL, 0.01, 0, 1e6, "a forecast counts for either once that part of the time so far is this") \
  X(challenge, ratio, REAL, 4, 0.01, 1e9, "learning's most time for each second of look-ahead's,") \
  X(challenge, early_ratio, REAL, 1.5, 0.01, 1e9, "or this while no sample says that look-ahead is long") \
  X(challenge, hopeless, REAL, 1000, 0, 1e100, "a sample of look-ahead that foresees more seconds") \
  X(challenge, hopeless_ratio, REAL, 12, 0.01, 1e9, "gives it this ratio") \
  X(challenge, glance, REAL, 0.15, 0, 1e6, "seconds of a core for such a sample, while CUDA starts") \
  X(challenge, speed, REAL, 1e7, 1, 1e12, "membranes a second that it expects of the GPU") \
  X(challenge, trust, REAL, 2, 0, 1e9, "a sample counts until the search has taken so many times as long") \
  X(challenge, turn, REAL, 0.03, 0, 1e6, "the shortest turn on the GPU") \
  X(challenge, delay, REAL, 1, 0, 1e6, "CDCL's try on a formula too large for look-ahead") \
  X(challenge, literals, WHOLE, 1 << 22, 0, 1e12, "a larger formula is left to the other engines") \
  X(walk, literals, WHOLE, 1 << 24, 1, 1e12, "of all threads together, each of which has a state") \
  X(walk, memory, WHOLE, 384, 1, 1 << 20, "MiB for a GPU's walkers, unless --memory is given") \
  X(walk, narrow, WHOLE, 1 << 15, 0, 1 << 15, "the most variables for 16-bit literals") \
  X(walk, warps, WHOLE, 24, 1, 24, "walkers on a multiprocessor") \
  X(walk, least_warps, WHOLE, 5, 1, 24, "scores and states that shared memory would hold fewer of stay outside,") \
  X(walk, weighed_warps, REAL, 0.6, 1e-3, 1, "as do weights that would leave a smaller share of the walkers") \
  X(walk, thread_walkers, WHOLE, 1, 1, 24, "walkers on a thread") \
  X(walk, spare_slots, WHOLE, 16, 0, 100, "in which the CPU keeps walkers that have no turn") \
  X(walk, states, WHOLE, 8192, 0, 1e9, "if more clauses have 4 or 5 literals, they have no state") \
  X(walk, list, REAL, 1.0 / 16, 0, 0.125, "falsified clauses in shared memory, for each variable") \
  X(walk, window, WHOLE, 32, 1, 1e6, "the most of them that a greedy move looks at") \
  X(walk, generation, REAL, 2, 0, 1e6, "flips for each variable between two divisions") \
  X(walk, division, REAL, 0.125, 0, 0.5, "the share of the walkers that then divide") \
  X(walk, first_step, REAL, 2e-4, 1e-6, 0.04, "in seconds; a step is longer by") \
  X(walk, step_growth, REAL, 0.06, 0, 1, "this share of the time so far,") \
  X(walk, gpu_step, REAL, 0.008, 1e-6, 0.04, "up to so many seconds on a GPU") \
  X(walk, cpu_step, REAL, 0.001, 1e-6, 0.04, "and so many on the CPU") \
  X(walk, gpu_rounds, REAL, 4e6, 1e3, 1e10, "a warp's work in a second, for --repeatable") \
  X(walk, cpu_rounds, REAL, 4e8, 1e3, 1e10, "a thread's") \
  X(walk, blocking_literals, WHOLE, 1 << 19, 0, 1e12, "a longer formula keeps its blocked clauses") \
  X(walk, blocking_work, WHOLE, 1 << 24, 0, 1e12, "literals visited in the search for them") \
  /* Each further setting of a rule multiplies the number before by the factor. */ \
  X(odds, settings, WHOLE, 3, 0, 4, "of probSAT's rule; one if no rule has any") \
  X(odds, greed, REAL, 1, 0.5, 1e3, "scales the published odds against a broken clause") \
  X(odds, factor, REAL, 5.5, 1, 100, "between two settings") \
  X(tabu, settings, WHOLE, 1, 0, 4, "of tabu search") \
  X(tabu, tenure, REAL, 4, 1, 32, "the mean number of moves for which a flip is not undone") \
  X(tabu, factor, REAL, 2.5, 1, 4, "between two settings") \
  X(weighting, settings, WHOLE, 3, 0, 4, "of clause weighting") \
  X(weighting, tokens, REAL, 0.7, 1e-3, 100, "of weight, for each variable") \
  X(weighting, factor, REAL, 3.7, 1, 16, "between two settings") \
  X(weighting, base, WHOLE, 16, 1, 64, "a clause's weight without tokens; each setting halves it") \
  X(weighting, wide, REAL, 6, 0, 1e9, "the CPU first tries random clauses so wide,") \
  X(weighting, few, WHOLE, 400, 0, 1e9, "on at most so many variables, with the fewest tokens") \
  X(weighting, wide_base, WHOLE, 4, 1, 64, "and this weight") \
  X(transfer, cpu_settings, WHOLE, 1, 0, 4, "of weight transfer between neighbours, on the CPU") \
  X(transfer, gpu_settings, WHOLE, 0, 0, 4, "and on a GPU, where it mostly costs more than it gains") \
  X(transfer, base, WHOLE, 3, 2, 64, "a clause's first weight") \
  X(transfer, flat, REAL, 0.175, 0, 1, "a clause gives this share of that,") \
  X(transfer, fraction, REAL, 0.075, 1e-3, 1, "and this share of its present weight") \
  X(transfer, factor, REAL, 4, 1, 16, "between two settings") \
  X(transfer, stray, REAL, 0.1, 0, 1, "the odds that a random clause gives, and not a neighbour") \
  /* A try's merit falls with the fewest clauses that it falsified. Times are seconds. */ \
  X(portfolio, power, REAL, 2, 0, 16, "it falls by this power of their number,") \
  X(portfolio, slope, REAL, 0.3, 0, 16, "and its logarithm by so much for each") \
  X(portfolio, greed, REAL, 1.5, 0, 16, "a setting's time is this power of its merit for each second,") \
  X(portfolio, floor, REAL, 0.04, 1e-3, 1, "but at least this share of the best one's") \
  X(portfolio, tabu, REAL, 2, 1e-3, 1e3, "scales the time of tabu search, which has fewer settings") \
  X(portfolio, transfer, REAL, 8, 1e-3, 1e3, "scales that of transfer") \
  X(portfolio, others, REAL, 0.04, 1e-3, 1, "in their place, scales all settings but the first, if a formula looks random") \
  X(portfolio, large, WHOLE, 50000, 0, 1e9, "or has more variables than this") \
  X(portfolio, gpu_turn, REAL, 1e-5, 1e-9, 1e9, "a setting's shortest turn, for each variable") \
  X(portfolio, cpu_turn, REAL, 1e-5, 1e-9, 1e9, "the same on the CPU") \
  X(portfolio, excess, REAL, 1.5, 1, 1e3, "a setting with so many times its share of a GPU loses tries") \
  X(portfolio, turns, REAL, 8, 1, 1e9, "a try has not stalled before so many,") \
  X(portfolio, patience, REAL, 4, 1, 1e9, "nor before so many times the age of its last advance") \
  X(folding, folds, WHOLE, 4, 0, 7, "the most kinds of symmetric assignments that walkers try") \
  X(folding, time, REAL, 1, 1e-3, 1e3, "their most time for each second of the other walkers'") \
  X(folding, floor, REAL, 0.01, 1e-3, 1, "the least share of that for a kind that stays far off") \
  X(folding, fixed, REAL, 0.25, 0, 1, "a symmetry must leave a smaller share of the variables alone,") \
  X(folding, orbit, WHOLE, 6, 2, 64, "and tie at most so many together in the mean") \
  X(folding, products, WHOLE, 16, 1, 1e4, "of the generators that are looked at") \
  X(folding, gpu_delay, REAL, 3e-7, 0, 1, "seconds for each literal before that, on a GPU") \
  X(folding, cpu_delay, REAL, 1e-6, 0, 1, "and on the CPU") \
  X(batch, try, REAL, 0.5, 0, 1e6, "a file that takes one core longer gets the whole machine,") \
  X(batch, large, REAL, 8, 0, 1e9, "as does one of more MiB than this")
// clang-format on

#define AS_TUNING_MEMBER(part, name, ...) double part##_##name;
typedef struct Tuning {
  TUNING_TABLE(AS_TUNING_MEMBER)
} Tuning;

extern const Tuning DEFAULT_TUNING;

typedef struct TuningRow {
  const char *name, *reason;
  double usual, min, max;
  bool whole, tuned;
  size_t offset; // of its member of Tuning
} TuningRow;

// For the help: the table, closed by a row without a name.
extern const TuningRow TUNING_ROWS[];

double tuning_get(const Tuning *tuning, const TuningRow *row);
void tuning_put(Tuning *tuning, const TuningRow *row, double value);

// The constants that differ from the defaults, or only the tuned ones, as tuning_set takes them.
typedef struct Settings {
  char text[56 * sizeof(Tuning) / sizeof(double)];
} Settings;
Settings tuning_describe(const Tuning *tuning, bool only_tuned);

// Takes the settings of a stored file for the tuned constants that are still at their defaults. It
// passes over all others, since releases differ in their constants.
void tuning_inherit(Tuning *tuning, const char *list);

// Takes NAME=VALUE,... After a failure, the settings before the bad one stand.
bool tuning_set(Tuning *tuning, const char *list, Failure *failure);

END_C

#endif
