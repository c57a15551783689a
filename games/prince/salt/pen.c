#include "salt/pen.h"

static float channel(dio_color color, int index)
{
    return (float)(color >> 8 * index & 255);
}

static dio_color packed(float level, int index)
{
    return (dio_color)dio_clamp(level + 0.5F, 0, 255) << 8 * index;
}

dio_color pr_shade(dio_color color, float brightness)
{
    return dio_color_mix(color & DIO_BLACK, color, brightness);
}

dio_color pr_fade(dio_color color, float opacity)
{
    return (color & ~DIO_BLACK) | packed(channel(color, 3) * opacity, 3);
}

/* The colour as the lamps show it at a point. */
static dio_color lit_color(const pr_lighting *lighting, dio_vec2 at, dio_color color)
{
    float light[3];
    for (int i = 0; i < 3; i++) light[i] = channel(lighting->ambient, i);
    for (const struct pr_lamp *lamp = lighting->lamps; lamp < lighting->lamps + lighting->count;
         lamp++) {
        float x = at.x - lamp->at.x, y = at.y - lamp->at.y;
        float near = 1 - (x * x + y * y) / (lamp->radius * lamp->radius);
        if (near <= 0) continue;
        float strength = near * near * near * lamp->strength;
        for (int i = 0; i < 3; i++) light[i] += channel(lamp->color, i) * strength;
    }
    /* Where lamps add up, clipping each channel alone would turn their orange to green. */
    float full = fmaxf(255, 0.88F * fmaxf(light[0], fmaxf(light[1], light[2])));
    dio_color lit = color & DIO_BLACK;
    for (int i = 0; i < 3; i++) lit |= packed(channel(color, i) * light[i] / full, i);
    return lit;
}

void pr_add_lamp(pr_lighting *lighting, struct pr_lamp lamp)
{
    if (lighting->count < PR_MAX_LAMPS) lighting->lamps[lighting->count++] = lamp;
}

dio_vec2 pr_on_frame(const pr_pen *pen, dio_vec2 at)
{
    return XY(pen->origin.x + at.x * pen->scale.x, pen->origin.y + at.y * pen->scale.y);
}

pr_pen pr_unlit(const pr_pen *pen)
{
    pr_pen unlit = *pen;
    unlit.lighting = NULL;
    unlit.tint = 0;
    return unlit;
}

pr_pen pr_pen_at(const pr_pen *pen, dio_vec2 at, float stretch_x, float stretch_y)
{
    pr_pen moved = *pen;
    moved.origin = pr_on_frame(pen, at);
    moved.scale = XY(pen->scale.x * stretch_x, pen->scale.y * stretch_y);
    moved.lighting = NULL;
    /* Small things are what the player must see, so they are never left in the dark. */
    if (pen->lighting)
        moved.tint = dio_color_mix(lit_color(pen->lighting, at, DIO_WHITE), DIO_WHITE, 0.55F);
    return moved;
}

static dio_color color_at(const pr_pen *pen, dio_vec2 at, dio_color color)
{
    if (pen->flat) return pen->flat;
    if (pen->lighting) color = lit_color(pen->lighting, at, color);
    return pen->tint ? dio_color_multiply(color, pen->tint) : color;
}

static dio_vertex vertex_at(const pr_pen *pen, dio_vec2 at, dio_color color)
{
    dio_vec2 place = pr_on_frame(pen, at);
    dio_vertex vertex = {.x = place.x, .y = place.y, .color = color};
    if (pen->texture.id) {
        vertex.u = (at.x - pen->texture_place.x) / pen->texture_place.w;
        vertex.v = (at.y - pen->texture_place.y) / pen->texture_place.h;
    }
    return vertex;
}

static void submit(const pr_pen *pen, const dio_vertex *vertices, size_t count, dio_blend blend)
{
    dio_draw_triangles(pen->gfx,
                       &(dio_triangles){.vertices = vertices,
                                        .vertex_count = count,
                                        .texture = pen->texture,
                                        .paint = {blend, DIO_FILTER_LINEAR, DIO_DEPTH_IGNORE}});
}

/* The way in which a corner moves when both of its edges move out by one. */
static dio_vec2 mitre(dio_vec2 before, dio_vec2 corner, dio_vec2 after, float winding)
{
    dio_vec2 in = pr_heading(before, corner), out = pr_heading(corner, after);
    float length = winding / fmaxf(1 + in.x * out.x + in.y * out.y, 0.4F);
    return XY((in.y + out.y) * length, -(in.x + out.x) * length);
}

/* The renderer's triangles have hard edges, so a fringe one pixel wide fades out around them. */
void pr_fill(const pr_pen *pen, const dio_vec2 *corners, int count, dio_color top, dio_color bottom)
{
    dio_vertex inner[PR_MAX_CORNERS], outer[PR_MAX_CORNERS], triangles[9 * PR_MAX_CORNERS];
    float highest = corners[0].y, lowest = highest, area = 0;
    float fringe = 0.5F / (fabsf(pen->scale.y) * pen->density);
    for (int i = 0; i < count; i++) {
        dio_vec2 corner = corners[i], next = corners[(i + 1) % count];
        highest = fminf(highest, corner.y);
        lowest = fmaxf(lowest, corner.y);
        area += (corner.x - next.x) * (corner.y + next.y - 2 * corners[0].y);
    }
    if (fabsf(area) < 1e-3F) return;
    for (int i = 0; i < count; i++) {
        dio_vec2 corner = corners[i], out = mitre(corners[(i + count - 1) % count], corner,
                                                  corners[(i + 1) % count], area > 0 ? 1 : -1);
        dio_color color = color_at(
            pen, corner, dio_color_mix(top, bottom, (corner.y - highest) / (lowest - highest)));
        inner[i] = vertex_at(pen, dio_vec2_along(corner, out, pen->grow - fringe), color);
        outer[i] =
            vertex_at(pen, dio_vec2_along(corner, out, pen->grow + fringe), color & ~DIO_BLACK);
    }
    dio_vertex *end = triangles;
    for (int i = 0; i < count; i++) {
        int next = (i + 1) % count;
        const dio_vertex three[] = {inner[i],    outer[i], outer[next], inner[i],   outer[next],
                                    inner[next], inner[0], inner[i],    inner[next]};
        for (int k = 0; k < (i && next ? 9 : 6); k++) *end++ = three[k];
    }
    submit(pen, triangles, (size_t)(end - triangles), pen->blend);
}

void pr_draw_box(const pr_pen *pen, dio_rect box, dio_color top, dio_color bottom)
{
    float right = box.x + box.w, low = box.y + box.h;
    PR_FILL(pen, top, bottom, {box.x, box.y}, {right, box.y}, {right, low}, {box.x, low});
}

void pr_oval(const pr_pen *pen, dio_vec2 centre, dio_vec2 radii, dio_color top, dio_color bottom)
{
    dio_vec2 corners[PR_MAX_CORNERS];
    int count = (int)dio_clamp(6 + fmaxf(radii.x, radii.y) * fabsf(pen->scale.y) / 2, 6, 24);
    for (int i = 0; i < count; i++) {
        dio_vec2 way = dio_direction(360 * DEGREES * (float)i / (float)count);
        corners[i] = XY(centre.x + way.x * radii.x, centre.y + way.y * radii.y);
    }
    pr_fill(pen, corners, count, top, bottom);
}

void pr_limb(const pr_pen *pen, dio_vec2 from, float from_radius, dio_vec2 to, float to_radius,
             dio_color color)
{
    static const dio_vec2 half[] = {{0, 1}, {0.72F, 0.72F}, {1, 0}, {0.72F, -0.72F}, {0, -1}};
    dio_vec2 way = pr_heading(from, to), corners[2 * COUNT(half)];
    if (dio_vec2_distance(from, to) < 0.05F) to = dio_vec2_along(from, way, 0.05F);
    for (int i = 0; i < COUNT(half); i++) {
        dio_vec2 out = {half[i].x * way.x - half[i].y * way.y,
                        half[i].x * way.y + half[i].y * way.x};
        corners[i] = dio_vec2_along(to, out, to_radius);
        corners[i + COUNT(half)] = dio_vec2_along(from, out, -from_radius);
    }
    pr_fill(pen, corners, COUNT(corners), color, pr_shade(color, 0.84F));
}

void pr_line(const pr_pen *pen, dio_vec2 from, dio_vec2 to, float width, dio_color color)
{
    dio_vec2 way = pr_heading(from, to), side = {-way.y * width / 2, way.x * width / 2};
    PR_FILL(pen, color, color, dio_vec2_along(from, side, 1), dio_vec2_along(to, side, 1),
            dio_vec2_along(to, side, -1), dio_vec2_along(from, side, -1));
}

enum { ARCH_SIDE = 7, ARCH_CORNERS = 2 * ARCH_SIDE + 1 };

/* Clockwise from the apex. */
static void outline_arch(dio_rect box, dio_vec2 corners[ARCH_CORNERS])
{
    /* Half of the curve, in half widths from the apex. */
    static const dio_vec2 curve[] = {{0.28F, 0.13F}, {0.53F, 0.3F},  {0.73F, 0.5F},
                                     {0.88F, 0.73F}, {0.97F, 0.98F}, {1, 1.25F}};
    float half = box.w / 2, middle = box.x + half;
    corners[0] = XY(middle, box.y);
    for (int i = 0; i < ARCH_SIDE; i++) {
        dio_vec2 point = i < COUNT(curve) ? curve[i] : XY(1, box.h / half);
        corners[1 + i] = XY(middle + point.x * half, box.y + point.y * half);
        corners[2 * ARCH_SIDE - i] = XY(middle - point.x * half, box.y + point.y * half);
    }
}

void pr_arch(const pr_pen *pen, dio_rect box, dio_color top, dio_color bottom)
{
    dio_vec2 corners[ARCH_CORNERS];
    outline_arch(box, corners);
    pr_fill(pen, corners, ARCH_CORNERS, top, bottom);
}

void pr_arch_outline(const pr_pen *pen, dio_rect box, float width, dio_color color)
{
    dio_vec2 corners[ARCH_CORNERS];
    outline_arch(box, corners);
    for (int i = 0; i < ARCH_CORNERS; i++) {
        dio_vec2 from = corners[i], to = corners[(i + 1) % ARCH_CORNERS];
        dio_vec2 way = pr_heading(from, to);
        pr_line(pen, dio_vec2_along(from, way, -width / 5), dio_vec2_along(to, way, width / 5),
                width, color);
    }
}

void pr_patch(const pr_pen *pen, dio_rect box, const dio_color colors[4])
{
    dio_vertex corners[4];
    for (int i = 0; i < 4; i++) {
        dio_vec2 at = {box.x + (i == 1 || i == 2 ? box.w : 0), box.y + (i >= 2 ? box.h : 0)};
        corners[i] = vertex_at(pen, at, color_at(pen, at, colors[i]));
    }
    const dio_vertex two[] = {corners[0], corners[1], corners[2],
                              corners[0], corners[2], corners[3]};
    submit(pen, two, COUNT(two), pen->blend);
}

void pr_wash(const pr_pen *pen, dio_rect box, dio_color top, dio_color bottom)
{
    pr_patch(pen, box, (dio_color[]){top, top, bottom, bottom});
}

void pr_glow(const pr_pen *pen, dio_vec2 centre, dio_vec2 radii, dio_color color)
{
    dio_draw_shape(pen->gfx, &(dio_shape){.kind = DIO_SHAPE_GLOW,
                                          .position = pr_on_frame(pen, centre),
                                          .size = {2 * radii.x * fabsf(pen->scale.x),
                                                   2 * radii.y * fabsf(pen->scale.y)},
                                          .pivot = {0.5F, 0.5F},
                                          .color = color,
                                          .paint = {DIO_BLEND_ADD, .depth = DIO_DEPTH_IGNORE}});
}

void pr_sparkle(const pr_pen *pen, dio_vec2 centre, float radius, dio_color color)
{
    if (radius < 0.3F) return;
    pr_pen star = pr_pen_at(pen, centre, radius, radius);
    star.tint = 0;
    pr_glow(&star, XY(0, 0), XY(1.3F, 1.3F), pr_fade(color, 0.6F));
    PR_FILL(&star, color, color, {-1, 0}, {0, -0.13F}, {1, 0}, {0, 0.13F});
    PR_FILL(&star, color, color, {0, -1}, {0.13F, 0}, {0, 1}, {-0.13F, 0});
}
