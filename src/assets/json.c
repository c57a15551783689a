#include "assets/json.h"

#include <string.h>

json_t *dio_json_parse(const void *text, size_t size, const char *name, dio_error *err)
{
    size_t mark = size >= 3 && !memcmp(text, "\xef\xbb\xbf", 3) ? 3 : 0;
    json_error_t why;
    json_t *value =
        json_loadb((const char *)text + mark, size - mark, JSON_DECODE_INT_AS_REAL, &why);
    if (size == mark)
        dio_fail(err, name, 0, "is empty");
    else if (!value)
        dio_fail(err, name, why.line, "is not valid JSON: %s", why.text);
    return value;
}
