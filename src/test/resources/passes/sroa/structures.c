// Structures that are cleared, copied and read by member live in registers.
// whet opt --passes=sroa
// run: area(3, 4) == 12.0
// CHECK-NOT: {{slot|load|store|memcopy|memset}}
struct box {
    char tag;
    int width;
    double height;
};

double area(int width, int height) {
    struct box first = {0}, second;
    first.width = width;
    first.height = height;
    second = first;
    return second.width * second.height + second.tag;
}
