// flags: -Wall -Wformat-security
#include <inttypes.h>
#include <libintl.h>
#include <stdarg.h>
#include <stdio.h>
#include <wchar.h>
void say(int level, const char *format, ...) __attribute__((format(printf, 2, 3)));

void right(int i, long l, size_t z, char *s, float f, uint64_t u, short h, va_list list) {
    static const char fixed[] = "text";
    printf("%d %u %5.2f %-*.*s %% %m %c %hd %p\n", i, i, f, i, i, s, *s, h, s);
    printf("%ld %zu %" PRIx64 " %Lg %ls %n", l, z, u, 1.0L, L"wide", &i);
    printf("%2$s %1$d", i, s);
    printf(i ? "%d" : "none", i);
    printf(gettext("hello"));
    printf(fixed);
    printf(s, i);
    vprintf(s, list);
    sscanf(s, "%d %*d %ld %9s %f %hd %[]a%] %ms", &i, &l, s, &f, &h, s, &s);
}

void wrong(int i, long l, size_t z, char *s, double d) {
    printf("%d", l); // format=
    printf("%lld", l); // format=
    printf("%d", z); // format=
    printf("%s", i); // format=
    printf("%f", i); // format=
    printf("%*d", z, i); // format=
    printf("%d", NULL); // format=
    printf("%d %d", i); // format=
    printf("%y"); // format=
    printf("100%"); // format=
    printf("%d", i, i); // format-extra-args
    printf(s); // format-security
    fprintf(stderr, gettext("%s"), d); // format=
    sprintf(s, "%p", i); // format=
    snprintf(s, z, "%c", s); // format=
    say(1, "%s", &i); // format=
    scanf("%d", i); // format=
    scanf("%f", &d); // format=
}
