// Plays surrogate battles. It records the position after each move, or after each of some rivals.
#include "moves.h"

constexpr int LAST_ROUND = 24, TRIALS = 4;
constexpr float SLOPE = 2.2f, DECIDED = 6;
// Moves compared, the moves for which each is played on, and how much each later one counts.
constexpr int RIVALS = 4, HORIZON = 3;
constexpr float FADE = 0.9f, RIVAL_HEAT = 0.025f, IN_DOUBT = 3;
// Luck in worth, the same in the trials that were not played on, and luck by the evaluation.
enum Luck { ROLLED, TRIED, JUDGED, LUCKS };
enum Habit { CHARGES, WAITS, STANDS };

struct Player {  // as in setups.py
    float sampled, urge, joining, patience, waste, stir, wide, straggle, mainstay;
    float heat, habit, habit_rounds, compares;
};
struct Setup {
    uint8_t ground[SQUARES];
    int seed, by_sides, count;
    Unit units[MOST_FIGURES];
    Player players[2];
};
struct Record {  // of one move. Everything is from blue's side, in the worths of the mean figure
    int battle, first, blue, red;
    float chance, pending[PENDINGS], luck[LUCKS];
    float later;  // for a rival: what the moves that followed added to its chance
};
struct Outcome {
    float result, rounds, luck;
};
struct Records {
    int moves, rows, most_moves, most_rows;
    Record* records;
    float (*features)[FEATURES];
};

struct Game {
    Battle b;
    const Setup& setup;
    const Evaluation* nets[2];
    Records& out;
    int number, meeting_round = 0, decided = 0;
    float last_worth = 0, last_chance = 0.5f, luck = 0;
    Record* last = nullptr;
    float chosen[MOST_FIGURES][FEATURES];
    int turn = 0;
    // While a rival is played on: it and the moves since, and how many are still to be judged.
    Record line[HORIZON + 1];
    int left = -1;

    // Blue's chance, if whoever is next stays where he is.
    float chance_in(Battle& battle) {
        if (int beaten = battle.beaten()) return beaten == 3 ? 0.5f : beaten - 1;
        int next = -1;
        for (int n = 0; n < battle.count; n++)
            if (int i = battle.order[n]; battle.figures[i].active()) {
                next = i;
                if (battle.waiting >> i & 1) break;
            }
        const Figure& f = battle.figures[next];
        Spot spots[LANES];
        std::fill_n(spots, LANES, Spot{f.at, !f.attacked});
        LocalFight fight(battle, next);
        fight.measure(spots);
        return 1 / (1 + expf(SLOPE * fight.first_lead(*nets[0]) * (f.side ? 1 : -1) /
                             sqrtf(fight.count)));
    }
    // Does something with dice in it. A few other trials show how lucky the result was.
    template <class Act>
    void with_dice(Act act) {
        Battle before = b;
        act(b);
        if (b.random.state == before.random.state || !last_worth) return;
        float unit = last_chance * (1 - last_chance) / last_worth;
        luck += (b.luck - before.luck) * unit;
        if (!last) return;
        last->luck[ROLLED] += (b.luck - before.luck) * unit, last->luck[JUDGED] += chance_in(b);
        for (int n = 0; n < TRIALS; n++) {
            Battle trial = before;
            trial.random.state = uint64_t(b.random.next()) << 32, trial.paired = 0;
            act(trial);
            last->luck[TRIED] += (trial.luck - before.luck) * unit / TRIALS;
            last->luck[JUDGED] -= chance_in(trial) / TRIALS;
        }
    }
    void record(LocalFight& fight, const Move& move, int side) {
        float sign = side ? -1 : 1, root = sqrtf(fight.count);
        float odds = SLOPE * sign * move.lead / root;
        last_chance = 1 / (1 + expf(-odds)), last_worth = fight.mean_worth * root, last = nullptr;
        if (left > 0) {
            *(last = line + HORIZON + 1 - left--) = {number, 0, 0, 0, last_chance};
            return;
        }
        if (out.moves == out.most_moves || out.rows + fight.count > out.most_rows) return;
        decided = fabsf(odds) > DECIDED ? decided + 1 : 0;
        *(last = out.records + out.moves++) = {number, out.rows, 0, 0, last_chance};
        for (int n = 0; n < PENDINGS; n++)
            last->pending[n] = sign * move.pending[n] / fight.mean_worth;
        for (int team : {0, 1})
            for (int i = 0; i < fight.count; i++)
                if (fight.figure(i).side == team) {
                    std::copy_n(chosen[i], FEATURES, out.features[out.rows]);
                    out.rows++, (team ? last->red : last->blue)++;
                }
    }

    // The evaluation, and what the plan adds so that a stand-off ends: game/ai/square_scores.py.
    const Move& judged(Mover& mover) {
        int i = mover.i, side = mover.f.side, at = mover.f.at, nearest = FAR;
        const Player& player = setup.players[side];
        const Evaluation& net = *nets[side];
        LocalFight fight(b, i);
        float x[2] = {}, y[2] = {}, counts[2] = {}, line = 0, fighters = 1e-6f;
        for (int j = 0; j < b.count; j++) {
            const Figure& f = b.figures[j];
            if (!f.active()) continue;
            x[f.side] += f.at % STRIDE, y[f.side] += f.at / STRIDE, counts[f.side]++;
            if (f.side != side) continue;
            nearest = std::min<int>(nearest, mover.gaps[f.at]);
            if (!b.arms(j).stands_off) line += mover.gaps[f.at], fighters++;
        }
        for (int team : {0, 1}) x[team] /= counts[team], y[team] /= counts[team];
        float east = x[!side] - x[side], south = y[!side] - y[side], length = hypotf(east, south);
        float late = std::max(b.round - meeting_round - player.patience, 0.f), unit = 0.17f;
        float keen = nearest <= 2 ? player.joining : late ? 2 : 0.5f;
        float urge = player.urge * unit * keen * (1 + late / 2);
        float heed = nearest <= 1 ? 1 : 1 / (1 + late * late / 16);
        auto& moves = mover.moves;
        size_t best = 0;
        for (size_t first = 0; first < moves.size(); first += LANES) {
            Spot spots[LANES];
            for (size_t s = 0; s < LANES; s++)
                spots[s] = moves[std::min(first + s, moves.size() - 1)].spot;
            fight.measure(spots);
            V leads = fight.lead(net);
            for (size_t s = 0; s < LANES && first + s < moves.size(); s++) {
                Move& move = moves[first + s];
                move.lead = leads[s];
                for (int n = 0; n < PENDINGS; n++)
                    move.lead += net.rates[n] * move.pending[n] / fight.mean_worth;
                int moved = apart(at, move.spot.square),
                    steps = mover.gaps[move.spot.square] - mover.gaps[at];
                if (steps > 0) steps = moved;
                bool snipes = b.arms(i).stands_off && fight.of[fight.me].best[SHOOT][s];
                move.score = heed * move.lead + move.more / fight.mean_worth;
                move.score +=
                    urge * (snipes ? std::min<float>(mover.gaps[at], 2 * b.arms(i).pace) : -steps);
                move.score -= unit * (player.waste * std::max(moved + std::min(steps, 0) - 1, 0) +
                                      player.stir * (moved > 0));
                int to = move.spot.square;
                const Features& own = fight.of[fight.me];
                if (length > 2 && counts[side] > 1 && !own.best[STRIKE][s] && !own.best[SHOOT][s]) {
                    float wide =
                        fabsf((to % STRIDE - x[side]) * south - (to / STRIDE - y[side]) * east) /
                        length;
                    move.score -= player.wide * unit * std::max(wide - 2, 0.f);
                }
                if (nearest > 2 && counts[side] > 1)
                    move.score -= player.straggle * unit *
                                  std::max(line / fighters - mover.gaps[to] - b.arms(i).pace, 0.f);
                if (player.heat) move.score -= player.heat * logf(-logf(b.random.fraction()));
                if (move.score > moves[best].score) best = first + s;
            }
            if (best >= first && out.most_moves && left < 0) choose(fight, best - first);
        }
        if (player.compares && left < 0) {
            float odds = fabsf(moves[best].lead) * SLOPE / sqrtf(fight.count);
            bool varied = moves.size() > RIVALS && moves[0].use != ATTACK;
            if (varied && odds < IN_DOUBT && b.random.fraction() < player.compares)
                compare(mover, fight, best);
            decided = odds > IN_DOUBT + 1 ? decided + 1 : 0;
        } else if (b.round > setup.players[!side].habit_rounds || !out.most_moves) {
            record(fight, moves[best], side);
        }
        return moves[best];
    }
    void choose(LocalFight& fight, int lane) {
        for (int j = 0; j < fight.count; j++)
            for (int n = 0; n < FEATURES; n++) chosen[j][n] = ((V*)&fight.of[j])[n][lane];
    }
    // Records the best move and some good ones, each played on with the same dice.
    void compare(Mover& mover, LocalFight& fight, size_t best) {
        if (out.moves + RIVALS > out.most_moves || out.rows + RIVALS * fight.count > out.most_rows)
            return;
        std::vector<Move> moves = mover.moves;
        float heat = RIVAL_HEAT * (0.3f + 1.4f * b.random.fraction());
        for (Move& move : moves) move.score -= heat * logf(-logf(b.random.fraction()));
        moves[best].score = INFINITY;
        std::partial_sort(moves.begin(), moves.begin() + RIVALS, moves.end(),
                          [](auto& a, auto& z) { return a.score > z.score; });
        Spot spots[LANES];
        for (int s = 0; s < LANES; s++) spots[s] = moves[s % RIVALS].spot;
        fight.measure(spots);
        uint64_t dice = uint64_t(b.random.next()) << 32 | 1;
        for (int s = 0; s < RIVALS; s++) {
            Game copy = *this;
            copy.choose(fight, s), copy.record(fight, moves[s], mover.f.side);
            copy.b.paired = dice;
            copy.play_on(mover.i, moves[s]);
        }
    }
    // From the move that was last recorded, whose record it completes.
    void play_on(int i, const Move& move) {
        Record& rival = *last;
        *(last = line) = rival, left = HORIZON;
        with_dice([&](Battle& battle) { make(battle, i, move); });
        if (b.by_sides) spend_attack(i);
        turn++, take_turns();
        while (left && !b.beaten()) round();
        int judged = HORIZON - left;
        float weight = 1, results[] = {NAN, 0, 1, 0.5f};
        for (int n = 0; n < std::min(judged + 1, HORIZON); n++, weight *= FADE) {
            float then = n < judged ? line[n + 1].chance : results[b.beaten()];
            rival.later += weight * (then - line[n].chance);
            for (int k = 0; k < LUCKS; k++) rival.luck[k] += weight * line[n].luck[k];
        }
    }
    // As in benchmarks/habits.py.
    const Move& by_habit(Mover& mover, Habit habit) {
        bool joined = false;
        for (int j = 0; j < b.count; j++)
            joined |= !b.hostile(mover.i, j) && b.figures[j].present && b.contacts(j);
        int gap = mover.gaps[mover.f.at];
        bool walks =
            !b.contacts(mover.i) && (habit == CHARGES || (habit == WAITS ? joined : gap <= 3));
        for (Move& move : mover.moves) {
            int at = move.spot.square;
            move.score = move.use == SHOOT_AGAIN || move.use == RELOAD ? 100
                         : move.use == CHARGE_AT && habit != STANDS    ? 90 - apart(mover.f.at, at)
                         : move.use == ATTACK                          ? 50
                         : move.use == WALK && walks
                             ? gap - mover.gaps[at] - 0.01f * apart(mover.f.at, at)
                         : move.use == STAY ? 0
                                            : -1;
        }
        return *std::max_element(mover.moves.begin(), mover.moves.end(),
                                 [](auto& a, auto& z) { return a.score < z.score; });
    }
    void decide(Mover& mover) {
        const Player& player = setup.players[mover.f.side];
        const Move& move =
            b.round <= player.habit_rounds ? by_habit(mover, Habit(player.habit)) : judged(mover);
        if (left) with_dice([&](Battle& battle) { make(battle, mover.i, move); });
    }
    void move(int i) {
        Figure& f = b.figures[i];
        if (f.present && f.fleeing) b.remove(i);
        if (!f.active() || f.moved || b.beaten() || !left) return;
        b.pair_dice(i, MOVING);
        Mover mover{b, i};
        mover.survey(), mover.stays(), mover.charges(), mover.goings(setup.players[f.side].sampled);
        decide(mover);
    }
    // Under side initiative.
    void spend_attack(int i) {
        Figure& f = b.figures[i];
        if (!left) return;
        if (f.active() && b.arms(i).victims) with_dice([&](Battle& battle) { battle.cast(i); });
        if (!f.active() || f.attacked || b.beaten()) return;
        Aim blow = b.best_blow(i, false), shot = b.best_shot(i);
        if (float score = std::max(blow.score, shot.score); score && !f.moved) {
            Mover mover{b, i, f, {{ATTACK, {f.at, false, true}}}};
            mover.moves[0].pending[BLOW] = score;
            mover.survey(), mover.charges();
            if (mover.moves.size() > 1) decide(mover);
            if (f.attacked || !f.active() || !left) return;
        }
        with_dice([&](Battle& battle) {
            if (blow.score > shot.score)
                battle.attack(i, blow), battle.kick(i);
            else
                battle.shoot_or_reload(i);
        });
    }
    void round() {
        with_dice([](Battle& battle) {
            if (battle.by_sides) battle.check_morale();
            battle.begin_round();
        });
        turn = 0, take_turns();
    }
    void take_turns() {
        for (; turn < b.count && left; turn++) {
            int i = b.order[turn];
            b.waiting &= ~(1u << i);
            if (b.by_sides) spend_attack(i);
            move(i);
            if (b.by_sides) spend_attack(i);
        }
    }
    Outcome play() {
        memset(b.standing, -1, SQUARES);
        int gap = FAR;
        for (int i = 0; i < (b.count = setup.count); i++) {
            const Unit& unit = setup.units[i];
            b.figures[i] = {unit, unit.hp}, b.standing[unit.at] = i, b.order[unit.rank] = i;
            for (int j = 0; j < i; j++)
                if (b.hostile(i, j)) gap = std::min(gap, apart(unit.at, b.figures[j].at));
        }
        meeting_round = gap / 12;
        while (!b.beaten() && b.round < LAST_ROUND && decided < 3) round();
        float results[] = {NAN, 0, 1, 0.5f};
        return {results[b.beaten()], float(b.round), luck};
    }
};

extern "C" void sizes(int* found) {
    int all[] = {sizeof(Stance), sizeof(Pair),   sizeof(Evaluation),
                 sizeof(Setup),  sizeof(Record), OFFSETS};
    std::copy(std::begin(all), std::end(all), found);
}

extern "C" void play(const Tables* tables, const Evaluation* blue, const Evaluation* red, int count,
                     const Setup* setups, Outcome* outcomes, Records* out) {
    static Field field;
    for (int n = 0; n < count; n++) {
        const Setup& setup = setups[n];
        field.lay(setup.ground);
        Battle battle{*tables, field, {uint64_t(setup.seed)}, bool(setup.by_sides)};
        for (int side : {0, 1}) battle.mainstays[side] = setup.players[side].mainstay;
        outcomes[n] = Game{battle, setup, {blue, red}, *out, n}.play();
    }
}
