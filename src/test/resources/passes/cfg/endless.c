// An empty endless loop stays.
// whet opt -O2
// run: spin(0) == 1
// CHECK: jump
int spin(int forever) {
    if (forever) {
        for (;;) {}
    }
    return 1;
}
