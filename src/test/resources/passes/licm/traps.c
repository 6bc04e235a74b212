// A product leaves the loop. A division that only some iterations reach stays, since it may trap.
// whet opt --passes=cfg,ssa,rotate,licm
// run: total(3, 12, 4) == 150
// run: total(1, 12, 0) == 0
int total(int count, int n, int d) {
    int sum = 0;
    for (int i = 0; i < count; i++) {
        sum += n * d; // remark: moved out of the loop
        if (i > 0) sum += n / d; // remark: stays in the loop because it may trap
    }
    return sum;
}
