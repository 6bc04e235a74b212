// Groups of four and what is left over add up to the right number of iterations.
// whet opt -O3
// run: hash(0) == 1
// run: hash(1) == 3
// run: hash(4) == 99
// run: hash(5) == 301
// run: hash(9) == 24599
unsigned hash(int count) {
    unsigned value = 1;
    for (int i = 0; i < count; i++) value = value * 3 + i; // remark: repeated the loop's body 4 times
    return value;
}
