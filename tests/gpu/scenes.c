#include "gpu/scenes.h"

#include "base/array.h"
#include "gfx/cut.h"
#include "support/support.h"

#include <diorama/effects.h>

/* Colours change by up to 48 from one texel to the next: enough to show a sample that is a tenth
 * of a texel off, where noise would show only how coarsely each renderer weighs its four texels. */
static dio_color ripple(int x, int y, uint32_t alpha)
{
    float along = dio_direction(0.45F * x).x, down = dio_direction(0.35F * y + 0.1F * x).y;
    return DIO_RGBA(128 + 105 * along, 128 + 105 * down, 5 * x + (y & 15), alpha);
}

static dio_texture make_texture(painter *p, bool patchy)
{
    static dio_color texels[SCENE_SIDE * SCENE_SIDE];
    static const uint32_t alphas[] = {255, 0, 255, 70, 190};
    for (int y = 0; y < SCENE_SIDE; y++)
        for (int x = 0; x < SCENE_SIDE; x++)
            texels[y * SCENE_SIDE + x] =
                ripple(x, y, patchy ? alphas[dio_noise(x / 8, y / 6, 1) % DIO_COUNT(alphas)] : 255);
    return dio_texture_create(p->gfx, &(dio_texture_desc){SCENE_SIDE, SCENE_SIDE, texels}, NULL);
}

bool painter_open(painter *p, dio_backend backend, dio_error *err)
{
    *p = (painter){0};
    p->gfx = dio_gfx_create(&(dio_gfx_desc){SCENE_WIDTH, SCENE_HEIGHT, .backend = backend}, err);
    if (!p->gfx) return false;
    p->font = dio_font_default(p->gfx, err);
    p->opaque = make_texture(p, false);
    p->patchy = make_texture(p, true);
    return p->font && p->opaque.id && p->patchy.id;
}

void painter_close(painter *p)
{
    dio_font_destroy(p->font);
    dio_gfx_destroy(p->gfx);
}

static float between(painter *p, float low, float high)
{
    return dio_random_range(&p->random, low, high);
}

static uint32_t below(painter *p, uint32_t limit)
{
    return dio_random_below(&p->random, limit);
}

/* Some fall over the frame's edges. */
static dio_vec2 anywhere(painter *p)
{
    return (dio_vec2){between(p, -10, SCENE_WIDTH + 10), between(p, -10, SCENE_HEIGHT + 10)};
}

static dio_color any_color(painter *p)
{
    return dio_random_next(&p->random) | DIO_RGBA(0, 0, 0, below(p, 2) ? 255 : 64);
}

static dio_sprite any_sprite(painter *p)
{
    return (dio_sprite){
        .texture = below(p, 3) ? p->patchy : p->opaque,
        .source = {below(p, 16), below(p, 16), 8 + below(p, 25), 8 + below(p, 25)},
        .position = anywhere(p),
        .pivot = {0.5F, 0.25F},
        .id = 1 + below(p, 1000),
    };
}

static dio_sprite turned_sprite(painter *p, dio_filter filter)
{
    dio_sprite sprite = any_sprite(p);
    sprite.size = (dio_vec2){between(p, 10, 90), between(p, 10, 70)};
    sprite.angle = between(p, -4, 4);
    sprite.paint.filter = filter;
    return sprite;
}

static void draw_triangle(painter *p, dio_paint paint, float z, float slope)
{
    dio_vec2 middle = anywhere(p);
    dio_vertex corners[3];
    for (int i = 0; i < 3; i++)
        corners[i] = (dio_vertex){middle.x + between(p, -70, 70), middle.y + between(p, -70, 70),
                                  z + between(p, -slope, slope),  between(p, -0.2F, 1.2F),
                                  between(p, -0.2F, 1.2F),        any_color(p)};
    const dio_texture textures[] = {{0}, p->opaque, p->patchy};
    dio_draw_triangles(p->gfx, &(dio_triangles){corners, 3, textures[below(p, 3)], 7, paint});
}

static dio_shape any_shape(painter *p)
{
    return (dio_shape){
        .kind = (dio_shape_kind)below(p, 3),
        .position = anywhere(p),
        .size = {between(p, 0.5F, 80), between(p, 0.5F, 60)},
        .pivot = {0.5F, 0.5F},
        .angle = below(p, 2) ? between(p, -4, 4) : 0,
        .color = any_color(p),
        .corner_radius = below(p, 2) ? between(p, 1, 15) : 0,
        .outline = below(p, 2) ? between(p, 0.5F, 6) : 0,
        .id = 9,
    };
}

/* Sprites, triangles and shapes with one paint; with depths, in no order. */
static void draw_mixture(painter *p, int count, dio_paint paint, bool depths)
{
    for (int i = 0; i < count; i++) {
        float z = depths ? between(p, 0, 1) : 0;
        paint.filter = (dio_filter)below(p, 2);
        if (i % 3 == 0) {
            dio_sprite sprite = i % 2 ? turned_sprite(p, paint.filter) : any_sprite(p);
            sprite.paint = paint;
            sprite.z = z;
            dio_draw_sprite(p->gfx, &sprite);
        } else if (i % 3 == 1) {
            draw_triangle(p, paint, z, depths && i % 2 ? 0.3F : 0);
        } else {
            dio_shape shape = any_shape(p);
            shape.paint = paint;
            shape.z = z;
            /* A glow's rim is so faint that whether it writes depth is a matter of rounding. */
            if (shape.kind == DIO_SHAPE_GLOW && paint.depth == DIO_DEPTH_WRITE)
                shape.paint.depth = DIO_DEPTH_TEST;
            dio_draw_shape(p->gfx, &shape);
        }
    }
}

static void copies(painter *p)
{
    for (int i = 0; i < 120; i++) {
        dio_sprite sprite = any_sprite(p);
        sprite.position.x += p->wrong && i > 115;
        dio_draw_sprite(p->gfx, &sprite);
    }
}

static void flipped_and_tinted(painter *p)
{
    for (int i = 0; i < 120; i++) {
        dio_sprite sprite = any_sprite(p);
        sprite.flip_x = i & 1;
        sprite.flip_y = i & 2;
        sprite.tint = any_color(p) ^ (p->wrong ? DIO_RGBA(0, 8, 0, 0) : 0);
        dio_draw_sprite(p->gfx, &sprite);
    }
}

static void scaled(painter *p)
{
    for (int i = 0; i < 60; i++) {
        dio_sprite sprite = any_sprite(p);
        sprite.size = (dio_vec2){between(p, -90, 90), between(p, -70, 70)};
        /* Whole ratios put pixel centres exactly between texels. */
        if (i % 4 == 0) sprite.size = (dio_vec2){sprite.source.w / 2, sprite.source.h * 1.5F};
        sprite.paint.filter = (dio_filter)(i % 3 == 0);
        sprite.unrounded = i % 5 == 1;
        sprite.source.x += p->wrong ? 0.1F : 0;
        dio_draw_sprite(p->gfx, &sprite);
    }
}

static void draw_turned(painter *p, dio_filter filter)
{
    for (int i = 0; i < 50; i++) {
        dio_sprite sprite = turned_sprite(p, filter);
        sprite.flip_x = i & 1;
        sprite.position.x += p->wrong ? 0.1F : 0;
        dio_draw_sprite(p->gfx, &sprite);
    }
}

static void turned_nearest(painter *p)
{
    draw_turned(p, DIO_FILTER_NEAREST);
}

static void turned_bilinear(painter *p)
{
    draw_turned(p, DIO_FILTER_LINEAR);
}

static void triangles(painter *p)
{
    for (int i = 0; i < 70; i++)
        draw_triangle(p, (dio_paint){.filter = (dio_filter)(i & 1 || p->wrong)}, 0, 0);
}

static void shapes(painter *p)
{
    for (int i = 0; i < 70; i++) {
        dio_shape shape = any_shape(p);
        shape.outline *= p->wrong ? 1.05F : 1;
        dio_draw_shape(p->gfx, &shape);
    }
    for (int i = 0; i < 10; i++) {
        dio_vec2 from = anywhere(p), to = anywhere(p);
        dio_draw_line(p->gfx, from, to, 0.4F * (1 + i), any_color(p));
    }
}

static void text(painter *p)
{
    for (int i = 0; i < 12; i++)
        dio_draw_text(p->font, &(dio_text){.string = p->wrong ? "Sphinx of quartz\nСьешь еще булок"
                                                              : "Sphinx of quartz\nСъешь ещё булок",
                                           .position = anywhere(p),
                                           .pivot = {0.5F, 0.5F},
                                           .size = between(p, 9, 40),
                                           .color = any_color(p),
                                           .angle = i % 3 ? 0 : between(p, -1, 1)});
}

static void draw_blended(painter *p, dio_blend blend, dio_blend mistake)
{
    draw_mixture(p, 30, (dio_paint){0}, false);
    draw_mixture(p, 24, (dio_paint){.blend = blend}, false);
    draw_mixture(p, 6, (dio_paint){.blend = p->wrong ? mistake : blend}, false);
}

static void blend_alpha(painter *p)
{
    draw_blended(p, DIO_BLEND_ALPHA, DIO_BLEND_NONE);
}

static void blend_add(painter *p)
{
    draw_blended(p, DIO_BLEND_ADD, DIO_BLEND_ALPHA);
}

static void blend_multiply(painter *p)
{
    draw_blended(p, DIO_BLEND_MULTIPLY, DIO_BLEND_ALPHA);
}

static void blend_none(painter *p)
{
    draw_blended(p, DIO_BLEND_NONE, DIO_BLEND_ALPHA);
}

static void clips(painter *p)
{
    for (int i = 0; i < 6; i++) {
        dio_vec2 at = anywhere(p);
        dio_rect clip = {at.x - 60, at.y - 40, 120 + p->wrong, 80};
        dio_draw_clip(p->gfx, i == 2 ? NULL : &clip);
        dio_draw_rect(p->gfx, (dio_rect){0, 0, SCENE_WIDTH, SCENE_HEIGHT}, any_color(p));
        draw_mixture(p, 15, (dio_paint){0}, false);
    }
}

static void depth(painter *p)
{
    draw_mixture(p, 70, (dio_paint){0}, true);
    draw_mixture(p, 6, (dio_paint){.blend = DIO_BLEND_NONE}, true);
    draw_mixture(p, 20, (dio_paint){.depth = p->wrong ? DIO_DEPTH_WRITE : DIO_DEPTH_TEST}, true);
    draw_mixture(p, 6, (dio_paint){.depth = DIO_DEPTH_IGNORE}, true);
    draw_mixture(p, 20, (dio_paint){0}, true);
}

static void depth_off(painter *p)
{
    dio_gfx_set_depth(p->gfx, p->wrong);
    draw_mixture(p, 60, (dio_paint){0}, true);
}

static void masks(painter *p)
{
    draw_mixture(p, 30, (dio_paint){0}, true);
    for (dio_blend blend = 0; blend <= DIO_BLEND_NONE; blend++) {
        if (!p->wrong || blend != DIO_BLEND_NONE) dio_draw_mask(p->gfx, DIO_MASK_DEFINE);
        for (int i = 0; i < 12; i++) {
            dio_sprite sprite = turned_sprite(p, DIO_FILTER_NEAREST);
            sprite.paint.blend = blend;
            dio_draw_sprite(p->gfx, &sprite);
        }
        dio_draw_circle(p->gfx, anywhere(p), 50, DIO_WHITE);
        dio_draw_mask(p->gfx, DIO_MASK_INSIDE);
        draw_mixture(p, 12, (dio_paint){.blend = blend}, true);
        dio_draw_mask(p->gfx, DIO_MASK_OUTSIDE);
        draw_mixture(p, 6, (dio_paint){.blend = blend}, true);
    }
}

static void fog(painter *p)
{
    dio_draw_fog(p->gfx, &(dio_fog){DIO_RGBA(170, 190, 230, 220), p->wrong ? 0.25F : 0.2F, 0.8F});
    draw_mixture(p, 50, (dio_paint){0}, true);
    for (dio_blend blend = DIO_BLEND_ADD; blend <= DIO_BLEND_NONE; blend++)
        draw_mixture(p, 12, (dio_paint){.blend = blend}, true);
    draw_mixture(p, 6, (dio_paint){.depth = DIO_DEPTH_IGNORE}, true);
}

static dio_texture blank(painter *p, int width, int height)
{
    dio_texture texture =
        dio_texture_create(p->gfx, &(dio_texture_desc){width, height, NULL}, NULL);
    assert_int_not_equal(texture.id, 0);
    return texture;
}

static void show(painter *p, dio_texture texture, float x, float y)
{
    dio_draw_sprite(p->gfx, &(dio_sprite){texture, .position = {x, y}});
}

/* Each target has its own depth, and one is larger than the frame. */
static void targets(painter *p)
{
    dio_texture outer = blank(p, 150, 110), inner = blank(p, 700, 90);
    dio_color transparent = 0, green = DIO_RGBA(0, 160, 40, 128);
    assert_true(dio_gfx_begin_target(p->gfx, outer, &transparent, NULL));
    draw_mixture(p, 40, (dio_paint){0}, true);
    assert_true(dio_gfx_begin_target(p->gfx, inner, &green, NULL));
    draw_mixture(p, 30, (dio_paint){0}, true);
    assert_true(dio_gfx_end_target(p->gfx, NULL));
    show(p, inner, -100, 60);
    assert_true(dio_gfx_end_target(p->gfx, NULL));
    show(p, outer, 5, 5);

    /* The draw above must keep the old picture. */
    assert_true(dio_gfx_begin_target(p->gfx, outer, p->wrong ? &transparent : NULL, NULL));
    draw_mixture(p, 20, (dio_paint){0}, false);
    assert_true(dio_gfx_end_target(p->gfx, NULL));
    show(p, outer, 165, 5);
    assert_true(dio_gfx_begin_target(p->gfx, outer, &green, NULL));
    assert_true(dio_gfx_end_target(p->gfx, NULL));
    show(p, outer, 90, 120);
    dio_texture_destroy(p->gfx, outer);
    dio_texture_destroy(p->gfx, inner);
}

/* Updates of a texture that the GPU has seen, or drawn into, between draws of it. */
static void updates(painter *p)
{
    dio_texture texture = blank(p, 75, 60);
    dio_color patch[30 * 17];
    for (int i = 0; i < 12; i++) {
        for (int j = 0; j < 30 * 17; j++) patch[j] = ripple(j % 30 + i, j / 30, 255 - 9 * i);
        int x = (int)below(p, 45), y = (int)below(p, 43) + (p->wrong && i == 8);
        assert_true(dio_texture_update(p->gfx, texture, x, y, 30, 17, patch));
        if (i % 3 == 1) {
            assert_true(dio_gfx_begin_target(p->gfx, texture, NULL, NULL));
            dio_draw_circle(p->gfx, (dio_vec2){6 * i, 30}, 14, any_color(p));
            assert_true(dio_gfx_end_target(p->gfx, NULL));
        }
        int column = i % 4, row = i / 4;
        if (i != 4) show(p, texture, 80 * column, 66 * row);
    }
    dio_texture_destroy(p->gfx, texture);
}

/* Corners far outside the frame, where a GPU clips the primitive before it draws it. */
static void huge(painter *p)
{
    dio_sprite sprite = turned_sprite(p, DIO_FILTER_LINEAR);
    sprite.size = (dio_vec2){3000, 2000};
    sprite.z = 0.5F;
    dio_draw_sprite(p->gfx, &sprite);
    for (int i = 0; i < 4; i++) {
        dio_vec2 at = anywhere(p);
        float x = at.x + (p->wrong ? 2 : 0), far = i % 2 ? 900000 : -20000;
        dio_vertex corners[] = {{x, at.y, 0.5F, .color = DIO_WHITE},
                                {far, far * 0.3F, 0.5F, .color = any_color(p)},
                                {far * 0.2F, far, 0.5F, .color = any_color(p)}};
        dio_draw_triangles(p->gfx, &(dio_triangles){.vertices = corners, .vertex_count = 3});
    }
    draw_mixture(p, 20, (dio_paint){0}, true);
}

/* So many untinted specks that the GPU gets them in slices, which must keep the depth and the mask
 * that came before. */
static void specks(painter *p)
{
    dio_draw_sprite(p->gfx, &(dio_sprite){.size = {SCENE_WIDTH, 70}, .z = p->wrong ? 0.4F : 0.3F});
    dio_draw_mask(p->gfx, DIO_MASK_DEFINE);
    dio_draw_sprite(p->gfx, &(dio_sprite){.position = {90, 0}, .size = {60, SCENE_HEIGHT}});
    dio_draw_mask(p->gfx, DIO_MASK_OUTSIDE);
    for (int i = 0; i < 16000; i++) {
        dio_sprite speck = {p->patchy, {below(p, 40), below(p, 40), 3, 3}, .position = anywhere(p)};
        speck.z = between(p, 0, 1);
        speck.paint = (dio_paint){.filter = i / 1500 % 2, .depth = DIO_DEPTH_TEST};
        float x = speck.position.x, y = speck.position.y, u = between(p, -0.1F, 1);
        const dio_vertex corners[] = {{x, y, speck.z, u, 0, DIO_WHITE},
                                      {x + 5, y, speck.z, u + 0.1F, 0, DIO_WHITE},
                                      {x, y + 5, speck.z, u, 0.1F, DIO_WHITE}};
        if (i / 700 % 3)
            dio_draw_sprite(p->gfx, &speck);
        else
            dio_draw_triangles(p->gfx, &(dio_triangles){corners, 3, p->opaque, 7, speck.paint});
    }
}

/* Slices that slope in depth, drawn over each other, and a sheet that they pierce. */
static void slices(painter *p)
{
    for (int i = 0; i < 60; i++) {
        dio_sprite wall = {p->patchy, .position = anywhere(p), .flip_x = i % 3 == 0};
        if (i % 2) wall.size = (dio_vec2){i % 4 == 1 ? 83.3F : -61.7F, 70.1F};
        wall.paint = (dio_paint){.filter = i / 4 % 2, .depth = DIO_DEPTH_OVER};
        float left = wall.position.x + between(p, -30, 10), z = between(p, 0.2F, 0.8F);
        dio_draw_slice(p->gfx, &(dio_quad_slice){left, left + 35, z, p->wrong ? z : 1 - z});
        dio_draw_sprite(p->gfx, &wall);
    }
    dio_draw_slice(p->gfx, NULL);
    dio_draw_sprite(p->gfx, &(dio_sprite){.size = {SCENE_WIDTH, SCENE_HEIGHT}, .z = 0.5F});
}

static void cutouts(painter *p)
{
    for (int i = 0; i < 30; i++) {
        dio_vec2 at = anywhere(p);
        dio_draw_cutout(p->gfx, &(dio_cutout){.side = i % 3 - 1,
                                              .through = at,
                                              .slope = i % 2 ? 0.5F : -0.5F,
                                              .centre = {at.x + 9, at.y},
                                              .radii = {30, 20},
                                              .strength = p->wrong ? 0.7F : 0.9F});
        dio_draw_sprite(p->gfx, &(dio_sprite){i % 4 ? p->opaque : (dio_texture){0}, .position = at,
                                              .size = {96, 96}, .pivot = {0.5F, 0.5F}});
    }
}

static void mixing(painter *p)
{
    for (int i = 0; i < 150; i++) {
        dio_sprite sprite = any_sprite(p);
        sprite.paint.blend = i < 70 ? DIO_BLEND_ALPHA : DIO_BLEND_SCREEN + (i / 8 + p->wrong) % 10;
        /* These two divide, and so enlarge each renderer's rounding of what is under them. */
        bool divides = sprite.paint.blend == DIO_BLEND_COLOR_DODGE ||
                       sprite.paint.blend == DIO_BLEND_COLOR_BURN;
        dio_shape shape = {.position = sprite.position,
                           .size = {20, 20},
                           .color = DIO_RGB(110, 140, 128),
                           .paint = sprite.paint};
        divides ? dio_draw_shape(p->gfx, &shape) : dio_draw_sprite(p->gfx, &sprite);
    }
}

static void effects(painter *p)
{
    for (int i = 0; i < 64; i++) {
        dio_sprite sprite = i % 3 ? any_sprite(p) : turned_sprite(p, DIO_FILTER_LINEAR);
        dio_effects all = {
            .fill = i & 1 ? any_color(p) : 0,
            .outline = {DIO_WHITE, i & 2},
            .dissolve = {i & 4 ? 0.5F : 0, .edge = DIO_RGB(255, 128, 0), .seed = p->wrong},
            .wave.amplitude = i & 8,
            .origin = sprite.position};
        dio_draw_effects(p->gfx, &all);
        i & 16 ? dio_draw_circle(p->gfx, sprite.position, 14, any_color(p))
               : dio_draw_sprite(p->gfx, &sprite);
    }
}

static void screen_effects(painter *p)
{
    dio_color texels[64];
    for (int i = 0; i < 64; i++)
        texels[i] = DIO_RGB(60 * (i / 16), 50 * (i / 4 % 4), 255 - 70 * (i % 4));
    dio_texture table = dio_texture_create(p->gfx, &(dio_texture_desc){4, 16, texels}, NULL);
    dio_draw_rect(p->gfx, (dio_rect){0, 0, SCENE_WIDTH + 1, SCENE_HEIGHT + 1}, DIO_BLACK);
    copies(p);
    assert_true(
        dio_draw_screen_effects(p->gfx,
                                &(dio_screen_effects){.bloom = {0.5F, 0.3F, 20},
                                                      .blur = 1.5F,
                                                      .table = table,
                                                      .table_strength = p->wrong ? 0.6F : 0.8F},
                                NULL));
    dio_texture_destroy(p->gfx, table);
    dio_draw_circle(p->gfx, anywhere(p), 30, DIO_WHITE);
}

/* More than the first slice holds, of pictures that change between the frames. */
static void many_textures(painter *p)
{
    dio_texture textures[20];
    dio_color texels[40 * 40];
    for (int t = 0; t < 20; t++) {
        for (int i = 0; i < 40 * 40; i++) texels[i] = any_color(p) | (t & 1 ? DIO_BLACK : 0);
        textures[t] = dio_texture_create(p->gfx, &(dio_texture_desc){9 + t, 40 - t, texels}, NULL);
    }
    dio_texture target =
        dio_texture_create(p->gfx, &(dio_texture_desc){SCENE_WIDTH, SCENE_HEIGHT, NULL}, NULL);
    for (int round = 0; round < 2; round++) {
        if (!round) assert_true(dio_gfx_begin_target(p->gfx, target, &(dio_color){0}, NULL));
        for (int i = 0; i < (round ? 200 : 4200); i++) {
            dio_sprite sprite = {.texture = textures[(i * 7 + p->wrong) % 20], .id = i};
            sprite.position = anywhere(p);
            sprite.paint.filter = round && i >= 150 ? DIO_FILTER_LINEAR : DIO_FILTER_NEAREST;
            if (round && i >= 100) sprite.size = (dio_vec2){45, 50};
            dio_draw_sprite(p->gfx, &sprite);
        }
        if (round) break;
        assert_true(dio_gfx_end_target(p->gfx, NULL));
        dio_draw_sprite(p->gfx, &(dio_sprite){.texture = target});
        assert_true(dio_texture_update(p->gfx, textures[3], 1, 2, 10, 20, texels));
    }
    for (int t = 0; t < 20; t++) dio_texture_destroy(p->gfx, textures[t]);
    dio_texture_destroy(p->gfx, target);
}

#define SCENE(function)                                                                            \
    {                                                                                              \
        .name = #function, .draw = (function)                                                      \
    }

const scene scenes[] = {
    SCENE(copies),
    SCENE(flipped_and_tinted),
    SCENE(scaled),
    SCENE(turned_nearest),
    SCENE(turned_bilinear),
    SCENE(triangles),
    SCENE(shapes),
    SCENE(text),
    SCENE(blend_alpha),
    SCENE(blend_add),
    SCENE(blend_multiply),
    SCENE(blend_none),
    SCENE(clips),
    SCENE(depth),
    SCENE(depth_off),
    SCENE(masks),
    SCENE(fog),
    SCENE(targets),
    SCENE(updates),
    SCENE(huge),
    SCENE(specks),
    SCENE(slices),
    SCENE(cutouts),
    SCENE(mixing),
    SCENE(effects),
    SCENE(screen_effects),
    SCENE(many_textures),
};
const size_t scene_count = DIO_COUNT(scenes);
