// Sight, fog of war, lamps and the horror effects. docs/light.md explains them. Radii are in
// cells, cones and arcs in degrees, and `facing` is an angle in the world: null is all round.

declare namespace Diorama {
    type LightView = 'isometric' | 'top' | 'side';
    type LitMode = 'auto' | 'point' | 'cell' | 'ground' | 'none';
    type Spark = 'wall' | 'hit' | 'kill' | 'friendly' | 'swing' | 'bladeHit' | 'bladeAbort';

    interface LightGrid {
        view?: LightView;
        /** A cell's width and height in the world. */
        tile?: Point | readonly number[];
        /** Where the first corner of cell (0, 0) is in the world. */
        origin?: Point | readonly number[];
        /** Rows of letters or of flags; or a function, with `cols` and `rows`. */
        walls?: readonly (string | readonly unknown[])[] | ((x: number, y: number) => unknown);
        /** The letters that are walls: '#'. */
        solid?: string;
        cols?: number;
        rows?: number;
        wallHeight?: number;
    }

    interface LightLook {
        enabled: boolean;
        sightDiscs: boolean;
        fog: boolean;
        sightBrightness: number;
        memoryLevel: number;
        fadeRate: number;
        cold: Color;
        warm: Color;
        tracerLength: number;
        /** In seconds. */
        muzzleTime: number;
        dreadAttack: number;
        dreadRelease: number;
        vignette: number;
        grain: number;
        heartbeat: number;
        kick: number;
        /** The width of a lamp in cells, which blurs the shadows of shapes. */
        softness: number;
    }

    interface LightCell { wall: boolean; seen: boolean; sight: number; level: number }
    interface Beam { facing?: number | null; radius?: number; cone?: number }
    interface Viewer extends Beam { halo?: number }
    interface Lamp extends Beam { color?: Color; strength?: number; flicker?: number }
    interface Threat {
        /** It is being fought, and so shows even in the dark. */
        engaged?: boolean;
        eyes?: Color | null;
        /** A share of the node's height. */
        eyeLevel?: number;
    }
    interface Burst { facing?: number | null; height?: number }
    interface Blade {
        facing?: number;
        height?: number;
        reach?: number;
        arc?: number;
        phase?: 'windUp' | 'strike' | 'recovery';
        progress?: number;
    }

    interface Attributes {
        viewer?: Viewer | boolean | null;
        lamp?: Lamp | boolean | null;
        threat?: Threat | boolean | null;
        lit?: LitMode | boolean;
        seeThrough?: boolean;
    }

    /** Options that are left out stay as they were, and false ends the role. */
    interface Selection {
        viewer(): boolean;
        viewer(options: Viewer | boolean | null): this;
        lamp(): boolean;
        lamp(options: Lamp | boolean | null): this;
        threat(): boolean;
        threat(options: Threat | boolean | null): this;
        lit(): LitMode;
        lit(mode: LitMode | boolean): this;
        /** Whether light and sight pass its footprint. */
        seeThrough(): boolean;
        seeThrough(on: boolean): this;
    }

    interface Light {
        map(grid: LightGrid | null): this;
        map(tilemap: string | Selection, options?: { view?: LightView; wallHeight?: number }): this;
        look(): LightLook;
        look(changes: Partial<LightLook>): this;
        toCell(place: Point): Point;
        toCell(place: Place): Point | undefined;
        toWorld(x: number, y: number): Point;
        toWorld(cell: Point): Point;
        cell(x: number, y: number): LightCell;
        cell(cell: Point): LightCell;
        wall(x: number, y: number, on?: boolean): this;
        wall(cell: Point, on?: boolean): this;
        reveal(x?: number, y?: number, w?: number, h?: number): this;
        forget(x?: number, y?: number, w?: number, h?: number): this;
        /** What was explored, as text for `$.store`; or brings that back. */
        explored(): string;
        explored(saved: string): this;
        shows(place: Place): boolean;
        lineOfSight(from: Place, to: Place): boolean;

        flash(place: Place, options?: Lamp & { ms?: number }): this;
        muzzle(place: Place, options?: Burst): this;
        spark(kind: Spark, place: Place, options?: Burst): this;
        tracer(muzzle: Place, bullet: Place, options?: { height?: number; color?: Color }): this;
        blade(place: Place, options?: Blade): this;
        kick(amount?: number): this;
        helpless(share: number): this;
        dread(): { level: number; heartRate: number; pulse: number; beats: number };
    }

    interface Api {
        readonly light: Light;
    }
}
