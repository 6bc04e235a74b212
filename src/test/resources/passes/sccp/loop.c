// A constant that goes round a loop is found, since the branch that would change it never runs.
// whet opt --passes=sccp
// run: stable(5) == 1
// CHECK: return 1
int stable(int rounds) {
    int x = 1;
    while (rounds-- > 0) {
        if (x != 1) x = 2;
    }
    return x;
}
