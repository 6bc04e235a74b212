// A global that a loop adds to is loaded before it and stored after it. A store that may never run is not invented.
// whet opt --passes=cfg,ssa,rotate,gvn,promote,dce,cfg
// run: accumulate(5) == 10
// run: sometimes(5) == 0
// CHECK: load
// CHECK: phi
// CHECK-NOT: {{load|store}}
// CHECK: branch
// CHECK: store
// CHECK: function @sometimes
// CHECK: store
// CHECK-NOT: store
int total, hits;

int accumulate(int n) {
    for (int i = 0; i < n; i++) total += i;
    return total;
}

int sometimes(int n) {
    for (int i = 0; i < n; i++) {
        if (i == 100) hits++;
    }
    return hits;
}
