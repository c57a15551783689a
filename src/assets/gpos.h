/* Kerning from an OpenType font's GPOS table: the pair adjustments of its `kern` feature, which
 * FreeType does not read. */
#ifndef DIO_ASSETS_GPOS_H
#define DIO_ASSETS_GPOS_H

#include <diorama/base.h>

typedef struct dio_gpos dio_gpos;

/* Copies the table. NULL if it has no pairs, or memory runs out. Damage is no failure, as text is
 * legible without kerning: what lies outside the table counts as empty. */
dio_gpos *dio_gpos_decode(const void *bytes, size_t size);
void dio_gpos_destroy(dio_gpos *gpos);

/* What to add to the left glyph's advance, in the font's units. */
int dio_gpos_kerning(const dio_gpos *gpos, uint32_t left, uint32_t right);

#endif
