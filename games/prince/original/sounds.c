#include "original/sounds.h"

enum { FIRST_RESOURCE = 10000, BANK_RESOURCE = 1 };

static const float sample_volume = 0.7F;

/* Where the version for a sound card belongs; NULL if there never was one. */
static const char *usual_group(int sound)
{
    switch (sound) {
    case PR_SOUND_UNUSED_31:
    case PR_SOUND_UNUSED_34:
    case PR_SOUND_UNUSED_42:
    case PR_SOUND_BEEP: return NULL;
    case PR_SOUND_SCREAM:
    case PR_SOUND_DOOR_SLAMS:
    case PR_SOUND_DOOR_GRINDS:
    case PR_SOUND_GULP: return "DIGISND3";
    case PR_SOUND_DOOR_CREAKS: return "DIGISND2";
    default:
        return sound <= PR_SOUND_FOOTSTEP               ? "DIGISND1"
               : sound <= PR_SOUND_TUNE_VIZIER_DEFEATED ? "MIDISND1"
               : sound <= PR_SOUND_SPIKES               ? "DIGISND2"
                                                        : "MIDISND2";
    }
}

static bool load_sound(pr_resources *resources, int sound, pr_recording *recording, dio_error *err)
{
    static const char *const early[] = {"MIDISND1", "DIGISND3", "DIGISND1", "IBM_SND1", NULL};
    static const char *const late[] = {"MIDISND2", "DIGISND2", "IBM_SND2", NULL};
    for (const char *const *group = sound < PR_SOUND_SKELETON_RISES ? early : late; *group;
         group++) {
        pr_resource resource;
        pr_search search = pr_find_resource(resources, *group, FIRST_RESOURCE + sound,
                                            PR_RESOURCE_BYTES, &resource, err);
        if (search != PR_MISSING)
            return search == PR_FOUND && pr_decode_recording(&resource, recording, err);
    }
    return true;
}

bool pr_load_sounds(pr_sounds *sounds, pr_resources *resources, dio_error *warning, dio_error *err)
{
    pr_resource bank;
    if (pr_find_resource(resources, "PRINCE", BANK_RESOURCE, PR_RESOURCE_BYTES, &bank, err) !=
            PR_FOUND ||
        !pr_decode_bank(&bank, &sounds->bank, err))
        return false;
    for (int sound = PR_SOUND_COUNT - 1; sound >= 0; sound--) {
        pr_recording *recording = &sounds->recordings[sound];
        if (!load_sound(resources, sound, recording, err)) return false;
        if (recording->kind == PR_RECORDING_SPEAKER && usual_group(sound))
            dio_fail(warning, NULL, 0,
                     "%s.DAT is missing or incomplete, so some sounds are beeps or silent: copy it "
                     "from your copy of the game",
                     usual_group(sound));
    }
    return true;
}

bool pr_attach_sounds(pr_sounds *sounds, dio_mixer *mixer, dio_error *err)
{
    sounds->mixer = mixer;
    for (int sound = 0; sound < PR_SOUND_COUNT; sound++) {
        const pr_recording *recording = &sounds->recordings[sound];
        if (!recording->samples) continue;
        dio_sound_desc desc = {recording->samples, recording->count, 1, recording->rate};
        sounds->sampled[sound] = dio_sound_create(mixer, &desc, err);
        if (!sounds->sampled[sound].id) return false;
    }
    return true;
}

dio_voice pr_play_sound(pr_sounds *sounds, uint8_t sound)
{
    const pr_recording *recording = &sounds->recordings[sound];
    if (recording->samples) {
        bool rattle = sound >= PR_SOUND_RATTLE_1 && sound <= PR_SOUND_RATTLE_3;
        float pitch = rattle ? dio_random_range(&sounds->random, 10500, 11500) / 11000 : 1;
        return dio_voice_play(sounds->mixer, &(dio_voice_desc){.sound = sounds->sampled[sound],
                                                               .volume = sample_volume,
                                                               .pitch = pitch});
    }
    dio_voice_stop(sounds->mixer, sounds->band_voice);
    pr_band_start(&sounds->band, &sounds->bank, recording, dio_mixer_get_info(sounds->mixer).rate);
    sounds->band_voice = dio_voice_play(
        sounds->mixer, &(dio_voice_desc){.synthesiser = pr_band_play, .user = &sounds->band});
    return sounds->band_voice;
}

void pr_free_sounds(pr_sounds *sounds)
{
    if (sounds->mixer) dio_voice_stop(sounds->mixer, sounds->band_voice);
    for (int sound = 0; sound < PR_SOUND_COUNT; sound++) {
        if (sounds->mixer) dio_sound_destroy(sounds->mixer, sounds->sampled[sound]);
        pr_free_recording(&sounds->recordings[sound]);
    }
}
