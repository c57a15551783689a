#include "app/replay.h"

#include "app/clock.h"

#include <diorama/file.h>
#include <diorama/math.h>

#include <string.h>

#define MAGIC "DIOREPL\n"
#define VERSION 1
#define MAX_FILE_SIZE ((size_t)256 << 20)

enum { MAGIC_SIZE = 8, HEADER_SIZE = 40, TICK_SIZE = 2, EVENT_SIZE = 17, HASH_SIZE = 8 };
enum { NOTE_MARK = 2, NOTE_SIZE = 5 }; /* a tick starts with 0 or 1 */
_Static_assert(DIO_MAX_EVENTS <= UINT8_MAX, "a tick's count of events is one byte");

typedef union float_bits {
    float value;
    uint32_t bits;
} float_bits;

typedef union double_bits {
    double value;
    uint64_t bits;
} double_bits;

/* Little-endian, into room that has been reserved. */
static void put(dio_replay *replay, uint64_t value, int size)
{
    for (int i = 0; i < size; i++) replay->bytes.items[replay->bytes.count++] = value >> 8 * i;
}

static uint64_t take(dio_replay *replay, int size)
{
    uint64_t value = 0;
    for (int i = 0; i < size; i++)
        value |= (uint64_t)replay->bytes.items[replay->cursor++] << 8 * i;
    return value;
}

static uint64_t checksum(const dio_replay *replay)
{
    return dio_hash(DIO_HASH_START, replay->bytes.items, replay->bytes.count);
}

/* Leaves room for the notes and checksum too, so that what has been recorded can always be saved.
 */
static bool reserve(dio_replay *replay, size_t size, dio_error *err)
{
    size += replay->notes.count + HASH_SIZE;
    if (replay->bytes.count + size > MAX_FILE_SIZE)
        return dio_fail(err, replay->path, 0, "the recording has reached its limit of %zu MB",
                        MAX_FILE_SIZE >> 20);
    return DIO_RESERVE(replay->bytes, size) || dio_fail(err, replay->path, 0, "out of memory");
}

bool dio_replay_begin(dio_replay *replay, const char *path, const dio_run_start *start,
                      dio_error *err)
{
    *replay = (dio_replay){.path = path};
    if (!reserve(replay, (size_t)1 << 20, err)) return false;
    for (int i = 0; i < MAGIC_SIZE; i++) put(replay, MAGIC[i], 1);
    put(replay, VERSION, 4);
    put(replay, start->size.width, 2);
    put(replay, start->size.height, 2);
    put(replay, (double_bits){start->tick_rate}.bits, 8);
    put(replay, start->seed, 8);
    put(replay, start->content, 8);
    return true;
}

bool dio_replay_add_tick(dio_replay *replay, const dio_input *input, dio_error *err)
{
    if (!reserve(replay, TICK_SIZE + input->event_count * EVENT_SIZE + HASH_SIZE, err))
        return false;
    replay->cursor = replay->bytes.count;
    put(replay, false, 1); /* whether a hash follows the events */
    put(replay, input->event_count, 1);
    for (int i = 0; i < input->event_count; i++) {
        const dio_event *event = &input->events[i];
        put(replay, event->kind, 1);
        put(replay, event->key, 2);
        put(replay, event->player, 1);
        put(replay, event->axis, 1);
        put(replay, event->character, 4);
        put(replay, (float_bits){event->x}.bits, 4);
        put(replay, (float_bits){event->y}.bits, 4);
    }
    return true;
}

void dio_replay_add_hash(dio_replay *replay, uint64_t hash)
{
    replay->bytes.items[replay->cursor] = true;
    put(replay, hash, HASH_SIZE);
}

bool dio_replay_add_note(dio_replay *replay, const void *bytes, size_t size, dio_error *err)
{
    /* The running tick has yet to add its hash. */
    if (!reserve(replay, NOTE_SIZE + DIO_MIN(size, MAX_FILE_SIZE) + HASH_SIZE, err)) return false;
    if (!DIO_RESERVE(replay->notes, NOTE_SIZE + size))
        return dio_fail(err, replay->path, 0, "out of memory");
    uint8_t *note = replay->notes.items + replay->notes.count;
    note[0] = NOTE_MARK;
    for (int i = 1; i < NOTE_SIZE; i++) note[i] = size >> 8 * (i - 1);
    if (size) memcpy(note + NOTE_SIZE, bytes, size);
    replay->notes.count += NOTE_SIZE + size;
    return true;
}

const void *dio_replay_take_note(dio_replay *replay, size_t *size)
{
    size_t left = replay->notes_end - replay->next_note;
    if (left < NOTE_SIZE) return NULL;
    const uint8_t *note = replay->bytes.items + replay->next_note;
    *size = 0;
    for (int i = 1; i < NOTE_SIZE; i++) *size |= (size_t)note[i] << 8 * (i - 1);
    if (note[0] != NOTE_MARK || *size > left - NOTE_SIZE) return NULL;
    replay->next_note += NOTE_SIZE + *size;
    return note + NOTE_SIZE;
}

bool dio_replay_save(dio_replay *replay, dio_error *err)
{
    size_t ticks_end = replay->bytes.count;
    for (size_t i = 0; i < replay->notes.count; i++) put(replay, replay->notes.items[i], 1);
    put(replay, checksum(replay), HASH_SIZE);
    bool saved = dio_file_write(replay->path, replay->bytes.items, replay->bytes.count, err);
    replay->bytes.count = ticks_end;
    return saved;
}

static dio_event take_event(dio_replay *replay)
{
    dio_event event;
    event.kind = (dio_event_kind)take(replay, 1);
    event.key = (dio_key)take(replay, 2);
    event.player = (int)take(replay, 1);
    event.axis = (dio_axis)take(replay, 1);
    event.character = (uint32_t)take(replay, 4);
    event.x = (float_bits){.bits = take(replay, 4)}.value;
    event.y = (float_bits){.bits = take(replay, 4)}.value;
    return event;
}

static bool check_tick(dio_replay *replay)
{
    size_t left = replay->bytes.count - replay->cursor;
    if (left < TICK_SIZE) return false;
    size_t hashes = take(replay, 1), events = take(replay, 1);
    if (hashes > 1 || events > DIO_MAX_EVENTS ||
        left < TICK_SIZE + events * EVENT_SIZE + hashes * HASH_SIZE)
        return false;
    for (size_t i = 0; i < events; i++) {
        dio_event event = take_event(replay);
        if (!dio_event_valid(&event)) return false;
    }
    replay->cursor += hashes * HASH_SIZE;
    return true;
}

/* Checks what kind of file it is and that it is whole, and drops the checksum. */
static bool check_wrapping(dio_replay *replay, dio_error *err)
{
    const char *path = replay->path;
    size_t size = replay->bytes.count;
    if (size < MAGIC_SIZE || memcmp(replay->bytes.items, MAGIC, MAGIC_SIZE) != 0)
        return dio_fail(err, path, 0, "is not a Diorama replay");
    if (size < HEADER_SIZE + HASH_SIZE) return dio_fail(err, path, 0, "is damaged: it ends early");
    replay->cursor = MAGIC_SIZE;
    unsigned version = (unsigned)take(replay, 4);
    if (version != VERSION)
        return dio_fail(err, path, 0,
                        "is a replay of version %u, and this release reads version %d", version,
                        VERSION);
    replay->cursor = replay->bytes.count = size - HASH_SIZE;
    if (take(replay, HASH_SIZE) != checksum(replay))
        return dio_fail(err, path, 0, "is damaged or cut short: its checksum does not match");
    replay->cursor = MAGIC_SIZE + 4;
    return true;
}

bool dio_replay_load(dio_replay *replay, const char *path, dio_run_start *start, dio_error *err)
{
    *replay = (dio_replay){.path = path};
    replay->bytes.items = dio_file_read(path, MAX_FILE_SIZE, &replay->bytes.count, err);
    return replay->bytes.items && dio_replay_check(replay, start, err);
}

bool dio_replay_check(dio_replay *replay, dio_run_start *start, dio_error *err)
{
    const char *path = replay->path;
    if (!check_wrapping(replay, err)) return false;

    start->size.width = (int)take(replay, 2);
    start->size.height = (int)take(replay, 2);
    start->tick_rate = (double_bits){.bits = take(replay, 8)}.value;
    start->seed = take(replay, 8);
    start->content = take(replay, 8);
    if (!dio_size_valid(start->size) || !dio_tick_rate_valid(start->tick_rate))
        return dio_fail(err, path, 0, "is damaged: its size or tick rate is out of range");

    for (size_t tick = 1;
         !dio_replay_ended(replay) && replay->bytes.items[replay->cursor] != NOTE_MARK; tick++)
        if (!check_tick(replay)) return dio_fail(err, path, 0, "is damaged at tick %zu", tick);
    replay->next_note = replay->cursor;
    replay->notes_end = replay->bytes.count;
    for (size_t size; replay->next_note < replay->notes_end;)
        if (!dio_replay_take_note(replay, &size))
            return dio_fail(err, path, 0, "is damaged after its last tick");
    replay->next_note = replay->bytes.count = replay->cursor;
    replay->cursor = HEADER_SIZE;
    return true;
}

bool dio_replay_ended(const dio_replay *replay)
{
    return replay->cursor == replay->bytes.count;
}

bool dio_replay_play_tick(dio_replay *replay, dio_input *input, uint64_t *hash)
{
    bool hashed = take(replay, 1);
    for (uint64_t events = take(replay, 1); events > 0; events--) {
        dio_event event = take_event(replay);
        dio_input_apply(input, &event);
    }
    if (hashed) *hash = take(replay, HASH_SIZE);
    return hashed;
}
