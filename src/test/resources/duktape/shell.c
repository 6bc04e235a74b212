// Runs the script that its argument names, with a print() function.
#include <stdio.h>

#include "duktape.h"

static duk_ret_t print(duk_context *context) {
    for (duk_idx_t i = 0; i < duk_get_top(context); i++) printf(i ? " %s" : "%s", duk_safe_to_string(context, i));
    putchar('\n');
    return 0;
}

int main(int argc, char **argv) {
    static char script[1 << 16];
    FILE *file = argc == 2 ? fopen(argv[1], "r") : NULL;
    if (file == NULL) return 2;
    size_t length = fread(script, 1, sizeof script, file);
    fclose(file);

    duk_context *context = duk_create_heap_default();
    duk_push_c_function(context, print, DUK_VARARGS);
    duk_put_global_string(context, "print");
    int failed = duk_peval_lstring(context, script, length) != 0;
    if (failed) fprintf(stderr, "%s\n", duk_safe_to_string(context, -1));
    duk_destroy_heap(context);
    return failed;
}
