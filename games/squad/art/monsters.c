/* The things in the dark. */
#include "art/clay.h"

static const material bone = {.color = DIO_RGB(212, 204, 180)};
static const material gore = {.color = DIO_RGB(150, 20, 28), .wet = true};
static const material hollow = {.color = DIO_RGB(22, 6, 10)};
static const material red_eye = {.color = DIO_RGB(255, 24, 12), .glows = true};

/* How far a monster draws back, below 0, or throws itself forward. */
static float thrust(const stance *at)
{
    return at->pose == POSE_WIND_UP          ? -1
           : at->pose == POSE_STRIKE         ? 1
           : at->pose == POSE_FOLLOW_THROUGH ? 0.5F
                                             : 0;
}

/* A patient on all fours, its elbows and knees above its back. */
void sculpt_crawler(clay *model, const stance *at)
{
    static const material skin = {DIO_RGB(178, 172, 156), DIO_RGB(144, 112, 112), false, false};
    float lunge = 4 * thrust(at), rear = at->pose == POSE_WIND_UP  ? 5
                                         : at->pose == POSE_STRIKE ? 3
                                                                   : 0;
    point3 hips = {lunge / 2 - 5, at->gait.x * 0.7F, 7.5F},
           chest = {lunge + 2, -hips.y, 6.5F + rear};
    clay_limb(model, hips, chest, 1.9F, 3.0F, &skin);
    for (int i = 0; i < 4; i++) {
        float along = (float)i / 3;
        point3 spine = {hips.x + (chest.x - hips.x) * along, hips.y * (1 - 2 * along),
                        hips.z + (chest.z - hips.z) * along + 2 + along};
        clay_limb(model, spine, AT(spine.x - 0.8F, spine.y, spine.z + 1.6F), 0.9F, 0.4F, &gore);
    }
    point3 head = {chest.x + 5, chest.y, chest.z + 1};
    clay_ball(model, head, 2.7F, &bone);
    clay_limb(model, AT(head.x + 1.5F, head.y, head.z - 1.5F),
              AT(head.x + 2, head.y, head.z - 3.4F - rear / 3), 1.4F, 1.0F, &gore);
    for (int i = -1; i <= 1; i += 2) {
        float side = (float)i, swing = 4 * side * at->gait.x, lift = 2.5F * side * at->gait.y;
        clay_ball(model, AT(head.x + 2.2F, head.y + 1.3F * side, head.z + 0.9F), 0.7F, &red_eye);
        point3 elbow = {chest.x + 1 + swing / 2, 6.5F * side, chest.z + 5};
        point3 hand = {chest.x + 6 + swing + rear / 2, 7.5F * side, fmaxf(-lift, 0) + rear * 1.8F};
        point3 knee = {hips.x - 1 - swing / 2, 6 * side, 12.5F},
               foot = {-10 - swing, 7 * side, fmaxf(lift, 0)};
        clay_limb(model, chest, elbow, 1.3F, 0.9F, &skin);
        clay_limb(model, elbow, hand, 0.9F, 0.5F, &skin);
        clay_limb(model, hips, knee, 1.4F, 0.9F, &skin);
        clay_limb(model, knee, foot, 0.9F, 0.5F, &skin);
        clay_ball(model, hand, 0.9F, &gore);
    }
}

/* Too tall and too thin, with a white face and fingers that reach the floor. */
void sculpt_lurker(clay *model, const stance *at)
{
    static const material hide = {DIO_RGB(74, 68, 88), DIO_RGB(50, 44, 62), true, false};
    static const material pale_eye = {.color = DIO_RGB(240, 8, 30), .glows = true};
    float lean = 3 + 4 * thrust(at), sway = at->gait.x * 0.8F;
    sculpt_legs(model, at, &(leg_build){18, 1.6F, 6.5F, 1.5F, 0.7F, &hide, &hide});
    point3 chest = {lean - 1, sway, 29}, head = {lean + 4, 1.5F * sway, 34.5F};
    clay_limb(model, AT(0, 0, 18), AT(-1, 0, 23), 2.0F, 1.2F, &hide);
    clay_limb(model, AT(-1, 0, 23), chest, 1.3F, 3.3F, &hide);
    for (int rib = 0; rib < 3; rib++) {
        float z = 29 - 2.2F * (float)rib, x = chest.x * (z - 23) / 6 + 2.6F - (float)rib * 0.7F;
        clay_limb(model, AT(x, sway - 2, z), AT(x, sway + 2, z), 0.5F, 0.5F, &bone);
    }
    clay_limb(model, chest, head, 1.2F, 1.0F, &hide);
    clay_limb(model, head, AT(head.x + 1, head.y, head.z - 4.2F), 2.8F, 1.4F, &bone);
    clay_limb(model, AT(head.x + 2.3F, head.y, head.z - 1.6F),
              AT(head.x + 2.1F, head.y, head.z - 4), 0.9F, 0.8F, &hollow);
    for (int i = -1; i <= 1; i += 2) {
        float side = (float)i, swing = -5 * side * at->gait.x;
        clay_ball(model, AT(head.x + 2.3F, head.y + 1.3F * side, head.z + 0.8F), 0.7F, &pale_eye);
        clay_limb(model, AT(head.x - 1, head.y + 1.6F * side, head.z + 2),
                  AT(head.x - 3.5F, head.y + 4 * side, head.z + 6.5F), 0.8F, 0.4F, &hide);
        point3 shoulder = {chest.x, sway + 4.2F * side, 30.5F};
        point3 hand = thrust(at) < 0   ? AT(3, 11 * side, 39)
                      : thrust(at) > 0 ? AT(lean + 11, 3 * side, 26 - 8 * (1 - thrust(at)))
                                       : AT(lean + 2 + swing, 6.5F * side, 12);
        point3 elbow = {(shoulder.x + hand.x) / 2 - 2.5F, 8 * side, (shoulder.z + hand.z) / 2};
        clay_limb(model, chest, shoulder, 1.6F, 1.4F, &hide);
        clay_limb(model, shoulder, elbow, 1.1F, 0.8F, &hide);
        clay_limb(model, elbow, hand, 0.8F, 0.8F, &hide);
        for (int finger = -1; finger <= 1; finger += 2)
            clay_limb(model, hand,
                      AT(hand.x + 2 + 1.6F * (float)finger, hand.y + (float)finger, hand.z - 6),
                      0.6F, 0.4F, &bone);
    }
}

/* A flayed mound of muscle that walks on its knuckles, with a mouth in its belly. */
void sculpt_hulk(clay *model, const stance *at)
{
    static const material muscle = {DIO_RGB(132, 84, 84), DIO_RGB(92, 40, 52), true, false};
    static const material fat = {DIO_RGB(156, 144, 120), DIO_RGB(130, 100, 90), false, false};
    static const material yellow_eye = {.color = DIO_RGB(255, 200, 40), .glows = true};
    float lean = 2.5F + 3.5F * thrust(at), roll = at->gait.x * 1.3F;
    sculpt_legs(model, at, &(leg_build){12, 4.2F, 4.5F, 3.6F, 2.5F, &muscle, &fat});
    clay_ball(model, AT(1, 0, 17), 7.2F, &fat);
    clay_limb(model, AT(7, 0, 19), AT(6.6F, 0, 13.5F), 2.2F, 1.8F, &hollow);
    for (int tooth = 0; tooth < 4; tooth++)
        clay_ball(model, AT(8.8F, tooth % 2 ? 1.1F : -1.1F, 19 - 1.6F * (float)tooth), 0.6F, &bone);
    clay_limb(model, AT(lean - 2, roll - 4, 26), AT(lean - 2, roll + 4, 26), 6.6F, 6.6F, &muscle);
    point3 head = {lean + 5.5F, roll, 27};
    clay_ball(model, head, 3.1F, &bone);
    clay_ball(model, AT(head.x + 1.4F, roll, head.z - 2.4F), 1.9F, &gore);
    for (int i = -1; i <= 1; i += 2) {
        float side = (float)i;
        clay_ball(model, AT(head.x + 2.6F, roll + 1.4F * side, head.z + 0.9F), 0.7F, &yellow_eye);
        point3 shoulder = {lean - 1, roll + 9 * side, 26};
        point3 fist = thrust(at) < 0   ? AT(1, 7 * side, 42)
                      : thrust(at) > 0 ? AT(17, 4.5F * side, 12 * thrust(at) - 2)
                                       : AT(6 - 4 * side * at->gait.x, 12 * side, 5);
        point3 elbow = {(shoulder.x + fist.x) / 2 - 2, 13 * side, (shoulder.z + fist.z) / 2};
        clay_limb(model, shoulder, elbow, 4.0F, 2.6F, &muscle);
        clay_limb(model, elbow, fist, 2.6F, 3.2F, &muscle);
        clay_ball(model, fist, 3.7F + 0.5F * side, &fat);
        for (int spike = 0; spike < 3; spike++) {
            point3 root = {lean - 3 - (float)(spike % 2) * 2,
                           roll + side * (2 + 3.4F * (float)spike), 31 - (float)spike};
            clay_limb(model, root, AT(root.x - 2.5F, root.y + side * (float)spike, root.z + 7),
                      1.4F, 0.4F, &bone);
        }
    }
}

/* A heap of sacs round a wet mouth. Its walk cycle is its breathing. */
void sculpt_nest(clay *model, const stance *at)
{
    static const material flesh = {DIO_RGB(146, 56, 72), DIO_RGB(96, 30, 56), true, false};
    static const material sac = {DIO_RGB(196, 150, 118), DIO_RGB(170, 96, 92), true, false};
    static const material ember = {.color = DIO_RGB(210, 230, 70), .glows = true};
    float breath = at->gait.y * 0.8F;
    clay_limb(model, AT(0, 0, 5), AT(0, 0, 17 + breath), 10 + breath / 2, 5.5F, &flesh);
    clay_ball(model, AT(1, 1, 20.5F + breath), 3.6F + breath / 2, &hollow);
    for (int i = 0; i < 9; i++) {
        dio_vec2 out = dio_direction(TURN * (float)i / 9),
                 bent = dio_direction(TURN * (float)i / 9 + 0.35F);
        float size = speckle(i, 0, 3), swell = (i % 2 ? at->gait.x : -at->gait.x) * 0.5F;
        clay_limb(model, AT(8 * out.x, 8 * out.y, 2),
                  AT((16 + 6 * size) * bent.x, (16 + 6 * size) * bent.y, 0), 2.6F, 0.6F, &flesh);
        point3 egg = {(9.5F - 3 * size) * out.x, (9.5F - 3 * size) * out.y, 4 + 9 * size};
        clay_ball(model, egg, 3.4F + swell, &sac);
        clay_ball(model, AT(egg.x + 2.4F * out.x, egg.y + 2.4F * out.y, egg.z + 1.2F),
                  1.3F + swell / 2, &ember);
        clay_limb(model, AT(4.6F * out.x, 4.6F * out.y, 20 + breath),
                  AT((3.5F + breath) * out.x, (3.5F + breath) * out.y, 27 + 2 * size), 1.1F, 0.4F,
                  &bone);
    }
}
