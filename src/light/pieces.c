/* The queue of things that stand on the floor. */
#include "light/state.h"

void dio_light_add_piece(dio_light *light, dio_gfx *gfx, const dio_piece *piece)
{
    dio_rect area = piece->footing.area;
    dio_vec2 centre = dio_project_sound(&light->projection,
                                        (dio_vec2){area.x + area.w / 2, area.y + area.h / 2}, 0);
    dio_bounds box = dio_sprite_bounds(gfx, &piece->sprite);
    box = (dio_bounds){box.left + centre.x, box.top + centre.y, box.right + centre.x,
                       box.bottom + centre.y};
    if (!(box.right > 0 && box.bottom > 0 && box.left < light->view.x && box.top < light->view.y))
        return;
    if (!piece->unlit && !dio_footing_is_lit(light, &piece->footing)) return;
    if (!DIO_RESERVE(light->pieces, 1)) {
        light->out_of_memory = true;
        return;
    }
    dio_queued_piece *queued = &light->pieces.items[light->pieces.count++];
    queued->piece = *piece;
    queued->piece.sprite.position.x += centre.x;
    queued->piece.sprite.position.y += centre.y;
    queued->bounds = box;
}

static float depth_of(dio_projection_kind kind, dio_rect area)
{
    if (kind == DIO_ISOMETRIC) return area.x + area.y + (area.w + area.h) / 2;
    return kind == DIO_TOP_DOWN ? area.y + area.h : 0;
}

static const dio_turn *back_to_front(dio_light *light)
{
    size_t count = light->pieces.count;
    if (!dio_order_begin(&light->order, count)) return NULL;
    dio_projection_kind kind = light->projection.kind;
    bool any_long = false;
    for (size_t i = 0; i < count; i++) {
        const dio_rect *area = &light->pieces.items[i].piece.footing.area;
        any_long |= dio_is_long(area);
        dio_order_add(&light->order,
                      (dio_turn){{dio_order_key(depth_of(kind, *area))}, (uint32_t)i});
    }
    const dio_turn *turns = dio_order_end(&light->order);
    return any_long && kind == DIO_ISOMETRIC ? dio_order_by_overlap(light, turns, count) : turns;
}

void dio_light_draw_pieces(dio_light *light, dio_gfx *gfx)
{
    size_t count = light->pieces.count;
    const dio_turn *turns = count ? back_to_front(light) : NULL;
    light->out_of_memory |= count && !turns;
    for (size_t i = 0; turns && i < count; i++) {
        const dio_piece *piece = &light->pieces.items[turns[i].item].piece;
        /* An explored piece is drawn even if it is black, because it hides what is behind it. */
        if (piece->unlit)
            dio_light_lift(gfx);
        else
            dio_light_apply(light, gfx, &piece->footing);
        if (piece->draw) {
            dio_sprite placed = piece->sprite;
            piece->draw(piece->data, gfx, &placed);
        } else {
            dio_draw_sprite(gfx, &piece->sprite);
        }
    }
    light->pieces.count = 0;
    dio_light_lift(gfx);
}
