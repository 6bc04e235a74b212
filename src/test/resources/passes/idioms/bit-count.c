// A loop that only counts the bits that it clears becomes `popcount`; one that looks at them stays.
// whet opt -O2
// run: count(0) == 0
// run: count(-1) == 64
// run: count(88) == 3
// run: at_least_once(0) == 3
// run: at_least_once(7) == 9
// run: sum_of_steps(6) == 10
// CHECK: popcount
int count(unsigned long word) {
    int bits = 0;
    for (; word; word &= word - 1) bits++; // remark: a count of bits
    return bits;
}

int at_least_once(unsigned word) {
    int total = 0;
    do total += 3;
    while (word &= word - 1);
    return total;
}

unsigned sum_of_steps(unsigned word) {
    unsigned sum = 0;
    for (; word; word &= word - 1) sum += word;
    return sum;
}
