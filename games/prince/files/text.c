#include "files/text.h"

#include <inttypes.h>
#include <string.h>
#include <strings.h>

enum { LONGEST_SHOWN = 40, LONGEST_NUMBER = 18 };

static bool is_continuation(char byte)
{
    return (byte & 0xC0) == 0x80;
}

int pr_shown_length(pr_text text)
{
    if (PR_LENGTH(text) <= LONGEST_SHOWN) return (int)PR_LENGTH(text);
    int length = LONGEST_SHOWN;
    while (length > 0 && is_continuation(text.start[length])) length--;
    return length;
}

/* The bytes in the character that the text begins with, or 0 if it is not one of plain text. */
static size_t character_size(pr_text text)
{
    uint8_t lead = (uint8_t)*text.start;
    if (lead < 0x80) return lead >= ' ' || lead == '\t' || lead == '\r' || lead == '\n';
    size_t size = lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
    if (lead < 0xC2 || lead > 0xF4 || size > PR_LENGTH(text)) return 0;
    for (size_t i = 1; i < size; i++)
        if (!is_continuation(text.start[i])) return 0;
    return size;
}

bool pr_reader_open(pr_reader *in, const char *path, const void *bytes, size_t size, dio_error *err)
{
    const char *start = bytes;
    *in = (pr_reader){.path = path, .err = err, .unread = {start, start + size}};
    if (size >= 3 && memcmp(start, "\xEF\xBB\xBF", 3) == 0) in->unread.start += 3;
    in->line = (pr_text){start, start};

    int line_number = 1;
    for (pr_text rest = in->unread; rest.start < rest.end;) {
        size_t step = character_size(rest);
        if (step == 0)
            return dio_fail(err, path, line_number,
                            "this is not UTF-8 text, or it has a control character (byte %d); "
                            "save it as plain UTF-8",
                            (uint8_t)*rest.start);
        line_number += *rest.start == '\n';
        rest.start += step;
    }
    return true;
}

/* The bytes in the space that a text begins or ends with, or 0. Pasted text has no-break ones. */
static size_t space_size(pr_text text, bool at_end)
{
    if (PR_LENGTH(text) >= 2 && memcmp(at_end ? text.end - 2 : text.start, "\xC2\xA0", 2) == 0)
        return 2;
    if (PR_LENGTH(text) == 0) return 0;
    const char *byte = at_end ? text.end - 1 : text.start;
    return (*byte == ' ' || *byte == '\t');
}

static pr_text without_end_space(pr_text text)
{
    while (space_size(text, true)) text.end -= space_size(text, true);
    return text;
}

bool pr_next_line(pr_reader *in)
{
    const char *at = in->unread.start, *end = in->unread.end;
    if (at == end) return false;
    in->line.start = at;
    while (at < end && *at != '\n' && *at != '\r') at++;
    in->line.end = at;
    in->line = without_end_space(in->line);
    if (at < end && *at == '\r') at++;
    if (at < end && *at == '\n') at++;
    in->unread.start = at;
    in->line_number++;
    return true;
}

pr_text pr_trimmed(pr_text text)
{
    while (space_size(text, false)) text.start += space_size(text, false);
    return without_end_space(text);
}

pr_text pr_take_word(pr_text *text)
{
    *text = pr_trimmed(*text);
    const char *start = text->start;
    while (text->start < text->end && !space_size(*text, false)) text->start++;
    return (pr_text){start, text->start};
}

pr_text pr_take_until(pr_text *text, char separator)
{
    pr_text part = {text->start, text->start};
    while (part.end < text->end && *part.end != separator) part.end++;
    text->start = part.end < text->end ? part.end + 1 : part.end;
    return pr_trimmed(part);
}

static bool are_alike(pr_text one, pr_text other)
{
    return PR_LENGTH(one) == PR_LENGTH(other) &&
           strncasecmp(one.start, other.start, PR_LENGTH(one)) == 0;
}

bool pr_is_word(pr_text text, const char *word)
{
    return are_alike(text, (pr_text){word, word + strlen(word)});
}

bool pr_to_number(const pr_reader *in, pr_text text, const char *what, int64_t low, int64_t high,
                  int64_t *number)
{
    bool valid = PR_LENGTH(text) > 0 && PR_LENGTH(text) <= LONGEST_NUMBER;
    *number = 0;
    for (const char *at = text.start; valid && at < text.end; at++) {
        valid = *at >= '0' && *at <= '9';
        *number = *number * 10 + (*at - '0');
    }
    if (valid && *number >= low && *number <= high) return true;
    *number = low;
    return PR_REJECT(in, "%s must be a number from %" PRId64 " to %" PRId64 ", not \"%.*s\"", what,
                     low, high, PR_SHOW(text));
}

bool pr_to_choice(const pr_reader *in, pr_text text, const char *what, const char *choices,
                  int64_t *index)
{
    pr_text rest = {choices, choices + strlen(choices)};
    for (*index = 0; rest.start < rest.end; ++*index)
        if (are_alike(pr_take_until(&rest, '|'), text)) return true;
    *index = 0;
    return PR_REJECT(in, "%s must be one of %s, not \"%.*s\"", what, choices, PR_SHOW(text));
}

bool pr_expect_line_end(pr_reader *in)
{
    pr_text rest = pr_trimmed(in->line);
    return PR_LENGTH(rest) == 0 || PR_REJECT(in, "\"%.*s\" is not expected here", PR_SHOW(rest));
}
