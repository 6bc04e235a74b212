// flags: -Wall -Wextra
static int idle; // unused-variable
static const int idle_constant = 1; // unused-const-variable=
static int excused __attribute__((unused));
static void never_called(void) {} // unused-function
static void never_defined(void); // unused-function
static inline void helper(void) {}
static void release(int *p) { (void)p; }
static int aliased(void) { return 0; }
int other_name(void) __attribute__((alias("aliased")));
__attribute__((constructor)) static void start(void) {}
__attribute__((deprecated)) int old(void);
__attribute__((warn_unused_result)) int vital(void);

int parameters(int used, int spare __attribute__((unused)), char *__attribute__((unused)) also,
               int ignored, // unused-parameter
               int overwritten) { // unused-but-set-parameter
    overwritten = 1;
    return used;
}

int locals(int *out) {
    int forgotten = 3; // unused-variable
    static int forgotten_too; // unused-variable
    int stored; // unused-but-set-variable
    struct { int a[2]; } record; // unused-but-set-variable
    int measured, silenced, *through = out;
    __attribute__((cleanup(release))) int guard = 0;
    stored = 1;
    record.a[1] = 2;
    through[0] = 3;
    (void)silenced;
    goto reached;
stray: // unused-label
spare: __attribute__((unused));
reached:
    old(); // deprecated-declarations
    vital(); // unused-result
    return sizeof measured + ({ vital(); });
}
