/* The parts of the reader of the JSON that Aseprite and TexturePacker write beside a sheet. */
#ifndef DIO_ASSETS_SHEET_READER_H
#define DIO_ASSETS_SHEET_READER_H

#include "assets/document.h"

#include <diorama/sheet.h>

typedef struct dio_stored_sheet {
    dio_sheet sheet;
    dio_arena blocks;
    DIO_ARRAY(dio_sheet_frame) frames;
    DIO_ARRAY(dio_image) images;
    DIO_ARRAY(dio_sheet_tag) tags;
    DIO_ARRAY(const char *)
    unexported_tags; /* the file lists them, but holds none of their frames */
} dio_stored_sheet;

typedef struct dio_sheet_reader {
    dio_document file;
    dio_stored_sheet *made;
    size_t steps_left, pixels_left;
} dio_sheet_reader;

/* One of Aseprite's tags, which counts the frames of the sprite and not those of the sheet. */
typedef struct dio_sheet_range {
    const char *name;
    int from, to;
    int sprite; /* in a sheet of several, which one it belongs to */
} dio_sheet_range;

/* read.c */

bool dio_sheet_begin(dio_sheet_reader *in, const char *path, const dio_source *source,
                     dio_error *err);
/* Gives the sheet, or else frees it and fills err. */
dio_sheet *dio_sheet_end(dio_sheet_reader *in, dio_error *err);

/* text.c */

/* As dio_json_parse, but takes Aseprite's two departures from JSON: raw line breaks in strings, and
 * frames with the same key. Every hash of frames becomes an array. */
json_t *dio_sheet_parse(const void *bytes, size_t size, const char *path, dio_error *err);

/* pictures.c */

/* Fails once the sheet has too many. */
void dio_sheet_spend_pixels(dio_sheet_reader *in, double pixels);
/* Adds the picture that `meta` names. Returns its texels for each pixel that the file counts. */
dio_vec2 dio_sheet_add_picture(dio_sheet_reader *in, const json_t *meta);
/* Polygon packing lets rectangles overlap. This gives the last picture's frames, which `list`
 * describes, a new picture in which each has a rectangle to itself. */
void dio_sheet_cut_polygons(dio_sheet_reader *in, const json_t *list, dio_vec2 texels_per_pixel);

/* numbering.c */

/* Sets each frame's `number`, and `sprites[i]` to the sprite that frame i shows, or -1 if no tag is
 * to play it. `owners[i]` is the range that its name mentions, or -1. */
void dio_sheet_number_frames(dio_sheet_reader *in, dio_sheet_range *ranges, size_t count,
                             int *sprites, int *owners);
/* Puts frames whose keys were sorted as text back in the order of their numbers. */
void dio_sheet_unsort(dio_sheet_reader *in);

/* tags.c */

void dio_sheet_read_ranges(dio_sheet_reader *in, const json_t *meta);
/* `lists` is an object of TexturePacker's animations, each an array of frames' names. */
void dio_sheet_read_lists(dio_sheet_reader *in, json_t *lists);

#endif
