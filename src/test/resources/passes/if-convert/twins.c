// Arms that read different members, or store different values, share one access.
// whet opt --passes=cfg,ssa,gvn,dce,if-convert
// run: child(1) == 3
// run: child(0) == 4
// run: record(1) == 8
// run: record(0) == 9
// CHECK-NOT: branch
struct node {
    int left, right;
} root = {3, 4}, *tree = &root;

int child(int go_left) {
    struct node *node = tree;
    return go_left ? node->left : node->right;
}

int record(int c) {
    if (c) {
        root.right = 8;
    } else {
        root.right = 9;
    }
    return tree->right;
}
