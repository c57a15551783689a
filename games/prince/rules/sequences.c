#include "rules/sequences.h"

#include "rules/figure.h"

/* clang-format off */
#define SHOW(frame)          {PR_OP_SHOW, frame, 0}
#define FORWARD(units)       {PR_OP_FORWARD, (uint8_t)(units), 0}
#define DOWN(pixels)         {PR_OP_DOWN, (uint8_t)(pixels), 0}
#define ACTION(name)         {PR_OP_ACTION, PR_ACTION_##name, 0}
#define SPEED(forward, down) {PR_OP_SPEED, (uint8_t)(forward), (uint8_t)(down)}
#define THEN(name)           {PR_OP_JOIN, PR_SEQ_##name, 0}
#define JOIN(name, step)     {PR_OP_JOIN, PR_SEQ_##name, step}
#define IF_SLOW_FALL(name)   {PR_OP_JOIN_IF_SLOW_FALL, PR_SEQ_##name, 0}
#define REPEAT(steps)        {PR_OP_REPEAT, steps, 0}
#define DO(name)             {PR_OP_##name, 0, 0}

static const pr_step run_in[] = {ACTION(MOVE), JOIN(RUN_START, 10)};
static const pr_step run_start[] = {
    ACTION(MOVE), SHOW(1), SHOW(2), SHOW(3), SHOW(4), FORWARD(8), SHOW(5), FORWARD(3), SHOW(6),
    FORWARD(3), SHOW(7), FORWARD(5), SHOW(8), FORWARD(1), DO(FOOTSTEP), SHOW(9), FORWARD(2),
    SHOW(10), FORWARD(4), SHOW(11), FORWARD(5), SHOW(12), FORWARD(2), DO(FOOTSTEP), SHOW(13),
    FORWARD(3), SHOW(14), FORWARD(4), REPEAT(18)};
static const pr_step stand[] = {ACTION(STAND), SHOW(15), REPEAT(2)};
static const pr_step guard_relax[] = {ACTION(MOVE), THEN(GUARD_IDLE)};
static const pr_step guard_idle[] = {SHOW(166), REPEAT(1)};
static const pr_step skeleton_rises[] = {
    ACTION(RECOVER), FORWARD(10), SHOW(177), SHOW(177), FORWARD(-7), DOWN(-2), SHOW(178),
    FORWARD(5), DOWN(2), SHOW(166), FORWARD(-1), THEN(FENCING_STANCE)};
static const pr_step guard_on_guard[] = {THEN(FENCING_STANCE)};
static const pr_step unsheathe[] = {
    ACTION(MOVE), FORWARD(2), SHOW(207), SHOW(208), FORWARD(2), SHOW(209), FORWARD(2), SHOW(210),
    FORWARD(3), THEN(FENCING_STANCE)};
static const pr_step fencing_stance[] = {
    ACTION(MOVE), DO(NOISE), SHOW(158), SHOW(170), SHOW(171), REPEAT(1)};
static const pr_step wounded[] = {
    ACTION(RECOVER), SPEED(-1, 0), SHOW(172), FORWARD(-1), DOWN(1), SHOW(173), FORWARD(-1),
    SHOW(174), FORWARD(-1), DOWN(2), FORWARD(-2), DOWN(1), FORWARD(-5), DOWN(-4),
    JOIN(THRUST_PRINCE, 8)};
static const pr_step fence_forward_opponent[] = {
    ACTION(MOVE), SPEED(1, 0), FORWARD(2), SHOW(163), FORWARD(4), SHOW(164), SHOW(165),
    THEN(FENCING_STANCE)};
static const pr_step fence_forward_prince[] = {
    ACTION(MOVE), SPEED(1, 0), FORWARD(6), SHOW(164), SHOW(165), THEN(FENCING_STANCE)};
static const pr_step fence_backward[] = {
    ACTION(MOVE), SPEED(-1, 0), FORWARD(-3), SHOW(160), FORWARD(-2), SHOW(157),
    THEN(FENCING_STANCE)};
static const pr_step thrust_opponent[] = {
    ACTION(MOVE), SPEED(-1, 0), SHOW(168), THEN(THRUST_PRINCE)};
static const pr_step thrust_prince[] = {
    ACTION(MOVE), SHOW(151), ACTION(MOVE), SHOW(152), SHOW(153), SHOW(154), ACTION(RECOVER),
    SHOW(155), ACTION(MOVE), SHOW(156), SHOW(157), THEN(FENCING_STANCE)};
static const pr_step thrust_blocked[] = {ACTION(MOVE), SHOW(167), JOIN(THRUST_PRINCE, 6)};
static const pr_step riposte[] = {SHOW(162), JOIN(THRUST_PRINCE, 2)};
static const pr_step parry[] = {SHOW(169), SHOW(150), THEN(FENCING_STANCE)};
static const pr_step parry_after_blocked[] = {SHOW(159), SHOW(160), JOIN(PARRY, 1)};
static const pr_step touch_down_armed[] = {ACTION(MOVE), DO(JOLT_HERE), THEN(FENCING_STANCE)};
static const pr_step rebound_armed_front[] = {ACTION(RECOVER), FORWARD(-8), THEN(FENCING_STANCE)};
static const pr_step rebound_armed_back[] = {
    ACTION(RECOVER), SHOW(160), SHOW(157), THEN(FENCING_STANCE)};
static const pr_step fence_about_face[] = {
    ACTION(RECOVER), DO(REVERSE), FORWARD(5), THEN(FENCE_BACKWARD)};
static const pr_step guard_about_face[] = {
    ACTION(RECOVER), DO(REVERSE), FORWARD(18), THEN(GUARD_RELAX)};
static const pr_step jump_standing[] = {
    ACTION(MOVE), SHOW(16), SHOW(17), FORWARD(2), SHOW(18), FORWARD(2), SHOW(19), FORWARD(2),
    SHOW(20), FORWARD(2), SHOW(21), FORWARD(2), SHOW(22), FORWARD(7), SHOW(23), FORWARD(9),
    SHOW(24), FORWARD(5), DOWN(-6), SHOW(25), FORWARD(1), DOWN(6), SHOW(26), FORWARD(4),
    DO(JOLT_HERE), DO(FOOTSTEP), SHOW(27), FORWARD(-3), SHOW(28), FORWARD(5), SHOW(29),
    DO(FOOTSTEP), SHOW(30), SHOW(31), SHOW(32), SHOW(33), FORWARD(1), THEN(STAND)};
static const pr_step jump_running[] = {
    ACTION(MOVE), DO(FOOTSTEP), SHOW(34), FORWARD(5), SHOW(35), FORWARD(6), SHOW(36), FORWARD(3),
    SHOW(37), FORWARD(5), DO(FOOTSTEP), SHOW(38), FORWARD(7), SHOW(39), FORWARD(12), DOWN(-3),
    SHOW(40), FORWARD(8), DOWN(-9), SHOW(41), FORWARD(8), DOWN(-2), SHOW(42), FORWARD(4), DOWN(11),
    SHOW(43), FORWARD(4), DOWN(3), SHOW(44), FORWARD(5), DO(JOLT_HERE), DO(FOOTSTEP),
    JOIN(RUN_START, 10)};
static const pr_step duck_from_run[] = {
    ACTION(MOVE), FORWARD(1), SHOW(107), FORWARD(2), FORWARD(2), SHOW(108), FORWARD(2), SHOW(109),
    FORWARD(2), SHOW(109), FORWARD(2), SHOW(109), REPEAT(1)};
static const pr_step crouch_shuffle[] = {
    ACTION(MOVE), FORWARD(1), SHOW(110), SHOW(111), FORWARD(2), SHOW(112), FORWARD(2), SHOW(108),
    FORWARD(2), SHOW(109), REPEAT(1)};
static const pr_step turn_and_unsheathe[] = {
    ACTION(TURN), DO(REVERSE), FORWARD(6), SHOW(45), FORWARD(1), SHOW(46), THEN(UNSHEATHE)};
static const pr_step turn_around[] = {
    ACTION(TURN), DO(REVERSE), FORWARD(6), SHOW(45), FORWARD(1), SHOW(46), FORWARD(2), SHOW(47),
    FORWARD(-1), SHOW(48), FORWARD(1), SHOW(49), FORWARD(-2), SHOW(50), SHOW(51), SHOW(52),
    THEN(STAND)};
static const pr_step run_out_of_turn[] = {ACTION(MOVE), FORWARD(-1), JOIN(RUN_START, 1)};
static const pr_step skid_turn[] = {
    ACTION(MOVE), FORWARD(1), SHOW(53), FORWARD(1), DO(FOOTSTEP), SHOW(54), FORWARD(8), SHOW(55),
    DO(FOOTSTEP), SHOW(56), FORWARD(7), SHOW(57), FORWARD(3), SHOW(58), FORWARD(1), SHOW(59),
    SHOW(60), FORWARD(2), SHOW(61), FORWARD(-1), SHOW(62), SHOW(63), SHOW(64), FORWARD(-1),
    SHOW(65), FORWARD(-14), DO(REVERSE), JOIN(RUN_START, 23)};
static const pr_step topple_backward[] = {
    ACTION(START_FALL), DOWN(-1), SHOW(102), FORWARD(-2), DOWN(6), SHOW(103), FORWARD(-2), DOWN(9),
    SHOW(104), FORWARD(-1), DOWN(12), SHOW(105), FORWARD(-3), SPEED(0, 15), THEN(PLUMMET)};
static const pr_step guard_topple_backward[] = {
    ACTION(START_FALL), DOWN(-1), FORWARD(-2), SHOW(102), FORWARD(-3), DOWN(6), SHOW(103),
    FORWARD(-3), DOWN(9), SHOW(104), FORWARD(-2), DOWN(12), SHOW(105), FORWARD(-3), SPEED(0, 15),
    THEN(PLUMMET)};
static const pr_step guard_topple_forward[] = {
    ACTION(START_FALL), FORWARD(1), DOWN(-1), SHOW(102), FORWARD(2), DOWN(6), SHOW(103),
    FORWARD(-1), DOWN(9), SHOW(104), DOWN(12), SHOW(105), FORWARD(-2), SPEED(1, 15), THEN(PLUMMET)};
static const pr_step walk_off_edge[] = {
    ACTION(START_FALL), FORWARD(1), DOWN(3), IF_SLOW_FALL(WALK_OFF_EDGE_SLOW), SHOW(102),
    FORWARD(2), DOWN(6), SHOW(103), FORWARD(-1), DOWN(9), SHOW(104), DOWN(12), SHOW(105),
    FORWARD(-2), SPEED(1, 15), THEN(PLUMMET)};
static const pr_step slide_down_wall[] = {FORWARD(-1), DOWN(-3), JOIN(WALK_OFF_EDGE, 4)};
static const pr_step walk_off_edge_further[] = {FORWARD(1), THEN(WALK_OFF_EDGE)};
static const pr_step walk_off_edge_slow[] = {
    SHOW(102), FORWARD(2), DOWN(3), SHOW(103), FORWARD(-1), DOWN(4), SHOW(104), DOWN(5), SHOW(105),
    FORWARD(-2), SPEED(1, 6), THEN(PLUMMET)};
static const pr_step jump_short_standing[] = {
    ACTION(START_FALL), FORWARD(1), DOWN(3), SHOW(102), FORWARD(2), DOWN(6), SHOW(103), FORWARD(1),
    DOWN(9), SHOW(104), FORWARD(2), DOWN(12), SHOW(105), SPEED(2, 15), THEN(PLUMMET)};
static const pr_step jump_short_running[] = {
    ACTION(START_FALL), FORWARD(1), DOWN(3), SHOW(102), FORWARD(3), DOWN(6), SHOW(103), FORWARD(2),
    DOWN(9), SHOW(104), FORWARD(3), DOWN(12), SHOW(105), SPEED(3, 15), THEN(PLUMMET)};
static const pr_step reach_ledge_straight[] = {
    ACTION(MOVE), SHOW(67), SHOW(68), SHOW(69), SHOW(70), SHOW(71), SHOW(72), SHOW(73), SHOW(74),
    SHOW(75), SHOW(76), SHOW(77), ACTION(HANG), SHOW(78), SHOW(79), SHOW(80), THEN(HANG_SWINGING)};
static const pr_step reach_ledge_forward[] = {
    ACTION(MOVE), SHOW(67), SHOW(68), SHOW(69), SHOW(70), SHOW(71), SHOW(72), SHOW(73), SHOW(74),
    SHOW(75), SHOW(76), SHOW(77), ACTION(HANG), FORWARD(1), SHOW(78), FORWARD(2), SHOW(79),
    FORWARD(1), SHOW(80), THEN(HANG_SWINGING)};
static const pr_step reach_ledge_backward[] = {
    ACTION(MOVE), SHOW(67), SHOW(68), SHOW(69), SHOW(70), SHOW(71), SHOW(72), SHOW(73), SHOW(74),
    SHOW(75), SHOW(76), FORWARD(-1), SHOW(77), ACTION(HANG), FORWARD(-2), SHOW(78), FORWARD(-1),
    SHOW(79), FORWARD(-1), SHOW(80), THEN(HANG_SWINGING)};
static const pr_step hang_swinging[] = {
    ACTION(HANG), SHOW(91), SHOW(90), SHOW(89), SHOW(88), SHOW(87), SHOW(87), SHOW(87), SHOW(88),
    SHOW(89), SHOW(90), SHOW(91), SHOW(92), SHOW(93), SHOW(94), SHOW(95), SHOW(96), SHOW(97),
    SHOW(98), SHOW(99), SHOW(97), SHOW(96), SHOW(95), SHOW(94), SHOW(93), SHOW(92), SHOW(91),
    SHOW(90), SHOW(89), SHOW(88), SHOW(87), SHOW(88), SHOW(89), SHOW(90), SHOW(91), SHOW(92),
    SHOW(93), SHOW(94), SHOW(95), SHOW(96), SHOW(95), SHOW(94), SHOW(93), SHOW(92),
    THEN(DROP_AND_LAND)};
static const pr_step hang_still[] = {
    ACTION(HANG_STILL), SHOW(92), SHOW(93), SHOW(93), SHOW(92), SHOW(92), SHOW(91), REPEAT(1)};
static const pr_step pull_up_blocked[] = {
    SHOW(135), SHOW(136), SHOW(137), SHOW(137), SHOW(138), SHOW(138), SHOW(138), SHOW(138),
    SHOW(137), SHOW(136), SHOW(135), FORWARD(-7), THEN(DROP_AND_LAND)};
static const pr_step lower_over_edge[] = {
    ACTION(MOVE), SHOW(148), SHOW(145), SHOW(144), SHOW(143), SHOW(142), SHOW(141), FORWARD(-5),
    DOWN(63), DO(ROW_DOWN), ACTION(START_FALL), SHOW(140), SHOW(138), SHOW(136), SHOW(91),
    ACTION(HANG), JOIN(HANG_SWINGING, 2)};
static const pr_step pull_up[] = {
    ACTION(MOVE), SHOW(135), SHOW(136), SHOW(137), SHOW(138), SHOW(139), SHOW(140), FORWARD(5),
    DOWN(-63), DO(ROW_UP), SHOW(141), SHOW(142), SHOW(143), SHOW(144), SHOW(145), SHOW(146),
    SHOW(147), SHOW(148), ACTION(RECOVER), SHOW(149), ACTION(MOVE), SHOW(118), SHOW(119),
    FORWARD(1), THEN(STAND)};
static const pr_step drop_and_land[] = {
    SHOW(81), SHOW(82), ACTION(RECOVER), SHOW(83), ACTION(MOVE), DO(JOLT_HERE), DO(NOISE), SHOW(84),
    SHOW(85), FORWARD(3), THEN(STAND)};
static const pr_step let_go_and_fall[] = {
    ACTION(START_FALL), SHOW(81), DOWN(6), SHOW(81), DOWN(9), SHOW(81), DOWN(12), FORWARD(2),
    SPEED(0, 12), THEN(PLUMMET)};
static const pr_step plummet[] = {ACTION(FREE_FALL), SHOW(106), REPEAT(1)};
static const pr_step run_halt[] = {
    ACTION(MOVE), SHOW(53), FORWARD(2), DO(FOOTSTEP), SHOW(54), FORWARD(7), SHOW(55), DO(FOOTSTEP),
    SHOW(56), FORWARD(2), SHOW(49), FORWARD(-2), SHOW(50), SHOW(51), SHOW(52), THEN(STAND)};
static const pr_step hop_to_ceiling[] = {
    ACTION(MOVE), SHOW(67), SHOW(68), SHOW(69), SHOW(70), SHOW(71), SHOW(72), SHOW(73), SHOW(74),
    SHOW(75), SHOW(76), SHOW(77), SHOW(78), ACTION(STAND), DO(JOLT_ABOVE), SHOW(79),
    THEN(DROP_AND_LAND)};
static const pr_step hop_in_open[] = {
    ACTION(MOVE), SHOW(67), SHOW(68), SHOW(69), SHOW(70), SHOW(71), SHOW(72), SHOW(73), SHOW(74),
    SHOW(75), SHOW(76), SHOW(77), SHOW(78), SHOW(79), DOWN(-4), SHOW(79), DOWN(-2), SHOW(79),
    SHOW(79), DOWN(2), SHOW(79), DOWN(4), THEN(DROP_AND_LAND)};
static const pr_step catch_ledge[] = {ACTION(START_FALL), SHOW(80), THEN(HANG_SWINGING)};
static const pr_step rebound_standing[] = {
    ACTION(RECOVER), FORWARD(-4), SHOW(50), SHOW(51), SHOW(52), THEN(STAND)};
static const pr_step rebound_in_air[] = {
    ACTION(RECOVER), FORWARD(1), DOWN(3), IF_SLOW_FALL(REBOUND_IN_AIR_SLOW), SHOW(102), FORWARD(2),
    DOWN(6), SHOW(103), FORWARD(-1), DOWN(9), SHOW(104), DOWN(12), SHOW(105), FORWARD(-2),
    SPEED(0, 15), THEN(PLUMMET)};
static const pr_step rebound_in_air_slow[] = {
    SHOW(102), FORWARD(2), DOWN(3), SHOW(103), FORWARD(-1), DOWN(4), SHOW(104), DOWN(5), SHOW(105),
    FORWARD(-2), SPEED(0, 6), THEN(PLUMMET)};
static const pr_step rebound_from_jump[] = {
    ACTION(RECOVER), FORWARD(-1), DOWN(-4), SHOW(102), FORWARD(-1), DOWN(3), FORWARD(-3), DOWN(1),
    DO(JOLT_HERE), FORWARD(1), DO(FOOTSTEP), SHOW(107), FORWARD(2), SHOW(108), DO(FOOTSTEP),
    SHOW(109), THEN(RISE_FROM_CROUCH)};
static const pr_step probe_edge[] = {
    SHOW(121), FORWARD(1), SHOW(122), SHOW(123), FORWARD(2), SHOW(124), FORWARD(4), SHOW(125),
    FORWARD(3), SHOW(126), FORWARD(-4), SHOW(86), DO(FOOTSTEP), DO(JOLT_HERE), FORWARD(-4),
    SHOW(116), FORWARD(-2), SHOW(117), SHOW(118), SHOW(119), THEN(STAND)};
static const pr_step careful_step_1[] = {
    ACTION(MOVE), SHOW(121), FORWARD(1), SHOW(132), THEN(STAND)};
static const pr_step careful_step_2[] = {
    ACTION(MOVE), SHOW(121), FORWARD(1), SHOW(122), FORWARD(1), SHOW(132), THEN(STAND)};
static const pr_step careful_step_3[] = {
    ACTION(MOVE), SHOW(121), FORWARD(1), SHOW(122), FORWARD(1), SHOW(123), FORWARD(1), SHOW(131),
    SHOW(132), THEN(STAND)};
static const pr_step careful_step_4[] = {
    ACTION(MOVE), SHOW(121), FORWARD(1), SHOW(122), FORWARD(1), SHOW(123), FORWARD(2), SHOW(131),
    SHOW(132), THEN(STAND)};
static const pr_step careful_step_5[] = {
    ACTION(MOVE), SHOW(121), FORWARD(1), SHOW(122), FORWARD(1), SHOW(123), FORWARD(2), SHOW(124),
    FORWARD(1), SHOW(129), SHOW(130), SHOW(131), SHOW(132), THEN(STAND)};
static const pr_step careful_step_6[] = {
    ACTION(MOVE), SHOW(121), FORWARD(1), SHOW(122), FORWARD(1), SHOW(123), FORWARD(2), SHOW(124),
    FORWARD(2), SHOW(129), SHOW(130), SHOW(131), SHOW(132), THEN(STAND)};
static const pr_step careful_step_7[] = {
    ACTION(MOVE), SHOW(121), FORWARD(1), SHOW(122), FORWARD(1), SHOW(123), FORWARD(3), SHOW(124),
    FORWARD(2), SHOW(129), SHOW(130), SHOW(131), SHOW(132), THEN(STAND)};
static const pr_step careful_step_8[] = {
    ACTION(MOVE), SHOW(121), FORWARD(1), SHOW(122), FORWARD(1), SHOW(123), FORWARD(3), SHOW(124),
    FORWARD(4), SHOW(125), FORWARD(-1), SHOW(127), SHOW(128), SHOW(129), SHOW(130), SHOW(131),
    SHOW(132), THEN(STAND)};
static const pr_step careful_step_9[] = {ACTION(MOVE), SHOW(121), JOIN(CAREFUL_STEP_10, 3)};
static const pr_step careful_step_10[] = {
    ACTION(MOVE), SHOW(121), FORWARD(1), SHOW(122), FORWARD(1), SHOW(123), FORWARD(3), SHOW(124),
    FORWARD(4), SHOW(125), FORWARD(3), SHOW(126), FORWARD(-2), SHOW(128), SHOW(129), SHOW(130),
    SHOW(131), SHOW(132), THEN(STAND)};
static const pr_step careful_step_11[] = {
    ACTION(MOVE), SHOW(121), FORWARD(1), SHOW(122), FORWARD(1), SHOW(123), FORWARD(3), SHOW(124),
    FORWARD(4), SHOW(125), FORWARD(3), SHOW(126), FORWARD(-1), SHOW(127), SHOW(128), SHOW(129),
    SHOW(130), SHOW(131), SHOW(132), THEN(STAND)};
static const pr_step careful_step_12[] = {
    ACTION(MOVE), SHOW(121), FORWARD(1), SHOW(122), FORWARD(1), SHOW(123), FORWARD(3), SHOW(124),
    FORWARD(4), SHOW(125), FORWARD(3), SHOW(126), FORWARD(-1), FORWARD(1), SHOW(127), SHOW(128),
    SHOW(129), SHOW(130), SHOW(131), SHOW(132), THEN(STAND)};
static const pr_step careful_step_13[] = {
    ACTION(MOVE), SHOW(121), FORWARD(1), SHOW(122), FORWARD(1), SHOW(123), FORWARD(3), SHOW(124),
    FORWARD(4), SHOW(125), FORWARD(3), SHOW(126), FORWARD(-1), FORWARD(2), SHOW(127), SHOW(128),
    SHOW(129), SHOW(130), SHOW(131), SHOW(132), THEN(STAND)};
static const pr_step careful_step_14[] = {
    ACTION(MOVE), SHOW(121), FORWARD(1), SHOW(122), FORWARD(1), SHOW(123), FORWARD(3), SHOW(124),
    FORWARD(4), SHOW(125), FORWARD(3), SHOW(126), FORWARD(-1), FORWARD(3), SHOW(127), SHOW(128),
    SHOW(129), SHOW(130), SHOW(131), SHOW(132), THEN(STAND)};
static const pr_step duck[] = {
    ACTION(MOVE), FORWARD(1), SHOW(107), FORWARD(2), SHOW(108), SHOW(109), REPEAT(1)};
static const pr_step rise_from_crouch[] = {
    ACTION(RECOVER), FORWARD(1), SHOW(110), SHOW(111), FORWARD(2), SHOW(112), SHOW(113), FORWARD(1),
    SHOW(114), SHOW(115), SHOW(116), FORWARD(-4), SHOW(117), SHOW(118), SHOW(119), THEN(STAND)};
static const pr_step take_sword[] = {
    ACTION(MOVE), DO(USE_ITEM), SHOW(229), SHOW(229), SHOW(229), SHOW(229), SHOW(229), SHOW(229),
    SHOW(230), SHOW(231), SHOW(232), THEN(SHEATHE_SLOWLY)};
static const pr_step sheathe_slowly[] = {
    ACTION(MOVE), FORWARD(-5), SHOW(233), SHOW(234), SHOW(235), SHOW(236), SHOW(237), SHOW(238),
    SHOW(239), SHOW(240), SHOW(133), SHOW(133), SHOW(134), SHOW(134), SHOW(134), SHOW(48),
    FORWARD(1), SHOW(49), FORWARD(-2), ACTION(RECOVER), SHOW(50), ACTION(MOVE), SHOW(51), SHOW(52),
    THEN(STAND)};
static const pr_step sheathe_quickly[] = {
    ACTION(MOVE), FORWARD(-5), SHOW(234), SHOW(236), SHOW(238), SHOW(240), SHOW(134), FORWARD(-1),
    THEN(STAND)};
static const pr_step drink[] = {
    ACTION(MOVE), FORWARD(4), SHOW(191), SHOW(192), SHOW(193), SHOW(194), SHOW(195), SHOW(196),
    SHOW(197), DO(GULP), SHOW(198), SHOW(199), SHOW(200), SHOW(201), SHOW(202), SHOW(203),
    SHOW(204), SHOW(205), SHOW(205), SHOW(205), DO(USE_ITEM), SHOW(205), SHOW(205), SHOW(201),
    SHOW(198), FORWARD(-4), THEN(STAND)};
static const pr_step touch_down_light[] = {
    ACTION(RECOVER), DO(JOLT_HERE), FORWARD(1), SHOW(107), FORWARD(2), SHOW(108), ACTION(MOVE),
    SHOW(109), REPEAT(1)};
static const pr_step touch_down_heavy[] = {
    ACTION(RECOVER), DO(JOLT_HERE), DOWN(-2), FORWARD(1), FORWARD(2), SHOW(108), SHOW(109),
    SHOW(109), SHOW(109), SHOW(109), SHOW(109), SHOW(109), SHOW(109), SHOW(109), SHOW(109),
    SHOW(109), SHOW(109), SHOW(109), SHOW(109), SHOW(109), SHOW(109), SHOW(109), SHOW(109),
    SHOW(109), SHOW(109), SHOW(109), SHOW(109), SHOW(109), SHOW(109), SHOW(109), SHOW(109),
    SHOW(109), SHOW(109), SHOW(109), SHOW(109), FORWARD(1), SHOW(110), SHOW(110), SHOW(110),
    SHOW(111), FORWARD(2), SHOW(112), SHOW(113), FORWARD(1), DOWN(1), SHOW(114), DOWN(1), SHOW(115),
    SHOW(116), FORWARD(-4), SHOW(117), SHOW(118), SHOW(119), THEN(STAND)};
static const pr_step touch_down_fatal[] = {
    ACTION(RECOVER), DO(JOLT_HERE), DOWN(-2), FORWARD(3), SHOW(185), SHOW(185), REPEAT(1)};
static const pr_step die_by_sword[] = {ACTION(RECOVER), THEN(COLLAPSE)};
static const pr_step collapse[] = {
    ACTION(MOVE), SHOW(179), SHOW(180), SHOW(181), SHOW(182), FORWARD(1), SHOW(183), FORWARD(-4),
    SHOW(185), REPEAT(1)};
static const pr_step die_on_spikes[] = {
    ACTION(MOVE), DO(JOLT_HERE), FORWARD(4), SHOW(177), SHOW(177), REPEAT(1)};
static const pr_step die_in_chomper[] = {ACTION(MOVE), SHOW(178), SHOW(178), REPEAT(1)};
static const pr_step hit_by_debris[] = {THEN(TOUCH_DOWN_HEAVY)};
static const pr_step exit_by_stairs[] = {
    ACTION(RECOVER), FORWARD(-5), DOWN(-1), DO(FOOTSTEP), SHOW(217), SHOW(218), SHOW(219),
    FORWARD(1), SHOW(220), FORWARD(-4), DOWN(-3), DO(FOOTSTEP), SHOW(221), FORWARD(-4), DOWN(-2),
    SHOW(222), FORWARD(-2), DOWN(-3), SHOW(223), FORWARD(-3), DOWN(-8), DO(EXIT_MUSIC),
    DO(FOOTSTEP), SHOW(224), FORWARD(-1), DOWN(-1), SHOW(225), FORWARD(-3), DOWN(-4), SHOW(226),
    FORWARD(-1), DOWN(-5), DO(FOOTSTEP), SHOW(227), FORWARD(-2), DOWN(-1), SHOW(228), SHOW(0),
    DO(FOOTSTEP), SHOW(0), SHOW(0), SHOW(0), DO(FOOTSTEP), SHOW(0), SHOW(0), SHOW(0), DO(FOOTSTEP),
    SHOW(0), SHOW(0), SHOW(0), DO(FOOTSTEP), DO(FINISH_LEVEL), SHOW(0), REPEAT(1)};
static const pr_step vizier_stands[] = {SHOW(54), REPEAT(1)};
static const pr_step vizier_casts[] = {
    SHOW(85), SHOW(67), SHOW(67), SHOW(67), SHOW(67), SHOW(67), SHOW(67), SHOW(67), SHOW(67),
    SHOW(67), SHOW(67), SHOW(68), SHOW(69), SHOW(70), SHOW(71), SHOW(72), SHOW(73), SHOW(74),
    SHOW(75), SHOW(83), SHOW(84), SHOW(76), REPEAT(1)};
static const pr_step vizier_walks[] = {
    FORWARD(1), SHOW(48), FORWARD(2), SHOW(49), FORWARD(6), SHOW(50), FORWARD(1), SHOW(51),
    FORWARD(-1), SHOW(52), FORWARD(1), SHOW(53), FORWARD(1), REPEAT(12)};
static const pr_step vizier_halts[] = {FORWARD(1), SHOW(55), SHOW(56), THEN(VIZIER_STANDS)};
static const pr_step vizier_departs[] = {
    SHOW(77), SHOW(78), SHOW(79), SHOW(80), SHOW(81), SHOW(82), FORWARD(1), SHOW(54), SHOW(54),
    SHOW(54), SHOW(54), SHOW(54), SHOW(54), SHOW(57), SHOW(58), SHOW(59), SHOW(60), SHOW(61),
    FORWARD(2), SHOW(62), FORWARD(-1), SHOW(63), FORWARD(-3), SHOW(64), SHOW(65), FORWARD(-1),
    SHOW(66), DO(REVERSE), FORWARD(16), FORWARD(3), JOIN(VIZIER_WALKS, 3)};
static const pr_step princess_stands[] = {SHOW(11), REPEAT(1)};
static const pr_step princess_startled[] = {
    SHOW(2), SHOW(3), SHOW(4), SHOW(5), SHOW(6), SHOW(7), SHOW(8), SHOW(9), DO(REVERSE), FORWARD(8),
    SHOW(11), THEN(PRINCESS_STANDS)};
static const pr_step princess_recoils[] = {
    DO(REVERSE), FORWARD(11), SHOW(12), FORWARD(1), SHOW(13), FORWARD(1), SHOW(14), FORWARD(3),
    SHOW(15), FORWARD(1), SHOW(16), SHOW(17), REPEAT(1)};
static const pr_step princess_reclines[] = {SHOW(19), REPEAT(1)};
static const pr_step princess_waits[] = {SHOW(20), REPEAT(1)};
static const pr_step princess_embraces[] = {
    SHOW(21), FORWARD(1), SHOW(22), SHOW(23), SHOW(24), FORWARD(1), SHOW(25), FORWARD(-3), SHOW(26),
    FORWARD(-2), SHOW(27), FORWARD(-4), SHOW(28), FORWARD(-3), SHOW(29), FORWARD(-2), SHOW(30),
    FORWARD(-3), SHOW(31), FORWARD(-1), SHOW(32), SHOW(33), REPEAT(1)};
static const pr_step princess_kneeling[] = {SHOW(37), REPEAT(1)};
static const pr_step princess_gets_up[] = {
    SHOW(37), SHOW(38), SHOW(39), SHOW(40), SHOW(41), SHOW(42), SHOW(43), SHOW(44), SHOW(45),
    SHOW(46), SHOW(47), DO(REVERSE), FORWARD(12), SHOW(11), REPEAT(1)};
static const pr_step princess_kneels[] = {
    SHOW(11), SHOW(11), DO(REVERSE), FORWARD(13), SHOW(47), SHOW(46), SHOW(45), SHOW(44), SHOW(43),
    SHOW(42), SHOW(41), SHOW(40), SHOW(39), SHOW(38), SHOW(37), SHOW(36), SHOW(36), SHOW(36),
    SHOW(35), SHOW(35), SHOW(35), SHOW(34), SHOW(34), SHOW(34), SHOW(34), SHOW(34), SHOW(34),
    SHOW(34), SHOW(35), SHOW(35), SHOW(36), SHOW(36), SHOW(36), SHOW(35), SHOW(35), SHOW(35),
    SHOW(34), SHOW(34), SHOW(34), SHOW(34), SHOW(34), SHOW(34), SHOW(34), SHOW(35), SHOW(35),
    SHOW(36), SHOW(36), SHOW(36), SHOW(35), SHOW(35), SHOW(35), SHOW(34), SHOW(34), SHOW(34),
    SHOW(34), SHOW(34), SHOW(34), SHOW(34), SHOW(34), SHOW(34), SHOW(35), SHOW(35), SHOW(35),
    SHOW(36), REPEAT(1)};
static const pr_step princess_droops[] = {SHOW(1), SHOW(18), REPEAT(1)};
static const pr_step mouse_runs[] = {
    ACTION(MOVE), SHOW(186), FORWARD(5), SHOW(186), FORWARD(3), SHOW(187), FORWARD(4), REPEAT(6)};
static const pr_step mouse_waits[] = {SHOW(186), REPEAT(1)};
static const pr_step mouse_upright[] = {SHOW(188), REPEAT(1)};
static const pr_step mouse_turns_back[] = {
    ACTION(STAND), SHOW(186), SHOW(186), SHOW(186), SHOW(188), SHOW(188), SHOW(188), SHOW(188),
    SHOW(188), SHOW(188), SHOW(188), SHOW(188), DO(REVERSE), FORWARD(8), JOIN(MOUSE_RUNS, 1)};
static const pr_step mouse_sits_up[] = {SHOW(186), SHOW(186), SHOW(188), REPEAT(1)};

/* In the order of enum pr_sequence. */
const pr_step *const pr_sequences[PR_SEQUENCE_COUNT] = {
    run_in, run_start, stand, guard_relax, guard_idle, skeleton_rises, guard_on_guard, unsheathe,
    fencing_stance, wounded, fence_forward_opponent, fence_forward_prince, fence_backward,
    thrust_opponent, thrust_prince, thrust_blocked, riposte, parry, parry_after_blocked,
    touch_down_armed, rebound_armed_front, rebound_armed_back, fence_about_face, guard_about_face,
    jump_standing, jump_running, duck_from_run, crouch_shuffle, turn_and_unsheathe, turn_around,
    run_out_of_turn, skid_turn, topple_backward, guard_topple_backward, guard_topple_forward,
    walk_off_edge, slide_down_wall, walk_off_edge_further, walk_off_edge_slow, jump_short_standing,
    jump_short_running, reach_ledge_straight, reach_ledge_forward, reach_ledge_backward,
    hang_swinging, hang_still, pull_up_blocked, lower_over_edge, pull_up, drop_and_land,
    let_go_and_fall, plummet, run_halt, hop_to_ceiling, hop_in_open, catch_ledge, rebound_standing,
    rebound_in_air, rebound_in_air_slow, rebound_from_jump, probe_edge, careful_step_1,
    careful_step_2, careful_step_3, careful_step_4, careful_step_5, careful_step_6, careful_step_7,
    careful_step_8, careful_step_9, careful_step_10, careful_step_11, careful_step_12,
    careful_step_13, careful_step_14, duck, rise_from_crouch, take_sword, sheathe_slowly,
    sheathe_quickly, drink, touch_down_light, touch_down_heavy, touch_down_fatal, die_by_sword,
    collapse, die_on_spikes, die_in_chomper, hit_by_debris, exit_by_stairs, vizier_stands,
    vizier_casts, vizier_walks, vizier_halts, vizier_departs, princess_stands, princess_startled,
    princess_recoils, princess_reclines, princess_waits, princess_embraces, princess_kneeling,
    princess_gets_up, princess_kneels, princess_droops, mouse_runs, mouse_waits, mouse_upright,
    mouse_turns_back, mouse_sits_up,
};
/* clang-format on */
