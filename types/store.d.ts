// Saved games. docs/saves.md describes them.

declare namespace Diorama {
    interface Store {
        set(key: string, value: unknown): this;
        get(key: string, fallback?: unknown): any;
        has(key: string): boolean;
        remove(key: string): this;
        clear(): this;
        keys(): string[];
        /** A path inside the game's save folder: 'save.json' at first. */
        file(): string;
        file(path: string): this;
        /** False if it failed, or if the file is damaged and `overwrite` is not set. */
        save(options?: { overwrite?: boolean }): boolean;
        /** False, changing nothing, if the file is missing or damaged. */
        load(): boolean;
        /** Why the last load or save failed. A missing file is no failure. */
        error(): string | null;
    }

    interface Api {
        readonly store: Store;
    }
}
