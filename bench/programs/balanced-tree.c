// Pointer chasing and recursion: insertions, searches and removals in an AVL tree.
#include "common.h"

typedef struct Node {
    struct Node *left, *right;
    int key, height;
} Node;

static int height(const Node *node) {
    return node ? node->height : 0;
}

static Node *update(Node *node) {
    int left = height(node->left), right = height(node->right);
    node->height = 1 + (left > right ? left : right);
    return node;
}

static Node *rotate_right(Node *node) {
    Node *top = node->left;
    node->left = top->right;
    top->right = update(node);
    return update(top);
}

static Node *rotate_left(Node *node) {
    Node *top = node->right;
    node->right = top->left;
    top->left = update(node);
    return update(top);
}

static Node *balance(Node *node) {
    int lean = height(node->left) - height(node->right);
    if (lean > 1) {
        if (height(node->left->left) < height(node->left->right)) node->left = rotate_left(node->left);
        return rotate_right(node);
    }
    if (lean < -1) {
        if (height(node->right->right) < height(node->right->left)) node->right = rotate_right(node->right);
        return rotate_left(node);
    }
    return update(node);
}

static Node *insert(Node *node, int key) {
    if (!node) {
        node = malloc(sizeof *node);
        *node = (Node){.key = key};
    } else if (key < node->key) {
        node->left = insert(node->left, key);
    } else if (key > node->key) {
        node->right = insert(node->right, key);
    }
    return balance(node);
}

static Node *erase(Node *node, int key) {
    if (!node) return NULL;
    if (key == node->key) {
        if (!node->left || !node->right) {
            Node *child = node->left ? node->left : node->right;
            free(node);
            return child;
        }
        const Node *successor = node->right;
        while (successor->left) successor = successor->left;
        key = node->key = successor->key;
    }
    if (key < node->key) node->left = erase(node->left, key);
    else node->right = erase(node->right, key);
    return balance(node);
}

// The greatest key that is at most the given one, or -1.
static int floor_key(const Node *node, int key) {
    int found = -1;
    while (node) {
        if (node->key <= key) found = node->key;
        node = node->key <= key ? node->right : node->left;
    }
    return found;
}

int main(void) {
    enum { KEYS = 30000 };
    Node *root = NULL;
    uint64_t checksum = 0;
    for (int i = 0; i < 1600000; i++) {
        root = insert(root, random_below(KEYS));
        root = erase(root, random_below(KEYS));
        checksum = mix(checksum, floor_key(root, random_below(KEYS)) + height(root));
    }
    return report(checksum);
}
