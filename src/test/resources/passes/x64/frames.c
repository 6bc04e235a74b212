// whet opt -O2 --target=assembly
struct node { struct node *next; };
int visit(struct node *);
void fill(char *);

// CHECK: leaf:
// CHECK-NOT: subq
// CHECK: -{{\d+}}(%rsp)
// CHECK: ret
int leaf(int a) {
    volatile int kept = a;
    return kept;
}

// CHECK: early_exit:
// CHECK-NOT: push
// CHECK: testq %rdi, %rdi
// CHECK: pushq %rbx
int early_exit(struct node *node) {
    if (!node) return 0;
    visit(node);
    return visit(node->next) + 1;
}

// CHECK: tail:
// CHECK-NOT: call
// CHECK: jmp visit@PLT
int tail(struct node *node) { return visit(node->next); }

// CHECK: growing:
// CHECK: pushq %rbp
// CHECK: movq %rsp, %rbp
void growing(int size) {
    char buffer[size];
    fill(buffer);
}
