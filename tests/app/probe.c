/* A program for the shell tests: it prints its arguments, its events and its frame's size. */
#include <diorama/app.h>

#include <stdio.h>

static bool tick(dio_app *app, const dio_input *input, void *user, dio_error *err)
{
    (void)user, (void)err;
    for (int i = 0; i < input->event_count; i++) {
        const dio_event *event = &input->events[i];
        if (event->kind == DIO_EVENT_KEY_DOWN)
            printf("down %s at %.0f,%.0f\n", dio_key_name(event->key), event->x, event->y);
        if (event->kind == DIO_EVENT_KEY_UP) printf("up %s\n", dio_key_name(event->key));
        if (event->kind == DIO_EVENT_WHEEL) printf("wheel %.0f\n", event->y);
        if (event->kind == DIO_EVENT_FOCUS_GAINED) puts("focus");
    }
    if (input->text[0]) printf("text %s\n", input->text);
    if (dio_key_pressed(input, DIO_KEY_ESCAPE)) dio_app_quit(app);
    return true;
}

static bool draw(dio_app *app, dio_gfx *gfx, void *user, dio_error *err)
{
    (void)app, (void)err;
    int *last_width = user;
    dio_gfx_info info = dio_gfx_get_info(gfx);
    if (info.width != *last_width) printf("frame %dx%d\n", info.width, info.height);
    *last_width = info.width;
    return true;
}

int main(int argc, char **argv)
{
    int status, last_width = 0;
    dio_app_desc desc = {"probe",      320,         180, .always_draw = true, .user = &last_width,
                         .tick = tick, .draw = draw};
    const dio_flag flags[] = {
        {"--title", "-t", "TEXT", "the window's title", .text = &desc.title},
        {"--rate", NULL, "HZ", "ticks a second", .number = &desc.tick_rate, .low = 1, .high = 1000},
    };
    const dio_command command = {
        "probe", "[WORD [WORD]]", "Prints its input.", 0, 2, DIO_FLAGS_ALL, flags, 2};
    if (!dio_options_parse(&command, argc, argv, &desc.options, &status)) return status;
    setvbuf(stdout, NULL, _IOLBF, BUFSIZ);
    printf("title %s rate %g", desc.title, desc.tick_rate);
    for (int i = 0; i < desc.options.operand_count; i++) printf(" [%s]", desc.options.operands[i]);
    putchar('\n');

    dio_error err;
    dio_app *app = dio_app_create(&desc, &err);
    status = app && dio_app_run(app, &err) ? DIO_EXIT_OK : dio_report_error(&command, &err);
    dio_app_destroy(app);
    return status;
}
