// Small structures and floating point: vectors passed and returned by value, tracing mirrored spheres.
#include <math.h>

#include "common.h"

enum { SPHERES = 24, SIZE = 1650 };

typedef struct {
    double x, y, z;
} Vector;

typedef struct {
    Vector origin, direction;
} Ray;

typedef struct {
    Vector centre, colour;
    double radius, shine;
} Sphere;

typedef struct {
    const Sphere *sphere;
    double distance;
} Hit;

static Sphere scene[SPHERES];

static Vector add(Vector a, Vector b) { return (Vector){a.x + b.x, a.y + b.y, a.z + b.z}; }
static Vector subtract(Vector a, Vector b) { return (Vector){a.x - b.x, a.y - b.y, a.z - b.z}; }
static Vector scale(Vector v, double factor) { return (Vector){v.x * factor, v.y * factor, v.z * factor}; }
static double dot(Vector a, Vector b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
static Vector unit(Vector v) { return scale(v, 1 / sqrt(dot(v, v))); }

static Hit nearest(Ray ray) {
    Hit hit = {NULL, INFINITY};
    for (const Sphere *sphere = scene; sphere < scene + SPHERES; sphere++) {
        Vector toward = subtract(sphere->centre, ray.origin);
        double along = dot(toward, ray.direction);
        double depth = along * along - dot(toward, toward) + sphere->radius * sphere->radius;
        if (depth < 0) continue;
        double distance = along - sqrt(depth);
        if (distance > 1e-6 && distance < hit.distance) hit = (Hit){sphere, distance};
    }
    return hit;
}

static Vector trace(Ray ray, int bounces) {
    Hit hit = nearest(ray);
    if (!hit.sphere) return (Vector){0.4, 0.5, 0.7 + 0.3 * ray.direction.y};
    Vector point = add(ray.origin, scale(ray.direction, hit.distance));
    Vector normal = unit(subtract(point, hit.sphere->centre)), light = unit((Vector){-1, 2, -1});
    double brightness = dot(normal, light);
    if (brightness < 0 || nearest((Ray){point, light}).sphere) brightness = 0;
    Vector colour = scale(hit.sphere->colour, 0.1 + brightness);
    if (bounces == 0) return colour;
    Ray reflected = {point, subtract(ray.direction, scale(normal, 2 * dot(ray.direction, normal)))};
    return add(colour, scale(trace(reflected, bounces - 1), hit.sphere->shine));
}

int main(void) {
    for (int i = 0; i < SPHERES; i++) {
        Vector centre = {i % 6 * 2 - 5, i / 6 * 2.5 - 4, 8 + 4 * random_fraction()};
        scene[i] = (Sphere){centre, {i % 2, i % 3 * 0.5, i % 5 * 0.25}, 0.8 + 0.5 * random_fraction(), 0.5};
    }
    uint64_t checksum = 0;
    for (int y = 0; y < SIZE; y++) {
        for (int x = 0; x < SIZE; x++) {
            Ray ray = {{0, 0, 0}, unit((Vector){(double)x / SIZE - 0.5, 0.5 - (double)y / SIZE, 1})};
            checksum = mix(checksum, (uint64_t)dot(trace(ray, 4), (Vector){77, 150, 29}));
        }
    }
    return report(checksum);
}
