// The test moves to the bottom, and the copy in front still skips a loop of no iterations.
// whet opt --passes=cfg,ssa,rotate
// run: triangle(0) == 0
// run: triangle(4) == 6
// CHECK: branch
// CHECK: branch
int triangle(int n) {
    int sum = 0, i = 0;
    while (i < n) { // remark: moved the loop's test to its end
        sum += i++;
    }
    return sum;
}
