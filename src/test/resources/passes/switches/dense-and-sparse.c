// Dense cases share a table, cases with one target share a mask, and an outlier is compared.
// whet opt -O0 --target=switches
// run: kind(3) == 13
// run: kind(4) == 0
// run: kind(1000) == 20
// run: kind(1001) == 0
// run: kind(1030) == 20
// run: kind(-70000) == 30
// CHECK: function @kind
int kind(int n) {
    switch (n) {
    case 0: return 10;
    case 1: return 11;
    case 2: return 12;
    case 3: return 13;
    case 5: return 15;
    case 1000: case 1002: case 1030: return 20;
    case -70000: return 30;
    }
    return 0;
}
// CHECK: switch
// CHECK-NOT: switch
// CHECK: lshr i64 1073741829,
// CHECK-NOT: switch
