/* Declarations that contradict one another make the module's fault, which says the cure. */
#include "tests/declarations/compiling.h"

static const char common[] = SOURCE(
    enum { ONE = 1, TWO, HUGE = 256, ALL = ~0 };
    SHEAF_ENUM(E, ONE, TWO);
    typedef struct P { int x, y; sheaf_tag one, two; } P;
    SHEAF_STRUCT(P);
    typedef struct T {
        int a, b; uint8_t byte; bool truth; float real; uint64_t big; const char *string; char text[4];
        struct T *ref; P p; struct { int *items; size_t count, capacity; } list;
    } T;
    SHEAF_CLASS(T););

static const char *fault_with(const char *declarations)
{
    compile("M.so", "gcc " TODAY, format("%s\n%s", common, declarations));
    return fault_of("M.so");
}

#define assert_fault(declarations, words) assert_contains(fault_with(declarations), words)
#define assert_sound(declarations) assert_string_equal(fault_with(declarations), "")

TEST(a_name_has_one_meaning)
{
    assert_fault("SHEAF_FIELD(T, a, .was = \"x\"); SHEAF_FIELD(T, b, .was = \"y x\");",
                 "in T, both a and b were called x; keep that .was on only one field");
    assert_fault("SHEAF_FIELD(T, a, .was = \"b\"); SHEAF_FIELD(T, b);",
                 "in T, a was called b, and another field is called that now; a name is never reused");
    assert_fault("SHEAF_FIELD(P, x, .was = \"y\"); SHEAF_FIELD(P, y);", "in P, x was called y, and another field");
    assert_fault("SHEAF_FIELD(P, x); SHEAF_VALUE(T, p, P); SHEAF_FIELD(T, a, .was = \"p.x\");",
                 "in T, a was called p.x, and another field");
    assert_fault("typedef T A, B; SHEAF_CLASS(A, .was = \"Old\"); SHEAF_CLASS(B, .was = \"Old\");",
                 "in M, both A and B were called Old; keep that .was on only one class");
    assert_fault("typedef T A; SHEAF_CLASS(A, .was = \"T\");",
                 "in M, A was called T, and another class is called that now");
    assert_fault("SHEAF_ENUMERATOR(E, ONE, .was = \"X\"); SHEAF_ENUMERATOR(E, TWO, .was = \"X\");",
                 "in E, both ONE and TWO were called X");
    assert_fault("SHEAF_ENUMERATOR(E, ONE, .was = \"TWO\");", "in E, ONE was called TWO, and another choice");
    assert_fault("typedef T A; SHEAF_CLASS(A, .dropped = \"z a\"); SHEAF_FIELD(A, a);",
                 "A both declares and drops a; take it out of .dropped");
    assert_fault("typedef T A; SHEAF_CLASS(A, .dropped = \"p\"); SHEAF_FIELD(P, x); SHEAF_VALUE(A, p, P);",
                 "A both declares and drops p");
    assert_sound("SHEAF_FIELD(T, a, .was = \"a x x\"); typedef T A; SHEAF_CLASS(A, .was = \"A\", .dropped = \"aa\"); "
                 "SHEAF_FIELD(A, a);");
}

TEST(a_struct_has_one_tag_of_its_own)
{
    assert_fault("SHEAF_TAG(T, big);", "T is a class, whose objects have ids; remove its SHEAF_TAG");
    assert_fault("SHEAF_TAG(P, one); SHEAF_TAG(P, two);", "; remove one SHEAF_TAG");
    assert_fault("SHEAF_TAG(P, one); SHEAF_FIELD(P, one);",
                 "the tag P.one overlaps the field one; give the tag a member that is no field");
    assert_fault("typedef P Q; SHEAF_TAG(Q, one);", "Q has a SHEAF_TAG, but no SHEAF_STRUCT");
    assert_fault("typedef struct __attribute__((packed)) { char c; sheaf_tag t; } Q; SHEAF_STRUCT(Q); SHEAF_TAG(Q, t);",
                 "the tag Q.t is not aligned");
}

TEST(options_suit_the_type_and_each_other)
{
    assert_fault("SHEAF_REF(T, ref, T, .weak = true, .owns = true);", "T.ref is both .owns and .weak");
    assert_fault("SHEAF_FIELD(T, a, .owns = true);", "T.a has .owns, which is only for references; remove it");
    assert_fault("SHEAF_REF(T, ref, T, .positional = true);", "T.ref has .positional, which is only for");
    assert_fault("SHEAF_FIELD(T, string, .unit = \"m\");", "T.string has .unit, which is only for numbers");
    assert_fault("SHEAF_FIELD(T, text, .min = 0);", "T.text has .min, which is only for numbers");
    assert_fault("SHEAF_CHOICE(T, a, E, .max = 0);", "T.a has .max, which is only for numbers");
    assert_fault("SHEAF_VALUE(T, p, P, .initial = 1);", "T.p has .initial, which is only for");
    assert_fault("SHEAF_LIST(T, list, .initial = 1);", "T.list has .initial, which is only for");
    assert_fault("SHEAF_FIELD(T, a, .initial_text = \"1\");",
                 "T.a has .initial_text, which is only for a string or a text");
    assert_fault("SHEAF_FIELD(T, a, .numbers = \"ONE\");", "T.a has .numbers, which is only for a SHEAF_CHOICE");
    assert_fault("SHEAF_FIELD(T, a, .min = 1, .max = 0);",
                 "no number lies between the .min and the .max of T.a; make .min the lower");
    assert_fault("SHEAF_FIELD(T, real, .min = __builtin_nan(\"\"));", "no number lies between");
}

TEST(an_initial_value_fits)
{
    assert_fault("SHEAF_FIELD(T, a, .initial = 1.5);", "the .initial of T.a does not fit its type, int32; change it");
    assert_fault("SHEAF_FIELD(T, byte, .initial = 256);", "does not fit its type, uint8");
    assert_fault("SHEAF_FIELD(T, byte, .initial = -1);", "does not fit its type, uint8");
    assert_fault("SHEAF_FIELD(T, truth, .initial = 2);", "does not fit its type, bool");
    assert_fault("SHEAF_FIELD(T, real, .initial = 1e39);", "does not fit its type, float");
    assert_fault("SHEAF_FIELD(T, big, .initial = 9007199254740993);", "does not fit its type, uint64 (up to 2^53)");
    assert_fault("SHEAF_FIELD(T, text, .initial_text = \"four\");",
                 "the .initial_text of T.text and its NUL do not fit in 4 bytes");
    assert_sound(
        "SHEAF_FIELD(T, byte, .initial = 255); SHEAF_FIELD(T, a, .initial = INT32_MIN); SHEAF_FIELD(T, truth, .initial "
        "= true); SHEAF_FIELD(T, big, .initial = 9007199254740991); SHEAF_FIELD(T, text, .initial_text = \"one\");");
}

TEST(choices_are_named_once_and_fit)
{
    assert_fault("SHEAF_CHOICE(T, a, Other);", "T.a is a choice of Other, which has no SHEAF_ENUM or SHEAF_FLAGS");
    assert_fault("SHEAF_ENUMERATOR(Other, ONE);", "Other has a SHEAF_ENUMERATOR, but no SHEAF_ENUM");
    assert_fault("SHEAF_ENUM(E, TWO, ONE);", "it declares the enum E twice, differently");
    assert_fault("SHEAF_ENUM(F, ONE, ONE);", "F lists ONE twice; remove one");
    assert_fault("SHEAF_ENUM(F, ONE, 1 + 1);", "\"1 + 1\" cannot name a choice");
    assert_fault("#define BOTH ONE, TWO\nSHEAF_ENUM(F, BOTH);", "the enum F has more values than names");
    assert_fault("SHEAF_ENUMERATOR(E, ONE, .title = \"a\"); SHEAF_ENUMERATOR(E, ONE, .title = \"b\");",
                 "it declares ONE of E twice, differently");
    assert_fault("SHEAF_ENUMERATOR(E, ONE, .was = \"A,B\");", "the .was of ONE in E has \"A,B\"");
    assert_fault("SHEAF_ENUM(F, HUGE); SHEAF_CHOICE(T, byte, F);",
                 "HUGE of F is 256, which does not fit the uint8 T.byte; widen the member");
    assert_fault("SHEAF_FLAGS(F, HUGE); SHEAF_CHOICE(T, byte, F);", "HUGE of F is 256, which does not fit");
    assert_fault("SHEAF_ENUM(F, ALL); SHEAF_CHOICE(T, byte, F);", "ALL of F is -1, which does not fit");
    assert_sound("SHEAF_FLAGS(F, ONE, ALL); SHEAF_CHOICE(T, byte, F, .initial = ALL);");
    assert_fault("SHEAF_CHOICE(T, a, E, .numbers = \"x=ONE\");",
                 "the .numbers of T.a have \"x=ONE\", which is malformed");
    assert_fault("SHEAF_CHOICE(T, a, E, .numbers = \"99999999999999999999=ONE\");", "which is malformed");
    assert_fault("SHEAF_CHOICE(T, a, E, .numbers = \"ONE SIX\");",
                 "\"SIX\", which names none of its choices; use the present names");
    assert_fault("SHEAF_CHOICE(T, a, E, .numbers = \"ONE 0=TWO\");", "\"0=TWO\", whose number is taken");
    assert_fault("SHEAF_FLAGS(F, ONE, TWO); SHEAF_CHOICE(T, a, F, .numbers = \"ONE TWO\");",
                 "\"ONE\", whose number is not one bit");
    assert_sound("SHEAF_CHOICE(T, a, E, .numbers = \"-1=ONE TWO 5=ONE\");");
}

TEST(lists_of_versions_are_well_formed)
{
    assert_fault("typedef T A; SHEAF_CLASS(A, .reads = \"T\");",
                 "the .reads of A has \"T\"; write a class and its version, as \"Part@2\"");
    assert_fault("typedef T A; SHEAF_CLASS(A, .reads = \"T@1,T@2\");", "the .reads of A has \"T@1,T@2\"");
    assert_fault("typedef T A; SHEAF_CLASS(A, .joined = \"T@0\");", "the .joined of A has \"T@0\"");
    assert_fault("typedef T A; SHEAF_CLASS(A, .joined = \"@1\");", "the .joined of A has \"@1\"");
    assert_fault("typedef T A; SHEAF_CLASS(A, .reads = \"A@1\");", "the .reads of A names A itself");
    assert_fault("typedef T A; SHEAF_CLASS(A, .joined = \"T@1 T@2\");",
                 "the .joined of A names T twice; give it one version");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(a_name_has_one_meaning),
        SCRATCH_TEST(a_struct_has_one_tag_of_its_own),
        SCRATCH_TEST(options_suit_the_type_and_each_other),
        SCRATCH_TEST(an_initial_value_fits),
        SCRATCH_TEST(choices_are_named_once_and_fit),
        SCRATCH_TEST(lists_of_versions_are_well_formed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
