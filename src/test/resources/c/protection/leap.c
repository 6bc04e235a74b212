// Runs a frame that is larger than the gap below its stack, and says whether it was stopped in that gap.
#include <alloca.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <ucontext.h>
#include <unistd.h>

enum { PAGE = 4096, STACK = 16 * PAGE, FRAME = 32 * PAGE, BELOW = 64 * PAGE };
static volatile int size = FRAME;

static void stopped(int signal) {
    write(1, "stopped\n", 8);
    _exit(0);
}

static void fixed(void) {
    volatile char large[FRAME];
    large[size - FRAME] = 1;
}

static void growing(void) {
    volatile char *large = alloca(size);
    large[0] = 1;
}

int main(int count, char **words) {
    static char spare[16 * PAGE];
    static ucontext_t outer, inner;
    sigaltstack(&(stack_t){.ss_sp = spare, .ss_size = sizeof spare}, NULL);
    sigaction(SIGSEGV, &(struct sigaction){.sa_handler = stopped, .sa_flags = SA_ONSTACK}, NULL);
    char *memory = mmap(NULL, BELOW + STACK, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    mprotect(memory + BELOW - PAGE, PAGE, PROT_NONE);
    getcontext(&inner);
    inner.uc_stack = (stack_t){.ss_sp = memory + BELOW, .ss_size = STACK};
    inner.uc_link = &outer;
    makecontext(&inner, strcmp(words[count - 1], "fixed") == 0 ? fixed : growing, 0);
    swapcontext(&outer, &inner);
    puts("leapt");
}
