// Alpha-beta search with bitboards and a transposition table: four in a row, played against itself.
#include "common.h"

enum { COLUMNS = 7, ROWS = 6, STRIDE = ROWS + 1, WIN = 1000, TABLE_SIZE = 1 << 16 };

typedef struct {
    uint64_t own, filled;
} Position;

typedef struct {
    uint64_t key;
    short upper_bound, depth;
} Known;

static Known table[TABLE_SIZE];
static long visited;

static int has_four(uint64_t stones) {
    static const int directions[] = {1, STRIDE - 1, STRIDE, STRIDE + 1};
    for (int i = 0; i < 4; i++) {
        uint64_t pairs = stones & stones >> directions[i];
        if (pairs & pairs >> 2 * directions[i]) return 1;
    }
    return 0;
}

static int is_open(Position position, int column) {
    return !(position.filled >> (column * STRIDE + ROWS - 1) & 1);
}

// The other player owns the result.
static Position play(Position position, int column) {
    return (Position){position.own ^ position.filled, position.filled | (position.filled + (1ull << column * STRIDE))};
}

static int count_pairs(uint64_t stones) {
    int count = 0;
    for (uint64_t pairs = stones & (stones >> STRIDE | stones >> 1); pairs; pairs &= pairs - 1) count++;
    return count;
}

static int search(Position position, int depth, int alpha, int beta, int *best) {
    visited++;
    uint64_t other = position.own ^ position.filled, key = position.own + position.filled;
    if (has_four(other)) return -WIN - depth;
    if (depth == 0) return count_pairs(position.own) - count_pairs(other);
    Known *known = &table[key * 0x9E3779B97F4A7C15 >> 48];
    if (!best && known->key == key && known->depth >= depth && known->upper_bound <= alpha) return alpha;
    for (int i = 0; i < COLUMNS; i++) {
        int column = COLUMNS / 2 + (i % 2 ? -1 : 1) * (i + 1) / 2;
        if (!is_open(position, column)) continue;
        int score = -search(play(position, column), depth - 1, -beta, -alpha, NULL);
        if (score >= beta) return score;
        if (score > alpha && best) *best = column;
        if (score > alpha) alpha = score;
    }
    *known = (Known){key, alpha, depth};
    return alpha;
}

int main(void) {
    uint64_t checksum = 0;
    for (int game = 0; game < 2; game++) {
        Position position = play((Position){0}, 2 + game);
        for (int move = 0; move < 24 && !has_four(position.own ^ position.filled); move++) {
            int column = 0;
            checksum = mix(checksum, search(position, 11, -2 * WIN, 2 * WIN, &column));
            position = play(position, column);
        }
    }
    return report(mix(checksum, visited));
}
