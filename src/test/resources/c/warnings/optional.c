// flags: -Wvla -Wmissing-prototypes -Wstrict-prototypes -Wdeclaration-after-statement -Wdate-time
int vague(); // strict-prototypes
int announced(int n);
int announced(int n) {
    char bytes[n]; // vla
    n++;
    int late; // declaration-after-statement
    return sizeof bytes;
}
const char *built(void) { // missing-prototypes
    return __DATE__; // date-time
}
