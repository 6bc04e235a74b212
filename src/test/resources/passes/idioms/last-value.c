// A loop that only counts is replaced by where its counters end.
// whet opt -O2
// run: up(3, 10) == 15
// run: up(10, 3) == 0
// run: down(10) == 1
// run: round_the_clock(4294967295, 2) == 3
int up(int from, int to) {
    int total = 0;
    for (int i = from; i <= to; i += 3) total += 5; // remark: replaced the loop by its result
    return total;
}

int down(int from) {
    do from -= 3;
    while (from > 2);
    return from;
}

int round_the_clock(unsigned from, unsigned to) {
    int steps = 0;
    while (from++ != to) steps++;
    return steps;
}
