/* Rows of cells that are drawn at once must give what their sprites would, one by one. */
#include "../gfx/jumble.h"
#include "files.h"

#include <stdio.h>

enum { PIXELS = JUMBLE_WIDTH * JUMBLE_HEIGHT, KINDS = 8, PICKS = 40 };

typedef struct outcome {
    dio_color pixels[PIXELS];
    dio_hit hits[PICKS];
    uint32_t quads;
} outcome;

/* The first five tiles are opaque. */
static void write_tiles(const char *path, int width, int height, uint32_t seed)
{
    static dio_color texels[KINDS * 110 * 40];
    for (int i = 0; i < KINDS * width * height; i++) {
        int kind = i % (KINDS * width) / width;
        dio_color noise = dio_noise((uint32_t)i, 0, seed);
        texels[i] = kind < 5 || (kind == 5 && i % 7) ? noise | DIO_BLACK : i % 3 ? noise : 0;
    }
    assert_true(dio_image_save(path, &(dio_image){KINDS * width, height, texels}, NULL));
}

/* Two tilesets, an animation and a tall tile; opaque ground under a layer with gaps. */
static dio_tilemap *random_map(jumble *j, int width, int height)
{
    char text[1024];
    write_tiles("a.png", width, height, 1);
    write_tiles("b.png", width, height, 2);
    snprintf(
        text, sizeof text,
        "<map infinite='1' tilewidth='%d' tileheight='%d' renderorder='right-%s'>"
        "<tileset firstgid='1' tilewidth='%d' tileheight='%d'><image source='a.png'/>"
        "<tile id='1'><animation><frame tileid='1' duration='100'/>"
        "<frame tileid='6' duration='100'/></animation></tile></tileset>"
        "<tileset firstgid='9' tilewidth='%d' tileheight='%d'><image source='b.png'/></tileset>"
        "<tileset firstgid='17'><tile id='0'><image source='tall.png'/></tile></tileset>"
        "<layer/><layer offsetx='3' offsety='-2'/></map>",
        width, height, jumble_below(j, 4) ? "down" : "up", width, height, width, height);
    dio_tilemap *tilemap = tilemap_from(j->gfx, text);
    int odd_ones = jumble_below(j, 2) * 5, columns = 400 / width + 2, rows = 260 / height + 2;
    for (int i = 0; i < 2 * columns * rows; i++) {
        uint32_t gid = 1 + (uint32_t)jumble_below(j, i % 2 ? KINDS : 5);
        if (i % 2 && jumble_below(j, 2)) gid = 0;
        if (jumble_below(j, 100) < odd_ones) gid = 1 + (uint32_t)jumble_below(j, 17);
        if (gid && jumble_below(j, 200) < odd_ones) gid |= DIO_GID_FLIP_X;
        assert_true(dio_map_set(dio_tilemap_map(tilemap), (size_t)i % 2,
                                i / 2 % columns - 40 / width - 1, i / 2 / columns - 40 / height - 1,
                                gid, NULL));
    }
    dio_tilemap_set_time(tilemap, jumble_below(j, 3) ? 0 : 0.15);
    return tilemap;
}

static void draw_piece(void *gfx, const dio_map_piece *piece)
{
    dio_draw_sprite(gfx, &piece->sprite);
}

static void draw_frame(jumble j, dio_tilemap *tilemap, bool at_once, outcome *out)
{
    float density = jumble_below(&j, 4) ? 1 : 2;
    dio_map_view view = {.scale = {1 / density, 1 / density},
                         .size = {(JUMBLE_WIDTH - 50 * (float)j.mostly_plain) / density,
                                  (JUMBLE_HEIGHT - 50 * (float)j.mostly_plain) / density},
                         .z = j.depths ? 0.5F : 0,
                         .id = 7};
    view.origin.x = (jumble_below(&j, 80) - 40) / (double)density;
    view.origin.y = (jumble_below(&j, 80) - 40) / (double)density;
    view.paint.filter = (dio_filter)jumble_below(&j, 2);
    if (!jumble_below(&j, 4)) view.tint = jumble_color(&j);
    if (!jumble_below(&j, 4)) view.paint.blend = (dio_blend)jumble_below(&j, 6);
    dio_gfx_begin(j.gfx, &(dio_frame_desc){DIO_RGB(30, 40, 50), density});
    for (int i = jumble_below(&j, 2) * 12; i > 0; i--) {
        if (i < 4) jumble_state(&j);
        jumble_draw(&j);
    }
    if (at_once) dio_tilemap_draw(tilemap, &view);
    for (size_t layer = 0; !at_once && layer < 2; layer++)
        dio_tilemap_walk(tilemap, layer, &view, draw_piece, j.gfx);
    for (int i = jumble_below(&j, 20); i > 0; i--) jumble_draw(&j);
    assert_true(dio_gfx_end(j.gfx, NULL) && dio_gfx_read(j.gfx, out->pixels, NULL));
    out->quads = dio_gfx_get_info(j.gfx).quads;
    for (int i = 0; i < PICKS; i++) {
        dio_vec2 at = jumble_point(&j, 0, view.size.x, view.size.y);
        out->hits[i] = dio_gfx_pick(j.gfx, at.x, at.y);
    }
}

TEST(rows_give_the_pixels_and_hits_of_their_sprites)
{
    static const int widths[] = {1, 5, 8, 16, 24, 32, 64, 110};
    static outcome rows, sprites;
    int quicker = 0, frames = 0;
    for (uint32_t seed = 0; seed < 80; seed++) {
        dio_simd simd = (dio_simd)(DIO_SIMD_SCALAR + seed % 5);
        if (!dio_simd_supported(simd)) continue;
        dio_gfx_desc desc = {JUMBLE_WIDTH, JUMBLE_HEIGHT, DIO_BACKEND_SOFT, 1 + seed % 3, simd};
        jumble j = jumble_start(dio_gfx_create(&desc, NULL), seed / 8);
        j.random = (dio_random){seed};
        dio_tilemap *tilemap = random_map(&j, widths[seed % 8], 21 + jumble_below(&j, 20));
        for (int frame = 0; frame < 6; frame++, frames++) {
            if (frame == 4) /* a hole in what was an opaque tile */
                assert_true(dio_texture_update(j.gfx, dio_tilemap_picture(tilemap, 1).texture, 0, 3,
                                               1, 1, &(dio_color){0}));
            dio_random_next(&j.random);
            draw_frame(j, tilemap, true, &rows);
            draw_frame(j, tilemap, false, &sprites);
            for (int i = 0; i < PIXELS; i++)
                if (rows.pixels[i] != sprites.pixels[i])
                    fail_msg("seed %u, frame %d: (%d, %d) is %08x, not %08x", seed, frame,
                             i % JUMBLE_WIDTH, i / JUMBLE_WIDTH, rows.pixels[i], sprites.pixels[i]);
            assert_memory_equal(rows.hits, sprites.hits, sizeof rows.hits);
            quicker += rows.quads < sprites.quads;
        }
        dio_tilemap_destroy(tilemap);
        dio_gfx_destroy(j.gfx);
    }
    assert_true(quicker > frames / 3);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rows_give_the_pixels_and_hits_of_their_sprites),
    };
    return cmocka_run_group_tests(tests, write_pictures, NULL);
}
