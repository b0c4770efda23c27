// The uses of a figure's move, much as game/ai/options/moving.py finds them.
#pragma once
#include <vector>

#include "features.h"

enum Use { STAY, SHOOT_AGAIN, RELOAD, WALK, RUN, WITHDRAW, CHARGE_AT, ATTACK };
struct Move {
    Use use;
    Spot spot;
    unsigned left = 0;  // the foes whose contact it leaves on the way
    float pending[PENDINGS] = {}, more = 0, lead = 0, score = 0;
};

// For each square, the cost of the route that provokes least.
struct Routes {
    uint8_t costs[SQUARES];
    unsigned short left[SQUARES], touched[SQUARES] = {};
    short reached[SQUARES];
    int count = 0;

    Routes(Battle& b, int i, int allowance) {
        constexpr int TOLL = 4, RINGS = 64;
        static short rings[RINGS][SQUARES];
        int counts[RINGS] = {1}, from = rings[0][0] = b.figures[i].at;
        uint8_t prices[SQUARES];
        bool barred[SQUARES] = {};
        memset(prices, 255, SQUARES), memset(costs, 255, SQUARES);
        for (int j = 0; j < b.count; j++) {
            int at = b.figures[j].at;
            if (!b.hostile(i, j)) continue;
            barred[at] = true;
            for (int way = 0; way < 8 && b.figures[j].able(); way++)
                touched[at + STEPS[way]] |= (b.field.links[at] >> way & 1) << j;
        }
        prices[from] = costs[from] = left[from] = 0;
        for (int price = 0; price < RINGS; price++)
            for (int n = 0; n < counts[price]; n++) {
                int at = rings[price][n];
                if (prices[at] != price) continue;
                if (b.standing[at] < 0) reached[count++] = at;
                for (int way = 0; way < 8; way++) {
                    int to = at + STEPS[way];
                    if (prices[to] <= price + 1 || barred[to] || !(b.field.links[at] >> way & 1))
                        continue;
                    int cost = costs[at] + b.field.cost(to), beside = at + across(at, to);
                    if (cost > allowance || (way > 3 && barred[beside] && barred[at + to - beside]))
                        continue;
                    unsigned foes = left[at] | (touched[at] & ~touched[to]);
                    int then = cost + TOLL * __builtin_popcount(foes);
                    if (then >= std::min<int>(prices[to], RINGS)) continue;
                    prices[to] = then, costs[to] = cost, left[to] = foes;
                    rings[then][counts[then]++] = to;
                }
            }
    }
};

struct Mover {
    Battle& b;
    int i;
    Figure& f = b.figures[i];
    std::vector<Move> moves = {};
    uint8_t gaps[SQUARES];  // on foot, to the nearest foe who is still fighting

    void survey() {
        memset(gaps, FAR, SQUARES);
        for (int j = 0; j < b.count; j++)
            if (b.hostile(i, j) && b.figures[j].active()) {
                const uint8_t* row = b.field.walk(b.figures[j].at);
                for (int at = 0; at < SQUARES; at++) gaps[at] = std::min(gaps[at], row[at]);
            }
    }
    bool lane_is_clear(int end) const {
        for (int n = 1, steps = apart(f.at, end); n <= steps; n++) {
            auto open = [&](int at) { return b.field.ground[at] == OPEN && b.standing[at] < 0; };
            if (!open(along(f.at, end, n, 0)) && !open(along(f.at, end, n, 1))) return false;
        }
        return true;
    }
    void provoke(Move& move, unsigned foes) {
        move.left = foes;
        for (int k = 0; k < b.count; k++)
            if (foes >> k & 1 && b.parts(k))
                move.pending[PARTING] += b.gain(k, i, MELEE, 2) / b.pair(k, i).rolls[MELEE].blows;
    }
    bool may_charge() { return !f.attacked && f.charged < b.round - 1 && !b.contacts(i); }
    void charges() {
        for (int j = 0; j < b.count && may_charge(); j++) {
            int to = b.figures[j].at, squares = apart(f.at, to);
            if (!b.hostile(i, j) || squares < 3 || squares > 2 * b.arms(i).pace) continue;
            for (int way = 0; way < 8 && b.field.sees(f.at, to); way++) {
                int end = to + STEPS[way];
                if (!(b.field.links[to] >> way & 1) || apart(f.at, end) != squares - 1) continue;
                if (lane_is_clear(end)) moves.push_back(charge(j, end));
            }
        }
    }
    Move charge(int j, int end) {
        Move move{CHARGE_AT, {end, false, false, j}};
        const Roll& roll = b.pair(i, j).rolls[CHARGE];
        float falls = b.arms(j).spare ? 0 : b.fells(j, roll);
        move.pending[CHARGING] = b.blow(i, j, CHARGE);
        move.pending[FELLS] = falls * move.pending[CHARGING];
        move.pending[BREAKS] = falls * b.chance_of(roll.need) * b.rout(j);
        for (int k = 0; k < b.count; k++)
            if (b.meets(k, j, i, end))
                move.pending[MET] += b.gain(k, i, MEETING, b.meeting_bonus(k, end));
        unsigned passed = 0;
        for (int n = 1; n < apart(f.at, end); n++) passed |= b.touching(i, along(f.at, end, n, 0));
        provoke(move, passed & ~b.touching(i, end));
        return move;
    }
    void stays() {
        moves.push_back({STAY, {f.at, !f.attacked}});
        if (f.unloaded && !f.shot && !b.contacts(i))
            moves.push_back({RELOAD, {f.at, !f.attacked}}), moves.back().more = 0.08f * b.worth(i);
        if (Aim aim = f.shot && b.arms(i).bow ? b.best_shot(i) : Aim{}; aim.target >= 0)
            moves.push_back({SHOOT_AGAIN, {f.at, false}}),
                moves.back().pending[SECOND_SHOT] = aim.score;
    }
    // So many squares of each sort, at random, and the one that gets it furthest forward.
    void goings(int sampled) {
        int pace = b.arms(i).pace;
        bool pinned = b.contacts(i);
        Routes routes(b, i, f.attacked ? pace : 2 * pace);
        for (Use use : {WALK, RUN, WITHDRAW}) {
            if ((use != WALK && f.attacked) || (use == WITHDRAW && !pinned)) continue;
            short sorts[3][SQUARES];
            int counts[3] = {}, forward = 0, few = pinned || use != WALK ? 2 : 1;
            int allowance = use == WALK ? pace : use == RUN ? 2 * pace : pace / 2;
            for (int n = 0; n < routes.count; n++) {
                int at = routes.reached[n], moved = apart(f.at, at);
                if (routes.costs[at] > allowance || (use == RUN && routes.costs[at] <= pace))
                    continue;
                if (!forward || gaps[at] < gaps[forward]) forward = at;
                int sort = gaps[at] <= std::max(b.arms(i).span, 2.f) ? 0 : moved == 1 ? 1 : 2;
                if (sort < 2 || b.arms(i).stands_off || gaps[at] <= gaps[f.at] || moved <= 4)
                    sorts[sort][counts[sort]++] = at;
            }
            auto go = [&](int at) {
                moves.push_back({use, {at, use == WALK && !f.attacked}});
                if (use != WITHDRAW) provoke(moves.back(), routes.left[at]);
            };
            if (forward) go(forward);
            int wanted[] = {sampled * 3 / 4, sampled / 3, sampled * 3 / 4 / few};
            for (int sort = 0; sort < 3; sort++)
                for (int n = 0; n < wanted[sort] && counts[sort]; n++) {
                    short& drawn = sorts[sort][b.random.below(counts[sort])];
                    go(drawn), drawn = sorts[sort][--counts[sort]];
                }
        }
    }
};

inline void make(Battle& b, int i, const Move& move) {
    Figure& f = b.figures[i];
    if (move.use == ATTACK) return;
    f.moved = true;
    if (move.use == RELOAD) f.unloaded--;
    if (move.use == SHOOT_AGAIN) b.shoot(i, b.best_shot(i));
    b.leave(i, move.left);
    if (!f.active()) return;
    if (move.use == CHARGE_AT) return b.charge(i, move.spot.charged, move.spot.square);
    b.put(i, move.spot.square);
    f.attacked |= move.use == RUN || move.use == WITHDRAW;
}
