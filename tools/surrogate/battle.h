// A surrogate battle's blows, shots, spells and morale, chosen much as `normal` would choose.
#pragma once
#include "field.h"

// How much the dice's gifts count as luck: wounds, falls and checks. Fitted to what follows them.
constexpr float WOUNDS = 3.2f, FALLS = 0.65f, CHECKS = 2;
constexpr float SHIELD_KEPT = 0.42f;
constexpr uint64_t SCATTER = 0xD1B54A32D192ED03;
enum Purpose { CASTING, SHOOTING, SHOOTING_AGAIN, STRIKING, MORALE, INITIATIVE, MOVING };

struct Aim {
    int target = -1, from = 0, bonus = 0;
    float gain = 0, score = 0;
};

struct Battle {
    const Tables& tables;
    Field& field;
    Random random;
    bool by_sides;
    int count = 0, round = 0, order[MOST_FIGURES];
    Figure figures[MOST_FIGURES];
    int8_t standing[SQUARES];
    unsigned waiting = 0;
    float luck = 0;  // what the dice have given blue beyond its due, in worth
    float mainstays[2] = {};  // each side's weight of that name
    uint64_t paired = 0;      // if set, a figure's dice depend only on this and the round

    void pair_dice(int roller, Purpose purpose) {
        if (paired) random.state = paired + (round * 1024 + roller * 8 + purpose) * SCATTER;
    }

    const Stance& arms(int i) const { return tables.stances[figures[i].stance]; }
    const Pair& pair(int i, int j) const {
        return tables.pairs[figures[i].stance * tables.count + figures[j].stance];
    }
    bool hostile(int i, int j) const {
        return figures[j].present && figures[i].side != figures[j].side;
    }
    float price(int i) const {
        return arms(i).scale * (figures[i].helpless ? 0.1f : figures[i].fleeing ? 0.3f : 1);
    }
    float worth(int i) const { return price(i) * sqrtf(figures[i].hp + arms(i).spare); }
    float blow(int i, int j, Blow kind) const {
        return pair(i, j).worths[figures[j].hp][kind] * price(j);
    }
    int hops(int i, int j) { return field.hops(figures[i].at, figures[j].at); }
    unsigned touching(int i, int at) {
        unsigned foes = 0;
        for (int way = 0; way < 8; way++)
            if (int j = standing[at + STEPS[way]]; j >= 0 && field.links[at] >> way & 1)
                foes |= (hostile(i, j) && figures[j].able()) << j;
        return foes;
    }
    unsigned contacts(int i) { return figures[i].able() ? touching(i, figures[i].at) : 0; }
    void put(int i, int at) { standing[figures[i].at] = -1, standing[figures[i].at = at] = i; }
    void remove(int i) { figures[i].present = false, standing[figures[i].at] = -1; }
    void credit(int j, float weight, float loss) {
        luck += weight * (figures[j].side ? loss : -loss);
    }
    int beaten() const {  // a bit for each side with nobody left to fight
        int sides = 3;
        for (int i = 0; i < count; i++) sides &= ~(figures[i].active() << figures[i].side);
        return sides;
    }

    // The chance that its group flees at the next check, with so many more lost.
    float breaks(int i, int more) const {
        const Figure& f = figures[i];
        int members = 0, lost = more;
        for (int j = 0; j < count; j++)
            if (figures[j].group == f.group) members++, lost += !figures[j].able();
        return f.morale && f.active() && 2 * lost >= members ? 1 - f.morale / 20.f : 0;
    }
    float rout(int j) const {
        float comrades = 0;
        for (int k = 0; k < count; k++)
            if (k != j && figures[k].present && figures[k].group == figures[j].group)
                comrades += worth(k);
        return comrades ? comrades * (breaks(j, 1) - breaks(j, 0)) : 0;
    }
    // These two are as in game/ai/worth.py. `i` is whoever judges.
    float mainstay(int j) const {
        const Figure& f = figures[j];
        int members = 0, lost = 0;
        float comrades = 0;
        for (int k = 0; k < count; k++)
            if (figures[k].group == f.group) {
                members++, lost += !figures[k].able();
                if (k != j && figures[k].active()) comrades += worth(k);
            }
        int more = (members + 1) / 2 - lost;
        return f.morale && f.able() && more > 0 ? comrades * (1 - f.morale / 20.f) / more / more : 0;
    }
    float stake(int i, int j) const {
        float weight = mainstays[figures[i].side];
        return weight ? 1 + weight * mainstay(j) / worth(j) : 1;
    }
    void check_morale() {
        unsigned checked = 0;
        for (int i = 0; i < count; i++) {
            float chance = breaks(i, 0);
            if (!chance || checked >> i & 1) continue;
            pair_dice(figures[i].group, MORALE);
            bool flees = random.fraction() < chance;
            for (int j = i; j < count; j++)
                if (figures[j].group == figures[i].group && figures[j].active()) {
                    credit(j, CHECKS, (flees - chance) * worth(j));
                    checked |= 1 << j, figures[j].fleeing = flees;
                }
        }
    }

    static float chance_of(float need) { return std::clamp(21 - need, 0.f, 20.f) / 20; }
    float fells(int j, const Roll& roll) const { return 1 - roll.at_most[figures[j].hp - 1]; }
    float wound(int j, const Roll& roll) const {
        float left = 0;
        for (int hp = figures[j].hp, harm = 1; harm < hp; harm++)
            left += (roll.at_most[harm] - roll.at_most[harm - 1]) * sqrtf(hp - harm);
        return sqrtf(figures[j].hp) - left;
    }
    float gain(int i, int j, Blow kind, int bonus) const {
        const Roll& roll = pair(i, j).rolls[kind];
        float usual = chance_of(roll.need);
        return usual ? blow(i, j, kind) * chance_of(roll.need - bonus) / usual : 0;
    }
    void hurt(int j, int harm) {
        if ((figures[j].hp -= harm) <= 0) remove(j);
    }
    // One roll. Returns whether it earns a bonus attack.
    bool roll_once(int j, const Roll& roll, int bonus) {
        Figure& foe = figures[j];
        int die = 1 + random.below(20), harm = 1;
        bool hit = die + bonus >= roll.need;
        float chance = chance_of(roll.need - bonus), whole = sqrtf(foe.hp), stake = price(j);
        float due = wound(j, roll), falls = fells(j, roll);
        float ruin = std::max(falls, roll.disables);
        if (arms(j).spare && !foe.helpless && due + whole * ruin > whole * SHIELD_KEPT) {
            credit(j, WOUNDS, (hit - chance) * stake * (sqrtf(foe.hp + arms(j).spare) - whole));
            if (hit) foe.stance = arms(j).bare;
        } else {
            for (float at = random.fraction(); harm < MOST_HP && roll.at_most[harm] < at;) harm++;
            float loss = hit ? whole - sqrtf(std::max(foe.hp - harm, 0)) : 0;
            bool held = hit && harm < foe.hp && random.fraction() < roll.disables;
            credit(j, WOUNDS, (loss - chance * due) * stake);
            credit(j, FALLS, ((hit && harm >= foe.hp) - chance * falls) * (stake + rout(j) / 2));
            credit(j, CHECKS, (held - chance * (1 - falls) * roll.disables) * stake * whole);
            foe.helpless |= held;
            if (hit) hurt(j, harm);
        }
        return roll.earns_from && die + bonus >= roll.earns_from;
    }
    void strike(int i, int j, Blow kind, int bonus, bool routine = false) {
        Figure& f = figures[i];
        if (!f.active() || !figures[j].present) return;
        if (kind != SHOT) {
            if (!arms(i).armed) f.stance = arms(i).drawn;
            f.met |= 1 << j, figures[j].met |= 1 << i;
        }
        const Roll& roll = pair(i, j).rolls[kind];
        int extras = 0;
        for (int n = 0; n < (routine ? roll.blows : 1) && figures[j].present; n++)
            if (roll_once(j, roll, bonus) && !f.bonus) f.bonus = true, extras++;
        if (kind != SHOT && !figures[j].present && f.rampages < arms(i).rampage)
            f.rampages++, extras++;
        while (extras--)
            if (Aim aim = kind == SHOT ? best_shot(i) : best_blow(i, false); aim.target >= 0)
                strike(i, aim.target, kind == SHOT ? SHOT : MELEE, aim.bonus);
    }

    // Roughly as game/ai/options/striking.py weighs a target, with weights of its own.
    float liking(int i, int j, Blow kind, int bonus, float gained) {
        const Roll& roll = pair(i, j).rolls[kind];
        const Figure& foe = figures[j];
        float falls = arms(j).spare ? 0 : fells(j, roll), engaged = __builtin_popcount(contacts(j));
        float keenness = 1.1f + falls * (0.1f + 0.25f * !foe.attacked) +
                         0.3f * (arms(j).spare > 0) + 0.08f * std::min(engaged, 3.f) +
                         0.4f * arms(j).rider - 0.1f * sqrtf(foe.hp) +
                         arms(j).stands_off * (engaged ? -0.25f : 0.25f) - 0.4f * !foe.active();
        return gained * stake(i, j) * std::max(keenness, 0.1f) +
               0.8f * falls * chance_of(roll.need - bonus) * rout(j);
    }
    // `bonus` is for the distance, and for a friend in between. A foe there bars the blow.
    bool reaches(int i, int from, int to, int& bonus) {
        int squares = field.hops(from, to);
        if (squares > arms(i).span) return false;
        bonus = squares == 3 ? -2 : 0;
        for (int n = 1; n < squares; n++) {
            int a = standing[along(from, to, n, 0)], b = standing[along(from, to, n, 1)];
            if (a < 0 || b < 0) continue;
            if (hostile(i, a) && hostile(i, b)) return false;
            bonus = -2;
        }
        return true;
    }
    int melee_bonus(int i, int j) {
        int attackers = 1;
        for (int k = 0; k < count; k++)
            if (k != i && k != j && figures[k].able()) {
                if (!hostile(j, k) && hops(j, k) == 1) attackers = -MOST_FIGURES;
                attackers += hostile(j, k) && hops(k, j) <= arms(k).span;
            }
        return 2 * (attackers >= 4) + 4 * figures[j].helpless;
    }
    Aim best_blow(int i, bool may_lunge) {
        Aim best;
        int at = figures[i].at;
        may_lunge = may_lunge && !contacts(i);
        for (int j = 0; j < count; j++) {
            if (!hostile(i, j) || apart(at, figures[j].at) > 3) continue;
            Aim aim{j, at};
            if (!reaches(i, at, figures[j].at, aim.bonus)) {
                if (!may_lunge || hops(i, j) != 2) continue;
                int fewest = MOST_FIGURES;
                for (int way = 0; way < 8; way++) {
                    int to = at + STEPS[way];
                    if (field.ground[to] != OPEN || standing[to] >= 0) continue;
                    if (!(field.links[at] >> way & 1) || field.hops(to, figures[j].at) != 1)
                        continue;
                    if (int foes = __builtin_popcount(touching(i, to)); foes < fewest)
                        fewest = foes, aim.from = to;
                }
                if (aim.from == at) continue;
                aim.bonus = 0;
            }
            aim.bonus += melee_bonus(i, j);
            aim.gain = gain(i, j, MELEE, aim.bonus);
            aim.score =
                liking(i, j, MELEE, aim.bonus, aim.gain) - 0.17f * aim.gain * (aim.from != at);
            if (aim.score > best.score) best = aim;
        }
        return best;
    }
    Aim best_shot(int i) {
        Aim best;
        const Stance& own = arms(i);
        int at = figures[i].at;
        if (!own.shoots || figures[i].unloaded || contacts(i)) return best;
        for (int j = 0; j < count; j++) {
            int to = figures[j].at, squares = apart(at, to);
            if (!hostile(i, j) || squares > own.shoots || !field.sees(at, to)) continue;
            bool crowded = contacts(j);
            Aim aim{j, at, (squares <= own.short_range) - (squares > own.long_range)};
            aim.bonus -= 2 * (field.ground[to] == COVER) + 2 * crowded;
            const Roll& roll = pair(i, j).rolls[SHOT];
            aim.gain = gain(i, j, SHOT, aim.bonus) / std::max(roll.blows, 0.1f);
            aim.score = liking(i, j, SHOT, aim.bonus, aim.gain);
            if (crowded) {
                int k = __builtin_ctz(contacts(j));
                aim.score -= 0.1f * price(k) * (arms(k).spare ? 0.7f : wound(k, roll));
            }
            if (aim.score > best.score) best = aim;
        }
        return best;
    }
    void shoot(int i, const Aim& aim) {
        pair_dice(i, figures[i].moved ? SHOOTING_AGAIN : SHOOTING);
        if (unsigned friends = contacts(aim.target); friends && !random.below(10))
            roll_once(__builtin_ctz(friends), pair(i, aim.target).rolls[SHOT], 20);
        else
            strike(i, aim.target, SHOT, aim.bonus);
        figures[i].unloaded = arms(i).reload;
    }
    void attack(int i, const Aim& aim) {
        pair_dice(i, STRIKING);
        put(i, aim.from);
        figures[i].attacked = true;
        strike(i, aim.target, MELEE, aim.bonus, true);
    }
    void kick(int i) {
        if (unsigned foes = contacts(i); foes && arms(i).steed >= 0 && !figures[i].moved) {
            int j = __builtin_ctz(foes);
            roll_once(
                j, tables.pairs[int(arms(i).steed) * tables.count + figures[j].stance].rolls[MELEE],
                0);
            figures[i].moved = true;
        }
    }

    // Every spell is a burst, which harms or else disables those who fail a save.
    float burst(int i, int centre, bool cast) {
        const Stance& own = arms(i);
        float total = 0;
        for (int j = 0, left = own.victims; j < count && left; j++) {
            Figure& f = figures[j];
            if (!f.able() || apart(f.at, centre) > own.burst) continue;
            left--;
            float fails = 1 - arms(j).saves, hp = f.hp + arms(j).spare;
            float loss =
                worth(j) - (own.harm && own.harm < f.hp) * price(j) * sqrtf(fabsf(hp - own.harm));
            total += fails * (hostile(i, j) ? loss : -loss);
            if (!cast) continue;
            bool failed = random.fraction() < fails;
            credit(j, CHECKS, (failed - fails) * loss);
            if (failed && own.harm) hurt(j, own.harm);
            f.helpless = failed && !own.harm;
        }
        return total;
    }
    void cast(int i) {
        pair_dice(i, CASTING);
        if (!arms(i).victims || figures[i].attacked || contacts(i)) return;
        int centre = 0;
        float best = 0;
        for (int j = 0; j < count; j++) {
            int at = figures[j].at;
            if (hostile(i, j) && apart(figures[i].at, at) <= arms(i).range &&
                field.sees(figures[i].at, at))
                if (float total = burst(i, at, false); total > best) best = total, centre = at;
        }
        if (!centre) return;
        burst(i, centre, true);
        figures[i].stance = arms(i).spent, figures[i].attacked = true;
    }
    void shoot_or_reload(int i) {
        Figure& f = figures[i];
        if (f.attacked || contacts(i)) return;
        if (f.unloaded) {
            f.unloaded--, f.attacked = true;
        } else if (Aim aim = best_shot(i); aim.target >= 0) {
            f.attacked = f.shot = true;
            shoot(i, aim);
        }
    }
    void melee() {
        int places[MOST_FIGURES], turns[MOST_FIGURES];
        for (int i = 0; i < count; i++) {
            bool fresh = true;
            for (int j = 0; j < count; j++)
                fresh &= !(figures[i].engaged >> j & figures[j].present);
            int rating = arms(i).rating;
            places[i] = (fresh ? -rating : rating ? 20 + rating : 24) * 32 + figures[i].rank;
            turns[i] = i;
        }
        std::sort(turns, turns + count, [&](int a, int b) { return places[a] < places[b]; });
        for (int n = 0; n < count; n++)
            if (int i = turns[n]; figures[i].active() && !figures[i].attacked)
                if (Aim aim = best_blow(i, true); aim.target >= 0) attack(i, aim), kick(i);
        for (int i = 0; i < count; i++)
            if (figures[i].present) figures[i].met |= contacts(i);
    }
    bool meets(int k, int j, int i, int end) {
        int bonus;
        if (!hostile(i, k) || !figures[k].active() || figures[k].attacked) return false;
        return k == j || (arms(k).receives && reaches(k, figures[k].at, end, bonus));
    }
    int meeting_bonus(int k, int end) {
        int bonus = 0;
        reaches(k, figures[k].at, end, bonus);
        return bonus;
    }
    void charge(int i, int j, int end) {
        pair_dice(i, STRIKING);
        put(i, end);
        figures[i].attacked = true, figures[i].charged = round;
        for (bool first : {true, false}) {
            if (!first) strike(i, j, CHARGE, melee_bonus(i, j));
            for (int k = 0; k < count; k++) {
                float longer = arms(k).rating - arms(i).rating;
                bool sooner = longer ? longer > 0 : figures[k].rank < figures[i].rank;
                if (sooner == first && figures[i].present && meets(k, j, i, end))
                    figures[k].attacked = true, strike(k, i, MEETING, meeting_bonus(k, end));
            }
        }
    }
    bool parts(int k) const { return figures[k].active() && figures[k].partings < arms(k).parting; }
    void leave(int i, unsigned foes) {
        for (int k = 0; k < count; k++)
            if (foes >> k & 1 && parts(k)) figures[k].partings++, strike(k, i, MELEE, 2);
    }
    // All that comes before the first move.
    void begin_round() {
        next_round();
        waiting = -1;
        pair_dice(0, INITIATIVE);
        int margin = by_sides ? random.below(6) - random.below(6) : 0;
        auto place = [&](int i) {
            return figures[i].rank + MOST_FIGURES * (margin && (margin < 0) != figures[i].side);
        };
        std::sort(order, order + count, [&](int a, int b) { return place(a) < place(b); });
        if (by_sides) return;
        for (int n = 0; n < count; n++)
            if (figures[order[n]].active()) cast(order[n]);
        for (int n = 0; n < count; n++)
            if (figures[order[n]].active()) shoot_or_reload(order[n]);
        melee(), check_morale();
    }
    void next_round() {
        round++;
        for (int i = 0; i < count; i++) {
            Figure& f = figures[i];
            f.engaged |= f.met, f.met = f.partings = f.rampages = 0;
            f.attacked = f.moved = f.shot = f.bonus = false;
            f.hp = std::min(f.most, f.hp + int(arms(i).regenerates));
            for (int j = 0; j < count; j++)
                if (!figures[j].present || hops(i, j) > std::max(arms(i).span, arms(j).span))
                    f.engaged &= ~(1u << j);
        }
    }
};
