/* Fonts other than the built-in one. */
#include "support/support.h"

#include "assets/typeface.h"

#include <diorama/file.h>

#include <stdlib.h>

static void check_font(const char *name)
{
    size_t size;
    void *bytes = dio_file_read(shared_path(name), 1 << 24, &size, NULL);
    dio_typeface *face = dio_typeface_decode(bytes, size, name, NULL);
    free(bytes);
    assert_non_null(face);
    for (const wchar_t *letter = L"AzéЖяЁ"; *letter; letter++) {
        dio_glyph glyph = dio_typeface_glyph(face, *letter);
        assert_int_not_equal(glyph.index, 0);
        dio_coverage coverage = dio_typeface_render(face, glyph.index, 40, 0, 100);
        assert_float_equal(coverage.width, glyph.advance * 40, 10);
    }
    assert_true(dio_typeface_kerning(face, dio_typeface_glyph(face, 'A').index,
                                     dio_typeface_glyph(face, 'V').index) < 0);
    dio_typeface_destroy(face);
}

TEST(they_have_latin_cyrillic_and_kerning)
{
    check_font("samples/fonts/Xolonium-Regular.ttf");
    check_font("samples/fonts/Tuffy.ttf");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(they_have_latin_cyrillic_and_kerning),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
