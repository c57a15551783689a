/* Three things differ in a browser and cannot be changed from outside a script: what an import may
 * say, the last bit of `**`, and whose code goes on after awaiting what is no promise. Each becomes
 * a call of web/engine/modules.js.
 *
 * Both operators bind more tightly than any other but the prefixes, so their operands can be found
 * without parsing: a name, literal or pair of brackets, and the members and calls that follow. Each
 * bracket knows its partner, so every token is read once, and what lies inside is read later. */
#include "pack_scripts.h"

#include "base/array.h"
#include "storage/tokens.h"

#include <diorama/strings.h>

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct word {
    dio_token token;
    size_t span; /* of an opening bracket: how many words on its partner is, or else 0 */
    bool is_read;

    /* What is to be written. */
    bool starts_power;
    const char *instead;
    size_t target_size; /* of `**=`: the words before it that it assigns to */
    size_t closes;      /* calls that end with it. Brackets keep a missing operand an error. */
} word;

typedef DIO_ARRAY(word) word_array;

static bool is(const word *at, const char *list)
{
    return dio_token_is(&at->token, list);
}

/* The last word is the end, which is never passed. */
static bool split(const char *source, word_array *words)
{
    DIO_ARRAY(size_t) open = {0};
    dio_tokens tokens = {.at = source};
    bool fits = true;
    do {
        dio_token token = dio_next_token(&tokens);
        if (token.kind == DIO_TOKEN_OPEN) fits = DIO_PUSH(open, words->count);
        if (token.kind == DIO_TOKEN_CLOSE && open.count) {
            size_t partner = open.items[--open.count];
            words->items[partner].span = words->count - partner;
        }
        fits = fits && DIO_PUSH(*words, ((word){.token = token}));
    } while (fits && tokens.last.kind);
    free(open.items);
    return fits;
}

/* Gives what follows a word, or a pair of brackets. */
static word *pass(word *at)
{
    at->is_read = true;
    return at->token.kind ? at + at->span + 1 : at;
}

/* As in `{ await(x) { ... } }`. */
static bool names_method(const word *name)
{
    const word *after = name + 2 + name[1].span;
    return is(name + 1, " ( ") && name[1].span && is(after, " { ") && !after->token.starts_line;
}

/* Of a key, a field, a method or an import. */
static bool is_only_a_name(const word *keyword)
{
    const word *next = keyword + 1;
    return is(next, " : = ; } , ") || names_method(keyword) ||
           (is(next, " as ") && next[1].token.kind == DIO_TOKEN_NAME && !next[1].token.starts_line);
}

static bool starts_function_or_class(const word *at)
{
    at += is(at, " async ");
    return (is(at, " function ") && is(at + 1, " ( * ")) ||
           (is(at, " class ") && is(at + 1, " { ")) ||
           (is(at, " function class ") && at[1].token.kind == DIO_TOKEN_NAME);
}

static bool continues_operand(const word *at)
{
    if (is(at, " ( [ ${ ")) return at[at->span].token.ends_operand; /* not the brackets of `if` */
    return is(at, " . ?. ") || at->token.is_member || at->token.kind == DIO_TOKEN_TEMPLATE;
}

/* Gives `start` if no operand starts there. */
static word *pass_operand(word *start)
{
    word *at = start;
    while (is(at, " ++ -- new ")) at = pass(at);
    if (at->token.in_expression && starts_function_or_class(at)) {
        while (at->token.kind && at->token.kind != DIO_TOKEN_CLOSE && !is(at, " { ")) at = pass(at);
        at = pass(at);
    } else if (at->token.kind != DIO_TOKEN_CLOSE && at->token.kind != DIO_TOKEN_MARK &&
               at[at->span].token.ends_operand) {
        at = pass(at);
    } else if (at == start || !is(at, " . ")) { /* new.target goes on */
        return start;
    }
    while (continues_operand(at)) at = pass(at);
    return is(at, " ++ -- ") && at->token.ends_operand ? pass(at) : at;
}

/* The last word of what is assigned, or NULL if that has a `**=` of its own. */
static word *end_of_value(word *at)
{
    for (int choices = 0; at->token.kind && at->token.kind != DIO_TOKEN_CLOSE; at += at->span + 1) {
        bool joins = (at->token.kind == DIO_TOKEN_MARK && !is(at, " ++ -- ! ~ ")) ||
                     at->token.kind == DIO_TOKEN_TEMPLATE || is(at, " ( [ in instanceof ");
        choices += is(at, " ? ") - is(at, " : ");
        if (choices < 0 || is(at, " , ; ")) break;
        if (at->token.starts_line && at[-1].token.ends_operand && !joins) break;
        if (is(at, " **= ")) return NULL;
    }
    return at - 1;
}

/* The target is written twice, so one that calls or changes anything is left to the browser. */
static void mark_assignment(const word *target, word *sign)
{
    for (const word *at = target; at < sign; at++) {
        dio_token_kind kind = at->token.kind;
        bool is_plain =
            (kind == DIO_TOKEN_NAME && at->token.ends_operand) || kind == DIO_TOKEN_NUMBER ||
            is(at, " . [ ] + - * / % ") ||
            (kind == DIO_TOKEN_STRING && !memchr(at->token.text.start, '\n', at->token.text.size));
        if (!is_plain) return;
    }
    word *last = end_of_value(sign + 1);
    if (!last) return;
    sign->target_size = (size_t)(sign - target);
    last->closes++;
}

/* Reads prefixes, an operand, and any powers of it. As `await a ** b` is no JavaScript, all the
 * calls that this makes end together. */
static void mark_operators(word *at, bool after_for)
{
    size_t calls = 0;
    for (;;) {
        for (; is(at, " await + - ! ~ typeof void delete "); at = pass(at)) {
            if (!is(at, " await ") || after_for || is_only_a_name(at)) continue;
            at->instead = "await $diorama.promiseOf((";
            calls++;
        }
        word *start = at;
        at = pass_operand(start);
        if (at != start && is(at, " **= ")) mark_assignment(start, at);
        if (at == start || !is(at, " ** ")) break;
        start->starts_power = true;
        at->instead = ", (";
        at = pass(at);
        calls++;
    }
    if (calls) at[-1].closes += calls;
}

static void put(dio_text_buffer *out, const char *text)
{
    dio_text_append(out, text, strlen(text));
}

/* It becomes an address, spelt as encodeURIComponent would, and JSON says that it is. */
static void put_specifier(dio_text_buffer *out, const word *string, bool *imports_data)
{
    const char *start = string->token.text.start + 1, *end = start + string->token.text.size - 2;
    put(out, "\"./");
    for (const char *at = start; at < end; at++) {
        char text[4] = {*at};
        if (*at == '\\' && *++at == '\\')
            text[0] = '/';
        else if (!isalnum((unsigned char)*at) && !strchr("-_.!~*'()/", *at))
            snprintf(text, sizeof text, "%%%02X", (unsigned char)*at);
        put(out, text);
    }
    put(out, "\"");
    bool is_data = end - start > 5 && dio_starts_with(end - 5, ".json");
    if (is_data && !(is(string + 1, " with ") && is(string + 2, " { ")))
        put(out, " with { type: 'json' }");
    *imports_data |= is_data;
}

static void put_word(dio_text_buffer *out, const word *at, bool after_import, bool *imports_data)
{
    dio_span text = at->token.text;
    if (at->starts_power) put(out, " $diorama.power(");
    if (at->instead) {
        put(out, at->instead);
    } else if (at->target_size) {
        put(out, "= $diorama.power(");
        for (const word *copied = at - at->target_size; copied < at; copied++) {
            dio_text_append(out, copied->token.text.start, copied->token.text.size);
            put(out, " ");
        }
        put(out, ", (");
    } else if (after_import && at->token.kind == DIO_TOKEN_STRING &&
               !memchr(text.start, '\n', text.size)) {
        put_specifier(out, at, imports_data);
    } else if (is(at, " import ") && is(at + 1, " ( ") && !names_method(at)) {
        put(out, "$diorama.load.bind(null, import.meta.url)");
        *imports_data = true;
    } else {
        dio_text_append(out, text.start, text.size);
    }
    for (size_t i = 0; i < at->closes; i++) put(out, "))");
}

char *script_for_browsers(const char *source, bool *imports_data)
{
    word_array words = {0};
    dio_text_buffer out = {.failed = !split(source, &words)};
    for (size_t i = 0; !out.failed && i < words.count; i++) {
        word *at = &words.items[i];
        if (!at->is_read && !at->token.is_member) mark_operators(at, i && is(at - 1, " for "));
        dio_text_append(&out, source, (size_t)(at->token.text.start - source));
        put_word(&out, at, i && is(at - 1, " import from "), imports_data);
        source = at->token.text.start + at->token.text.size;
    }
    free(words.items);
    if (!out.failed) return out.items;
    free(out.items);
    return NULL;
}
