/* The colour grade: black, cold half-light, the art's own colours, warm overexposure. */
#include "light/state.h"

#define TOP_GAIN 2.0F /* at the last step, in a channel that the warm cast keeps whole */

static const int half_of[3] = {0, 2, 1};

dio_ramp dio_ramp_of(const dio_light_look *look)
{
    int sight = (int)dio_clamp(look->sight_brightness * DIO_RAMP_TOP + 0.5F, 1, DIO_RAMP_TOP);
    int slope = (DIO_GAIN_ONE + sight / 2) / sight, above = DIO_MAX(DIO_RAMP_TOP - sight, 1);
    dio_ramp ramp = {.sight_step = sight};
    for (int channel = 0; channel < 3; channel++) {
        float lost = 1 - dio_channel(look->cold, channel);
        float top = DIO_MAX(TOP_GAIN * dio_channel(look->warm, channel), 1) * DIO_GAIN_ONE;
        int half = half_of[channel];
        ramp.slope[half] = (int16_t)slope;
        ramp.chill[half] = (int16_t)((float)slope * lost / (float)sight);
        ramp.heat[half] = (int16_t)ceilf((top - (float)(slope * DIO_RAMP_TOP)) / (float)above);
    }
    return ramp;
}

static int32_t twice(float value)
{
    return (int32_t)(value + 0.5F) * 0x10001;
}

dio_curve dio_curve_of(const dio_ramp *ramp)
{
    const int sight = ramp->sight_step * DIO_SHADE_STEP, above = DIO_MAX(DIO_SHADE_FULL - sight, 1);
    const int per_low = 32767 / sight, per_high = 32767 / above;
    /* Neither share quite reaches 1. */
    const float low = (float)(sight * per_low) / 32768, high = (float)(above * per_high) / 32768;
    dio_curve curve = {
        .sight = sight * 0x10001, .per_low = per_low * 0x10001, .per_high = per_high * 0x10001};
    for (int channel = 0; channel < 3; channel++) {
        int half = half_of[channel];
        float lost = (float)(ramp->chill[half] * ramp->sight_step) / (float)ramp->slope[half];
        float top = (float)(ramp->slope[half] * DIO_RAMP_TOP +
                            ramp->heat[half] * (DIO_RAMP_TOP - ramp->sight_step));
        curve.slope[channel] = twice(DIO_GAIN_ONE * (1 - lost) / low);
        curve.chill[channel] = twice(DIO_GAIN_ONE * lost / (low * low));
        curve.heat[channel] =
            twice((dio_clamp(top, DIO_GAIN_ONE, 16 * DIO_GAIN_MOST) - DIO_GAIN_ONE) / high);
    }
    return curve;
}
