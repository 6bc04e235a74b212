// A value that is known on each path into a join becomes a phi.
// whet opt --passes=gvn,dce
// run: either(0) == 20
// run: either(1) == 10
// CHECK-NOT: load
int cell;
const int table[] = {10, 20};

int either(int c) {
    if (c) {
        cell = table[0];
    } else {
        cell = table[1];
    }
    return cell;
}
