// A cycle with two entries gets its phis, and a variable that is dead at a join gets none.
// whet opt --passes=ssa
// run: walk(0) == 12
// run: walk(1) == 11
// CHECK-NOT: %scratch{{.*}} = phi
int walk(int enter_late) {
    int total = 0, scratch;
    if (enter_late) goto late;
early:
    scratch = total + 1;
    total = scratch;
late:
    scratch = total + 2;
    total = scratch;
    if (total < 10) goto early;
    return total;
}
