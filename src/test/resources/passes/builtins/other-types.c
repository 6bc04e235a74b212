// A function that has the library's name but not its types is the program's, and may do anything.
// whet opt -O2
// CHECK: function @play
// CHECK: call {{.*}}@trunc
// CHECK: call {{.*}}@round
// CHECK-NOT: call
void trunc(char *text, int length);
int round(void);
double floor(double);

void play(char *name, double unused) {
    trunc(name, 2);
    round();
    floor(unused);
}
