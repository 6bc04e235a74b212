// flags: -Wall
#define QUIETLY(code) \
    _Pragma("GCC diagnostic push") _Pragma("GCC diagnostic ignored \"-Wunused-variable\"") code _Pragma("GCC diagnostic pop")

#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wunused-function"
#pragma GCC diagnostic warning "-Wunused-parameter"
static void excused(int a) {} // unused-parameter
#pragma GCC diagnostic pop
static void blamed(int a) {} // unused-function

void f(void) {
    QUIETLY(int hidden;)
    int shown; // unused-variable
#pragma GCC diagnostic error "-Wunused-variable"
    int fatal; // error=unused-variable
}
