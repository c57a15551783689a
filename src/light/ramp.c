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

dio_curve dio_curve_of(const dio_ramp *ramp)
{
    float steps = (float)ramp->sight_step, sight = steps / DIO_RAMP_TOP;
    dio_curve curve = {.sight = sight};
    for (int channel = 0; channel < 3; channel++) {
        int half = half_of[channel];
        float lost = (float)ramp->chill[half] * steps / (float)ramp->slope[half];
        float top = (float)(ramp->slope[half] * DIO_RAMP_TOP +
                            ramp->heat[half] * (DIO_RAMP_TOP - ramp->sight_step)) *
                    DIO_GAIN_UNIT / DIO_GAIN_ONE;
        curve.slope[channel] = DIO_GAIN_UNIT * (1 - lost) / sight;
        curve.chill[channel] = DIO_GAIN_UNIT * lost / (sight * sight);
        if (sight < 1)
            curve.heat[channel] = (DIO_MIN(top, DIO_GAIN_MOST) - DIO_GAIN_UNIT) / (1 - sight);
    }
    return curve;
}
