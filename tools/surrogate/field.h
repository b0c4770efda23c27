// The ground and the figures of a surrogate battle. What figures can do comes from tables.py.
#pragma once
#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstring>

constexpr int MOST_FIGURES = 16, MOST_HP = 64;
constexpr int STRIDE = 32, SQUARES = STRIDE * 22;  // a field of 30 by 20, with a wall round it
constexpr int FAR = 36, SPAN = 18, OFFSETS = (2 * SPAN + 1) * (2 * SPAN + 1) + 1;
constexpr int STEPS[] = {1, -1, STRIDE, -STRIDE, STRIDE + 1, STRIDE - 1, 1 - STRIDE, -STRIDE - 1};
enum Ground : uint8_t { WALL, OPEN, ROUGH, COVER };
enum Blow { MELEE, CHARGE, MEETING, SHOT };

struct Stance {  // as in tables.py
    float scale, pace, span, armed, receives, shoots, range, stands_off, rating, magic, spare,
        rider, short_range, long_range, bow, reload, rampage, parting, regenerates, saves, burst,
        harm, victims, bare, drawn, spent, steed;
};
struct Roll {
    float need, blows, earns_from, disables, at_most[MOST_HP];
};
struct Pair {
    Roll rolls[4];
    float worths[MOST_HP][4];  // by the target's hit points, before its price
};
struct Tables {
    int count;
    const Stance* stances;
    const Pair* pairs;
    const uint8_t* shadows;  // as in game/ai/lanes.py
};
struct Unit {
    int stance, side, at, hp, rank, group, morale;
};
struct Figure : Unit {
    int most, charged = -9, unloaded = 0, partings = 0, rampages = 0;
    unsigned engaged = 0, met = 0;
    bool present = true, helpless = false, fleeing = false;
    bool attacked = false, moved = false, shot = false, bonus = false;
    bool active() const { return present && !helpless && !fleeing; }
    bool able() const { return present && !helpless; }
};

struct Random {
    uint64_t state;
    uint32_t next() {
        uint64_t z = state += 0x9E3779B97F4A7C15;
        z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9;
        return ((z ^ z >> 27) * 0x94D049BB133111EB) >> 32;
    }
    int below(int n) { return uint64_t(next()) * n >> 32; }
    float fraction() { return ((next() >> 9) + 0.5f) / (1 << 23); }
};

inline int across(unsigned from, unsigned to) { return to % STRIDE - from % STRIDE; }
inline int down(unsigned from, unsigned to) { return to / STRIDE - from / STRIDE; }
inline int apart(int a, int b) { return std::max(abs(across(a, b)), abs(down(a, b))); }
inline int offset_index(int from, int to) {
    if (apart(from, to) > SPAN) return OFFSETS - 1;
    return (down(from, to) + SPAN) * (2 * SPAN + 1) + across(from, to) + SPAN;
}
// The nth square of a line. `tie` picks between two that are as near to it.
inline int along(int from, int to, int n, int tie) {
    int steps = apart(from, to), half = steps - tie + 64 * 2 * steps;
    int x = (2 * n * across(from, to) + half) / (2 * steps) - 64;
    return from + x + STRIDE * ((2 * n * down(from, to) + half) / (2 * steps) - 64);
}

struct Field {
    const uint8_t* ground;
    uint8_t links[SQUARES];  // a bit for each step that no wall bars
    uint8_t walks[SQUARES][SQUARES], sights[SQUARES][SQUARES], shades[SQUARES][OFFSETS];
    bool surveyed[SQUARES], sighted[SQUARES], shaded[SQUARES], walled;
    int obstacles[SQUARES], obstacle_count;

    void lay(const uint8_t* squares) {
        ground = squares, obstacle_count = 0, walled = false;
        for (int at = 0; at < SQUARES; at++) {
            links[at] = surveyed[at] = sighted[at] = shaded[at] = 0;
            for (int way = 0; way < 8 && ground[at]; way++) {
                int to = at + STEPS[way], beside = at + across(at, to);
                links[at] |= (ground[to] && ground[beside] && ground[at + to - beside]) << way;
            }
        }
        int last = SQUARES - 1;
        while (!ground[last]) last--;
        for (int at = STRIDE; at < last; at++)
            if (ground[at] != OPEN && at % STRIDE && across(at, last) >= 0)
                obstacles[obstacle_count++] = at, walled |= !ground[at];
    }
    int cost(int at) const { return ground[at] == OPEN ? 1 : 2; }
    float walls(int at) const { return 1 - std::max(__builtin_popcount(links[at]), 3) / 8.f; }
    const uint8_t* walk(int from) {
        uint8_t* row = walks[from];
        if (surveyed[from]) return row;
        surveyed[from] = true;
        memset(row, FAR, SQUARES);
        short rings[3][SQUARES];
        int counts[3] = {1, 0, 0};
        rings[0][0] = from, row[from] = 0;
        for (int far = 0; far < FAR - 1; counts[far++ % 3] = 0)
            for (int n = 0; n < counts[far % 3]; n++)
                for (int at = rings[far % 3][n], way = 0; way < 8; way++)
                    if (int to = at + STEPS[way]; row[to] == FAR && links[at] >> way & 1) {
                        int then = row[to] = far + cost(to);
                        rings[then % 3][counts[then % 3]++] = to;
                    }
        return row;
    }
    bool sees(int a, int b) {
        if (!walled) return true;
        if (!sighted[a]) memset(sights[a], 2, SQUARES), sighted[a] = true;
        uint8_t& seen = sights[a][b];
        if (seen == 2) {
            seen = 1;
            for (int n = 1; n < apart(a, b) && seen; n++)
                seen = ground[along(a, b, n, 0)] || ground[along(a, b, n, 1)];
        }
        return seen;
    }
    // The squares that a blow crosses, or more than any reaches.
    int hops(int a, int b) {
        int squares = apart(a, b);
        if (squares > 3) return FAR;
        if (!walled) return squares;
        if (squares > 1) return sees(a, b) ? squares : FAR;
        return ground[a + across(a, b)] && ground[b - across(a, b)] ? squares : 2;
    }
    // By a target's offset: the lanes to it that the ground bars.
    const uint8_t* shade(int from, const uint8_t* shadows) {
        uint8_t* __restrict row = shades[from];
        if (shaded[from]) return row;
        shaded[from] = true;
        memcpy(row, shadows + (OFFSETS - 1) * OFFSETS, OFFSETS);
        for (int n = 0; n < obstacle_count; n++) {
            const uint8_t* cast = shadows + offset_index(from, obstacles[n]) * OFFSETS;
            for (int target = 0; target < OFFSETS; target++) row[target] |= cast[target];
        }
        return row;
    }
};
