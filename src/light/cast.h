/* Casting a viewer or a lamp past the edges of shapes, onto a lattice of places.
 *
 * An edge shades what is behind it and between the rays through its two ends. Each ray is a soft
 * step that widens with distance, and the edge's shade is the first step less the second. Edges
 * that share an end share a step, so along a wall the steps cancel and leave no seam. Only the
 * edges by which light would leave a shape cast: its inside is lit, and gives its top the light.
 *
 * All three tests are linear in the lattice, so in a row of blocks each holds on one side of some
 * column. A vector of edges thus tells at once which blocks they miss, which they cover, and which
 * must be worked out texel by texel. */
#ifndef DIO_LIGHT_CAST_H
#define DIO_LIGHT_CAST_H

#include "base/simd.h"
#include "light/kernels.h"

#include <diorama/depth.h>

static inline float dio_brightest(const float color[3])
{
    return DIO_MAX(DIO_MAX(color[0], color[1]), color[2]);
}

enum { DIO_BLOCK_WIDTH = 16, DIO_BLOCK_HEIGHT = 8, DIO_BLOCK_TEXELS = 128, DIO_EDGE_GROUP = 16 };
enum { DIO_WINDOW_BLOCKS = 30 }; /* of a row, which are cast together */

/* What falls on a place: sight, then the red, green and blue of lamps and of flashes. */
enum { RAY_SIGHT, RAY_LAMP, RAY_FLASH = RAY_LAMP + 3, RAY_COUNT = 8 };

#define DIO_FAINTEST_SIGHT 0.03F    /* less than this explores nothing */
#define DIO_SIGHT_EXPLORES 10.0F    /* how fast more does, beside shapes */
#define DIO_LAMP_OUT_OF_SIGHT 0.55F /* the share of a lamp that shows on a remembered place */

/* A viewer, a lamp or a flash, in cells. */
typedef struct dio_beam {
    dio_vec2 position, facing;
    float radius;
    float per_falloff;        /* it is whole from 1 / per_falloff inside its radius */
    float outer_cos, per_cos; /* of its cone */
    float halo, per_halo;
    float color[3];
    int ray;
} dio_beam;

/* Texel (x, y) is at the place origin + x * across + y * down. */
typedef struct dio_lattice {
    dio_vec2 origin, across, down;
    int columns, rows; /* in whole blocks' worth of texels */
} dio_lattice;

/* The ends of some edges. */
typedef struct dio_edge_pack {
    float from_x[DIO_EDGE_GROUP], from_y[DIO_EDGE_GROUP], to_x[DIO_EDGE_GROUP],
        to_y[DIO_EDGE_GROUP];
} dio_edge_pack;

/* For each end: how far a texel is inside its ray, and the width of the step there. */
enum { EDGE_BEHIND, EDGE_FIRST, EDGE_FIRST_WIDTH, EDGE_LAST, EDGE_LAST_WIDTH, EDGE_PLANES };

/* Whether some or all of a block is behind an edge, or inside an end's step where that has its
 * least width and where it is wider. */
enum { TEST_SOME, TEST_ALL, TEST_SOME_WIDE, TEST_ALL_WIDE };
enum { TESTS_BEHIND = 0, TESTS_FIRST = 2, TESTS_LAST = 6, EDGE_TESTS = 10 };

/* A test holds for the blocks before column `at` + y * `per_row`; or with `flip`, for the rest. */
typedef struct dio_edge_test {
    float at[DIO_EDGE_GROUP], per_row[DIO_EDGE_GROUP];
    int32_t flip[DIO_EDGE_GROUP];
} dio_edge_test;

/* Planes as their value at texel (0, 0) and their change with x and y. Lengths are in steps of the
 * least width, and EDGE_BEHIND is 1 from the edge on. */
typedef struct dio_edge_group {
    float planes[EDGE_PLANES][3][DIO_EDGE_GROUP];
    dio_edge_test tests[EDGE_TESTS];
} dio_edge_group;

typedef struct dio_cast {
    dio_beam beam;
    float reach;    /* its radius, less the rim in which it is too faint to show */
    dio_irect box;  /* the texels that it can reach */
    dio_vec2 texel; /* where it is */
    uint32_t first_group, edge_count;
} dio_cast;

typedef struct dio_casting {
    dio_lattice lattice;
    dio_vec2 step; /* the lengths of its `across` and `down`, which are at right angles */
    const dio_cast *casts;
    size_t cast_count;
    const dio_edge_group *groups;
    /* For each thread, `room` words: the sums, a plane of shade, and DIO_EDGE_LISTS lists of
     * `most_edges`. */
    uint32_t *scratch;
    size_t room, most_edges;
} dio_casting;

enum {
    DIO_SUM_PLANES = RAY_FLASH + 6, /* the rays, and three for their direction */
    DIO_PLANE_WORDS = DIO_WINDOW_BLOCKS * DIO_BLOCK_TEXELS / 2,
    DIO_SUM_WORDS = DIO_SUM_PLANES * DIO_PLANE_WORDS,
    DIO_EDGE_LISTS = 4,
};

/* How far each place has been explored, 0...255, with `per_cell` bytes along a cell's side. */
typedef struct dio_memory {
    uint8_t *bytes;
    int per_cell, columns, rows, stride; /* all but the first in bytes */
} dio_memory;

/* Turns all that is cast into the field's planes, each with lattice.columns words in a row. */
typedef struct dio_field_job {
    dio_casting casting;
    const dio_memory *memory; /* NULL with no fog */
    float memory_level, sight_level;
    float fade;       /* the share of the way that the history moves */
    float lamp_reach; /* the height of lamps over a normal map, in texels */
    dio_curve curve;
    uint32_t *levels, *gains; /* as dio_shade and dio_gain */
    int32_t *history;         /* sight and, in the high half, how far it is revealed; -1 for none */
    uint32_t *directions;     /* see dio_field_map; NULL if they are not wanted */
} dio_field_job;

/* A wall's base in pixels, whose light is to be read from the field's levels. */
typedef struct dio_face_job {
    const uint32_t *levels;
    const dio_field_map *map;
    const dio_curve *curve;
    dio_footprint_knot left, right;
    float thickness;  /* the most that its top has */
    int first, count; /* of the field's columns */
} dio_face_job;

#define DIO_CLEAR_ROWS 1.25F /* of the field, from a wall's edge to where its light is read */

typedef struct dio_cast_kernels {
    /* Lists the edges within a radius; with `casting`, only those that cast from its centre.
     * `found` has room for a group more than the edges. */
    size_t (*find_edges)(const dio_edge_pack *packs, size_t count, dio_vec2 place, float radius,
                         bool casting, uint32_t *found);
    /* Takes edges that count from the cast's place, in packs with one to spare, which it spoils.
     * Fills groups with those that are not hidden, and returns how many those are. */
    uint32_t (*ready_edges)(dio_edge_pack *packs, uint32_t count, const dio_lattice *lattice,
                            dio_vec2 source, float softness, dio_edge_group *groups);
    /* Explores the window of blocks that starts at texel (x, y) of the memory's own lattice.
     * Returns a bit for each block in which a byte rose from 0. */
    uint32_t (*explore)(const dio_casting *casting, const dio_cast *cast, const dio_memory *memory,
                        int x, int y);
    /* Fills the row of blocks that starts at row y. */
    void (*fill_field)(const dio_field_job *job, int y, int worker);
    /* Fills the strips of a dio_face_patch. */
    void (*fill_face)(const dio_face_job *job, dio_gain *strips);
    dio_gain (*gain_of)(const dio_curve *curve, dio_shade shade);
} dio_cast_kernels;

DIO_KERNEL_DECLARE(const dio_cast_kernels, dio_cast_kernels);

#endif
