#include <diorama/cpu.h>

#include <SDL3/SDL_cpuinfo.h>

bool dio_simd_supported(dio_simd level)
{
    switch (level) {
    case DIO_SIMD_AUTO:
    case DIO_SIMD_SCALAR: return true;
#if defined(__x86_64__)
    case DIO_SIMD_SSE4: return SDL_HasSSE41();
    case DIO_SIMD_AVX2: return SDL_HasAVX2();
    case DIO_SIMD_AVX512: /* SDL knows only the foundation, and the kernels use three extensions */
        return SDL_HasAVX512F() && __builtin_cpu_supports("avx512bw") &&
               __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vl");
#elif defined(__aarch64__)
    case DIO_SIMD_NEON: return true;
#endif
    default: return false;
    }
}
