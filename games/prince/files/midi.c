/* Standard MIDI Files, as far as the game's music uses them. */
#include "files/recordings.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_TRACKS = 64, FIRST_BEAT_MICROSECONDS = 500000, SMPTE_DIVISION = 0x8000 };
enum { NOTE_OFF = 0x80, NOTE_ON = 0x90, PROGRAM = 0xc0, PRESSURE = 0xd0 };
enum { EXCLUSIVE = 0xf0, META = 0xff, META_END = 0x2f, META_TEMPO = 0x51 };

typedef struct reader {
    const uint8_t *next, *end;
    bool damaged;
    uint8_t status; /* of a track: it runs on from one event to the next */
    uint64_t due;   /* of a track: the time of its next event, in the file's ticks */
} reader;

typedef struct conductor {
    pr_recording *recording;
    uint32_t beat_microseconds;
} conductor;

static reader take_bytes(reader *in, size_t count)
{
    if (count > (size_t)(in->end - in->next)) {
        in->damaged = true;
        count = 0;
    }
    in->next += count;
    return (reader){in->next - count, in->next, .damaged = in->damaged};
}

static uint32_t take_number(reader *in, size_t size)
{
    uint32_t number = 0;
    for (reader part = take_bytes(in, size); part.next < part.end;)
        number = number << 8 | *part.next++;
    return number;
}

static uint32_t take_varying(reader *in)
{
    uint32_t number = 0;
    for (int i = 0; i < 4; i++) {
        uint32_t byte = take_number(in, 1);
        number = number << 7 | (byte & 127);
        if (byte < 128) return number;
    }
    in->damaged = true;
    return 0;
}

static void add(conductor *out, uint8_t action, int channel, int value, int velocity)
{
    pr_recording *recording = out->recording;
    recording->notes[recording->count++] =
        (pr_note){recording->seconds, value, action, (uint8_t)channel, (uint8_t)velocity};
}

static void read_long_event(reader *track, int status, conductor *out)
{
    uint32_t type = status == META ? take_number(track, 1) : 0;
    reader body = take_bytes(track, take_varying(track));
    const uint8_t *bytes = body.next;
    size_t size = (size_t)(body.end - bytes);
    if (type == META_END) track->next = track->end;
    if (type == META_TEMPO && size == 3) out->beat_microseconds = take_number(&body, 3);
    if (status == EXCLUSIVE && size == 7 && !memcmp(bytes, "\0\0\x34", 3) && bytes[3] <= 1 &&
        bytes[4] == 0)
        add(out, PR_NOTE_TRANSPOSE, 0, bytes[5] < 128 ? bytes[5] : bytes[5] - 256, 0);
}

static void read_event(reader *track, conductor *out)
{
    int status = track->status;
    if (track->next < track->end && *track->next >= NOTE_OFF) status = *track->next++;
    if (status >= EXCLUSIVE) {
        read_long_event(track, status, out);
        return;
    }
    track->status = (uint8_t)status;
    track->damaged |= status == 0;
    int kind = status & 0xf0, channel = status & 15, value = (int)take_number(track, 1) & 127;
    int velocity = kind == PROGRAM || kind == PRESSURE ? 0 : (int)take_number(track, 1) & 127;
    if (track->damaged) return;
    if (kind == PROGRAM) add(out, PR_NOTE_PROGRAM, channel, value, 0);
    if (kind == NOTE_ON || kind == NOTE_OFF)
        add(out, kind == NOTE_ON && velocity ? PR_NOTE_ON : PR_NOTE_OFF, channel, value, velocity);
}

static reader *earliest(reader *tracks, size_t count)
{
    reader *best = NULL;
    for (reader *track = tracks; track < tracks + count; track++)
        if (track->next < track->end && (!best || track->due < best->due)) best = track;
    return best;
}

bool pr_decode_midi(const char *path, const uint8_t *bytes, size_t size, pr_recording *recording,
                    dio_error *err)
{
    if (size < 4 || memcmp(bytes, "MThd", 4) != 0)
        return dio_fail(err, path, 0, "a tune is not a MIDI file");
    reader file = {.next = bytes + 4, .end = bytes + size}, tracks[MAX_TRACKS];
    reader header = take_bytes(&file, take_number(&file, 4));
    take_number(&header, 2); /* the format */
    uint32_t count = take_number(&header, 2), division = take_number(&header, 2);
    if (header.damaged || count > MAX_TRACKS || !division || division >= SMPTE_DIVISION)
        return dio_fail(err, path, 0, "a tune's MIDI header is damaged, or has over %d tracks",
                        MAX_TRACKS);
    for (uint32_t i = 0; i < count; i++) {
        take_number(&file, 4); /* "MTrk" */
        tracks[i] = take_bytes(&file, take_number(&file, 4));
        if (file.damaged) return dio_fail(err, path, 0, "track %u of a tune ends early", i + 1);
        if (tracks[i].next < tracks[i].end) tracks[i].due = take_varying(&tracks[i]);
    }

    /* An event takes two bytes at least. */
    recording->notes = calloc(size / 2, sizeof *recording->notes);
    if (!recording->notes) return dio_fail(err, path, 0, "out of memory");
    conductor out = {recording, FIRST_BEAT_MICROSECONDS};
    uint64_t now = 0;
    for (reader *track = earliest(tracks, count); track; track = earliest(tracks, count)) {
        recording->seconds += (double)(track->due - now) * out.beat_microseconds / 1e6 / division;
        now = track->due;
        read_event(track, &out);
        if (track->next < track->end) track->due += take_varying(track);
        if (track->damaged)
            return dio_fail(err, path, 0, "a tune is damaged at its byte %td", track->next - bytes);
    }
    return true;
}
