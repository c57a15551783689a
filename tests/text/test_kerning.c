/* Kerning from the GPOS table. */
#include "support/support.h"

#include "assets/gpos.h"
#include "assets/typeface.h"
#include "base/array.h"

#include <stdlib.h>
#include <string.h>

DIO_EMBEDDED(dio_default_font);

/* A comment gives its row's place in bytes. Offsets count from the start of their structure. */
/* clang-format off */
static const int words[] = {
    /*   0 the header */           1, 0, 10, 48, 76,
    /*  10 scripts: cyrl, latn */  2, 0x6379, 0x726c, 14, 0x6c61, 0x746e, 26,
    /*  24 cyrl has feature 1 */   4, 0, 0, -1, 1, 1,
    /*  36 latn has feature 0 */   4, 0, 0, -1, 1, 0,
    /*  48 features: kern, kern */ 2, 0x6b65, 0x726e, 14, 0x6b65, 0x726e, 22,
    /*  62 lookups 0 and 1 */      0, 2, 0, 1,
    /*  70 lookup 2 */             0, 1, 2,
    /*  76 lookups */              3, 8, 18, 34,
    /*  84 glyphs, then classes */ 2, 0, 2, 34, 70,
    /*  94 an extension */         9, 0, 1, 8, 1, 2, 0, 104,
    /* 110 cyrl's */               2, 0, 1, 120,
    /* 118 pairs of glyphs */      1, 12, 5, 1, 1, 18,
    /* 130 after 10: 20 and 22 */  1, 1, 10, 2, 20, 7, -30, 9, 22, 7, 15, 9,
    /* 154 pairs of classes */     2, 24, 4, 0, 34, 42, 2, 2, 0, -1, 0, -50,
    /* 178 after 10 to 12 */       2, 1, 10, 12, 0,
    /* 188 10 is of class 1 */     1, 10, 1, 1,
    /* 196 so are 20 and 21 */     2, 1, 20, 21, 1,
    /* 206 pairs of glyphs */      1, 12, 4, 0, 1, 18,
    /* 218 after 10: 20 */         1, 1, 10, 1, 20, -4,
    /* 230 pairs of glyphs */      1, 12, 4, 0, 1, 18,
    /* 242 after 10: 20 and 40 */  1, 1, 10, 2, 20, -500, 40, 8,
};
/* clang-format on */

static dio_gpos *decode_words(size_t size)
{
    uint8_t bytes[2 * DIO_COUNT(words)];
    for (size_t i = 0; i < sizeof bytes; i++) bytes[i] = (unsigned)words[i / 2] >> (i % 2 ? 0 : 8);
    return dio_gpos_decode(bytes, size);
}

TEST(lookups_add_up_and_subtables_and_scripts_do_not)
{
    static const int pairs[][3] = {{10, 20, -34}, {10, 21, -50}, {10, 22, 15}, {11, 20, -1},
                                   {12, 21, -1},  {13, 20, 0},   {10, 23, 0},  {20, 10, 0},
                                   {9, 20, 0},    {10, 40, 8}};
    dio_gpos *gpos = decode_words(2 * DIO_COUNT(words));
    assert_non_null(gpos);
    for (size_t i = 0; i < DIO_COUNT(pairs); i++)
        assert_int_equal(dio_gpos_kerning(gpos, pairs[i][0], pairs[i][1]), pairs[i][2]);
    dio_gpos_destroy(gpos);
}

TEST(a_table_that_is_cut_short_keeps_the_pairs_that_are_left)
{
    for (size_t size = 0; size < 2 * DIO_COUNT(words); size++) {
        dio_gpos *gpos = decode_words(size);
        assert_int_equal(gpos ? dio_gpos_kerning(gpos, 10, 22) : 0, size >= 152 ? 15 : 0);
        dio_gpos_destroy(gpos);
    }
}

/* The built-in font, with a table renamed in its directory. */
static dio_typeface *font_without(const char *tag)
{
    uint8_t *bytes = malloc(dio_default_font_size);
    assert_non_null(bytes);
    memcpy(bytes, dio_default_font, dio_default_font_size);
    size_t at = 12;
    while (memcmp(bytes + at, tag, 4) != 0) at += 16;
    assert_true(at < 12 + 16 * (size_t)bytes[5]);
    bytes[at + 3]++;
    dio_typeface *face = dio_typeface_decode(bytes, dio_default_font_size, tag, NULL);
    free(bytes);
    assert_non_null(face);
    return face;
}

TEST(a_font_with_both_tables_kerns_the_same_by_either)
{
    dio_typeface *modern = font_without("kern"), *old = font_without("GPOS");
    int kerned = 0;
    for (uint32_t a = ' '; a <= '~'; a++)
        for (uint32_t b = ' '; b <= '~'; b++) {
            uint32_t left = dio_typeface_glyph(old, a).index;
            uint32_t right = dio_typeface_glyph(old, b).index;
            float amount = dio_typeface_kerning(modern, left, right);
            assert_float_equal(amount, dio_typeface_kerning(old, left, right), 1e-6);
            kerned += amount != 0;
        }
    assert_true(kerned > 100);
    dio_typeface_destroy(modern);
    dio_typeface_destroy(old);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lookups_add_up_and_subtables_and_scripts_do_not),
        cmocka_unit_test(a_table_that_is_cut_short_keeps_the_pairs_that_are_left),
        cmocka_unit_test(a_font_with_both_tables_kerns_the_same_by_either),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
