// measure REPORT COMMAND... runs a command, and writes to REPORT its wall-clock seconds, its processor seconds and the
// peak memory of its largest process in KiB. Java cannot ask the kernel for the last two.
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

// Stops a miscompiled program from running for ever.
enum { PATIENCE_SECONDS = 600 };

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return time.tv_sec + time.tv_nsec / 1e9;
}

static double seconds(struct timeval time) {
    return time.tv_sec + time.tv_usec / 1e6;
}

static void fail(const char *what) {
    perror(what);
    exit(127);
}

int main(int argc, char **argv) {
    if (argc < 3) return 2;
    double start = now();
    pid_t child = fork();
    if (child == 0) {
        alarm(PATIENCE_SECONDS);
        execvp(argv[2], argv + 2);
        fail(argv[2]);
    }
    int status;
    struct rusage usage;
    if (child < 0 || wait4(child, &status, 0, &usage) < 0) fail("measure");
    double elapsed = now() - start;

    FILE *report = fopen(argv[1], "w");
    if (!report) fail(argv[1]);
    fprintf(report, "%f %f %ld\n", elapsed, seconds(usage.ru_utime) + seconds(usage.ru_stime), usage.ru_maxrss);
    fclose(report);
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}
