// A stored value reaches a load past writes to other members and other types, but not past a char.
// whet opt --passes=gvn,dce
// run: through_bytes() == 7
// CHECK: function @forwarded
// CHECK-NOT: load
// CHECK: return 1
// CHECK: function @clobbered
// CHECK: load
struct pair {
    int first, second;
};

int forwarded(struct pair *p, struct pair *q, float *f, int c) {
    p->first = 1;
    if (c) q->second = 2;
    *f = 3;
    return p->first;
}

int clobbered(int *p, char *bytes) {
    *p = 1;
    *bytes = 7;
    return *p;
}

int through_bytes(void) {
    int cell;
    return clobbered(&cell, (char *)&cell);
}
