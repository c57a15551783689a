// Characters that turn. docs/real2d.md explains them.

declare namespace Diorama {
    /** All of a pose but its yaw. Levels are clamped to 0...1. */
    interface Real2dState {
        /** Positive is seen from above. Beyond `max_pitch` it is an error, unless clamped. */
        pitch?: number | null;
        clampPitch?: boolean;
        blink?: number | null;
        /** The character's own left and right. Each eye closes by the greater of this and blink. */
        blinkL?: number | null;
        blinkR?: number | null;
        mouth?: number | null;
        /** To the right and down, up to a length of 1. */
        gaze?: Point | readonly [number, number] | null;
        expression?: string | null;
        expressionAmount?: number | null;
        /** An angle for each joint that swings, clockwise, up to 30 degrees. */
        pose?: Record<string, number> | null;
        /** Moves parts about the body's own axes, on top of what the clip does. */
        bend?: Record<string, Real2dBend> | null;
        /** All are worn at once. */
        skin?: string | readonly string[] | null;
        tint?: Record<string, Color> | null;
        hide?: string | readonly string[] | null;
        /** Holds a frame of a clip. `.play` runs one. */
        clip?: string | null;
        frame?: number;
        /** Keeps to the art's own grid and palette. */
        pixelArt?: boolean;
    }

    interface Real2dBend {
        /** Radians. It takes what hangs below the joint forward. */
        swing?: number;
        /** Radians. It takes what hangs below the joint to the character's left. */
        tilt?: number;
        /** Radians, the way of the yaw. */
        turn?: number;
        /** A shift, in pixels of the canvas. */
        left?: number;
        up?: number;
        forward?: number;
    }

    /** A joint or a landmark, in the world. */
    interface Real2dPoint extends Point {
        /** The same among the node's children. */
        local: Point;
        /** How far its part has turned in the picture, clockwise. */
        angle: number;
        /** Of its part: -1 is the farthest and 1 the nearest. */
        depth: number;
        /** False if the views nearby lack it, and its place is a guess. */
        drawn: boolean;
    }

    interface Real2dFrame extends Real2dState {
        yaw?: number | null;
        /** The picture's width, 128 to 1024. */
        scale?: number | null;
        /** Each stays on once it has been asked for. */
        validate?: boolean | null;
        provenance?: boolean | null;
    }

    interface Real2dInfo {
        stage: 'A-head-only' | 'baked';
        version: number;
        path: string;
        warning: string;
        canvas_w: number;
        canvas_h: number;
        max_pitch: number;
        expressions: string[];
        joints: string[];
        parts: string[];
        skins: string[];
        landmarks: string[];
        clips: Record<string, { frames: number; ms: number; loop: boolean }>;
        /** The canvas's width in the art's own pixels; 0 unless it is pixel art. */
        pixel_w: number;
        atlas_w: number;
        atlas_h: number;
        atlas_mutated: boolean;
        dim: number;
        rank: number;
        features: number;
        yaw_K: number;
        patches: number;
        rings: number;
        triangles: number;
        patch_ids: string[];
        patch_rects: Record<string, [number, number, number, number]>;

        /** From here on, of the last frame. */
        ok: boolean;
        last_error: string;
        canvas: number;
        pixels: number;
        sprite: number;
        yaw: number;
        patches_drawn: number;
        triangles_drawn: number;
        fold_rejects: number;
        pixels_tested: number;
        pixels_written: number;
        max_coverage: number;
        ms: Record<'clear' | 'evaluate' | 'raster' | 'composite' | 'encode' | 'upload', number>;
    }

    interface Real2dNodeState {
        yaw: number;
        pitch: number;
        blink: number;
        blinkL: number;
        blinkR: number;
        mouth: number;
        gaze: Readonly<Point>;
        expression: string | null;
        expressionAmount: number;
        pose: Readonly<Record<string, number>>;
        bend: Readonly<Record<string, Required<Real2dBend>>>;
        skin: readonly string[];
        tint: Readonly<Record<string, Color>>;
        hide: readonly string[];
        clip: string | null;
        clipFrame: number;
        pixelArt: boolean;
        /** The width of `sprite` and of `$.real2d.pixels`. */
        size: number;
        /** The width of the picture that the node has now, or 0. */
        drawnSize: number;
        /** How many pictures have been computed for it. */
        computed: number;
    }

    interface Real2dOrigin extends Point {
        patch: string;
        triangle: number;
        u: number;
        v: number;
        rgba: [number, number, number, number];
    }

    interface Real2dPatch {
        id: string;
        ring: number;
        gate: number;
        depth: number;
        dx: number;
        dy: number;
        sx: number;
        sy: number;
    }

    interface Real2d {
        /**
         * The same path gives the same id, and adds a user. With `width`, what nodes of that width
         * need is unpacked now, and not as they turn.
         */
        load(path: string, options?: { width?: number }): number;
        /** Returns a sprite id, which stays the same until the size changes. */
        frame(id: number, options?: Real2dFrame | null): number;
        /** A copy of the last frame: RGBA with straight alpha. */
        pixels(id: number): Uint8Array;
        info(id: number): Real2dInfo;
        provenance(id: number, x: number, y: number): Real2dOrigin | null;
        /** For each pixel, its patch's index plus 1, or 0. */
        provenanceMap(id: number): Uint16Array;
        patchWeights(id: number, yaw?: number): Real2dPatch[];
        atlasPixels(id: number): Uint8Array;
        /** Null brings back the file's own atlas. */
        debugSetAtlas(id: number, bytes?: ArrayBufferView | null): true;
        /** Frees it, whoever is using it. */
        dispose(id: number): boolean;
        handles(): Map<string, { id: number; users: number }>;
        /** Wraps an angle into [0, 2π). */
        yaw(radians?: number): number;
    }

    interface Api {
        real2d: Real2d;
    }

    interface Selection {
        real2dSrc(path: string): this;
        /** What the state leaves out is kept. */
        real2dPose(yaw?: number, state?: Real2dState): this;
        real2dPose(state: Real2dState): this;
        real2dYaw(yaw?: number): this;
        real2dSpin(radiansPerSecond: number): this;
        /** Faces along a direction on the screen: at once, or at `speed` radians a second. */
        real2dFace(x: number, y: number, options?: { speed?: number }): this;
        real2dFace(direction: Point | readonly [number, number], options?: { speed?: number }): this;
        /** Fixes the picture's width, 128 to 1024; null makes it that at which the node is drawn. */
        real2dSize(pixels: number | null): this;
        /** Leaves the clip, in `fade` milliseconds. */
        real2dRest(options?: { fade?: number }): this;
        /** Mixes a second clip in, in step with the one that plays. */
        real2dBlend(clip: string | null, weight?: number): this;
        /** The mouth follows what `$.sound.play` gave, until that ends; null closes it. */
        real2dSpeak(voice: Voice | null): this;
        real2dPoint(name: string): Real2dPoint | null;
        /** Makes nodes children that keep to a joint or a landmark; null lets them go. */
        real2dAttach(children: Selection | string, name: string | null): this;
        real2dReload(): this;
        real2dInfo(): (Real2dInfo & Real2dNodeState & { asset_id: number; frames: number }) | null;
        readonly real2d: Readonly<Real2dNodeState &
            { id: number; path: string; sprite: number; spin: number; frame: number }> | null;
    }
}
