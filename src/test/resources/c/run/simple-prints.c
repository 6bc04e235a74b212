#include <stdio.h>

static const double not_a_number = __builtin_nan("");

static inline void *here(void) {
mark:
    return &&mark;
}

int main(int count, char **) {
    const char *word = count > 0 ? "word" : "";
    int calls = 0;
    printf("line\n");
    printf("x");
    printf("", calls++);
    printf("%c", '0' + calls);
    printf("%s", "\n");
    printf("%s\n", word);
    printf("%s", "100%\n");
    printf("\xe9\n" + 1);
    printf("cut\n\0off");
    fprintf((calls++, stdout), "text, ");
    fprintf(stdout, "%s", word);
    fprintf(stdout, "%c", '!');
    fprintf(stdout, "\n", calls++);
    int length = printf("counted\n");
    double x = count;
    printf("%d %d %d%d%d\n", calls, length, x < not_a_number, not_a_number != x, here() != NULL);
}
