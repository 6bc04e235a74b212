// What runs before and after main, in order, when a second thread ends the program.
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>

static _Thread_local int own = 10;
static _Atomic int shared;

__attribute__((constructor(200))) static void second(void) { puts("second"); }
__attribute__((constructor(101))) static void first(void) { puts("first"); }
__attribute__((destructor(101))) static void last(void) { puts("last"); }
__attribute__((destructor)) static void next_to_last(void) { puts("next to last"); }

static void registered_early(void) { puts("registered early"); }
static void registered_late(void) { puts("registered late"); }
static void handle(int number) { printf("signal %d\n", number); }

static void *count(void *amount) {
    for (int i = 0; i < 10000; i++) shared++;
    own += (int)(long)amount;
    pthread_exit((void *)(long)own);
}

static void *finish(void *unused) {
    exit(0);
}

int main(void) {
    atexit(registered_early);
    atexit(registered_late);
    signal(SIGUSR1, handle);
    raise(SIGUSR1);

    pthread_t threads[3];
    for (long i = 0; i < 3; i++) pthread_create(&threads[i], NULL, count, (void *)(i + 1));
    for (int i = 0; i < 3; i++) {
        void *result;
        pthread_join(threads[i], &result);
        printf("%ld\n", (long)result);
    }
    printf("%d %d\n", own, shared);

    pthread_create(&threads[0], NULL, finish, NULL);
    pthread_join(threads[0], NULL);
    puts("not reached");
    return 1;
}
