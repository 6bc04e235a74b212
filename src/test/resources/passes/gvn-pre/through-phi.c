// One path has the product under another name, so only the other path multiplies. A division stays behind its guard.
// whet opt --passes=cfg,ssa,gvn-pre,dce
// run: either(1, 3, 5, 7) == 42
// run: either(0, 3, 5, 7) == 35
// run: guarded(0, 12, 0) == 0
// run: guarded(2, 12, 4) == 6
int either(int c, int a, int b, int k) {
    int x = b, first = 0;
    if (c) {
        x = a;
        first = a * k;
    }
    return first + x * k; // remark: reused this value on the paths that have it
}

int guarded(int count, int n, int d) {
    int sum = 0;
    while (count-- > 0) sum += n / d;
    return sum;
}
