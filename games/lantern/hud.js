// What is shown over the island during a night.
import { bearing, distance, onScreen } from './island.js';

export const GOLD = '#ffd257', CREAM = '#fff3da', PLATE = '#141a2ee0';
const HELP = 'Arrows or WASD: walk      Space: flare      Esc: pause      M: mute';

/** @param {number} seconds */
export function clock(seconds) {
    const tenths = Math.floor(seconds * 10);
    return `${Math.floor(tenths / 600)}:${(tenths % 600 / 10).toFixed(1).padStart(4, '0')}`;
}

export const helpLine = () =>
    $('<rect>', { x: 640, y: 694, w: 640, h: 32, cornerRadius: 16, color: PLATE }).appendTo($.ui)
        .append($('<text>', { text: HELP, fontSize: 17, color: CREAM }));

export class Hud {
    /** @param {number} beacons */
    constructor(beacons) {
        const root = this.root = $('<group>').appendTo($.ui);
        /** @param {string} tag @param {Diorama.Attributes} attributes */
        const add = (tag, attributes) => $(tag, attributes).appendTo(root);
        const plate = { color: PLATE, cornerRadius: 14, y: 44, h: 56 };
        add('<rect>', { ...plate, x: 156, w: 280 });
        add('<sprite>', { src: 'art/oil.png', x: 48, y: 42 }).scale(0.85);
        this.oil = add('<ui.bar>', { x: 178, y: 44, w: 204, h: 20, max: 100 });
        add('<rect>', { ...plate, x: 640, w: beacons * 46 + 24 });
        this.fires = Array.from({ length: beacons }, (_, i) => add('<sprite>', {
            src: 'art/beacon.png', x: 640 + (i - (beacons - 1) / 2) * 46, y: 44, color: '#889',
        }).scale(0.42));
        add('<rect>', { ...plate, x: 1200, w: 128 });
        this.time = add('<text>', { x: 1200, y: 44, fontSize: 24, color: CREAM });
        this.notice = add('<group>', { x: 640, y: 644 });
        root.append(helpLine());
        this.heat = $('<ui.bar>', { w: 96, h: 14, color: '#ff9838', layer: 1, lit: false })
            .appendTo($.world).hide();
        this.pointer = $('<sprite>', { src: 'art/arrow.png', layer: 1, lit: false });
    }

    /** @param {string} text */
    say(text) {
        this.notice.children().remove();
        const w = $.gfx.measureText(text, 22)[0] + 44;
        this.notice.append($('<rect>', { w, h: 46, cornerRadius: 23, color: PLATE }));
        this.notice.append($('<text>', { text, fontSize: 22, color: GOLD }));
        this.hideAt = $.time.now() + 4.5;
    }

    /** @param {Diorama.Point | undefined} beacon @param {number} heat */
    showHeat(beacon, heat) {
        this.heat.visible(!!beacon).value(heat);
        if (beacon) this.heat.at(beacon.x, beacon.y - 112);
    }

    /** @param {number} index */
    markBurning(index) {
        this.fires[index].color('white').scale(0.8).tween({ scaleX: 0.42, scaleY: 0.42 }, 400)
            .append($('<glow>', { y: -34, w: 130, h: 130, color: '#ff9838' }));
    }

    /**
     * @param {number} oil @param {number} seconds
     * @param {Diorama.Point} from @param {Diorama.Point[]} goals of which the nearest is pointed at
     */
    show(oil, seconds, from, goals) {
        this.oil.value(oil).color(oil < 25 ? '#e8484a' : '#f0b53c');
        this.time.text(clock(seconds));
        this.notice.alpha(Math.min(Math.max(((this.hideAt ?? 0) - $.time.now()) * 2, 0), 1));
        const goal = goals.reduce((a, b) => (distance(from, a) < distance(from, b) ? a : b));
        const way = bearing(from, goal), out = 150 + Math.sin(seconds * 5) * 6;
        this.pointer.at(from.x + Math.cos(way) * out, from.y - 24 + Math.sin(way) * out * 0.8)
            .angle(onScreen(way)).alpha(Math.min(Math.max(distance(from, goal) - 2.5, 0), 0.9));
    }

    remove() {
        this.root.remove();
        this.heat.remove();
        this.pointer.remove();
    }
}
