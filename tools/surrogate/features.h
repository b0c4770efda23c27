// game/ai/features.py and evaluation.py again, for eight squares at a time.
#pragma once
#include "battle.h"

// More lanes than the processor has would be compared one at a time, ten times as slowly.
constexpr int LANES = 8, FIRST = 96, SECOND = 48, PENDINGS = 7;
typedef float V __attribute__((vector_size(4 * LANES)));
constexpr V ZERO = {};
inline V lanes_of(const float* row) {
    V all;
    memcpy(&all, row, sizeof all);
    return all;
}
inline float total(V all) {
    return (all[0] + all[1]) + (all[2] + all[3]) + ((all[4] + all[5]) + (all[6] + all[7]));
}
template <class Mask>
inline V is(Mask mask) {
    return mask ? ZERO + 1 : ZERO;
}
template <class T>
inline V most(V a, T b) {
    return a > b ? a : ZERO + b;
}
template <class T>
inline V least(V a, T b) {
    return a < b ? a : ZERO + b;
}

enum Way { STRIKE, CHARGE_NOW, CHARGE_FIRST, CHARGE_NEXT, CLOSE_NOW, CLOSE_NEXT, SHOOT, WAYS };
enum Pending { CHARGING, BLOW, SECOND_SHOT, FELLS, BREAKS, MET, PARTING };
struct Features {
    V worth, active, waiting, unspent, charges_now, charges_next, frailty, shield, receives, rider,
        stands_off, span, pace, quickness, place, engaged, magic, breaks, nearly_breaks, by_sides,
        acting, numbers, unloaded, mainstay, melee, missile, soft, best[WAYS], drawn[WAYS],
        share[WAYS], open[WAYS], contacts, pinned, touch, struck_first, met, meets, met_next,
        meets_next, blow_now, due, strikers, gap, within_2, within_3, rounds_off, lag, mean_gap,
        to_fight, to_shooter, their_margin, own_margin, friend_gap, beside, friends_near, foes_near,
        cover, walls;
};
constexpr int FEATURES = sizeof(Features) / sizeof(V);

struct Evaluation {
    float direct[FEATURES], first[FIRST][FEATURES], first_bias[FIRST], second[SECOND][FIRST],
        second_bias[SECOND], own[SECOND][FIRST], other[SECOND][FIRST], out[2][SECOND],
        rates[PENDINGS];
};
struct Spot {
    int square;
    bool unspent, waiting = false;
    int charged = -1;
};

template <int ROWS, int COLUMNS>
inline void add_product(V* sums, const float (&weights)[ROWS][COLUMNS], const V* inputs) {
    constexpr int REGISTERS = 12;
    for (int row = 0; row < ROWS; row += REGISTERS) {
        V block[REGISTERS];
        std::copy_n(sums + row, REGISTERS, block);
        for (int column = 0; column < COLUMNS; column++)
#pragma GCC unroll 12
            for (int n = 0; n < REGISTERS; n++)
                block[n] += weights[row + n][column] * inputs[column];
        std::copy_n(block, REGISTERS, sums + row);
    }
}

// Indices are into `ids`, which leaves out the fallen.
struct LocalFight {
    Battle& battle;
    int count = 0, me, ids[MOST_FIGURES], offsets[MOST_FIGURES][MOST_FIGURES];
    bool ours[MOST_FIGURES];
    float mean_worth = 0, blows[MOST_FIGURES][MOST_FIGURES][4];
    uint8_t barring[MOST_FIGURES][OFFSETS];  // the lanes that all but the mover bar
    Features standing[MOST_FIGURES], of[MOST_FIGURES];
    V apart[MOST_FIGURES][MOST_FIGURES], walk[MOST_FIGURES][MOST_FIGURES],
        hops[MOST_FIGURES][MOST_FIGURES], sight[MOST_FIGURES][MOST_FIGURES],
        lanes[MOST_FIGURES][MOST_FIGURES], free[MOST_FIGURES];

    const Figure& figure(int i) const { return battle.figures[ids[i]]; }
    const Stance& arms(int i) const { return battle.arms(ids[i]); }
    bool hostile(int i, int j) const { return ours[i] != ours[j]; }
    const uint8_t* shadows(int obstacle) const {
        return battle.tables.shadows + obstacle * OFFSETS;
    }
    void cast_shadows(int i) {
        uint8_t* __restrict row = barring[i];
        memcpy(row, battle.field.shade(figure(i).at, battle.tables.shadows), OFFSETS);
        for (int k = 0; k < count; k++) {
            if (k == me || k == i || offsets[i][k] == OFFSETS - 1) continue;
            const uint8_t* cast = shadows(offsets[i][k]);
            for (int target = 0; target < OFFSETS; target++) row[target] |= cast[target];
        }
    }

    LocalFight(Battle& b, int mover) : battle(b) {
        for (int id = 0; id < b.count; id++)
            if (b.figures[id].present) {
                if (id == mover) me = count;
                ours[count] = !b.hostile(mover, id), ids[count++] = id, mean_worth += b.worth(id);
            }
        mean_worth /= count;
        float stakes[MOST_FIGURES];
        for (int i = 0; i < count; i++) stakes[i] = b.stake(mover, ids[i]);
        for (int i = 0; i < count; i++) {
            stand(i);
            int at = figure(i).at;
            for (int j = 0; j < count; j++) offsets[i][j] = offset_index(at, figure(j).at);
            if (i != me) cast_shadows(i);
            for (int j = 0; j < count; j++) {
                int to = figure(j).at;
                apart[i][j] = ZERO + float(::apart(at, to));
                if (!hostile(i, j)) continue;
                for (Blow kind : {MELEE, CHARGE, MEETING, SHOT})
                    blows[i][j][kind] = b.blow(ids[i], ids[j], kind) * stakes[j] / mean_worth;
                walk[i][j] = ZERO + float(b.field.walk(at)[to]);
                hops[i][j] = ZERO + float(b.field.hops(at, to));
                sight[i][j] = ZERO + float(arms(i).range && b.field.sees(at, to));
            }
        }
    }
    void stand(int i) {
        const Figure& f = figure(i);
        const Stance& a = arms(i);
        float active = f.active(), share = battle.worth(ids[i]) / mean_worth, rank = 0;
        float waiting = active && battle.waiting >> ids[i] & 1 && !f.moved;
        float unspent = active && !f.attacked, charges = active && a.armed;
        for (int j = 0; j < count; j++) rank += figure(j).rank < f.rank;
        float row[] = {share,
                       active,
                       waiting,
                       unspent,
                       charges * waiting * unspent * (f.charged < battle.round - 1),
                       charges * (f.charged < battle.round),
                       1 / sqrtf(f.hp + a.spare),
                       float(a.spare > 0),
                       a.receives,
                       a.rider,
                       a.stands_off,
                       (a.span - 1) / 2,
                       std::min(a.pace, 12.f) / 6,
                       rank / count,
                       a.rating / 12,
                       float(f.engaged || f.met),
                       std::min(a.magic / 24, 2.f),
                       battle.breaks(ids[i], 0) * share,
                       battle.breaks(ids[i], 1) * share,
                       float(battle.by_sides),
                       float(battle.by_sides && ours[i]),
                       count / 16.f,
                       std::min(f.unloaded, 2) / 2.f,
                       battle.mainstays[figure(me).side] * battle.mainstay(ids[i]) / mean_worth};
        standing[i] = Features();
        for (size_t n = 0; n < std::size(row); n++) ((V*)&standing[i])[n] = ZERO + row[n];
    }

    void measure(const Spot* spots) {
        std::copy_n(standing, count, of);
        lie(spots);
        charge(spots);
        exchanges();
        places();
    }
    void lie(const Spot* spots) {
        Field& field = battle.field;
        int to[LANES], index[LANES];
        float row[5][LANES];
        for (int s = 0; s < LANES; s++) {
            row[0][s] = spots[s].unspent, row[1][s] = spots[s].waiting;
            row[2][s] = field.ground[to[s] = spots[s].square] == COVER;
            row[3][s] = field.walls(to[s]);
        }
        of[me].unspent = lanes_of(row[0]), of[me].waiting = lanes_of(row[1]);
        of[me].cover = lanes_of(row[2]), of[me].walls = lanes_of(row[3]), of[me].charges_now = ZERO;
        for (int i = 0; i < count; i++) {
            if (i == me) continue;
            int at = figure(i).at;
            of[i].cover += float(field.ground[at] == COVER), of[i].walls += field.walls(at);
            for (int s = 0; s < LANES; s++)
                index[s] = offset_index(at, to[s]), row[0][s] = ::apart(at, to[s]);
            apart[i][me] = apart[me][i] = lanes_of(row[0]);
            if (!ours[i]) {
                const uint8_t* walks = field.walk(at);
                bool aims = field.walled && (arms(i).range || arms(me).range);
                for (int s = 0; s < LANES; s++) {
                    row[1][s] = walks[to[s]],
                    row[2][s] = row[0][s] > 3 ? FAR : field.hops(at, to[s]);
                    row[3][s] = !aims || field.sees(at, to[s]),
                    row[4][s] = barring[i][index[s]] != 7;
                }
                int n = 1;
                for (auto table : {walk, hops, sight, lanes})
                    table[me][i] = table[i][me] = lanes_of(row[n++]);
            }
            for (int j = 0; j < count; j++) {
                if (j == me || !hostile(i, j)) continue;
                int target = offsets[i][j], barred = barring[i][target];
                bool settled = barred == 7 || target == OFFSETS - 1;
                for (int s = 0; s < LANES && !settled; s++)
                    row[0][s] = (barred | shadows(index[s])[target]) != 7;
                lanes[i][j] = settled ? ZERO + float(barred != 7) : lanes_of(row[0]);
            }
        }
    }
    void charge(const Spot* spots) {
        for (int s = 0; s < LANES; s++)
            for (int j = 0; j < count && spots[s].charged >= 0; j++) {
                if (ours[j]) continue;
                bool target = ids[j] == spots[s].charged;
                if (target) {
                    of[j].due[s] = blows[me][j][CHARGE], of[me].charges_next[s] = 0;
                    of[j].engaged[s] = of[me].engaged[s] = 1;
                }
                if (of[j].unspent[s] &&
                    (target || (arms(j).receives && hops[j][me][s] <= arms(j).span)))
                    of[me].due[s] += blows[j][me][MEETING],
                        of[j].unspent[s] = of[j].charges_now[s] = 0;
            }
    }
    void attack(int i, int j, V* ways) const {
        const Stance& a = arms(i);
        const Features& f = of[i];
        const float* blow = blows[i][j];
        float lunges = battle.by_sides ? a.span : std::max(a.span, 2.f);
        float sooner = battle.by_sides ? 0.5f : figure(i).rank < figure(j).rank;
        float later = battle.by_sides ? ours[j] : 1 - sooner;
        V stays = 1 - 0.5f * later * of[j].waiting * free[j], far = walk[i][j];
        V lane = lanes[i][j] * is(far == apart[i][j]);
        V squares = hops[i][j],
          reach = is(squares <= a.span) * (0.75f + 0.25f * lane * is(squares == 2));
        ways[STRIKE] =
            blow[MELEE] * most(most(is(squares == 1), reach),
                               is(squares <= lunges) * is(squares == 2) * lane * free[i]);
        V charge = blow[CHARGE] * lane * is((apart[i][j] >= 3) & (far <= 2 * a.pace)) * free[i];
        ways[CHARGE_NOW] = charge * stays * f.charges_now;
        ways[CHARGE_NEXT] = charge * f.charges_next;
        ways[CHARGE_FIRST] = ways[CHARGE_NEXT] * sooner;
        V melee = blow[MELEE] * (0.7f + 0.3f * lane);
        ways[CLOSE_NEXT] = melee * is(far <= a.pace + lunges) * (0.25f + 0.75f * free[i]);
        V runs = melee * is(far <= 2 * a.pace + lunges) * 0.7f * free[i] * f.unspent;
        ways[CLOSE_NOW] = most(ways[CLOSE_NEXT], runs) * stays * f.waiting;
        ways[SHOOT] = blow[SHOT] * sight[i][j] * is(apart[i][j] <= a.range) * free[i] *
                      (0.6f + 0.4f * free[j]) * (1 - 0.3f * of[j].cover) *
                      (0.9f + 0.2f * is(apart[i][j] <= a.shoots / 3));
    }
    // What a charge by i at j would meet: this round, and next.
    void meeting(int i, int j, V& now, V& next) const {
        now = next = ZERO;
        for (int k = 0; k < count; k++)
            if (k == j || (!hostile(j, k) && arms(k).receives)) {
                V blow = blows[k][i][MEETING] * of[k].active;
                if (k != j) blow *= is(apart[k][j] < arms(k).span);
                now += blow * of[k].unspent, next += blow * free[k];
            }
    }
    V place(int i) const { return (1 - of[i].engaged) * (2 + 2 * of[i].place) - of[i].place; }
    void exchanges() {
        for (int i = 0; i < count; i++) {
            float foes = 1e-6f;
            for (int j = 0; j < count; j++)
                if (hostile(i, j)) {
                    if (figure(i).able() && figure(j).able()) of[i].contacts += is(hops[i][j] == 1);
                    of[i].melee += 2 * blows[i][j][MELEE], of[i].missile += 2 * blows[i][j][SHOT];
                    of[i].soft += 2 * blows[j][i][MELEE], foes++;
                }
            of[i].melee /= foes, of[i].missile /= foes, of[i].soft /= foes;
            free[i] = is(of[i].contacts == 0), of[i].pinned = 1 - free[i];
        }
        for (int i = 0; i < count; i++)
            if (figure(i).active()) aim(i);
        for (int i = 0; i < count; i++) {
            Features& f = of[i];
            V worth = f.worth + 0.05f;
            for (int way = 0; way < WAYS; way++) {
                f.share[way] = least(f.drawn[way] / worth, 2.f), f.drawn[way] *= 2;
                f.open[way] = least(f.open[way] / (2 * worth), 2.f);
            }
            f.contacts = least(f.contacts, 3.f) / 2, f.due = least(2 * f.due / worth, 2.f);
            f.struck_first = least(f.struck_first / worth, 2.f);
        }
    }
    void aim(int i) {
        V ways[MOST_FIGURES][WAYS], totals[WAYS] = {}, now, next;
        Features& f = of[i];
        for (int j = 0; j < count; j++)
            if (hostile(i, j)) {
                attack(i, j, ways[j]);
                for (int way = 0; way < WAYS; way++) {
                    V each = ways[j][way];
                    totals[way] += each * each * each * each, of[j].open[way] += each;
                    f.best[way] = most(f.best[way], 2 * each);
                }
            }
        for (V& total : totals) total = 1 / (total + 1e-12f);
        for (int j = 0; j < count; j++) {
            if (!hostile(i, j)) continue;
            V liking[WAYS], aimed[WAYS], strike = ways[j][STRIKE];
            for (int way = 0; way < WAYS; way++) {
                V each = ways[j][way];
                liking[way] = each * each * each * each * totals[way];
                of[j].drawn[way] += aimed[way] = liking[way] * each;
            }
            f.touch = most(f.touch, 2 * strike * is(hops[i][j] == 1));
            of[j].struck_first += aimed[STRIKE] * is(place(i) > place(j));
            of[j].strikers += is(strike > 0) / 3;
            meeting(i, j, now, next);
            now *= 3 * liking[CHARGE_NOW], next *= 3 * liking[CHARGE_NEXT];
            f.met += now, of[j].meets += now, f.met_next += next, of[j].meets_next += next;
            if (i == me && battle.by_sides) {
                V blow = most(aimed[STRIKE], 0.5f * aimed[SHOOT]) * f.unspent;
                f.blow_now += 3 * blow, of[j].due += blow;
            }
        }
    }
    void places() {
        V gaps[MOST_FIGURES], fronts[2] = {ZERO + float(FAR), ZERO + float(FAR)};
        for (int i = 0; i < count; i++) {
            Features& f = of[i];
            V gap = ZERO + float(FAR), fight = gap, shooter = gap, margin = gap, ally = gap;
            float foes = 1e-6f, stride = std::min(arms(i).pace, 12.f) * 2 + 1;
            for (int j = 0; j < count; j++) {
                if (j == i || !figure(j).active()) continue;
                V near = (of[j].worth / 3) / (1 + apart[i][j] * apart[i][j] / 12);
                if (hostile(i, j)) {
                    V far = walk[i][j];
                    gap = least(gap, far), fight = least(fight, far + float(FAR) * free[j]);
                    if (arms(j).stands_off) shooter = least(shooter, far);
                    margin = least(margin, far - 2 * arms(j).pace);
                    f.mean_gap += far / 15, f.foes_near += near, foes++;
                } else {
                    ally = least(ally, apart[i][j]);
                    f.beside += is(apart[i][j] == 1) / 2, f.friends_near += near;
                }
            }
            gaps[i] = gap, fronts[ours[i]] = least(fronts[ours[i]], gap);
            f.gap = gap / 15, f.within_2 = is(gap <= 2), f.within_3 = is(gap <= 3);
            f.rounds_off = least(gap / stride, 2.f), f.mean_gap /= foes;
            f.to_fight = least(fight / stride, 2.f), f.to_shooter = least(shooter / stride, 2.f);
            f.their_margin = least(most(margin, -3.f), 3.f) / 3;
            f.own_margin = least(most(gap - 2 * arms(i).pace, -3.f), 3.f) / 3;
            f.friend_gap = least(ally, 10.f) / 5;
        }
        for (int i = 0; i < count; i++) of[i].lag = least(gaps[i] - fronts[ours[i]], 15.f) / 8;
    }

    // For the first square alone, with a lane for each figure.
    float first_lead(const Evaluation& net) const {
        constexpr int MOST_BLOCKS = MOST_FIGURES / LANES;
        int blocks = (count + LANES - 1) / LANES;
        V x[MOST_BLOCKS][FEATURES] = {}, first[MOST_BLOCKS][FIRST], signs[MOST_BLOCKS] = {},
          pools[FIRST], pooled[SECOND], others[FIRST], lead = ZERO;
        for (int i = 0; i < count; i++) {
            signs[i / LANES][i % LANES] = ours[i] ? 1 : -1;
            for (int n = 0; n < FEATURES; n++) x[i / LANES][n][i % LANES] = ((V*)&of[i])[n][0];
        }
        for (int k = 0; k < blocks; k++) {
            for (int n = 0; n < FIRST; n++) first[k][n] = ZERO + net.first_bias[n];
            add_product(first[k], net.first, x[k]);
        }
        for (int n = 0; n < FIRST; n++) {  // the first lane is ours, and the second theirs
            V own = ZERO, other = ZERO;
            for (int k = 0; k < blocks; k++) {
                first[k][n] = most(first[k][n], 0.f);
                own += first[k][n] * is(signs[k] > 0), other += first[k][n] * is(signs[k] < 0);
            }
            pools[n] = V{total(own), total(other)} / 6, others[n] = V{pools[n][1], pools[n][0]};
        }
        for (int n = 0; n < SECOND; n++) pooled[n] = ZERO + net.second_bias[n];
        add_product(pooled, net.own, pools), add_product(pooled, net.other, others);
        for (int k = 0; k < blocks; k++) {
            V second[SECOND], each = ZERO;
            for (int n = 0; n < SECOND; n++)
                second[n] = signs[k] > 0 ? ZERO + pooled[n][0] : ZERO + pooled[n][1];
            add_product(second, net.second, first[k]);
            for (int n = 0; n < FEATURES; n++) each += net.direct[n] * x[k][n];
            for (int n = 0; n < SECOND; n++)
                each += most(second[n], 0.f) * (net.out[0][n] + net.out[1][n] * x[k][0]);
            lead += each * signs[k];
        }
        return total(lead);
    }
    V lead(const Evaluation& net) const {
        V first[MOST_FIGURES][FIRST], pools[2][FIRST] = {}, pooled[2][SECOND], lead = ZERO;
        for (int i = 0; i < count; i++) {
            for (int n = 0; n < FIRST; n++) first[i][n] = ZERO + net.first_bias[n];
            add_product(first[i], net.first, (const V*)&of[i]);
            for (int n = 0; n < FIRST; n++)
                pools[ours[i]][n] += (first[i][n] = most(first[i][n], 0.f)) / 6;
        }
        for (int side : {0, 1}) {
            for (int n = 0; n < SECOND; n++) pooled[side][n] = ZERO + net.second_bias[n];
            add_product(pooled[side], net.own, pools[side]);
            add_product(pooled[side], net.other, pools[!side]);
        }
        for (int i = 0; i < count; i++) {
            V second[SECOND], each = ZERO;
            std::copy_n(pooled[ours[i]], SECOND, second);
            add_product(second, net.second, first[i]);
            for (int n = 0; n < FEATURES; n++) each += net.direct[n] * ((const V*)&of[i])[n];
            for (int n = 0; n < SECOND; n++)
                each += most(second[n], 0.f) * (net.out[0][n] + net.out[1][n] * of[i].worth);
            lead += ours[i] ? each : -each;
        }
        return lead;
    }
};
