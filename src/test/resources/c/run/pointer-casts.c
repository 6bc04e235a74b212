// A pointer's sign is extended into __int128, and a second cast ends a null pointer constant.
#pragma GCC diagnostic ignored "-Wpointer-to-int-cast"
int printf(const char *, ...);

__int128 folded = (__int128)(char *)-2;
char *volatile computed = (char *)-2;

#define KIND(other) _Generic(1 ? other : (int *)0, int *: "int", void *: "void")

int main(void) {
    printf("%ld %ld\n", (long)(folded >> 64), (long)((unsigned __int128)computed >> 64));
    printf("%s %s\n", KIND((void *)0), KIND((void *)(void *)0));
}
