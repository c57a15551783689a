/* The clips of a Real2D node: their clocks, cross-fades and events. */
#include "world/real2d.h"

#include <diorama/math.h>

#include <string.h>

/* Six ticks of 1/60 s must reach a frame that starts at 1/10 s, though their sum falls just short.
 */
#define SLACK 1e-7

static double length_of(const dio_real2d_clip *clip)
{
    return clip->starts[clip->frames];
}

/* A clip of drawn frames alone changes only from step to step, and so does its picture. */
static float frame_of(const dio_real2d_clip *clip, double seconds)
{
    float frame = dio_real2d_clip_frame(clip, fmin(seconds + SLACK, length_of(clip) - SLACK));
    float steps = (float)clip->steps_per_frame;
    return clip->keyed ? frame : floorf(frame * steps) / steps;
}

void dio_r2d_player_pose(r2d_actor *actor)
{
    r2d_player *self = &actor->player;
    dio_real2d_pose *pose = actor->pose;
    const r2d_playing *now = &self->now;
    int count = 0;
    for (const r2d_playing *old = self->fading; old < self->fading + self->fading_count; old++)
        self->mixes[count++] =
            old->clip
                ? (dio_real2d_mix){old->clip->name, frame_of(old->clip, old->seconds), old->weight}
                : (dio_real2d_mix){NULL, 0, old->weight};
    float weight = self->fading_count ? now->weight : 1;
    if (self->blended && now->clip) {
        double seconds = now->seconds / length_of(now->clip) * length_of(self->blended);
        self->mixes[count++] = (dio_real2d_mix){
            self->blended->name, frame_of(self->blended, seconds), weight * self->blend};
    }
    pose->clip = now->clip ? now->clip->name : NULL;
    pose->frame = now->clip ? frame_of(now->clip, now->seconds) : 0;
    pose->mixes = self->mixes, pose->mix_count = count;
    actor->picture.changed = true;
}

static void begin_fade(r2d_player *self, double seconds)
{
    self->fade_seconds = seconds;
    if (seconds == 0) {
        self->fading_count = 0;
        return;
    }
    if (!self->fading_count) self->now.weight = 1;
    if (self->fading_count == R2D_MOST_FADING) { /* the oldest gives its weight to the next */
        self->fading[1].weight = fminf(self->fading[1].weight + self->fading[0].weight, 1);
        memmove(self->fading, self->fading + 1,
                (size_t)--self->fading_count * sizeof *self->fading);
    }
    self->fading[self->fading_count++] = self->now;
}

static void seek(r2d_player *self, double wanted)
{
    r2d_playing *now = &self->now;
    int frames = now->clip->frames;
    double frame = now->loops ? fmod(wanted, frames) : fmin(wanted, frames - 1e-3);
    const double *start = &now->clip->starts[(int)frame];
    now->seconds = start[0] + (start[1] - start[0]) * (frame - floor(frame));
    self->told = now->seconds - 2 * SLACK;
}

bool dio_node_real2d_seek(dio_world *world, dio_node node, float frame, dio_error *err)
{
    r2d_actor *actor = dio_r2d_actor_of(world, node, err);
    if (!actor) return false;
    if (!actor->player.now.clip)
        return dio_fail(err, NULL, 0, "the character has no frames until it plays a clip");
    if (!(frame >= 0) || !isfinite(frame))
        return dio_fail(err, NULL, 0, "the frame must be finite, and not below 0");
    seek(&actor->player, frame);
    dio_r2d_player_pose(actor);
    return true;
}

bool dio_node_real2d_play(dio_world *world, dio_node node, const dio_real2d_playback *playback,
                          dio_error *err)
{
    r2d_actor *actor = dio_r2d_actor_of(world, node, err);
    const dio_real2d_clip *clip = actor && playback->clip
                                      ? dio_real2d_find_clip(actor->character, playback->clip, err)
                                      : NULL;
    if (!actor || (playback->clip && !clip)) return false;
    if (!(playback->speed >= 0 && playback->fade_seconds >= 0 && playback->frame >= 0) ||
        !isfinite(playback->speed + playback->fade_seconds + playback->frame))
        return dio_fail(err, NULL, 0,
                        "the speed, the fade and the frame must be finite, and not below 0");
    r2d_player *self = &actor->player;
    r2d_playing *now = &self->now;
    bool ended = clip && !now->loops && now->seconds >= length_of(clip);
    if (clip != now->clip || ended) {
        begin_fade(self, playback->fade_seconds);
        *now = (r2d_playing){.clip = clip};
        self->told = -1;
    }
    if (clip) {
        now->speed = playback->speed;
        now->loops =
            playback->loop == DIO_REAL2D_AS_BAKED ? clip->loops : playback->loop == DIO_REAL2D_LOOP;
    }
    if (clip && playback->seek) seek(self, playback->frame);
    dio_node_set(world, node, DIO_NODE_PLAYING, clip != NULL);
    dio_r2d_player_pose(actor);
    return true;
}

bool dio_node_real2d_blend(dio_world *world, dio_node node, const char *clip, float weight,
                           dio_error *err)
{
    r2d_actor *actor = dio_r2d_actor_of(world, node, err);
    const dio_real2d_clip *found =
        actor && clip ? dio_real2d_find_clip(actor->character, clip, err) : NULL;
    if (!actor || (clip && !found)) return false;
    actor->player.blended = found;
    actor->player.blend = dio_clamp(weight, 0, 1);
    dio_r2d_player_pose(actor);
    return true;
}

static void post(dio_world *world, dio_node node, const r2d_actor *actor, int kind, int event)
{
    int number = 0;
    while (dio_real2d_clip_name(actor->character, number) != actor->player.now.clip->name) number++;
    dio_component_post(world, &dio_real2d_component,
                       (dio_world_event){kind, (uint32_t)event, node, .value = number});
}

static void post_events(dio_world *world, dio_node node, r2d_actor *actor, double until)
{
    r2d_player *self = &actor->player;
    const dio_real2d_clip *clip = self->now.clip;
    for (int i = 0; i < clip->event_count; i++) {
        double at = clip->starts[clip->events[i].frame];
        if (at > self->told && at <= until + SLACK)
            post(world, node, actor, DIO_REAL2D_CLIP_EVENT, i);
    }
    self->told = until + SLACK;
}

/* Returns whether it has come to its end, or round to its start. */
static bool advance(r2d_playing *self, double seconds)
{
    double length = length_of(self->clip);
    self->seconds += seconds * self->speed;
    if (self->seconds + SLACK < length) return false;
    self->seconds = self->loops ? fmax(fmod(self->seconds + SLACK, length) - SLACK, 0) : length;
    return true;
}

static void step_fade(r2d_player *self, double seconds)
{
    float left = 1 - self->now.weight;
    self->now.weight += (float)(seconds / self->fade_seconds);
    if (self->now.weight >= 1 - 1e-5F) self->fading_count = 0;
    for (r2d_playing *old = self->fading; old < self->fading + self->fading_count; old++) {
        old->weight *= (1 - self->now.weight) / left;
        if (old->clip) advance(old, seconds);
    }
}

void dio_r2d_player_step(dio_world *world, dio_node node, r2d_actor *actor, double seconds)
{
    r2d_player *self = &actor->player;
    r2d_playing *now = &self->now;
    bool runs = now->clip && now->speed > 0 && dio_node_get(world, node, DIO_NODE_PLAYING) != 0;
    if (!runs && !self->fading_count) return;
    if (self->fading_count) step_fade(self, seconds);
    if (runs && advance(now, seconds)) {
        post_events(world, node, actor, length_of(now->clip));
        if (now->loops) {
            self->told = -1;
        } else {
            post(world, node, actor, DIO_REAL2D_CLIP_ENDED, 0);
            dio_node_set(world, node, DIO_NODE_PLAYING, 0);
        }
    }
    if (runs) post_events(world, node, actor, now->seconds);
    dio_r2d_player_pose(actor);
}

void dio_r2d_player_swap(r2d_actor *actor)
{
    r2d_player *self = &actor->player;
    const dio_real2d_clip **clips[] = {&self->now.clip, &self->blended};
    for (size_t i = 0; i < DIO_COUNT(clips); i++)
        if (*clips[i]) *clips[i] = dio_real2d_find_clip(actor->character, (*clips[i])->name, NULL);
    self->fading_count = 0;
    dio_r2d_player_pose(actor);
}

uint64_t dio_r2d_player_hash(const r2d_player *player, uint64_t hash)
{
    return DIO_HASH_NUMBERS(hash, player->now.seconds, player->now.speed, player->now.loops,
                            player->told, player->fading_count ? player->fade_seconds : 0);
}
