// Runs shapes.c one instruction at a time, and counts the steps from which unwinding does not get back to main.
#define _GNU_SOURCE
#include <signal.h>
#include <stdio.h>
#include <ucontext.h>
#include <unwind.h>

enum { TRAP_FLAG = 0x100, DWARF_RBX = 3 };
static const long MARK = 0x1234567;

long all_shapes(int size);
int main(void);

static volatile int stepping, steps, lost;

// Finding main is not enough: the register that it left alone must have been recovered too.
static _Unwind_Reason_Code look_for_main(struct _Unwind_Context *frame, void *found) {
    if (_Unwind_GetRegionStart(frame) == (_Unwind_Ptr)main) *(int *)found = _Unwind_GetGR(frame, DWARF_RBX) == MARK;
    return _URC_NO_REASON;
}

static void on_trap(int signal, siginfo_t *info, void *context) {
    greg_t *flags = &((ucontext_t *)context)->uc_mcontext.gregs[REG_EFL];
    *flags = stepping ? *flags | TRAP_FLAG : *flags & ~TRAP_FLAG;
    int found = 0;
    _Unwind_Backtrace(look_for_main, &found);
    steps++;
    lost += stepping && !found;
}

int main(void) {
    register long mark __asm__("rbx") = MARK;
    sigaction(SIGTRAP, &(struct sigaction){.sa_sigaction = on_trap, .sa_flags = SA_SIGINFO}, NULL);
    stepping = 1;
    __asm__ volatile("int3" : "+r"(mark));
    long result = all_shapes(5);
    __asm__ volatile("" : "+r"(mark));
    stepping = 0;
    printf("result %ld, stepped %d, lost %d\n", result, steps > 100, lost);
}
