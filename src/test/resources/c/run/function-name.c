// __func__ is one object for each function, apart from any string literal (C17 6.4.2.2p1).
#include <stdio.h>

static const char *other(void) { return __func__; }

int main(void) {
    const char *volatile literal = "main", *volatile name = __func__;
    printf("%s %s %d\n", name, other(), (int) sizeof __func__);
    printf("%d %d %d\n", literal == name, name == __func__, other() == other());
    return 0;
}
