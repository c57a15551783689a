/* The strokes of printable ASCII, from the space on. A point is two characters: its x, from 0 to
 * 9, and its y in hexadecimal, with the baseline at 3, small letters up to 9 and capitals up to c.
 * An x written as A to J is a control point that the stroke bends towards. A space lifts the nib.
 */
#ifndef PRINCE_SALT_GLYPHS_H
#define PRINCE_SALT_GLYPHS_H

/* clang-format off */
static const char *const pr_glyph_strokes[] = {
    "", "0c06 0303", "0c0a 2c2a", "2b14 5b44 0969 0666", "5aEbAbA8F7F4B405 3d32",
    "037c 1cAcA9C9Cc1c 66F6F3H3H666", "73B9BcEcEaA7A3E377", "0c0a", "2dA721", "0dC701",
    "2c28 0b49 4b09", "0767 3a34", "14B201", "0646", "0303", "024d",
    "3cAcA3G3Gc3c", "0a2c23", "0aBcFcF80353", "0bCcFcF928F8F3B304", "434c0666",
    "5c1c08F9F3B304", "5cAcA3F3F8B806", "0c5c23", "38AaAcGcGa38A6A3G3G638", "13F3FcAcA7E759",
    "0808 0303", "1818 14B201", "5a0754", "0858 0555", "0a5704", "0aBcFcF92826 2323",
    "58C9C5F55958F5I5IcAcA263",
    "034c83 2666", "0c03 0c2cFcF828G8G33303", "7bGcAcA3G374", "0c03 0c2cHcH32303",
    "5c0c0353 0848", "5c0c03 0848", "7bGcAcA3G37477 4777", "0c03 6c63 0868", "0c03",
    "3c35D101", "0c03 6c0763", "0c0353", "031c548c93", "030c636c", "4cAcA3I3Ic4c",
    "0c03 0c2cGcG72707", "4cAcA3I3Ic4c 45G191", "0c03 0c2cFcF82808 2863", "6bFcAcA9G6G3B304",
    "0c8c 4c43", "0c07A3G3676c", "0c438c", "0c235a739c", "0c73 7c03", "0c47 8c4743",
    "0c6c0363",
    "2d0d0121", "0d42", "0d2d2101", "092c49", "0262", "0c2a",
    "18C9F95753 56A6A3D355", "0d03 07C9F9F3C304", "48D9A9A3D354", "5d53 58D9A9A3D355",
    "0656F9A9A3D354", "4cBd1a13 0949", "58D9A9A3D355 5953F0B001", "0d03 07C9F95753",
    "0903 0c0c", "2922C000 2c2c", "0d03 490653", "0d03", "0903 07B9E94743 47F9I98783",
    "0903 07C9F95753", "39A9A3G3G939", "0900 07C9F9F3C304", "5950 58D9A9A3D355",
    "0903 07B949", "48D9A9A7E5E3B304", "1b15B344 0949", "0905A3D355 5953", "093369",
    "0923486389", "0953 5903", "0933 6933C000", "09590353",
    "3dBdB807B6B131", "0d01", "0dCdC837C6C101", "06B9E558",
};
/* clang-format on */

#endif
