// CDCL shows no progress and wins most formulas, so it keeps a core. The search and the walk share
// the rest, and one that has stalled gives way; it still gets a turn now and then, since a lopsided
// tree or a lucky walk can finish at any moment. Stalled engines leave most cores idle, because
// busy neighbours slow CDCL down.
#include "src/race/allot.h"

#include <math.h>

// An advance shrinks the work left by this share: a subtree, or a tenth of the falsified clauses.
static const double SEARCH_ADVANCE = 1e-4, WALK_ADVANCE = 0.1;

// The least time without an advance that counts as a stall.
static const double SEARCH_PATIENCE = 0.1, WALK_PATIENCE = 0.02;

// On a contested core, the search's time for each second of the walk's.
static const double ADVANCING_SHARE = 12, STALLED_SHARE = 0.25;

enum { PLENTY = 4 }; // of this many cores, a stalled walk may keep one

static void serve(Claim *claim, uint32_t cores, double seconds) {
  claim->seated = cores > 0;
  claim->served += claim->seated ? seconds : 0;
}

void claims_serve(Claims *claims, Allotment given, double seconds) {
  serve(&claims->search, given.search, seconds);
  serve(&claims->cdcl, given.cdcl, seconds);
  serve(&claims->walk, given.walks, seconds);
}

static void note(Claim *claim, double done, double advance) {
  if (1 - done < claim->left * (1 - advance)) {
    claim->left = 1 - done;
    claim->advanced = claim->served;
  }
}

void claim_note_search(Claim *search, double done) { note(search, done, SEARCH_ADVANCE); }

void claim_note_walk(Claim *walk, double done) {
  if (done == 0) // still building its tables
    claim_restart(walk);
  note(walk, done, WALK_ADVANCE);
}

void claim_restart(Claim *claim) {
  claim->left = 1;
  claim->began = claim->advanced = claim->served;
}

// Stalled: it has gone as long without an advance as it took to make the last one.
static bool stalled(const Claim *claim, double patience) {
  return claim->served - claim->advanced > fmax(patience, claim->advanced - claim->began);
}

// A walk that loses its core starts afresh, so its turn lasts until it stalls, and turns grow.
static bool walk_is_due(const Claims *claims, bool search_leads, const Claim *rival) {
  const Claim *walk = &claims->walk;
  if (walk->seated && !stalled(walk, fmax(WALK_PATIENCE, walk->began / 2)))
    return true;
  const bool rival_leads = search_leads || rival == &claims->cdcl;
  return walk->served * (rival_leads ? ADVANCING_SHARE : STALLED_SHARE) <= rival->served;
}

Allotment allot(const Claims *claims, uint32_t cores) {
  const Claim *search = &claims->search, *cdcl = &claims->cdcl;
  const bool advancing = search->present && !stalled(search, SEARCH_PATIENCE);
  const bool search_leads = advancing && !claims->expect_model;
  const bool wide = !claims->on_gpu && (advancing || !cdcl->present); // the search takes all it can
  Allotment given = {.cdcl = cdcl->present && cores > 1};
  const uint32_t spare = cores - given.cdcl;

  // Only on a single core does CDCL take turns: even ones with an advancing search.
  const Claim *rival = search->present ? search : NULL;
  if (cdcl->present && cores == 1 &&
      (!rival || cdcl->served <= search->served * (advancing ? 1 : ADVANCING_SHARE)))
    rival = cdcl;

  if (claims->walk.present) {
    if (!search->present && !cdcl->present)
      given.walks = spare;
    else if (claims->expect_model && spare > 1)
      given.walks = wide ? spare / 2 : spare - search->present;
    else if (!rival || (spare > 1 && !wide))
      given.walks = max_u32(1, spare / PLENTY);
    else
      given.walks = spare >= PLENTY || walk_is_due(claims, search_leads, rival);
  }

  const uint32_t rest = spare - given.walks;
  if (rival == cdcl)
    given.cdcl = rest;
  else if (rival)
    given.search = wide ? rest : min_u32(rest, 1);
  return given;
}
