// Tests of one value become one branch, unless something happens between them.
// whet opt -O1
// run: letter(96) == 0
// run: letter(97) == 1
// run: letter(122) == 1
// run: letter(123) == 0
// run: blank(9) == 1
// run: blank(11) == 0
// run: blank(32) == 1
// run: counted(200) == 1
int seen;

// CHECK: @letter
// CHECK: ult i32 {{.*}}, 26
// CHECK-NOT: slt
int letter(int c) {
    seen = 0;
    if (c >= 'a' && c <= 'z') seen++; // remark: merged two tests into one range check
    return seen;
}

// CHECK: @blank
// CHECK: switch {{.*}} [9, 13, 32]
int blank(int c) {
    seen = 0;
    if (c == ' ' || c == '\t' || c == '\r') seen++;
    return seen;
}

// CHECK: @counted
// CHECK: sgt
// CHECK: slt
int counted(int c) {
    seen = 0;
    if (c >= 'a' && ++seen && c <= 'z') seen += 5;
    return seen;
}
