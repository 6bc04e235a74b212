// Known branches and empty blocks go, and what is left is one block.
// whet opt --passes=cfg,ssa,cfg
// run: straight(4) == 5
// CHECK-NOT: {{jump|branch|switch}}
int straight(int x) {
    int mode = 2;
    goto first;
second:
    switch (mode) {
    case 1: return 0;
    case 2: return x + 1;
    }
    return -1;
first:
    if (x) {}
    goto second;
}
