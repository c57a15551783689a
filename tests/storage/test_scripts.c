/* Scripts as a pack for browsers has them. tests/web/ runs such scripts. */
#include "support/support.h"

#include "diorama/pack_scripts.h"

#include <stdlib.h>
#include <string.h>

/* In `expected`, P stands for the call of a power and A for that of an await, with no spaces. */
static void assert_becomes(const char *source, const char *expected)
{
    static const char *const calls[] = {"$diorama.power", "$diorama.promiseOf"};
    char *script = script_for_browsers(source, &(bool){false}), *out = script;
    for (const char *at = script; *at; at++) {
        char next = *at;
        for (int i = 0; i < 2; i++) {
            if (strncmp(at, calls[i], strlen(calls[i])) != 0) continue;
            next = "PA"[i];
            at += strlen(calls[i]) - 1;
        }
        if (next != ' ') *out++ = next;
    }
    *out = 0;
    assert_string_equal(script, expected);
    free(script);
}

TEST(a_power_takes_its_whole_operands)
{
    assert_becomes("a - b.c[1](2) ** -d?.e * f", "a-P(b.c[1](2),(-d?.e))*f");
    assert_becomes("a ** b ** 1e-3", "P(a,(P(b,(1e-3))))");
    assert_becomes("if (a) (b) ** ++c", "if(a)P((b),(++c))");
    assert_becomes("x = {a: 1}[k] ** new B().c", "x=P({a:1}[k],(newB().c))");
    assert_becomes("return\u00a0from / i++ ** 2 / 3", "return\u00a0from/P(i++,(2))/3");
    assert_becomes("`${a ** 2}await${b}`", "`${P(a,(2))}await${b}`");
    assert_becomes("a[i] **= b ? c : d\ne()", "a[i]=P(a[i],(b?c:d))\ne()");
}

TEST(an_await_ends_with_its_operand)
{
    assert_becomes("await a.b(await c) + 1", "awaitA((a.b(awaitA((c)))))+1");
    assert_becomes("await function () {}()", "awaitA((function(){}()))");
    assert_becomes("await null\n++i", "awaitA((null))\n++i");
}

TEST(what_only_looks_like_an_operator_stays)
{
    assert_becomes("'a**b' /* a**b */ + /await a/.b", "'a**b'/*a**b*/+/awaita/.b");
    assert_becomes("for await (a of b) /await a/.b", "forawait(aofb)/awaita/.b");
    assert_becomes("a.await({await: 1, await(b) {}, import(c) {}})",
                   "a.await({await:1,await(b){},import(c){}})");
    assert_becomes("a[i++] **= 2", "a[i++]**=2");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_power_takes_its_whole_operands),
        cmocka_unit_test(an_await_ends_with_its_operand),
        cmocka_unit_test(what_only_looks_like_an_operator_stays),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
