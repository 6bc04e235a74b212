// A store goes if every path overwrites it, and stays if a call may read it first.
// whet opt --passes=gvn,dse
// run: overwritten(1) == 2
// CHECK-NOT: i32 111
// CHECK: function @observed
// CHECK: i32 222
int cell;
void look(void);

int overwritten(int c) {
    cell = 111; // remark: removed a store that nothing reads
    if (c) {
        cell = 2;
    } else {
        cell = 3;
    }
    return cell;
}

void observed(void) {
    cell = 222;
    look();
    cell = 4;
}
