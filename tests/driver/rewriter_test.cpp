// The rewriter on text alone. tests/cli compiles and runs what it makes.
#include "driver/rewriter.h"

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <random>

namespace ascsim {
namespace {

// Without blanks, and with the launch's opening shortened to a bracket.
std::string rewritten(std::string_view source) {
    std::string text = rewriteSource(source).text;
    std::erase(text, ' ');
    const std::string opening = "::ascsim::prepareLaunch(ASCSIM_KERNEL(false,";
    for (size_t at = 0; (at = text.find(opening)) != std::string::npos;) text.replace(at, opening.size(), "[");
    return text;
}

TEST(Rewriter, FindsWhereTheKernelsNameStarts) {
    for (const char* name : {"k", "a::b::k", "::k", "k<A<B>,(1>2)>", "T<int>::k<1>", "p->table[i+1]", "s.k",
                             "(*pointer)", "NAME(a,b)", "a##b"}) {
        for (const char* before : {"", "f();", "if(c)", "else\n", "case\t1:\n", "return\n", "{", "c?f():\t"})
            EXPECT_EQ(rewritten(fmt::format("{}{}<<<n,0,s>>>(x);", before, name)),
                      fmt::format("{}[{}),n,0,s)(x);", before, name));
    }
}

TEST(Rewriter, FindsWhereTheConfigurationEnds) {
    for (const std::string values : {"n>>1,s", "f(a>>>b)", "size<T>", "A<B<C>>::n,s", "a>b?1:2", "'>',\">>>\""})
        EXPECT_EQ(rewritten("k<<<" + values + ">>>();"), "[k)," + values + ")();");
}

TEST(Rewriter, LeavesEverythingElseAlone) {
    for (const char* source : {
             "// k<<<1>>>();",
             "// continued \\\r\n k<<<1>>>();",
             "/* k<<<1>>>(); */",
             "s = \"\\\" k<<<1>>>()\";",
             "s = u8R\"a()\" k<<<1>>>() )a\";",
             "c = '\"'; s = \"k<<<1>>>()\";",
             "friend S& operator<<<>(S&, A<B<C<D>>>);",
             "k<<<1;\nA<B<C<D>>> x;",
             "# 1 \"other.h\" 1 3\nk<<<1>>>();",
             "__global__ void declaredOnly(int);\nvoid f() {}",
         }) {
        EXPECT_EQ(rewriteSource(source).text, source);
    }
}

TEST(Rewriter, IsNotMisledByALoneApostrophe) {
    EXPECT_EQ(rewritten("#error don't\nk<<<1'000>>>('a');"), "#errordon't\n[k),1'000)('a');");
}

TEST(Rewriter, SplitsALaunchWhoseConfigurationIsAMacro) {
    EXPECT_EQ(rewritten("#define ON(n) <<<n>>>\n#define TWO ON(2)\n#ifdef ON\nk TWO(x);\n#undef ON"),
              "#defineON(n),n)\n#defineTWOON(2)\n#ifdefON\n[k)TWO(x);\n#undefON");
}

TEST(Rewriter, AsksForACubeModuleOnlyWhenTheHalvesCanDiffer) {
    EXPECT_TRUE(rewriteSource("__global__ __mix__(1, 2) void k() { if ASCEND_IS_AIC {} }").needsCubeModule);
    EXPECT_FALSE(rewriteSource("__global__ __vector__ void k() { if ASCEND_IS_AIC {} }").needsCubeModule);
    EXPECT_FALSE(rewriteSource("__global__ __mix__(1, 2) void k() { /* ASCEND_IS_AIC */ }").needsCubeModule);
}

TEST(Rewriter, MovesNoLineOfAnyText) {
    const char* pieces[] = {"<<<",    ">>>", "<",    ">",    "(",  ")",  "{",           "}",       "[",          "]",
                            "aicore", " ",   "\n",   "\\\n", "k ", "::", ",",           ";",       "\n#define ", "##",
                            "\"",     "'",   "R\"(", "/*",   "*/", "//", "__global__ ", "__mix__", "template ",  "->"};
    std::minstd_rand generator(1);
    for (int trial = 0; trial < 20000; ++trial) {
        std::string source;
        for (size_t count = generator() % 14; count != 0; --count) source += pieces[generator() % std::size(pieces)];
        ASSERT_EQ(std::ranges::count(rewriteSource(source).text, '\n'), std::ranges::count(source, '\n')) << source;
    }
}

}  // namespace
}  // namespace ascsim
