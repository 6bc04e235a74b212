// Recursion: backtracking for the n-queens problem, and a game search for four in a row.
#include "common.h"

enum { QUEENS = 11, ROWS = 6, COLUMNS = 7, WIN = 1000 };

static char column_taken[QUEENS], rising_taken[2 * QUEENS], falling_taken[2 * QUEENS];

static long place_queens(int row) {
    if (row == QUEENS) return 1;
    long solutions = 0;
    for (int column = 0; column < QUEENS; column++) {
        int rising = row + column, falling = row - column + QUEENS;
        if (column_taken[column] || rising_taken[rising] || falling_taken[falling]) continue;
        column_taken[column] = rising_taken[rising] = falling_taken[falling] = 1;
        solutions += place_queens(row + 1);
        column_taken[column] = rising_taken[rising] = falling_taken[falling] = 0;
    }
    return solutions;
}

typedef struct {
    signed char cells[ROWS][COLUMNS];
    int heights[COLUMNS];
} Board;

static int run_length(const Board *board, int row, int column, int down, int across) {
    int player = board->cells[row][column], length = 0;
    for (;; length++) {
        row += down;
        column += across;
        if (row < 0 || row >= ROWS || column < 0 || column >= COLUMNS) return length;
        if (board->cells[row][column] != player) return length;
    }
}

static int longest_line(const Board *board, int row, int column) {
    static const int directions[4][2] = {{0, 1}, {1, 0}, {1, 1}, {1, -1}};
    int longest = 0;
    for (int i = 0; i < 4; i++) {
        int down = directions[i][0], across = directions[i][1];
        int length = 1 + run_length(board, row, column, down, across) + run_length(board, row, column, -down, -across);
        if (length > longest) longest = length;
    }
    return longest;
}

static int search(Board *board, int player, int depth, int alpha, int beta) {
    if (depth == 0) return 0;
    for (int column = 0; column < COLUMNS && alpha < beta; column++) {
        if (board->heights[column] == ROWS) continue;
        int row = board->heights[column]++;
        board->cells[row][column] = player;
        int line = longest_line(board, row, column);
        int score = line >= 4 ? WIN + depth : line - search(board, -player, depth - 1, line - beta, line - alpha);
        board->cells[row][column] = 0;
        board->heights[column]--;
        if (score > alpha) alpha = score;
    }
    return alpha;
}

int main(void) {
    uint64_t checksum = 0;
    for (int opening = 0; opening <= COLUMNS / 2; opening++) {
        Board board = {0};
        board.cells[board.heights[opening]++][opening] = 1;
        checksum = mix(checksum, search(&board, -1, 11, -2 * WIN, 2 * WIN));
        checksum = mix(checksum, place_queens(0));
    }
    return report(checksum);
}
