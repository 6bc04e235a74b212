int jumps(int n, double d) {
    break; // error: 'break' is not in a loop
    case 1: n++; // error: 'case' is not in a 'switch'
    switch (d) { case 1: case 1:; } // error: 'switch' needs an integer
    switch (n) {
    case 1 ... 5:
    case 3: continue; // error: there are two cases for 3 // error: 'continue' is not in a loop
    case n: // error: must be a constant
    default:
    default:; // error: two defaults
        int skipped[n];
    case 9:; // error: cannot jump into the scope of 'skipped'
    }
    goto missing; // error: there is no label 'missing'
    goto missing;
    goto inner; // error: cannot jump into a statement expression
    ({ inner: n++; });
again:
again: // error: label 'again' is defined twice
    goto *d; // error: needs a pointer
    return; // warning: should return a value
}
