/* Which frame of its sprite each frame of an Aseprite sheet is.
 *
 * Aseprite lists every tag of the sprite, by the sprite's own frame numbers, whatever it exported.
 * Only the frames' names tell what that was. By default a name is "title (layer) #tag N.aseprite",
 * where the layer and the tag appear if the export was split by them or kept to one, and N counts
 * from the start of the tag or range, empty frames that were left out included. So frames are put
 * in groups by their name without its number, and each group is placed: by the tag that it
 * mentions, by its numbers, or, where the names say nothing, by the order of the file. */
#include "assets/sheet/reader.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#define MOST_DIGITS 6

typedef struct group {
    const char *name;           /* of its first frame */
    size_t stem;                /* the length of that before its number */
    int count, lowest, highest; /* of its frames and their numbers */
    int owner, sprite, shift;
    bool is_default, by_number;
} group;

typedef struct numbering {
    dio_sheet_frame *frames;
    int frame_count;
    dio_sheet_range *ranges;
    int range_count, last_tagged;
    group *groups;
    int group_count;
    int *group_of;
} numbering;

static size_t without_extension(const char *name)
{
    const char *dot = strrchr(name, '.');
    return dot && isalpha((unsigned char)dot[1]) ? (size_t)(dot - name) : strlen(name);
}

/* The last number in a frame's name, before its extension; -1 if there is none. */
static int number_in_name(const char *name, size_t *start, size_t *end)
{
    size_t whole = without_extension(name);
    for (*end = whole; *end && !isalnum((unsigned char)name[*end - 1]);) --*end;
    for (*start = *end; *start && isdigit((unsigned char)name[*start - 1]);) --*start;
    if (*start < *end && *end - *start <= MOST_DIGITS) return (int)strtol(name + *start, NULL, 10);
    *start = *end = whole;
    return -1;
}

static bool has_default_form(const char *name, size_t stem)
{
    const char *extension = name + without_extension(name);
    return (!strcmp(extension, ".aseprite") || !strcmp(extension, ".ase")) &&
           (name + stem == extension || (stem && name[stem - 1] == ' '));
}

/* Gives each frame its group, and for now the number in its name or its place in the group. */
static bool find_groups(dio_sheet_reader *in, numbering *all)
{
    all->frames = in->made->frames.items;
    all->frame_count = (int)in->made->frames.count;
    all->groups = dio_document_allocate(&in->file, all->frame_count, sizeof *all->groups);
    all->group_of = dio_document_allocate(&in->file, all->frame_count, sizeof *all->group_of);
    if (!all->groups || !all->group_of) return false;
    json_t *by_stem = json_object();
    for (int i = 0; i < all->frame_count; i++) {
        const char *name = all->frames[i].name;
        size_t stem, end;
        int number = number_in_name(name, &stem, &end);
        const json_t *known = json_object_getn(by_stem, name, stem);
        all->group_of[i] = known ? (int)json_integer_value(known) : all->group_count++;
        group *own = &all->groups[all->group_of[i]];
        if (number < 0) number = own->count;
        if (!known) {
            json_object_setn_new_nocheck(by_stem, name, stem, json_integer(all->group_of[i]));
            *own = (group){.name = name,
                           .stem = stem,
                           .lowest = number,
                           .highest = number,
                           .owner = -1,
                           .is_default = has_default_form(name, stem)};
        }
        own->count++;
        own->lowest = DIO_MIN(own->lowest, number);
        own->highest = DIO_MAX(own->highest, number);
        all->frames[i].number = number;
    }
    json_decref(by_stem);
    return true;
}

static int length_of(const dio_sheet_range *range)
{
    return range->to - range->from + 1;
}

/* The range with the longest name that ends the group's stem, as a word of its own. */
static int mentioned_range(const numbering *all, const json_t *by_name, const group *own)
{
    enum { LONGEST_NAME = 256 };
    size_t end = own->stem;
    while (end && strchr(" _-./", own->name[end - 1])) end--;
    for (size_t start = end > LONGEST_NAME ? end - LONGEST_NAME : 0; start < end; start++) {
        const char *before = own->is_default ? "#" : " _-./#";
        if (start ? !strchr(before, own->name[start - 1]) : own->is_default) continue;
        const json_t *index = json_object_getn(by_name, own->name + start, end - start);
        if (index && own->count <= length_of(&all->ranges[json_integer_value(index)]))
            return (int)json_integer_value(index);
    }
    return -1;
}

static void place_in_range(group *own, const dio_sheet_range *range)
{
    bool from_one = !own->is_default && own->lowest > 0 && own->highest == length_of(range);
    bool absolute = own->lowest >= range->from && own->highest <= range->to &&
                    (!own->is_default || own->highest >= length_of(range));
    bool absolute_from_one = own->lowest > range->from && own->highest == range->to + 1;
    own->shift = absolute ? 0 : absolute_from_one ? -1 : range->from - from_one;
    own->by_number = true;
}

static bool ends_a_range(const numbering *all, int frame)
{
    for (int i = 0; i < all->range_count; i++)
        if (all->ranges[i].to == frame) return true;
    return false;
}

/* A range of frames is numbered from 0 wherever it starts. If the tags reach past the sheet, and
 * the sheet would end in the middle of one, it is the one run of whole tags of its length. */
static int start_of_export(dio_document *file, const numbering *all, int length)
{
    if (all->last_tagged < length || ends_a_range(all, length - 1)) return 0;
    const dio_sheet_range *found = NULL;
    for (const dio_sheet_range *range = all->ranges; range < all->ranges + all->range_count;
         range++) {
        if (!ends_a_range(all, range->from + length - 1)) continue;
        if (found && found->from != range->from) {
            dio_document_fail(
                file, NULL,
                "holds %d of its sprite's frames, and does not say whether they start "
                "at the tag \"%.40s\" or at \"%.40s\": export by tag, or the whole sprite",
                length, found->name, range->name);
            break;
        }
        found = range;
    }
    return found ? found->from : 0;
}

/* Several sprites' tags follow each other, and each sprite's are in order. Returns how many. */
static int split_ranges_by_sprite(numbering *all)
{
    for (int i = 1; i < all->range_count; i++) {
        const dio_sheet_range *last = &all->ranges[i - 1];
        dio_sheet_range *range = &all->ranges[i];
        range->sprite = last->sprite + (range->from < last->from ||
                                        (range->from == last->from && range->to >= last->to));
    }
    return all->ranges[all->range_count - 1].sprite + 1;
}

static bool is_one_sprite_each(numbering *all)
{
    bool separate = all->group_count > 1;
    for (const group *own = all->groups; own < all->groups + all->group_count; own++)
        separate &= own->is_default && own->owner < 0 && !memchr(own->name, '(', own->stem);
    if (separate && split_ranges_by_sprite(all) == all->group_count) return true;
    for (int i = 0; i < all->range_count; i++) all->ranges[i].sprite = 0;
    return false;
}

static void place_groups(dio_document *file, numbering *all)
{
    json_t *by_name = json_object();
    for (int i = all->range_count - 1; i >= 0; i--) {
        json_object_set_new_nocheck(by_name, all->ranges[i].name, json_integer(i));
        all->last_tagged = DIO_MAX(all->last_tagged, all->ranges[i].to);
    }
    bool any_owned = false, layers = true;
    for (group *own = all->groups; own < all->groups + all->group_count; own++) {
        own->owner = mentioned_range(all, by_name, own);
        if (own->owner >= 0) place_in_range(own, &all->ranges[own->owner]);
        any_owned |= own->owner >= 0;
        layers &= own->is_default && memchr(own->name, '(', own->stem);
    }
    json_decref(by_name);
    bool fits = all->last_tagged < all->frame_count, several = is_one_sprite_each(all);
    for (group *own = all->groups; own < all->groups + all->group_count; own++) {
        if (own->owner >= 0) continue;
        bool distinct = own->highest - own->lowest + 1 >= own->count;
        own->by_number = distinct && !any_owned && (all->group_count == 1 || layers || several);
        own->sprite = several || layers ? (int)(own - all->groups) : any_owned && !fits ? -1 : 0;
        if (!own->by_number || several) continue;
        bool gapless = own->highest - own->lowest + 1 == own->count;
        if (!own->is_default && own->lowest > 0 && own->highest > all->last_tagged)
            own->shift = fits && gapless ? -own->lowest : -(own->lowest == 1);
        else if (own == all->groups && own->lowest == 0)
            own->shift = start_of_export(file, all, own->highest + 1);
        else if (layers)
            own->shift = all->groups->shift;
    }
}

void dio_sheet_number_frames(dio_sheet_reader *in, dio_sheet_range *ranges, size_t count,
                             int *sprites, int *owners)
{
    numbering all = {.ranges = ranges, .range_count = (int)count};
    if (!find_groups(in, &all)) return;
    place_groups(&in->file, &all);
    for (int i = 0; i < all.frame_count; i++) {
        const group *own = &all.groups[all.group_of[i]];
        all.frames[i].number = own->by_number ? all.frames[i].number + own->shift : i;
        sprites[i] = own->sprite;
        owners[i] = own->owner;
    }
}

static int by_stem_and_number(const void *first, const void *second)
{
    const char *a = ((const dio_sheet_frame *)first)->name;
    const char *b = ((const dio_sheet_frame *)second)->name;
    size_t a_stem, b_stem, end;
    int numbers = number_in_name(a, &a_stem, &end) - number_in_name(b, &b_stem, &end);
    int stems = memcmp(a, b, DIO_MIN(a_stem, b_stem));
    if (stems || a_stem != b_stem) return stems ? stems : a_stem < b_stem ? -1 : 1;
    return numbers ? numbers : strcmp(a, b);
}

void dio_sheet_unsort(dio_sheet_reader *in)
{
    dio_sheet_frame *frames = in->made->frames.items;
    for (size_t i = 1; i < in->made->frames.count; i++)
        if (strcmp(frames[i - 1].name, frames[i].name) >= 0) return;
    qsort(frames, in->made->frames.count, sizeof *frames, by_stem_and_number);
    for (size_t i = 0; i < in->made->frames.count; i++) frames[i].number = (int)i;
}
