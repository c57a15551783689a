#include "original/art.h"

#include <stdlib.h>

enum { HEADER_PALETTE_OFFSET = 4, GUARD_PALETTES = 10, ARCHIVED_SCENERY_SHIFT = 1000 };

typedef struct range {
    int first, last;
} range;

typedef struct source {
    const char *group;
    int base;
    range images[7]; /* that a whole copy of the game has */
} source;

/* clang-format off */
static const source sources[PR_ALBUM_FONT] = {
    [PR_LOOK_GUARD] = {"GUARD", 750, {{751, 784}}},
    [PR_LOOK_FAT_GUARD] = {"FAT", 750, {{751, 784}}},
    [PR_LOOK_SKELETON] = {"SKEL", 750, {{751, 778}}},
    [PR_LOOK_VIZIER] = {"VIZIER", 750, {{751, 784}}},
    [PR_LOOK_SHADOW] = {"SHADOW", 750, {{751, 782}}},
    [PR_ALBUM_SCENERY] = {"VDUNGEON", 200, {{230, 274}, {285, 344}, {346, 351}}},
    {"VPALACE", 200, {{201, 206}, {209, 213}, {232, 275}, {277, 278}, {280, 347}, {349, 351}}},
    [PR_ALBUM_WALLS] = {"VDUNGEON", 360, {{361, 377}}},
    {"VPALACE", 360, {{361, 377}}},
    [PR_ALBUM_THINGS] = {"PRINCE", 150, {{151, 173}}},
    [PR_ALBUM_SWORDS] = {"PRINCE", 700, {{701, 734}}},
    [PR_ALBUM_PRINCE] = {"KID", 400, {{401, 619}}},
    [PR_ALBUM_STORY] = {"TITLE", 40, {{41, 45}}},
    [PR_ALBUM_TITLE] = {"TITLE", 50, {{51, 55}}},
    [PR_ALBUM_PRINCESS] = {"PV", 800, {{801, 817}}},
    [PR_ALBUM_VIZIER] = {"PV", 850, {{851, 888}}},
    [PR_ALBUM_PRINCESS_LATER] = {"PV", 900, {{901, 930}}},
    [PR_ALBUM_CHAMBER] = {"PV", 950, {{951, 962}}},
    [PR_ALBUM_BED] = {"PV", 980, {{981, 981}}},
};

/* Archives keep the scenery that only some levels need under another number. */
static const range shifted_scenery[] = {
    {201, 213}, {230, 231}, {275, 283}, {286, 291}, {301, 323}, {327, 343}, {0, 0}};
/* clang-format on */

/* A fan's scenery may have what the original's lacks, but 214 to 217 are never drawn. */
static const range all_scenery[] = {{201, 213}, {230, 351}, {0, 0}};

static bool is_among(const range *ranges, int number)
{
    for (; ranges->first; ranges++)
        if (PR_BETWEEN(number, ranges->first, ranges->last)) return true;
    return false;
}

static pr_search find_image(pr_resources *resources, const char *group, int number,
                            pr_resource *resource, dio_error *err)
{
    pr_search search = PR_MISSING;
    if (is_among(shifted_scenery, number))
        search = pr_find_resource(resources, group, number + ARCHIVED_SCENERY_SHIFT,
                                  PR_RESOURCE_IMAGE, resource, err);
    if (search != PR_MISSING) return search;
    return pr_find_resource(resources, group, number, PR_RESOURCE_IMAGE, resource, err);
}

static bool load_images(pr_album *album, const source *from, pr_resources *resources,
                        dio_error *err)
{
    const range *wanted = from->base == sources[PR_ALBUM_SCENERY].base ? all_scenery : from->images;
    bool archived = false;
    int lost = 0;
    pr_resource resource;
    for (int number = from->base + 1; number < from->base + PR_ALBUM_SIZE; number++) {
        if (!is_among(wanted, number)) continue;
        pr_search search = find_image(resources, from->group, number, &resource, err);
        if (search == PR_MISSING) {
            if (!lost && is_among(from->images, number)) lost = number;
            continue;
        }
        if (search != PR_FOUND ||
            !pr_decode_picture(&resource, &album->pictures[number - from->base], err))
            return false;
        archived |= !resource.loose;
    }
    /* An archive may hold placeholders for images that nothing shows, but a folder loses files. */
    return !lost || archived ||
           find_image(resources, from->group, lost, &resource, err) == PR_FOUND;
}

static bool load_album(pr_art *art, int name, pr_resources *resources, dio_error *err)
{
    const source *from = &sources[name];
    pr_album *album = &art->albums[name];
    album->base = from->base;
    for (int i = 0; i < PR_COLORS; i++) album->palette.colors[i] = DIO_BLACK;
    if (!from->group) return true;
    /* The ordinary guard's own palette is all black. */
    pr_resource header;
    if (name != PR_LOOK_GUARD &&
        (pr_find_resource(resources, from->group, from->base, PR_RESOURCE_PALETTE, &header, err) !=
             PR_FOUND ||
         !pr_decode_palette(&header, HEADER_PALETTE_OFFSET, &album->palette, err)))
        return false;
    return load_images(album, from, resources, err);
}

static bool load_font(pr_album *font, pr_resources *resources, dio_error *err)
{
    font->base = PR_FONT_BASE;
    if (!pr_make_spare_font(font)) return dio_fail(err, NULL, 0, "out of memory");
    for (int character = ' '; character <= '~'; character++) {
        pr_resource resource;
        pr_search search = pr_find_resource(resources, "font", PR_FONT_BASE + character,
                                            PR_RESOURCE_IMAGE, &resource, err);
        if (search == PR_MISSING) continue;
        if (search != PR_FOUND) return false;
        free(font->pictures[character].pixels);
        if (!pr_decode_picture(&resource, &font->pictures[character], err)) return false;
    }
    return true;
}

bool pr_load_art(pr_art *art, pr_resources *resources, dio_error *err)
{
    for (int name = 0; name < PR_ALBUM_FONT; name++)
        if (!load_album(art, name, resources, err)) return false;
    pr_resource palettes;
    if (pr_find_resource(resources, "PRINCE", GUARD_PALETTES, PR_RESOURCE_BYTES, &palettes, err) !=
        PR_FOUND)
        return false;
    for (size_t i = 0; i < PR_GUARD_COLORS; i++)
        if (!pr_decode_palette(&palettes, i * PR_PALETTE_SIZE, &art->guard_palettes[i], err))
            return false;
    return load_font(&art->albums[PR_ALBUM_FONT], resources, err);
}

void pr_free_art(pr_art *art)
{
    for (int name = 0; name < PR_ALBUM_COUNT; name++)
        for (int i = 0; i < PR_ALBUM_SIZE; i++) free(art->albums[name].pictures[i].pixels);
}

pr_image pr_image_of(const pr_art *art, int album, int number)
{
    const pr_album *from = &art->albums[album];
    int index = number - from->base;
    bool inside = index > 0 && index < PR_ALBUM_SIZE;
    return (pr_image){from->pictures[inside ? index : 0], &from->palette};
}
