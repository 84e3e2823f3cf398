// Evolves one weighed membrane, a warp to a membrane: chooses the candidates, propagates their
// bit lanes, and keeps the best pair of bit lanes as the children. More candidates than a word has
// room for take several heats, and the winner of each runs again in the next.
#ifndef KERNELS_PROBING_PROBE_H
#define KERNELS_PROBING_PROBE_H

#include "kernels/probing/literal_scores.h"
#include "kernels/probing/propagate.h"

// The best keys that a thread has seen, in falling order. Among 32 threads, three each seldom miss
// one of the best.
enum { SHORTLIST = WARP_SIZE == 1 ? CANDIDATES : 3 };
typedef struct Shortlist {
  uint32_t keys[SHORTLIST];
} Shortlist;

enum { KEY_VARIABLE = (1 << VARIABLE_BITS) - 1 };

// Orders variables by the product of their weights, then by number. Zero for one that is fixed or
// in no open clause.
DEVICE_FN uint32_t candidate_key(const Heuristic *heuristic, float first, float second,
                                 uint32_t variable) {
  const float product = (first + heuristic->key_offset) * (second + heuristic->key_offset);
  return first + second > 0 ? (float_bits(product) << 1 & ~(uint32_t)KEY_VARIABLE) | variable : 0;
}

DEVICE_FN void shortlist_add(Shortlist *list, uint32_t key) {
  if (WARP_SIZE == 1 && key <= list->keys[SHORTLIST - 1])
    return;
  UNROLLED_FOR(uint32_t i = 0; i < SHORTLIST; i++) {
    const uint32_t lesser = min_u32(key, list->keys[i]);
    list->keys[i] = max_u32(key, list->keys[i]);
    key = lesser;
  }
}

// Takes the best key of the whole warp off its list.
DEVICE_FN uint32_t shortlist_take(Shortlist *list) {
  const uint32_t best = warp_max(list->keys[0]);
  if (list->keys[0] == best) {
    UNROLLED_FOR(uint32_t i = 0; i < SHORTLIST; i++)
      list->keys[i] = i + 1 < SHORTLIST ? list->keys[i + 1] : 0;
  }
  return best;
}

// Sets the membrane's values in every bit lane: those that were weighed, or for a later heat those
// of bit lane 0. Lists the variables that no heat has tried.
DEVICE_FN Shortlist load_bit_lanes(const Probe *probe, const Heuristic *heuristic,
                                   const Shape *shape, const LiteralScores *__restrict scores,
                                   bool is_later) {
  Shortlist list = {{0}};
  UNROLLED_BY(4) WARP_EACH(variable, shape->variables) {
    const LiteralScores own_scores = scores[variable];
    uint32_t *const bit_lanes = probe->bit_lanes + 2 * variable;
    const float first = weight_value(own_scores.weight[0]);
    const float second = weight_value(own_scores.weight[1]);
    const uint32_t key = candidate_key(heuristic, first, second, variable);
    const bool is_out = is_later && ((bit_lanes[0] | bit_lanes[1]) & 1 || key >= probe->last_key);
    bit_lanes[0] = (is_later ? bit_lanes[0] & 1 : first < 0) ? ALL_BIT_LANES : 0;
    bit_lanes[1] = (is_later ? bit_lanes[1] & 1 : second < 0) ? ALL_BIT_LANES : 0;
    shortlist_add(&list, variable < shape->shown && !is_out ? key : 0);
  }
  WARP_EACH(i, probe->literals - 2 * shape->variables) {
    probe->bit_lanes[2 * shape->variables + i] = 0;
  }
  warp_sync();
  return list;
}

// Gives up to `most` candidates their bit lanes, and returns how many there were.
DEVICE_FN uint32_t start_bit_lanes(Probe *probe, Shortlist *list, uint32_t most) {
  uint32_t count = 0;
  for (uint32_t key; count < most && (key = shortlist_take(list)) != 0; count++) {
    probe->last_key = key;
    if (lane_id() == 0)
      probe->tried[2 * count + 2] = (uint16_t)(2 * (key & KEY_VARIABLE));
  }
  warp_sync();
  WARP_EACH(i, 2 * count) {
    const uint32_t bit_lane = i + 2, literal = probe->tried[bit_lane & ~1U] + bit_lane % 2;
    if (bit_lane % 2)
      probe->tried[bit_lane] = (uint16_t)literal;
    INVARIANT(!probe->bit_lanes[literal]); // a candidate is free, and tried once
    probe->bit_lanes[literal] = 1U << bit_lane;
    probe->stack[i] = (uint16_t)literal;
  }
  warp_sync();
  probe->top = 2 * count;
  probe->alive = (ALL_BIT_LANES >> (BIT_LANES - 2 - 2 * count)) & ~2U;
  probe->certain = 1;
  return count;
}

DEVICE_FN void score_variable(const Probe *probe, uint32_t variable, LiteralScores own_scores,
                              uint32_t contenders) {
  const uint32_t first = probe->bit_lanes[2 * variable],
                 both = first | probe->bit_lanes[2 * variable + 1];
  const uint32_t first_gain = (uint32_t)weight_value(own_scores.gain[0]);
  const uint32_t second_gain = (uint32_t)weight_value(own_scores.gain[1]);
  for (uint32_t bit_lanes = both & 1 ? 0 : both & contenders; bit_lanes;) {
    const uint32_t bit_lane = highest_one(bit_lanes), bit = 1U << bit_lane;
    team_add(&probe->totals[bit_lane], first & bit ? first_gain : second_gain);
    bit_lanes ^= bit;
  }
}

// Each bit lane sums the gains of the literals that it sets. Integer sums ignore order.
DEVICE_FN void score_bit_lanes(const Probe *probe, const Shape *shape, const LiteralScores *scores,
                               uint32_t contenders) {
  const uint32_t last = shape->variables - 1;
  WARP_EACH_OF_32(bit_lane) {
    probe->totals[bit_lane] = 0;
  }
  warp_sync();
  LiteralScores next = scores[min_u32(lane_id(), last)]; // fetched a turn ahead
  UNROLLED_BY(1)
  WARP_EACH(variable, shape->variables) {
    const LiteralScores own_scores = next;
    next = scores[min_u32(variable + WARP_SIZE, last)];
    score_variable(probe, variable, own_scores, contenders);
  }
  warp_sync();
}

DEVICE_FN float merit_of(const Probe *probe, const Heuristic *heuristic,
                         const LiteralScores *scores, uint32_t bit_lane) {
  const uint32_t literal = probe->tried[bit_lane];
  const float own =
      weight_value(scores[literal / 2].weight[literal % 2]) + heuristic->recursion.base;
  return ((float)probe->totals[bit_lane] + heuristic->score_offset) *
         fast_power(own, heuristic->own_power);
}

// Of the pair with the greatest product of merits, returns the bit lane that constrains less, as
// the likelier to hold a model. Returns 0 if probing has fixed every candidate.
DEVICE_FN uint32_t pick_bit_lane(const Probe *probe, const Heuristic *heuristic, const Shape *shape,
                                 const LiteralScores *scores) {
  const uint32_t contenders = probe->alive & ~probe->certain;
  INVARIANT(contenders == partners_of(contenders));
  if (!contenders)
    return 0;
  score_bit_lanes(probe, shape, scores, contenders);
  uint32_t best = 0;
  WARP_EACH(pair, BIT_LANES / 2) {
    if (contenders >> 2 * pair & 1) {
      const float first = merit_of(probe, heuristic, scores, 2 * pair);
      const float second = merit_of(probe, heuristic, scores, 2 * pair + 1);
      const uint32_t rank = float_bits(first * second) & ~(uint32_t)(BIT_LANES - 1);
      best = max_u32(best, rank | (2 * pair + (second < first)));
    }
  }
  return warp_max(best) % BIT_LANES;
}

// Gathers a bit lane and its partner into the two children. Bit lane 0 has a single child.
DEVICE_FN void write_children(const Probe *probe, const Step *step, uint32_t slot,
                              uint32_t bit_lane) {
  for (uint32_t start = 0; start < step->shape.value_words; start += WARP_SIZE) {
    const uint32_t words = min_u32(WARP_SIZE, step->shape.value_words - start);
    uint32_t kept[2] = {0, 0};
    for (uint32_t word = 0; word < words; word++) {
      uint32_t bits[2] = {0, 0};
      for (uint32_t bit = 0; bit < 32; bit += WARP_SIZE) {
        const uint32_t bit_lanes = probe->bit_lanes[32 * (start + word) + bit + lane_id()];
        bits[0] |= warp_ballot(bit_lanes & 1U << bit_lane) << bit;
        bits[1] |= warp_ballot(bit_lanes & 1U << (bit_lane ^ 1)) << bit;
      }
      if (word == lane_id())
        kept[0] = bits[0], kept[1] = bits[1];
    }
    if (lane_id() < words) {
      *child_word(step, 0, start + lane_id(), slot) = kept[0];
      *child_word(step, 1, start + lane_id(), slot) = kept[1];
    }
  }
}

// Starts the next heat with up to `most` new candidates, and returns how many there were.
DEVICE_FN uint32_t start_heat(Probe *probe, const Heuristic *heuristic, const Shape *shape,
                              const LiteralScores *scores, uint32_t winner, uint32_t most) {
  const uint32_t key = ~(uint32_t)KEY_VARIABLE | probe->tried[winner] / 2U, kept = winner != 0;
  warp_sync();
  Shortlist list = load_bit_lanes(probe, heuristic, shape, scores, true);
  shortlist_add(&list, kept && lane_id() == 0 ? key : 0);
  return start_bit_lanes(probe, &list, min_u32(most + kept, CANDIDATES)) - kept;
}

// The weights of a raw membrane mean little, so it only propagates, and goes on as one child. Any
// other has no unit or falsified clause but for lazy ones, which propagation looks at first. So if
// it survives without a candidate, no open clause has a shown variable.
// A `plain` formula has no wide clause, and gets a single heat.
DEVICE_FN void probe_membrane(Probe probe, const ProbingTables *tables, bool plain,
                              const Heuristic *heuristic, const Step *step, uint32_t slot,
                              const LiteralScores *scores) {
  const bool raw = *column_word(step->batch, TAG_WORD, slot) & TAG_RAW;
  Shortlist list = load_bit_lanes(&probe, heuristic, &step->shape, scores, false);
  const uint32_t candidates =
      start_bit_lanes(&probe, &list, raw ? 0 : min_u32(heuristic->candidates, CANDIDATES));
  probe.unscanned = raw ? probe.literals : 0;
  if (probe.lemmas)
    probe.lemmas += (size_t)slot * MAX_LEMMAS;
  uint32_t fate = 0, bit_lane = 0, fresh = candidates, left = heuristic->candidates - fresh;
  bool survives;
  while ((survives = propagate(&probe, tables, !plain))) {
    bit_lane = pick_bit_lane(&probe, heuristic, &step->shape, scores);
    if (plain || !left || fresh + 1 < CANDIDATES || probe.lemma_count > MAX_LEMMAS - CANDIDATES)
      break;
    left -= fresh = start_heat(&probe, heuristic, &step->shape, scores, bit_lane, left);
  }
  if (survives) {
    write_children(&probe, step, slot, bit_lane);
    if (bit_lane)
      fate = FATE_FIRST_CHILD | FATE_SECOND_CHILD |
             (uint32_t)probe.tried[bit_lane] << FATE_LITERAL_SHIFT;
    else
      fate = raw || candidates ? FATE_FIRST_CHILD : FATE_SATISFIED;
  }
  if (lane_id() == 0)
    step->fates[slot] = fate | probe.lemma_count << FATE_LEMMAS_SHIFT;
  warp_sync();
}

#endif
