// SQLite, a database engine: runs a script on a database in memory and prints the rows that it selects.
#define SQLITE_THREADSAFE 0
#define SQLITE_OMIT_LOAD_EXTENSION
#define SQLITE_TEMP_STORE 3
#include <sqlite3.c>

static int print_row(void *unused, int count, char **values, char **names) {
    for (int i = 0; i < count; i++) printf("%s%c", values[i] ? values[i] : "null", i + 1 < count ? '|' : '\n');
    return 0;
}

int main(int argc, char **argv) {
    static char script[1 << 16];
    FILE *file = argc == 2 ? fopen(argv[1], "r") : NULL;
    sqlite3 *database;
    if (!file || !fread(script, 1, sizeof script - 1, file) || sqlite3_open(":memory:", &database)) return 2;
    int failed = sqlite3_exec(database, script, print_row, NULL, NULL) != SQLITE_OK;
    if (failed) fprintf(stderr, "%s\n", sqlite3_errmsg(database));
    sqlite3_close(database);
    return failed;
}
