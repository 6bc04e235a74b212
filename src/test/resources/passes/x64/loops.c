// A loop's variable keeps one register, and its constants are loaded once.
// whet opt -O2 --target=assembly
extern const unsigned char table[256];

// CHECK: translate:
// CHECK: leaq table(%rip)
// CHECK: .balign 16
// CHECK-NOT: {{movq|leaq}}
// CHECK: jne
void translate(unsigned char *to, const unsigned char *from) {
    while ((*to++ = table[*from++])) {}
}
