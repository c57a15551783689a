/* Moving through the menu. Its keys are fixed, so that no binding can lock the player out. */
#include "shell/shell.h"

static bool typed(const dio_input *input, dio_key key)
{
    for (int i = 0; i < input->event_count; i++)
        if (input->events[i].kind == DIO_EVENT_KEY_REPEAT && input->events[i].key == key)
            return true;
    return dio_key_pressed(input, key);
}

static void choose(pr_menu *menu, int item)
{
    menu->chosen = (item + menu->count) % menu->count;
    if (menu->first_shown > menu->chosen) menu->first_shown = menu->chosen;
    if (menu->first_shown <= menu->chosen - PR_MENU_ROWS)
        menu->first_shown = menu->chosen - PR_MENU_ROWS + 1;
}

void pr_open_menu(pr_shell *shell, pr_menu_page page)
{
    pr_menu *menu = &shell->menu;
    int previous = (int)menu->page;
    dio_listing_free(&menu->listing);
    menu->page = page;
    menu->chosen = menu->first_shown = 0;
    menu->binding = false;
    shell->jump_muffled = true;
    if (page == PR_MENU_CLOSED) return;
    if (page == PR_MENU_REPLAYS && shell->desc.shelf.folder)
        dio_folder_list(pr_shelf_path(&shell->desc.shelf, ".").text, &menu->listing, NULL);
    pr_fill_menu(shell);
    for (int i = 0; i < menu->count && page == PR_MENU_MAIN; i++)
        if (menu->items[i].command == PR_DO_OPEN && menu->items[i].argument == previous)
            choose(menu, i);
}

static void bind_key(pr_shell *shell, const dio_input *input)
{
    pr_menu *menu = &shell->menu;
    for (int i = 0; i < input->event_count && menu->binding; i++) {
        dio_key key = input->events[i].key;
        if (input->events[i].kind != DIO_EVENT_KEY_DOWN) continue;
        menu->binding = false;
        if (key == DIO_KEY_ESCAPE || key == DIO_MOUSE_LEFT) return;
        pr_bind(&shell->settings, menu->items[menu->chosen].argument, key);
        pr_do(shell, PR_DO_KEEP_SETTINGS, 0);
        pr_fill_menu(shell);
    }
}

static void activate(pr_shell *shell, int direction)
{
    pr_menu *menu = &shell->menu;
    pr_menu_item item = menu->items[menu->chosen];
    if (item.command == PR_DO_OPEN) {
        pr_open_menu(shell, item.argument);
    } else if (item.command == PR_DO_BIND) {
        menu->binding = true;
    } else if (item.command != PR_DO_NOTHING) {
        pr_do(shell, item.command, item.command == PR_DO_SLOT ? direction : item.argument);
        if (item.command < PR_DO_SLOT && !shell->notice.message[0])
            pr_open_menu(shell, PR_MENU_CLOSED);
        else
            pr_fill_menu(shell);
    }
}

/* Returns whether it clicked on an item. */
static bool follow_mouse(pr_shell *shell, const dio_input *input)
{
    bool clicked = dio_key_pressed(input, DIO_MOUSE_LEFT), moved = clicked;
    for (int i = 0; i < input->event_count; i++)
        moved |= input->events[i].kind == DIO_EVENT_MOUSE_MOVE;
    int item = pr_menu_item_at(shell, input->mouse);
    if (moved && item >= 0) choose(&shell->menu, item);
    return clicked && item >= 0;
}

void pr_tick_menu(pr_shell *shell, const dio_input *input, unsigned pressed)
{
    pr_menu *menu = &shell->menu;
    if (menu->binding) {
        bind_key(shell, input);
        return;
    }
    /* By pr_button. The player's own steering keys and the stick work as well. */
    static const dio_key arrows[][PR_DEVICE_COUNT] = {{DIO_KEY_LEFT, DIO_PAD_LEFT},
                                                      {DIO_KEY_RIGHT, DIO_PAD_RIGHT},
                                                      {DIO_KEY_UP, DIO_PAD_UP},
                                                      {DIO_KEY_DOWN, DIO_PAD_DOWN}};
    int arrow = PR_BUTTON_COUNT;
    for (int button = 0; button <= PR_BUTTON_DOWN; button++)
        if (pressed >> button & 1) arrow = button;
    for (int button = 0; button <= PR_BUTTON_DOWN; button++)
        if (typed(input, arrows[button][PR_KEYBOARD]) || typed(input, arrows[button][PR_GAMEPAD]))
            arrow = button;

    pr_command command = menu->items[menu->chosen].command;
    if (dio_key_pressed(input, DIO_KEY_ENTER) || dio_key_pressed(input, DIO_KEY_KP_ENTER) ||
        dio_key_pressed(input, DIO_PAD_A) || follow_mouse(shell, input))
        activate(shell, 1);
    else if (dio_key_pressed(input, DIO_KEY_ESCAPE) || dio_key_pressed(input, DIO_PAD_B))
        pr_open_menu(shell, menu->page == PR_MENU_MAIN ? PR_MENU_CLOSED : PR_MENU_MAIN);
    else if (arrow == PR_BUTTON_UP || input->wheel.y > 0)
        choose(menu, menu->chosen - 1);
    else if (arrow == PR_BUTTON_DOWN || input->wheel.y < 0)
        choose(menu, menu->chosen + 1);
    else if (arrow <= PR_BUTTON_RIGHT && (command == PR_DO_SLOT || command == PR_DO_SWITCH))
        activate(shell, arrow == PR_BUTTON_LEFT ? -1 : 1);
    else if (pressed >> PR_BUTTON_MENU & 1)
        pr_open_menu(shell, PR_MENU_CLOSED);
}
