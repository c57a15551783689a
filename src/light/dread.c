/* Dread, the heart that follows it, and the camera's kick. */
#include "light/state.h"

#define DREAD_RANGE 12.0F /* cells: a threat further than this from every viewer is not felt */
#define CROWD 5.0F        /* threats at arm's length that make a whole crowd */
#define CALM_RATE 56.0F   /* beats a minute */
#define PANIC_RATE 156.0F
#define KICK_DECAY 14.0F /* per second */

static float nearness(const dio_light *light, dio_vec2 threat)
{
    float least = DREAD_RANGE * DREAD_RANGE;
    for (size_t i = 0; i < light->viewers.count; i++) {
        dio_vec2 at = light->viewers.items[i].position;
        float squared =
            (at.x - threat.x) * (at.x - threat.x) + (at.y - threat.y) * (at.y - threat.y);
        least = DIO_MIN(squared, least);
    }
    return 1 - sqrtf(least) / DREAD_RANGE;
}

static float dread_of(const dio_light *light, const dio_light_scene *scene)
{
    float nearest = 0, nearest_unseen = 0, crowd = 0;
    for (size_t i = 0; i < scene->threat_count; i++) {
        float near = nearness(light, scene->threats[i]);
        nearest = DIO_MAX(nearest, near);
        if (near > nearest_unseen && !dio_light_shows(light, scene->threats[i]))
            nearest_unseen = near;
        crowd += near / CROWD;
    }
    float helpless = dio_clamp(scene->helpless, 0, 1) * nearest;
    return DIO_MIN(
        0.3F * nearest + 0.45F * nearest_unseen + 0.25F * DIO_MIN(crowd, 1) + 0.25F * helpless, 1);
}

/* A thump that rises quickly from a phase of the beat, and dies away. */
static float thump(float phase, float start)
{
    float since = phase - start, fall = dio_clamp(1 - (since - 0.05F) / 0.22F, 0, 1);
    return dio_clamp(since / 0.05F, 0, 1) * fall * fall;
}

void dio_dread_update(dio_light *light, const dio_light_scene *scene, float seconds)
{
    dio_dread *dread = &light->dread;
    float gap = dread_of(light, scene) - dread->level;
    dread->level +=
        gap * dio_approach(gap > 0 ? light->look.dread_attack : light->look.dread_release, seconds);
    dread->heart_rate = CALM_RATE + (PANIC_RATE - CALM_RATE) * dread->level;
    float phase = light->beat_phase + dread->heart_rate / 60 * seconds;
    dread->beats += (uint32_t)phase;
    light->beat_phase = phase - floorf(phase);
    dread->pulse = thump(light->beat_phase, 0) + 0.6F * thump(light->beat_phase, 0.28F);
}

dio_dread dio_light_dread(const dio_light *light)
{
    return light->dread;
}

void dio_light_kick(dio_light *light, float amount)
{
    /* The strongest counts, so that a volley shakes no harder than a blow. */
    light->new_jolt = DIO_MAX(light->new_jolt, dio_clamp(amount, 0, 1000));
}

void dio_kick_update(dio_light *light, float seconds)
{
    float fading = light->jolt * (1 - dio_approach(KICK_DECAY, seconds));
    light->jolt = DIO_MAX(fading < 0.01F ? 0 : fading, light->new_jolt * (1 + light->dread.level));
    light->new_jolt = 0;
    float reach = light->look.enabled ? light->jolt * light->look.kick : 0;
    dio_vec2 way = dio_direction(dio_noise_share(0, 0, light->frame) * 2 * (float)DIO_PI);
    light->dread.kick = (dio_vec2){floorf(way.x * reach + 0.5F), floorf(way.y * reach + 0.5F)};
}
