// A case's value is converted to the width of a bit-field that no promotion reaches, as in gcc.
int printf(const char *, ...);

struct {
    unsigned long natural : 40;
    long whole : 40;
    int narrow : 3;
} fields = {0xffffffffff, -1, -1};

int main(void) {
    switch (fields.natural) {
    case -1: printf("natural\n");
    }
    switch (fields.whole) {
    case 0xffffffffff: printf("whole\n");
    }
    switch (fields.narrow) {
    case 7: printf("narrow\n");
    }
}
