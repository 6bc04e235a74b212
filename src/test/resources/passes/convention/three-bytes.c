// A structure that ends inside a word is read in pieces, since the next byte may be on another page.
// whet opt -O2 --target=convention
// CHECK: function @pass
// CHECK-NOT: load i32
// CHECK: load i16
// CHECK-NOT: load i32
// CHECK: load i8
// CHECK: call
struct colour { unsigned char red, green, blue; };
void paint(struct colour);
void pass(struct colour *colour) { paint(*colour); }
