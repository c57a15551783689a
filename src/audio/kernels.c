#include "audio/kernels.h"

#include "base/wide.h"

#define KNEE 0.8F /* samples up to this size pass the limiter unchanged */

static void resample(float *out, const float *samples, int channels, int fraction, int step,
                     int frames)
{
    const uint32_t *bits = (const uint32_t *)samples;
    for (int i = 0; i < 2 * frames; i += LANES) {
        wide lane = wide_iota() + i;
        wide position = wide_min(lane >> 1, wide_splat(frames - 1)) * step + fraction;
        wide frame = position >> MIX_FRACTION_BITS, before, after;
        if (channels == 1) {
            before = wide_gather2(bits, frame, &after);
        } else {
            before = wide_gather(bits, frame * 2 + (lane & 1));
            after = wide_gather(bits + 2, frame * 2 + (lane & 1));
        }
        wide_f weight = wide_to_float(position - (frame << MIX_FRACTION_BITS)) *
                        (1.0F / (1 << MIX_FRACTION_BITS));
        wide_store(out + i, (wide)((wide_f)before + ((wide_f)after - (wide_f)before) * weight));
    }
}

WIDE_INLINE wide_f for_side(wide lane, const float sides[2])
{
    return (wide_f)wide_select(-(lane & 1), (wide)wide_splatf(sides[1]),
                               (wide)wide_splatf(sides[0]));
}

static void accumulate(float *sum, const float *in, const mix_ramp *gain, int frames)
{
    const mix_ramp ramp = *gain;
    for (int i = 0; i < 2 * frames; i += LANES) {
        wide lane = wide_iota() + i, sample = wide_load(in + i);
        sample &= wide_absf((wide_f)sample) < 1e6F;
        wide left = wide_max(MIX_RAMP_FRAMES - ramp.elapsed - (lane >> 1), wide_splat(0));
        wide_f to = for_side(lane, ramp.to);
        wide_f now = to + (for_side(lane, ramp.from) - to) *
                              (wide_to_float(left) * (1.0F / MIX_RAMP_FRAMES));
        wide_store(sum + i, (wide)((wide_f)wide_load(sum + i) + (wide_f)sample * now));
    }
}

static void limit(float *sum, int frames)
{
    for (int i = 0; i < 2 * frames; i += LANES) {
        wide sample = wide_load(sum + i);
        wide_f size = wide_absf((wide_f)sample), over = wide_maxf(size - KNEE, wide_splatf(0));
        size = wide_minf(size, wide_splatf(KNEE)) + (1 - KNEE) * (over / (over + (1 - KNEE)));
        wide_store(sum + i, (wide)size | (sample & INT32_MIN));
    }
}

const mix_kernels KERNEL(dio_mix_kernels) = {resample, accumulate, limit};
