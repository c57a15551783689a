/* One pass over the tokens. Each depth of brackets has a sum that is being read: a string or a
 * template adds its text to it, any other operand beside a "+" adds a "*", and any other operator
 * ends it. */
#include "storage/literals.h"

#include "base/array.h"
#include "storage/tokens.h"

#include <diorama/strings.h>

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#define MAX_DEPTH 128    /* deeper brackets share the last sum */
#define MAX_LITERAL 1024 /* no path is longer */

typedef struct sum {
    char text[MAX_LITERAL + 4];
    size_t size;
    bool has_string, after_plus, after_string, listed;
} sum;

typedef struct scanner {
    const dio_literal_handler *handler;
    int depth;
    sum sums[MAX_DEPTH];
} scanner;

static sum *current(scanner *in)
{
    return &in->sums[DIO_MIN(in->depth, MAX_DEPTH - 1)];
}

static void add(sum *it, uint32_t character, bool is_byte)
{
    if (it->size >= MAX_LITERAL || (character == '*' && it->size && it->text[it->size - 1] == '*'))
        return;
    if (is_byte)
        it->text[it->size++] = (char)character;
    else
        it->size = (size_t)(dio_utf8_put(it->text + it->size, character) - it->text);
}

static void end_sum(scanner *in)
{
    sum *it = current(in);
    it->text[it->size] = 0;
    if (it->has_string && it->size < MAX_LITERAL)
        in->handler->string(in->handler->user, it->text, it->listed);
    it->size = 0;
    it->has_string = it->after_plus = it->after_string = false;
}

static void other_operand(scanner *in)
{
    sum *it = current(in);
    if (it->after_plus) add(it, '*', true);
    it->after_plus = it->after_string = false;
}

/* From after the backslash. Gives where it ends. */
static const char *read_escape(sum *it, const char *at)
{
    char kind = *at++;
    if (kind != 'u' && kind != 'x') {
        add(it, strchr("nrt", kind) ? ' ' : (uint8_t)kind, true);
        return at;
    }
    bool braced = *at == '{';
    int most = braced ? 6 : kind == 'u' ? 4 : 2;
    char digits[8] = "";
    at += braced;
    for (int i = 0; i < most && isxdigit((unsigned char)*at); i++) digits[i] = *at++;
    add(it, DIO_MIN((uint32_t)strtoul(digits, NULL, 16), 0x10ffff), false);
    return at + (braced && *at == '}');
}

/* `goes_on` if it is the part of a template after a "}". */
static void read_string(scanner *in, dio_span text, bool goes_on)
{
    sum *it = current(in);
    if (!it->after_plus && !goes_on) end_sum(in);
    it->has_string = it->after_string = true;
    it->after_plus = false;
    const char *quote = goes_on ? "`" : text.start, *end = text.start + text.size;
    for (const char *at = text.start + !goes_on; at < end && *at != *quote;) {
        char next = *at++;
        if (next == '\\' && at < end)
            at = read_escape(it, at);
        else
            add(it, (uint8_t)next, true);
    }
}

/* One such as /\.(png|ogg)$/ picks files by their extensions. */
static void read_regular_expression(scanner *in, dio_span text)
{
    const char *end = text.start + text.size - 1;
    while (end > text.start && *end != '/') end--;
    bool after_dot = false;
    for (const char *at = text.start + 1; at < end;) {
        size_t size = 0;
        while (after_dot && (isalnum((unsigned char)at[size]) || at[size] == '_')) size++;
        if (size && size < 8) {
            char ending[16] = "*.";
            in->handler->string(in->handler->user, strncat(ending, at, size), false);
        }
        after_dot |= !strncmp(at, "\\.", 2);
        at += size ? size : 1U + (*at == '\\');
    }
    other_operand(in);
}

static void enter(scanner *in, bool in_template, bool after_list)
{
    if (in_template)
        add(current(in), '*', true);
    else
        other_operand(in);
    if (++in->depth >= MAX_DEPTH) end_sum(in);
    current(in)->listed = after_list;
}

static void read_mark(scanner *in, const dio_token *mark)
{
    sum *it = current(in);
    if (dio_token_is(mark, " + += ")) {
        if (!it->after_string) add(it, '*', true);
        it->after_plus = true;
    } else if (!dio_token_is(mark, " . ?. ++ ")) {
        end_sum(in);
    }
}

static void read_token(scanner *in, const dio_token *token, const dio_tokens *before)
{
    dio_span text = token->text;
    if (token->kind == DIO_TOKEN_STRING || token->kind == DIO_TOKEN_TEMPLATE) {
        read_string(in, text, before->in_template);
    } else if (token->kind == DIO_TOKEN_REGEX) {
        read_regular_expression(in, text);
    } else if (token->kind == DIO_TOKEN_OPEN) {
        enter(in, *text.start == '$', dio_span_is(before->last.text, "list"));
    } else if (token->kind == DIO_TOKEN_CLOSE) {
        end_sum(in);
        in->depth -= in->depth > 0;
    } else if (token->kind == DIO_TOKEN_MARK) {
        read_mark(in, token);
    } else {
        if (in->handler->name) in->handler->name(in->handler->user, text.start, text.size);
        other_operand(in);
    }
}

void dio_scan_literals(const char *source, const dio_literal_handler *handler)
{
    scanner *in = calloc(1, sizeof *in);
    if (!in) return;
    in->handler = handler;
    dio_tokens tokens = {.at = source}, before = tokens;
    for (; dio_next_token(&tokens).kind; before = tokens) read_token(in, &tokens.last, &before);
    end_sum(in);
    free(in);
}
