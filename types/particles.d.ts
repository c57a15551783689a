// Particles. docs/particles.md describes them.

declare namespace Diorama {
    /** One value, or the ends of a range from which each particle draws its own. */
    type Spread = number | readonly number[];

    /** Also the attributes of `<particles>`. Angles are degrees, and `life` is milliseconds. */
    interface ParticleSettings {
        rate?: number;
        max?: number;
        life?: Spread;
        speed?: Spread;
        direction?: number;
        spread?: number;
        gravity?: number | Point | readonly number[];
        drag?: number;
        spin?: Spread;
        vary?: number;
        sizes?: number | readonly number[];
        colors?: string | readonly Color[];
        src?: Texture | null;
        shape?: 'dot' | 'square';
        seed?: number;
    }

    interface Selection {
        particles(): ParticleSettings | undefined;
        particles(changes: ParticleSettings): this;
        burst(count: number): this;
        /** Of all the selected emitters. */
        particleCount(): number;
    }
}
