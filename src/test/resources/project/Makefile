CFLAGS = -std=c11 -O2 -g -Wall -Werror -pthread
CPPFLAGS = -Iinclude -MMD -MP
VPATH = src

tally: main.o libtally.so
	$(CC) $(CFLAGS) -o $@ main.o -L. -ltally -Wl,-rpath,'$$ORIGIN'

libtally.so: tally.o
	$(CC) $(CFLAGS) -shared -Wl,-soname,$@ -o $@ $^

tally.o: CFLAGS += -fPIC -fvisibility=hidden

-include main.d tally.d
