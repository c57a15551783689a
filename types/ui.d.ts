// The ui.* tags. docs/ui.md describes them.

declare namespace Diorama {
    interface Attributes {
        textColor?: Color;
        onClick?: (event: Event) => unknown;
    }

    interface Selection {
        /** Of a bar, from 0 to its `max`. */
        value(): number;
        value(value: number): this;
        disabled(): boolean;
        disabled(on: boolean): this;
        focus(): this;
        blur(): this;
    }

    interface Ui {
        /** The button that the keyboard and gamepads work, if any. */
        focused(): Selection;
        /** The panel or button under the mouse, if any. */
        hovered(): Selection;
    }
}
