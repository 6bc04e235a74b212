// A counter that may wrap round is not known to stay positive.
// whet opt -O2
// run: first_negative(1073741824) == -2147483648
int first_negative(int step) {
    if (step <= 0) return 0;
    for (int i = 0;; i = (int)((unsigned)i + step)) {
        if (i < 0) return i;
    }
}
