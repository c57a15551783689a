/* Words what a script threw as "file:line: message", followed by the game's part of the stack. */
#include "script/quickjs/quickjs_host.h"

#include <diorama/strings.h>

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>

#define MAX_CALLERS 8

/* Takes the value. NULL if it has no text; release the result with JS_FreeCString. */
static const char *text_of(JSContext *js, JSValue value)
{
    const char *text = JS_ToCString(js, value);
    if (!text) JS_FreeValue(js, JS_GetException(js));
    JS_FreeValue(js, value);
    return text;
}

/* Cuts ":12" off the end of a text. 0 if it has no such end. */
static int cut_number(char *text)
{
    char *colon = strrchr(text, ':'), *end;
    long number = colon ? strtol(colon + 1, &end, 10) : 0;
    if (number <= 0 || *end) return 0;
    *colon = 0;
    return (int)DIO_MIN(number, INT32_MAX);
}

/* Reads "    at name (file:line:column)" or "    at file:line:column". */
bool dio_stack_frame_parse(const char *line, size_t length, dio_stack_frame *frame)
{
    dio_source_place *at = &frame->at;
    frame->function[0] = 0;
    const char *start = line + strspn(line, " "), *end = line + length;
    if (strncmp(start, "at ", 3) != 0) return false;
    start += 3;
    if (end[-1] == ')') {
        const char *name = start;
        start = memchr(start, '(', (size_t)(end - start));
        if (!start++) return false;
        snprintf(frame->function, sizeof frame->function, "%.*s", (int)DIO_MAX(start - name - 2, 0),
                 name);
        end--;
    }
    snprintf(at->file.text, sizeof at->file.text, "%.*s", (int)(end - start), start);
    int last = cut_number(at->file.text), before = cut_number(at->file.text);
    at->line = before ? before : last;
    at->column = before ? last : 0;
    return at->line && strncmp(at->file.text, DIO_LIBRARY_PREFIX, strlen(DIO_LIBRARY_PREFIX)) != 0;
}

static bool is_in_name(char c)
{
    return (c & 0x80) || isalnum((unsigned char)c) || c == '_' || c == '$';
}

static bool starts_with_word(const char *text, const char *word)
{
    size_t length = strlen(word);
    return !strncmp(text, word, length) && !is_in_name(text[length]);
}

/* QuickJS places the jump back to a loop's start in the last statement before the loop, not
 * counting plain declarations. This gives the line of a loop that follows so, or else at->line. */
static int line_of_loop(dio_script *script, const dio_source_place *at)
{
    size_t size;
    char *source = dio_folder_read_text(&script->folder, at->file.text, &size, NULL);
    int found = at->line, number = 1;
    for (const char *line = source; line; line = strchr(line, '\n'), number++) {
        line += number > 1;
        line += strspn(line, " \t\r");
        if (number < at->line) continue;
        if (starts_with_word(line, "while") || starts_with_word(line, "for") ||
            starts_with_word(line, "do")) {
            found = number;
            break;
        }
        bool passed_over = *line == '\n' || *line == '/' || starts_with_word(line, "let") ||
                           starts_with_word(line, "const") || starts_with_word(line, "var");
        if (number > at->line && !passed_over) break;
    }
    free(source);
    return found;
}

/* Where it was written, if the script has a source map. */
static dio_source_place source_of(dio_script *script, dio_source_place at, bool in_a_loop)
{
    int line = in_a_loop ? line_of_loop(script, &at) : at.line;
    if (line != at.line) at.column = 0;
    at.line = line;
    dio_source_maps_find(&script->host->source_maps, &script->folder, &at);
    return at;
}

/* False if the stack has none of the game's code. */
static bool describe_at(dio_script *script, JSValueConst site, const char *message, dio_error *err)
{
    JSContext *js = script->host->js;
    if (!JS_IsObject(site)) return false;
    const char *stack = text_of(js, JS_GetPropertyStr(js, site, "stack"));
    int found = 0;
    dio_stack_frame frame;
    dio_source_place last = {0};
    for (const char *line = stack; line && *line && found <= MAX_CALLERS;) {
        size_t length = strcspn(line, "\n");
        bool is_games = dio_stack_frame_parse(line, length, &frame);
        dio_source_place at =
            is_games ? source_of(script, frame.at, !found && script->host->out_of_time) : last;
        if (at.line != last.line || strcmp(at.file.text, last.file.text) != 0) {
            if (found++)
                dio_fail(err, NULL, 0, "%s\n    called from %s:%d", err->message, at.file.text,
                         at.line);
            else
                dio_fail(err, at.file.text, at.line, "%s", message);
            last = at;
        }
        line += length + (line[length] != 0);
    }
    JS_FreeCString(js, stack);
    return found;
}

/* For a thrown value that has no stack, the start of the function that it came out of. */
static bool describe_thrower(dio_script *script, JSValueConst thrown, const char *message,
                             dio_error *err)
{
    dio_host *host = script->host;
    if (!JS_SameValue(host->js, thrown, host->thrown)) return false;
    const char *file = text_of(host->js, JS_GetPropertyStr(host->js, host->thrower, "fileName"));
    dio_value line = dio_value_of(JS_GetPropertyStr(host->js, host->thrower, "lineNumber"));
    bool known = file && line.type == DIO_TYPE_NUMBER &&
                 strncmp(file, DIO_LIBRARY_PREFIX, strlen(DIO_LIBRARY_PREFIX)) != 0;
    if (known) {
        dio_source_place at = {.line = (int)line.number};
        snprintf(at.file.text, sizeof at.file.text, "%s", file);
        at = source_of(script, at, false);
        dio_fail(err, at.file.text, at.line, "Error: %s, in the function that starts here",
                 message);
    }
    dio_host_release(script, line);
    JS_FreeCString(host->js, file);
    return known;
}

/* The name before the "(" or "." that a stack's first line points to. */
static bool name_before(dio_script *script, const char *stack, dio_error *name)
{
    dio_stack_frame frame;
    size_t size;
    if (!dio_stack_frame_parse(stack, strcspn(stack, "\n"), &frame)) return false;
    dio_source_place at = frame.at;
    char *source = dio_folder_read_text(&script->folder, at.file.text, &size, NULL);
    const char *end = source;
    for (int line = 1; end && line < at.line; line++)
        if ((end = strchr(end, '\n'))) end++;
    for (int column = 1; end && column < at.column; column++) dio_utf8_next(&end);
    bool found = end && (*end == '(' || *end == '.');
    while (found && end > source && isspace((unsigned char)end[-1])) end--;
    const char *start = end;
    while (found && start > source && is_in_name(start[-1])) start--;
    if (start != end) dio_fail(name, NULL, 0, "%.*s", (int)DIO_MIN(end - start, 80), start);
    free(source);
    return start != end;
}

/* QuickJS does not say what is not a function, or what is undefined. */
static void name_the_missing(dio_script *script, JSValueConst thrown, dio_error *cause)
{
    dio_host *host = script->host;
    bool was_called = !strcmp(cause->message, "TypeError: not a function");
    if (!was_called && !(dio_starts_with(cause->message, "TypeError: cannot") &&
                         dio_ends_with(cause->message, "of undefined")))
        return;
    const char *stack = text_of(host->js, JS_GetPropertyStr(host->js, thrown, "stack"));
    const char *missed = host->missed ? JS_AtomToCString(host->js, host->missed) : NULL;
    const char *verdict = was_called ? "is not a function" : "is undefined";
    dio_error name, why;
    if (stack && name_before(script, stack, &name)) {
        if (missed && !strcmp(missed, name.message) &&
            dio_explain_missing(script, dio_value_of(host->missed_in), missed, verdict, &why))
            dio_fail(cause, "TypeError", 0, "%s", why.message);
        else if (was_called)
            dio_fail(cause, "TypeError", 0, "%s %s", name.message, verdict);
    }
    JS_FreeCString(host->js, missed);
    JS_FreeCString(host->js, stack);
}

static bool describe(dio_script *script, JSValueConst thrown, JSValueConst site, dio_error *err)
{
    if (!err) return false;
    JSContext *js = script->host->js;
    dio_error cause;
    if (script->host->out_of_time) {
        dio_fail(&cause, NULL, 0, "stopped after %g s without a break: is this an endless loop?",
                 script->host->seconds);
    } else if (script->host->out_of_memory) {
        dio_fail(&cause, NULL, 0, "out of memory: a script may use %zu MB",
                 script->memory_limit >> 20);
    } else {
        bool plain = JS_IsObject(thrown) && !JS_IsError(js, thrown);
        const char *text = text_of(js, plain ? JS_JSONStringify(js, thrown, JS_NULL, JS_NULL)
                                             : JS_DupValue(js, thrown));
        dio_fail(&cause, NULL, 0, "%s%s", JS_IsError(js, thrown) ? "" : "uncaught ",
                 text ? text : "exception");
        JS_FreeCString(js, text);
        if (JS_IsError(js, thrown)) name_the_missing(script, thrown, &cause);
    }
    /* A loop that is stopped as it jumps back seems to be on the line before it. The place of the
     * stop has that of its last call or error, which is where the memory went. */
    if (script->host->out_of_memory && script->host->stopped &&
        describe_at(script, script->host->stop_site, cause.message, err))
        return false;
    if (!describe_at(script, thrown, cause.message, err) &&
        !describe_thrower(script, thrown, cause.message, err) &&
        !describe_at(script, site, cause.message, err) &&
        !describe_at(script, script->host->stop_site, cause.message, err))
        dio_fail(err, script->folder.main.text, 0, "%s", cause.message);
    return false;
}

bool dio_script_fail(dio_script *script, dio_error *err)
{
    JSValue thrown = JS_GetException(script->host->js);
    script->failed = false;
    describe(script, thrown, JS_UNDEFINED, err);
    JS_FreeValue(script->host->js, thrown);
    return false;
}

bool dio_has_line(dio_script *script, JSValueConst error)
{
    dio_error unused;
    return describe_at(script, error, "", &unused);
}

void dio_host_locate(dio_script *script, const char *message, dio_error *located)
{
    JSContext *js = script->host->js;
    dio_error where;
    JSValue site = JS_CallConstructor(js, script->host->errors[DIO_ERROR], 0, NULL);
    if (JS_IsException(site)) JS_FreeValue(js, JS_GetException(js));
    if (!describe_at(script, site, message, &where))
        dio_fail(&where, script->folder.main.text, 0, "%s", message);
    dio_fail(located, NULL, 0, "%.*s", (int)strcspn(where.message, "\n"), where.message);
    JS_FreeValue(js, site);
}

static void release(JSContext *js, dio_rejection rejection)
{
    JS_FreeValue(js, rejection.promise);
    JS_FreeValue(js, rejection.reason);
    JS_FreeValue(js, rejection.site);
}

void dio_rejection_track(JSContext *js, JSValueConst promise, JSValueConst reason,
                         JS_BOOL is_handled, void *opaque)
{
    dio_script *script = opaque;
    if (!is_handled) {
        dio_rejection rejection = {JS_DupValue(js, promise), JS_DupValue(js, reason), JS_UNDEFINED};
        if (!JS_IsError(js, reason))
            rejection.site = JS_CallConstructor(js, script->host->errors[DIO_ERROR], 0, NULL);
        if (!DIO_PUSH(script->host->rejections, rejection)) release(js, rejection);
        return;
    }
    dio_rejection *items = script->host->rejections.items;
    for (size_t i = script->host->rejections.count; i-- > 0;) {
        if (!JS_StrictEq(js, items[i].promise, promise)) continue;
        /* A module that throws also leaves a promise of QuickJS's own, which nothing handles. */
        size_t first =
            i - (script->host->importing && i && JS_SameValue(js, items[i - 1].reason, reason));
        for (size_t k = first; k <= i; k++) release(js, items[k]);
        memmove(items + first, items + i + 1,
                (script->host->rejections.count - i - 1) * sizeof *items);
        script->host->rejections.count -= i + 1 - first;
        return;
    }
}

void dio_rejections_clear(dio_script *script)
{
    while (script->host->rejections.count)
        release(script->host->js, script->host->rejections.items[--script->host->rejections.count]);
}

bool dio_rejections_check(dio_script *script, dio_error *err)
{
    if (!script->host->rejections.count) return true;
    /* Describing runs the game's toString, which may reject or handle promises. */
    dio_rejection oldest = script->host->rejections.items[0];
    script->host->rejections.items[0] =
        script->host->rejections.items[--script->host->rejections.count];
    describe(script, oldest.reason, oldest.site, err);
    release(script->host->js, oldest);
    dio_rejections_clear(script);
    return false;
}
