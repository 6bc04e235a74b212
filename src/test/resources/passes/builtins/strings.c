// Calls whose arguments become known are replaced, but only the sign of a comparison may be lost.
// whet opt -O1
// run: length() == 3
// run: order() == 1
// run: starts(0) == 1
// run: starts(1) == 0
unsigned long strlen(const char *);
int strcmp(const char *, const char *);
int memcmp(const void *, const void *, unsigned long);

// CHECK: @length
// CHECK: return 3
int length(void) {
    const char *text = "whet";
    return strlen(text + 1);
}

// Bytes compare as unsigned.
// CHECK: @order
// CHECK: return 1
int order(void) { return strcmp("\xff", "a") > 0 && strcmp("ab", "abc") < 0; }

char text[] = "whetstonewhetstorm";

// CHECK: @starts
// CHECK-NOT: call
int starts(int second) { return memcmp(text + 9 * second, "whetstone", 9) == 0; }

// CHECK: @before
// CHECK: call i32 @memcmp
int before(const char *p, const char *q) { return memcmp(p, q, 4) < 0; }
