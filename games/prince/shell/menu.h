/* The pause menu and its pages. */
#ifndef PRINCE_SHELL_MENU_H
#define PRINCE_SHELL_MENU_H

#include <diorama/file.h>
#include <diorama/input.h>
#include <diorama/text.h>

typedef struct pr_shell pr_shell;

typedef enum pr_command {
    PR_DO_NOTHING,
    PR_DO_NEW_GAME,
    PR_DO_RESTART,
    PR_DO_QUICKSAVE,
    PR_DO_QUICKLOAD,
    PR_DO_SAVE,
    PR_DO_LOAD,
    PR_DO_SAVE_REPLAY,
    PR_DO_WATCH, /* the argument is an index in the menu's listing */
    PR_DO_TAKE_OVER,
    PR_DO_TITLE,
    PR_DO_QUIT,
    /* These leave the menu open. */
    PR_DO_SLOT,   /* the argument is how far to move on */
    PR_DO_SWITCH, /* the argument is a pr_switch */
    PR_DO_DEFAULT_KEYS,
    PR_DO_KEEP_SETTINGS,
    /* The menu's own. */
    PR_DO_OPEN, /* the argument is a pr_menu_page */
    PR_DO_BIND  /* the argument is a pr_button */
} pr_command;

typedef enum pr_menu_page {
    PR_MENU_CLOSED,
    PR_MENU_MAIN,
    PR_MENU_SAVES,
    PR_MENU_REPLAYS,
    PR_MENU_OPTIONS,
    PR_MENU_CONTROLS,
    PR_MENU_HELP
} pr_menu_page;

enum { PR_MENU_ITEMS = 100, PR_MENU_ROWS = 14 };

typedef struct pr_menu_item {
    char label[64];
    char values[2][40];
    const char *hint;
    pr_command command;
    int argument;
} pr_menu_item;

typedef struct pr_menu {
    pr_menu_page page;
    const char *heading;
    pr_menu_item items[PR_MENU_ITEMS];
    int count, chosen, first_shown;
    bool binding;        /* the chosen control waits for its new key */
    dio_listing listing; /* of the campaign's folder, while the replays are shown */
} pr_menu;

void pr_open_menu(pr_shell *shell, pr_menu_page page);
/* `pressed` has a bit for each pr_button. */
void pr_tick_menu(pr_shell *shell, const dio_input *input, unsigned pressed);

/* menu_pages.c */
void pr_fill_menu(pr_shell *shell);
/* A key as the menu names it. */
const char *pr_key_label(dio_key key, char label[static 24]);

/* overlay.c: what the shell draws itself, in the engine's font. */
void pr_draw_menu(const pr_shell *shell, dio_gfx *gfx);
void pr_draw_notice(const pr_shell *shell, dio_gfx *gfx);
void pr_draw_caption(const pr_shell *shell, dio_gfx *gfx, const char *caption);
/* The item at a point of the frame, or -1. */
int pr_menu_item_at(const pr_shell *shell, dio_vec2 point);

#endif
