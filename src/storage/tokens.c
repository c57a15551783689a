/* Whether a slash divides, and whether a brace opens an object, depend on the token before. For a
 * closing bracket that depends in turn on what it closes, so each depth keeps its kind. */
#include "storage/tokens.h"

#include "base/array.h"

#include <string.h>

enum { OPERAND, BLOCK, HEADER /* of `if` and the like */, SUBSTITUTION };

bool dio_token_is(const dio_token *token, const char *list)
{
    char word[16] = " ";
    bool is_text = token->is_member || token->kind == DIO_TOKEN_TEMPLATE;
    if (is_text || !token->kind || token->text.size > sizeof word - 3) return false;
    memcpy(word + 1, token->text.start, token->text.size);
    word[token->text.size + 1] = ' ';
    return strstr(list, word);
}

static bool starts_with(const char *text, const char *start)
{
    return !strncmp(text, start, strlen(start));
}

static size_t space_length(const char *text)
{
    static const char *const wide[] = {"\u00a0", "\u1680", "\u2028", "\u2029",
                                       "\u202f", "\u205f", "\u3000", "\ufeff"};
    if ((uint8_t)*text < 0x80) return *text && strchr(" \t\r\n\v\f", *text);
    for (size_t i = 0; i < DIO_COUNT(wide); i++)
        if (starts_with(text, wide[i])) return strlen(wide[i]);
    return starts_with(text, "\xe2\x80") && (uint8_t)(text[2] - 0x80) <= 0x0a ? 3 : 0;
}

static const char *after_gap(const char *at, bool is_first)
{
    for (;;) {
        if (starts_with(at, "//") || (is_first && starts_with(at, "#!"))) {
            at += strcspn(at, "\r\n");
        } else if (starts_with(at, "/*")) {
            for (at += 2; *at && !starts_with(at, "*/");) at++;
            at += *at ? 2 : 0;
        } else if (space_length(at)) {
            at += space_length(at);
        } else {
            return at;
        }
    }
}

static bool is_digit(char byte)
{
    return byte >= '0' && byte <= '9';
}

static bool is_name_part(const char *at)
{
    if ((uint8_t)*at >= 0x80) return !space_length(at);
    return ((*at | 0x20) >= 'a' && (*at | 0x20) <= 'z') || is_digit(*at) ||
           (*at && strchr("_$#\\", *at));
}

static const char *after_name(const char *at)
{
    while (is_name_part(at)) at++;
    return at;
}

static const char *after_number(const char *start)
{
    const char *at = start + strspn(start, "0123456789_");
    if (*at == '.') at += 1 + strspn(at + 1, "0123456789_");
    if ((*at | 0x20) == 'e' && (at[1] == '+' || at[1] == '-')) at += 2;
    return after_name(at);
}

/* From inside a string, to after its quote or to a template's "${". */
static const char *after_string(const char *at, char quote)
{
    for (; *at && (*at != '\n' || quote == '`'); at++) {
        if (*at == quote) return at + 1;
        if (quote == '`' && starts_with(at, "${")) break;
        if (*at == '\\' && at[1]) at += starts_with(at + 1, "\r\n") ? 2 : 1;
    }
    return at;
}

static const char *after_regex(const char *at)
{
    for (bool in_class = false; *at && *at != '\n' && (in_class || *at != '/'); at++) {
        in_class = *at == '[' || (in_class && *at != ']');
        at += *at == '\\' && at[1];
    }
    return after_name(at + (*at == '/'));
}

/* Other operators come a character at a time, which tells as much. */
static const char *after_mark(const char *at)
{
    static const char *const marks[] = {"**=", "...", "**", "++", "--", "+=", "=>", "??"};
    for (size_t i = 0; i < DIO_COUNT(marks); i++)
        if (starts_with(at, marks[i])) return at + strlen(marks[i]);
    return at + (starts_with(at, "?.") && !is_digit(at[2]) ? 2 : 1);
}

static uint8_t *innermost(dio_tokens *in)
{
    return &in->brackets[DIO_MIN(in->depth, DIO_MAX_TOKEN_DEPTH - 1)];
}

static void cut_token(dio_tokens *in, dio_token *token)
{
    const char *at = token->text.start;
    token->ends_operand = true;
    if (!*at) {
        in->at = at;
    } else if (in->in_template || *at == '`') {
        token->kind = DIO_TOKEN_TEMPLATE;
        in->at = after_string(at + !in->in_template, '`');
        in->in_template = false;
    } else if (in->last.kind == DIO_TOKEN_TEMPLATE && at == in->at && starts_with(at, "${")) {
        token->kind = DIO_TOKEN_OPEN;
        in->at = at + 2;
    } else if (*at == '\'' || *at == '"') {
        token->kind = DIO_TOKEN_STRING;
        in->at = after_string(at + 1, *at);
    } else if (is_digit(at[*at == '.'])) {
        token->kind = DIO_TOKEN_NUMBER;
        in->at = after_number(at);
    } else if (is_name_part(at)) {
        token->kind = DIO_TOKEN_NAME;
        in->at = after_name(at);
    } else if (*at == '/' && !in->last.ends_operand) {
        token->kind = DIO_TOKEN_REGEX;
        in->at = after_regex(at + 1);
    } else {
        token->kind = strchr("([{", *at)   ? DIO_TOKEN_OPEN
                      : strchr(")]}", *at) ? DIO_TOKEN_CLOSE
                                           : DIO_TOKEN_MARK;
        in->at = after_mark(at);
    }
    token->text.size = (size_t)(in->at - at);
}

static void place_token(dio_tokens *in, dio_token *token)
{
    char first = *token->text.start;
    if (token->kind == DIO_TOKEN_NAME) {
        token->ends_operand =
            !dio_token_is(token, " await case default delete do else extends in "
                                 "instanceof new return throw typeof void yield ");
    } else if (token->kind == DIO_TOKEN_MARK) {
        token->ends_operand =
            in->last.ends_operand && !token->starts_line && dio_token_is(token, " ++ -- ");
    } else if (token->kind == DIO_TOKEN_OPEN) {
        token->ends_operand = false;
        in->depth++;
        *innermost(in) = first == '$'                            ? SUBSTITUTION
                         : first == '(' && in->before_header     ? HEADER
                         : first == '{' && !token->in_expression ? BLOCK
                                                                 : OPERAND;
    } else if (token->kind == DIO_TOKEN_CLOSE && in->depth) {
        in->in_template = *innermost(in) == SUBSTITUTION;
        token->ends_operand = in->in_template || *innermost(in) == OPERAND;
        in->depth--;
    }
    in->before_header = dio_token_is(token, " if for while with ") ||
                        (in->before_header && dio_token_is(token, " await "));
}

dio_token dio_next_token(dio_tokens *in)
{
    const dio_token *last = &in->last;
    const char *start = in->in_template ? in->at : after_gap(in->at, !last->kind);
    dio_token token = {
        .text.start = start,
        .starts_line = memchr(in->at, '\n', (size_t)(start - in->at)),
        .is_member = is_name_part(start) && dio_token_is(last, " . ?. "),
        .in_expression =
            last->kind && !last->ends_operand && !dio_token_is(last, " ; { } ) => do else "),
    };
    cut_token(in, &token);
    place_token(in, &token);
    return in->last = token;
}
