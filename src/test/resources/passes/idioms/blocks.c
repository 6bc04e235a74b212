// Fills and copies become block operations, but a copy that overlaps stays a loop.
// whet opt -O2
// run: fill(0) == 0
// run: fill(5) == 5
// run: copy(3) == -3
// run: smear(4) == 7
// CHECK: memset
// CHECK: function @copy
// CHECK: memcopy
// CHECK: function @smear
// CHECK-NOT: {{memcopy|memmove}}
int source[8], target[8];

int fill(int count) {
    int i;
    for (i = 0; i < count; i++) source[i] = -1;
    return i + source[count];
}

int copy(int count) {
    source[count - 1] = -3;
    for (int i = 0; i < count; i++) target[i] = source[i];
    return target[count - 1];
}

int smear(int count) {
    target[0] = 7;
    for (int i = 0; i < count; i++) target[i + 1] = target[i];
    return target[count];
}
