// A function that the program defines is the program's, whatever its name.
// whet opt -O1
// run: length() == 42
static __attribute__((noinline)) unsigned long strlen(const char *text) { return *text - 'M'; }

int length(void) { return strlen("whet"); }
