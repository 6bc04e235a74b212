// The edge around the `if` gets the product, and the last one goes. An assignment to an operand stops that.
// whet opt --passes=pre
// whet opt --passes=pre-busy
// whet opt --passes=ssa,pre
// run: partial(1, 3, 4) == 24
// run: partial(0, 3, 4) == 12
// run: killed(1, 3, 4) == 28
int partial(int c, int a, int b) {
    int first = 0;
    if (c) first = a * b;
    return first + b * a; // remark: reused an earlier evaluation
}

int killed(int c, int a, int b) {
    int first = a * b;
    if (c) a = a + 1;
    return first + a * b;
}
