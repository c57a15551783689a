/* Menus, notices and captions. They are laid out in pixels of the original's screen, from the top
 * of its middle, and drawn at the display's resolution. */
#include "shell/shell.h"

#include <math.h>
#include <stdio.h>

enum { ROW_HEIGHT = 11, HEADING_HEIGHT = 23, FOOT_HEIGHT = 16, PADDING = 12, HELP_ROWS = 12 };

static const float text_size = 8, small_size = 6.5F, heading_size = 12;
static const dio_color ink = DIO_RGB(236, 230, 218), faint_ink = DIO_RGB(160, 156, 152);
static const dio_color disabled_ink = DIO_RGB(104, 104, 112), paper = DIO_RGBA(16, 14, 26, 244);

typedef struct pen {
    dio_gfx *gfx;
    dio_font *font;
    float scale, middle;
    dio_color accent;
} pen;

static pen pen_of(const pr_shell *shell, dio_gfx *gfx)
{
    return (pen){gfx, dio_app_font(shell->app), (float)shell->desc.view->scale,
                 pr_screen_size(&shell->screen).x / 2, shell->desc.view->accent};
}

static void fill(const pen *with, dio_rect box, dio_color color, float outline)
{
    dio_draw_shape(with->gfx, &(dio_shape){.position = {with->middle + box.x * with->scale,
                                                        box.y * with->scale},
                                           .size = {box.w * with->scale, box.h * with->scale},
                                           .color = color,
                                           .corner_radius = 2 * with->scale,
                                           .outline = outline * with->scale});
}

/* The position is the middle of its left side, of itself or of its right side. */
static dio_text text_at(const pen *with, const char *string, dio_vec2 position, dio_align align,
                        float size, dio_color color)
{
    return (dio_text){
        .string = string,
        .position = {with->middle + position.x * with->scale, position.y * with->scale},
        .pivot = {(float)align / 2, 0.5F},
        .size = size * with->scale,
        .color = color,
        .align = align};
}

static void write_text(const pen *with, const char *string, dio_vec2 position, dio_align align,
                       float size, dio_color color)
{
    dio_text text = text_at(with, string, position, align, size, color);
    dio_draw_text(with->font, &text);
}

static void draw_panel(const pen *with, dio_rect panel, const char *heading, const char *foot)
{
    dio_draw_rect(with->gfx, (dio_rect){0, 0, 2 * with->middle, PR_SCREEN_HEIGHT * with->scale},
                  DIO_RGBA(0, 0, 0, 120));
    fill(with, panel, paper, 0);
    fill(with, panel, with->accent, 0.5F);
    write_text(with, heading, (dio_vec2){0, panel.y + HEADING_HEIGHT / 2.0F}, DIO_ALIGN_CENTER,
               heading_size, with->accent);
    write_text(with, foot, (dio_vec2){0, panel.y + panel.h - FOOT_HEIGHT / 2.0F}, DIO_ALIGN_CENTER,
               small_size, faint_ink);
}

static dio_rect panel_for(float width, float content_height)
{
    float height = HEADING_HEIGHT + content_height + FOOT_HEIGHT;
    return (dio_rect){-width / 2, (PR_SCREEN_HEIGHT - height) / 2, width, height};
}

static int shown_rows(const pr_menu *menu)
{
    return menu->count < PR_MENU_ROWS ? menu->count : PR_MENU_ROWS;
}

static dio_rect menu_panel(const pr_menu *menu)
{
    if (menu->page == PR_MENU_HELP) return panel_for(304, (HELP_ROWS + 2) * ROW_HEIGHT);
    return panel_for(menu->page == PR_MENU_MAIN ? 170 : 256, (float)shown_rows(menu) * ROW_HEIGHT);
}

/* Items end at the panel's foot; the help stands above its only one. */
static dio_rect item_box(const pr_menu *menu, int item)
{
    dio_rect panel = menu_panel(menu);
    int rows_up = menu->first_shown + shown_rows(menu) - item;
    return (dio_rect){panel.x + PADDING / 2.0F,
                      panel.y + panel.h - FOOT_HEIGHT - (float)rows_up * ROW_HEIGHT,
                      panel.w - PADDING, ROW_HEIGHT};
}

int pr_menu_item_at(const pr_shell *shell, dio_vec2 point)
{
    const pr_menu *menu = &shell->menu;
    pen with = pen_of(shell, NULL);
    float x = (point.x - with.middle) / with.scale, y = point.y / with.scale;
    for (int item = menu->first_shown; item < menu->first_shown + shown_rows(menu); item++) {
        dio_rect box = item_box(menu, item);
        if (fabsf(x) < box.w / 2 && y >= box.y && y < box.y + box.h) return item;
    }
    return -1;
}

static void draw_item(const pen *with, const pr_menu *menu, int index)
{
    const pr_menu_item *item = &menu->items[index];
    dio_rect box = item_box(menu, index);
    bool chosen = index == menu->chosen;
    dio_color color = item->command == PR_DO_NOTHING ? disabled_ink : chosen ? with->accent : ink;
    float y = box.y + box.h / 2, edge = box.w / 2 - PADDING / 2.0F;
    if (chosen) fill(with, box, DIO_RGBA(255, 255, 255, 28), 0);
    if (menu->page == PR_MENU_MAIN || menu->page == PR_MENU_HELP)
        write_text(with, item->label, (dio_vec2){0, y}, DIO_ALIGN_CENTER, text_size, color);
    else
        write_text(with, item->label, (dio_vec2){-edge, y}, DIO_ALIGN_LEFT, text_size, color);
    bool waits = chosen && menu->binding;
    write_text(with, waits ? "" : item->values[0], (dio_vec2){edge - 72, y}, DIO_ALIGN_RIGHT,
               text_size, color);
    write_text(with, waits ? "Press a key or a button" : item->values[1], (dio_vec2){edge, y},
               DIO_ALIGN_RIGHT, text_size, color);
}

static void draw_help(const pen *with, const pr_settings *settings, dio_rect panel)
{
    enum { ALONE = PR_BUTTON_COUNT };
    static const struct {
        int first, second;
        const char *joint, *meaning;
    } rows[HELP_ROWS] = {
        {PR_BUTTON_LEFT, PR_BUTTON_RIGHT, ", ", "Turn and run"},
        {PR_BUTTON_ACTION, PR_BUTTON_RIGHT, " + ", "Step carefully: to an edge, or through spikes"},
        {PR_BUTTON_UP, ALONE, "", "Jump up, climb a ledge, enter an open door"},
        {PR_BUTTON_UP, PR_BUTTON_RIGHT, " + ", "Jump forward; a running jump goes further"},
        {PR_BUTTON_DOWN, ALONE, "", "Crouch, or climb down with your back to an edge"},
        {PR_BUTTON_ACTION, ALONE, "", "Pick up, drink, catch a ledge and hang on"},
        {PR_BUTTON_ACTION, ALONE, "", "In a duel: strike"},
        {PR_BUTTON_UP, PR_BUTTON_DOWN, ", ", "In a duel: parry, put the sword away"},
        {PR_BUTTON_REWIND, ALONE, "", "Hold to turn back time"},
        {PR_BUTTON_QUICKSAVE, PR_BUTTON_QUICKLOAD, ", ", "Quicksave, quickload"},
        {PR_BUTTON_SLOT, ALONE, "", "Choose the next slot"},
        {PR_BUTTON_TIME, ALONE, "", "Show the time left"},
    };
    for (int i = 0; i < HELP_ROWS; i++) {
        char first[24], second[24] = "", keys[56];
        pr_key_label(settings->keys[rows[i].first][PR_KEYBOARD], first);
        if (rows[i].second != ALONE)
            pr_key_label(settings->keys[rows[i].second][PR_KEYBOARD], second);
        snprintf(keys, sizeof keys, "%s%s%s", first, rows[i].joint, second);
        float y = panel.y + HEADING_HEIGHT + ((float)i + 0.5F) * ROW_HEIGHT;
        write_text(with, keys, (dio_vec2){-74, y}, DIO_ALIGN_RIGHT, text_size, with->accent);
        write_text(with, rows[i].meaning, (dio_vec2){-66, y}, DIO_ALIGN_LEFT, text_size, ink);
    }
}

void pr_draw_menu(const pr_shell *shell, dio_gfx *gfx)
{
    const pr_menu *menu = &shell->menu;
    pen with = pen_of(shell, gfx);
    const char *foot = menu->binding ? "Esc keeps the old one." : menu->items[menu->chosen].hint;
    if (menu->page == PR_MENU_HELP)
        foot = "Open each level's door with a floor plate, and reach the end before time runs out.";
    draw_panel(&with, menu_panel(menu), menu->heading,
               foot ? foot : "Enter chooses, Esc goes back.");
    if (menu->page == PR_MENU_HELP) draw_help(&with, &shell->settings, menu_panel(menu));
    for (int row = 0; row < shown_rows(menu); row++)
        draw_item(&with, menu, menu->first_shown + row);
}

void pr_draw_notice(const pr_shell *shell, dio_gfx *gfx)
{
    enum { WIDTH = 290 };
    pen with = pen_of(shell, gfx);
    dio_text text =
        text_at(&with, shell->notice.message, (dio_vec2){0, 0}, DIO_ALIGN_CENTER, text_size, ink);
    text.wrap_width = (WIDTH - 2 * PADDING) * with.scale;
    float height = dio_text_measure(with.font, &text).y / with.scale + 4;
    dio_rect panel = panel_for(WIDTH, height);
    text.position.y = (panel.y + HEADING_HEIGHT + height / 2) * with.scale;
    draw_panel(&with, panel, shell->notice_heading, "Press any key.");
    dio_draw_text(with.font, &text);
}

void pr_draw_caption(const pr_shell *shell, dio_gfx *gfx, const char *caption)
{
    pen with = pen_of(shell, gfx);
    dio_text text = text_at(&with, caption, (dio_vec2){0, 9}, DIO_ALIGN_CENTER, small_size, ink);
    float width = dio_text_measure(with.font, &text).x / with.scale + PADDING;
    fill(&with, (dio_rect){-width / 2, 3.5F, width, ROW_HEIGHT}, DIO_RGBA(0, 0, 0, 170), 0);
    dio_draw_text(with.font, &text);
}
