#include "squad/rig.h"

#include "sound/sound.h"

#define RATE 24000
#define TICK_FRAMES (RATE / TICKS_PER_SECOND)

static dio_mixer *open_mixer(void)
{
    dio_mixer *mixer = dio_mixer_create(&(dio_mixer_desc){.rate = RATE, .offline = true}, NULL);
    assert_non_null(mixer);
    return mixer;
}

/* The loudest sample of the next ticks, on the left and on the right. */
static dio_vec2 listen_for(dio_mixer *mixer, int ticks)
{
    dio_vec2 peak = {0, 0};
    for (int tick = 0; tick < ticks; tick++) {
        float stereo[TICK_FRAMES][2];
        dio_mixer_render(mixer, &stereo[0][0], TICK_FRAMES);
        for (int i = 0; i < TICK_FRAMES; i++) {
            assert_true(isfinite(stereo[i][0]) && isfinite(stereo[i][1]));
            peak =
                (dio_vec2){fmaxf(peak.x, fabsf(stereo[i][0])), fmaxf(peak.y, fabsf(stereo[i][1]))};
        }
    }
    return peak;
}

TEST(every_clip_is_audible_and_none_clips)
{
    dio_mixer *mixer = open_mixer();
    for (clip_id id = 0; id < CLIP_COUNT; id++) {
        dio_sound clip = clip_create(mixer, id, NULL);
        dio_voice_play(mixer, &(dio_voice_desc){.sound = clip});
        float peak = listen_for(mixer, 120).x;
        if (peak < 0.05F || peak > 0.97F) fail_msg("clip %d peaks at %g", id, peak);
        assert_true(dio_sound_destroy(mixer, clip));
    }
    dio_mixer_destroy(mixer);
}

TEST(the_heart_beats_with_the_layer_and_louder_in_dread)
{
    game_rig *rig = rig_open(TWO_ROOMS);
    dio_mixer *mixer = open_mixer();
    squad_sound sound;
    assert_true(sound_open(&sound, mixer, NULL));
    assert_true(dio_sound_destroy(mixer, sound.clips[CLIP_DRONE]));
    assert_true(dio_sound_destroy(mixer, sound.clips[CLIP_STRINGS]));
    sound_follow(&sound, &rig->game, (dio_dread){.level = 1});
    assert_true(listen_for(mixer, 40).x == 0);
    sound_follow(&sound, &rig->game, (dio_dread){.beats = 1});
    float calm = listen_for(mixer, 40).x;
    sound_follow(&sound, &rig->game, (dio_dread){.level = 1, .beats = 2});
    assert_true(calm > 0.02F && listen_for(mixer, 40).x > 3 * calm);

    rig_tap(rig, DIO_KEY_M);
    sound_follow(&sound, &rig->game, (dio_dread){.level = 1, .beats = 3});
    listen_for(mixer, 2);
    assert_true(listen_for(mixer, 40).x == 0);
    dio_mixer_destroy(mixer);
    rig_close(rig);
}

TEST(a_monster_is_heard_from_its_side_of_the_screen)
{
    game_rig *rig = rig_open("#########\n#B.....C#\n#########\n");
    dio_mixer *mixer = open_mixer();
    squad_sound sound;
    assert_true(sound_open(&sound, mixer, NULL));
    assert_true(dio_sound_destroy(mixer, sound.clips[CLIP_DRONE]));
    rig_run(rig, 17);
    sound_follow(&sound, &rig->game, (dio_dread){0});
    dio_vec2 peak = listen_for(mixer, 40);
    assert_true(peak.y > 0.05F && peak.y > 1.3F * peak.x);
    dio_mixer_destroy(mixer);
    rig_close(rig);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_clip_is_audible_and_none_clips),
        cmocka_unit_test(the_heart_beats_with_the_layer_and_louder_in_dread),
        cmocka_unit_test(a_monster_is_heard_from_its_side_of_the_screen),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
