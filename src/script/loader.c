/* Loads ES modules: the library's, which are compiled into the program, and the game's. */
#include "script/inside.h"

#include <SDL3/SDL_stdinc.h>
#include <stdlib.h>

#define JS_ONLY(name) DIO_EMBEDDED(dio_script_js_##name);
#define WITH_C(name) JS_ONLY(name) extern const dio_module dio_##name##_module;
#include "module_list.inc"
#undef JS_ONLY
#undef WITH_C

/* Loaded only by a test that imports it. */
#define TEST_LIBRARY DIO_LIBRARY_PREFIX "test"
DIO_EMBEDDED(dio_script_js_test);

static const struct library_file {
    const char *name;
    const unsigned char *source;
    const dio_module *module;
} library[] = {
#define JS_ONLY(name) {DIO_LIBRARY_PREFIX #name ".js", dio_script_js_##name, NULL},
#define WITH_C(name) {DIO_LIBRARY_PREFIX #name ".js", dio_script_js_##name, &dio_##name##_module},
#include "module_list.inc"
    {TEST_LIBRARY, dio_script_js_test, &dio_test_module},
};

void *dio_script_state(const dio_script *script, const dio_module *module)
{
    for (size_t i = 0; i < script->instances.count; i++)
        if (script->instances.items[i].module == module) return script->instances.items[i].state;
    return NULL;
}

static bool in_library(const char *name)
{
    return !strncmp(name, DIO_LIBRARY_PREFIX, strlen(DIO_LIBRARY_PREFIX));
}

/* Takes `meta`, which becomes import.meta[key]. */
static JSValue compile(JSContext *js, const char *name, const char *source, const char *key,
                       JSValue meta)
{
    if (JS_IsException(meta)) return meta;
    JSValue code =
        JS_Eval(js, source, strlen(source), name, JS_EVAL_TYPE_MODULE | JS_EVAL_FLAG_COMPILE_ONLY);
    if (JS_IsException(code)) {
        JS_FreeValue(js, meta);
        return code;
    }
    JSValue holder = JS_GetImportMeta(js, JS_VALUE_GET_PTR(code));
    JS_SetPropertyStr(js, holder, key, meta);
    JS_FreeValue(js, holder);
    return code;
}

static JSValue compile_library_file(dio_script *script, const char *name)
{
    for (const struct library_file *file = library; file < library + DIO_COUNT(library); file++) {
        if (strcmp(file->name, name) != 0) continue;
        JSValue natives = dio_natives_bind(script, file->module ? file->module->natives : NULL,
                                           dio_script_state(script, file->module));
        return compile(script->js, name, (const char *)file->source, "native", natives);
    }
    return dio_throw(script->js, "Error", "%s is not in the list of modules", name);
}

/* Throws an error whose stack is a line of one of the game's files. */
static JSValue throw_at(JSContext *js, const char *path, int line, const char *message)
{
    dio_throw(js, "Error", "%s", message);
    JSValue error = JS_GetException(js);
    dio_error stack;
    dio_fail(&stack, NULL, 0, "    at %s:%d\n", path, line);
    if (JS_IsObject(error)) JS_SetPropertyStr(js, error, "stack", JS_NewString(js, stack.message));
    return JS_Throw(js, error);
}

static JSValue compile_game_file(dio_script *script, const char *path)
{
    dio_error err;
    size_t size;
    char *source = dio_folder_read_text(&script->folder, path, &size, &err);
    if (!source) return dio_throw(script->js, "Error", "%s", err.message);
    JSContext *js = script->js;
    const char *extension = strrchr(path, '.');
    JSValue code = extension && !SDL_strcasecmp(extension, ".json")
                       ? compile(js, path, "export default import.meta.value", "value",
                                 JS_ParseJSON(js, source, size, path))
                       : compile(js, path, source, "url", JS_NewString(js, path));
    free(source);
    return code;
}

/* QuickJS does not tell where an import stands, so its text is looked for. */
static int line_of_import(dio_script *script, const char *importer, const char *name)
{
    size_t size;
    char *source = dio_folder_read_text(&script->folder, importer, &size, NULL);
    const char *found = source && *name ? strstr(source, name) : NULL;
    while (found && !(found > source && strchr("'\"`", found[-1]))) found = strstr(found + 1, name);
    int line = 1;
    for (const char *at = source; found && at < found; at++) line += *at == '\n';
    free(source);
    return line;
}

static char *resolve(JSContext *js, const char *importer, const char *name, void *opaque)
{
    dio_script *script = opaque;
    dio_error err;
    dio_game_path path;
    if (in_library(importer)) {
        dio_fail(&err, NULL, 0, DIO_LIBRARY_PREFIX "%s", name + strspn(name, "./"));
        return js_strdup(js, err.message);
    }
    if (!strcmp(name, TEST_LIBRARY)) {
        if (dio_trial_of(script)) return js_strdup(js, name);
        dio_fail(&err, name, 0, "it is only for tests, which `diorama test` runs");
    } else if (dio_folder_resolve(&script->folder, importer, name, &path, &err)) {
        if (!in_library(path.text) &&
            dio_folder_kind_of(&script->folder, path.text) == DIO_PATH_FILE)
            return js_strdup(js, path.text);
        size_t size;
        dio_fail(&err, path.text, 0, "there is no such file in the game's folder");
        if (!in_library(path.text)) /* a read fails with the exact cause */
            free(dio_folder_read(&script->folder, path.text, &size, &err));
    }
    dio_fail(&err, NULL, 0, "cannot import %s", err.message);
    throw_at(js, importer, line_of_import(script, importer, name), err.message);
    return NULL;
}

static JSModuleDef *load(JSContext *js, const char *name, void *opaque)
{
    JSValue code =
        in_library(name) ? compile_library_file(opaque, name) : compile_game_file(opaque, name);
    if (JS_IsException(code)) return NULL;
    JSModuleDef *module = JS_VALUE_GET_PTR(code);
    JS_FreeValue(js, code); /* the context keeps it */
    return module;
}

JSValue dio_loader_run(dio_script *script, const char *path)
{
    JSValue code = compile_game_file(script, path);
    return JS_IsException(code) ? code : JS_EvalFunction(script->js, code);
}

static bool open_module(dio_script *script, const dio_module *module, dio_error *err)
{
    void *state = calloc(1, DIO_MAX(module->state_size, 1));
    if (state && DIO_PUSH(script->instances, (dio_instance){module, state}))
        return !module->open || module->open(script, state, err);
    free(state);
    return dio_fail(err, NULL, 0, "out of memory");
}

bool dio_library_load(dio_script *script, dio_error *err)
{
    JS_SetModuleLoaderFunc(script->runtime, resolve, load, script);
    for (size_t i = 0; i < DIO_COUNT(library); i++)
        if (library[i].module && !open_module(script, library[i].module, err)) return false;

    static const char imports[] =
#undef JS_ONLY
#undef WITH_C
#define JS_ONLY(name) "import './" #name ".js';"
#define WITH_C(name) JS_ONLY(name)
#include "module_list.inc"
        ;
    JSValue loaded =
        JS_Eval(script->js, imports, sizeof imports - 1, DIO_LIBRARY_PREFIX, JS_EVAL_TYPE_MODULE);
    JS_FreeValue(script->js, loaded);
    return JS_IsException(loaded) ? dio_script_fail(script, err)
                                  : dio_rejections_check(script, err);
}
