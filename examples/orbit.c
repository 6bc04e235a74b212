// Follows a planet round its star. The small structures end up in registers, and the calls are inlined:
//     ./whet opt examples/orbit.c -O2 --remarks
#include <math.h>
#include <stdio.h>

typedef struct {
    double x, y;
} Vector;

typedef struct {
    Vector position, velocity;
} Body;

static Vector add(Vector a, Vector b) { return (Vector){a.x + b.x, a.y + b.y}; }

static Vector scale(Vector v, double factor) { return (Vector){v.x * factor, v.y * factor}; }

static double length(Vector v) { return sqrt(v.x * v.x + v.y * v.y); }

static Vector gravity(Vector position) {
    double distance = length(position);
    return scale(position, -1 / (distance * distance * distance));
}

// The leapfrog method, which keeps the energy from drifting.
static void advance(Body *body, double step) {
    body->velocity = add(body->velocity, scale(gravity(body->position), step / 2));
    body->position = add(body->position, scale(body->velocity, step));
    body->velocity = add(body->velocity, scale(gravity(body->position), step / 2));
}

static double energy(const Body *body) {
    double speed = length(body->velocity);
    return speed * speed / 2 - 1 / length(body->position);
}

int main(void) {
    Body planet = {.position = {1, 0}, .velocity = {0, 1.1}};
    for (int time = 0; time < 5; time++) {
        printf("t=%d  x=%+.4f  y=%+.4f  energy=%.5f\n", time, planet.position.x, planet.position.y, energy(&planet));
        for (int i = 0; i < 1000; i++) advance(&planet, 0.001);
    }
    return 0;
}
