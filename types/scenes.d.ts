// Scenes. docs/scenes.md describes them.

declare namespace Diorama {
    interface SceneParts {
        enter?($: Api, data: any): unknown;
        exit?($: Api): unknown;
        update?(dt: number, $: Api): unknown;
        render?($: Api): unknown;
    }

    interface SceneChange {
        transition?: 'none' | 'fade';
        ms?: number;
        color?: Color;
        /** For the scene's `enter`. */
        data?: unknown;
    }

    /** Changes take place at the start of the next tick, or half-way through their fade. */
    interface Scenes {
        add(name: string, scene: SceneParts | (($: Api, data: any) => unknown)): this;
        load(name: string, options?: SceneChange): this;
        restart(options?: SceneChange): this;
        push(name: string, options?: SceneChange): this;
        pop(options?: SceneChange): this;
        current(): string | null;
    }

    interface Api {
        readonly scene: Scenes;
    }
}
