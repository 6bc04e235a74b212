// In GNU C, a compound literal can stand for the braces of a static array.
int printf(const char *, ...);

int sized_by_values[] = (int[]){[2] = 6, 7};
int sized_by_type[] = (int[3]){1};
int rows[2][2] = (int[][2]){{1, 2}, {3}};
const char *const names[] = (const char *const[]){"one", "two"};

int main(void) {
    static short local[] = (short[]){8, 9};
    local[0]++;
    printf("%zu %d %d\n", sizeof sized_by_values, sized_by_values[0], sized_by_values[3]);
    printf("%zu %d %d\n", sizeof sized_by_type, sized_by_type[0], sized_by_type[2]);
    printf("%d %d %s\n", rows[1][0], rows[1][1], names[1]);
    printf("%zu %d %d\n", sizeof local, local[0], local[1]);
}
