// The two coordinates of a point are two lanes. Stores that may change what is still to be read stay apart.
// whet opt -O2
// run: moved() == 710.0
// run: chained() == 4.0
// CHECK: function @advance
// CHECK: fmul f64x2
struct point {
    double x, y;
};

__attribute__((noinline)) void advance(struct point *at, const struct point *speed, double time) {
    *at = (struct point){at->x + speed->x * time, at->y + time * speed->y};
}

double moved(void) {
    static struct point at = {1, 2}, speed = {3, 4};
    advance(&at, &speed, 2);
    return at.x * 100 + at.y;
}

__attribute__((noinline)) void shift(double *to, const double *from) {
    to[0] = from[0] * 2;
    to[1] = from[1] * 2;
}

double chained(void) {
    static double cells[3] = {1};
    shift(cells + 1, cells);
    return cells[2];
}
