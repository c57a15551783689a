/* Opening and closing the device. */
#include "gfx/gpu/gpu.h"

#include <SDL3/SDL.h>
#include <stdlib.h>

bool dio_gpu_fail(dio_error *err, const char *action)
{
    return dio_fail(err, NULL, 0, "GPU: cannot %s: %s", action, SDL_GetError());
}

dio_gpu *dio_gpu_of(dio_renderer *renderer)
{
    return renderer->draw == dio_gpu_draw ? (dio_gpu *)renderer : NULL;
}

SDL_GPUDevice *dio_gpu_device(const dio_gpu *gpu)
{
    return gpu->device;
}

SDL_GPUSampler *dio_gpu_sampler(const dio_gpu *gpu, dio_filter filter)
{
    return gpu->samplers[filter];
}

SDL_GPUShader *dio_gpu_create_shader(dio_gpu *gpu, const dio_gpu_shader_desc *desc, dio_error *err)
{
    SDL_GPUShaderCreateInfo info = {
        .code = desc->spirv,
        .code_size = desc->size,
        .entrypoint = "main",
        .format = SDL_GPU_SHADERFORMAT_SPIRV,
        .stage = desc->stage,
        .num_samplers = desc->samplers,
        .num_storage_buffers = desc->storage_buffers,
        .num_uniform_buffers = desc->uniform_buffers,
    };
    SDL_GPUShader *shader = SDL_CreateGPUShader(gpu->device, &info);
    if (!shader) dio_gpu_fail(err, "create a shader");
    return shader;
}

static void finish(dio_renderer *self)
{
    dio_gpu_wait(dio_gpu_of(self), NULL); /* a lost device fails the next pass too */
}

static void destroy(dio_renderer *self)
{
    dio_gpu *gpu = dio_gpu_of(self);
    if (gpu->device) {
        finish(self);
        if (gpu->window) SDL_ReleaseWindowFromGPUDevice(gpu->device, gpu->window);
        if (gpu->start.canvas) self->release(self, gpu->start.canvas);
        dio_pipelines_release(&gpu->pipelines, gpu->device);
        for (size_t i = 0; i < DIO_COUNT(gpu->samplers); i++)
            SDL_ReleaseGPUSampler(gpu->device, gpu->samplers[i]);
        for (size_t i = 0; i < DIO_COUNT(gpu->depths); i++)
            SDL_ReleaseGPUTexture(gpu->device, gpu->depths[i].texture);
        SDL_ReleaseGPUTexture(gpu->device, gpu->backdrop.texture);
        SDL_ReleaseGPUTexture(gpu->device, gpu->atlas.page.texture);
        SDL_ReleaseGPUTransferBuffer(gpu->device, gpu->staging);
        SDL_ReleaseGPUTransferBuffer(gpu->device, gpu->readback);
        SDL_ReleaseGPUBuffer(gpu->device, gpu->stream);
        SDL_ReleaseGPUBuffer(gpu->device, gpu->storage);
        SDL_DestroyGPUDevice(gpu->device);
    }
    SDL_QuitSubSystem(SDL_INIT_VIDEO);
    dio_surface_destroy(gpu->start.canvas);
    free(gpu->stamps.items);
    free(gpu->moved.items);
    free(gpu);
}

/* Where the answer is plainly no, asking SDL would make Wayland's library print errors. */
static bool may_have_display(void)
{
#ifdef SDL_PLATFORM_LINUX
    return SDL_WasInit(SDL_INIT_VIDEO) || SDL_getenv("DISPLAY") || SDL_getenv("WAYLAND_DISPLAY");
#else
    return true;
#endif
}

/* SDL loads Vulkan through its video driver, even for a device that never has a window. */
static bool start_video(void)
{
    /* Left to itself, SDL turns Ctrl-C into an event, which a program with no window never reads.
     */
    SDL_SetHintWithPriority(SDL_HINT_NO_SIGNAL_HANDLERS, "1", SDL_HINT_DEFAULT);
    if (may_have_display() && SDL_InitSubSystem(SDL_INIT_VIDEO)) return true;
    SDL_SetHintWithPriority(SDL_HINT_VIDEO_DRIVER, "offscreen", SDL_HINT_OVERRIDE);
    bool started = SDL_InitSubSystem(SDL_INIT_VIDEO);
    SDL_ResetHint(SDL_HINT_VIDEO_DRIVER);
    return started;
}

static SDL_GPUDevice *open_device(bool hardware_only)
{
    const struct {
        const char *name;
        bool value;
    } options[] = {
        {SDL_PROP_GPU_DEVICE_CREATE_SHADERS_SPIRV_BOOLEAN, true},
        {SDL_PROP_GPU_DEVICE_CREATE_VULKAN_REQUIRE_HARDWARE_ACCELERATION_BOOLEAN, hardware_only},
        {SDL_PROP_GPU_DEVICE_CREATE_DEBUGMODE_BOOLEAN, false},
        {SDL_PROP_GPU_DEVICE_CREATE_VERBOSE_BOOLEAN, false},
        /* Features that we never use, and that some small cards lack. */
        {SDL_PROP_GPU_DEVICE_CREATE_FEATURE_ANISOTROPY_BOOLEAN, false},
        {SDL_PROP_GPU_DEVICE_CREATE_FEATURE_CLIP_DISTANCE_BOOLEAN, false},
        {SDL_PROP_GPU_DEVICE_CREATE_FEATURE_INDIRECT_DRAW_FIRST_INSTANCE_BOOLEAN, false},
    };
    SDL_PropertiesID properties = SDL_CreateProperties();
    for (size_t i = 0; i < DIO_COUNT(options); i++)
        SDL_SetBooleanProperty(properties, options[i].name, options[i].value);
    /* The offscreen driver logs a remark about surfaces, which it will never be asked for. */
    SDL_LogPriority priority = SDL_GetLogPriority(SDL_LOG_CATEGORY_APPLICATION);
    SDL_SetLogPriority(SDL_LOG_CATEGORY_APPLICATION, SDL_LOG_PRIORITY_WARN);
    SDL_GPUDevice *device = SDL_CreateGPUDeviceWithProperties(properties);
    SDL_SetLogPriority(SDL_LOG_CATEGORY_APPLICATION, priority);
    SDL_DestroyProperties(properties);
    return device;
}

static SDL_GPUSampler *create_sampler(SDL_GPUDevice *device, SDL_GPUFilter filter)
{
    SDL_GPUSamplerCreateInfo info = {
        .min_filter = filter,
        .mag_filter = filter,
        .address_mode_u = SDL_GPU_SAMPLERADDRESSMODE_CLAMP_TO_EDGE,
        .address_mode_v = SDL_GPU_SAMPLERADDRESSMODE_CLAMP_TO_EDGE,
        .address_mode_w = SDL_GPU_SAMPLERADDRESSMODE_CLAMP_TO_EDGE,
    };
    return SDL_CreateGPUSampler(device, &info);
}

static bool set_up(dio_gpu *gpu, bool hardware_only, dio_error *err)
{
    gpu->device = open_device(hardware_only);
    if (!gpu->device) return dio_fail(err, NULL, 0, "no GPU device: %s", SDL_GetError());
    gpu->renderer.device = SDL_GetStringProperty(SDL_GetGPUDeviceProperties(gpu->device),
                                                 SDL_PROP_GPU_DEVICE_NAME_STRING, "GPU");
    gpu->samplers[DIO_FILTER_NEAREST] = create_sampler(gpu->device, SDL_GPU_FILTER_NEAREST);
    gpu->samplers[DIO_FILTER_LINEAR] = create_sampler(gpu->device, SDL_GPU_FILTER_LINEAR);
    if (!gpu->samplers[DIO_FILTER_NEAREST] || !gpu->samplers[DIO_FILTER_LINEAR])
        return dio_gpu_fail(err, "create a sampler");
    dio_pipelines_init(&gpu->pipelines, gpu->device);
    return true;
}

dio_renderer *dio_gpu_create(bool hardware_only, dio_error *err)
{
    if (hardware_only && !dio_may_have_graphics_card()) {
        dio_fail(err, NULL, 0, "no GPU device: there is no graphics card");
        return NULL;
    }
    dio_gpu *gpu = calloc(1, sizeof *gpu);
    if (!gpu) {
        dio_fail(err, NULL, 0, "out of memory");
        return NULL;
    }
    if (!start_video()) {
        dio_fail(err, NULL, 0, "no GPU device: %s", SDL_GetError());
        free(gpu);
        return NULL;
    }
    gpu->renderer = (dio_renderer){
        .draw = dio_gpu_draw,
        .start = dio_gpu_start,
        .download = dio_gpu_download,
        .release = dio_gpu_release,
        .finish = finish,
        .attach = dio_gpu_attach,
        .present = dio_gpu_present,
        .open_compute = dio_gpu_open_compute,
        .destroy = destroy,
    };
    if (set_up(gpu, hardware_only, err)) return &gpu->renderer;
    destroy(&gpu->renderer);
    return NULL;
}
