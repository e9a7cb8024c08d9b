#include "driver/kernel_list.h"

#include <gtest/gtest.h>

namespace ascsim {
namespace {

using Names = std::vector<std::string>;

KernelDefinition onlyKernel(const std::string& before) {
    const std::vector<KernelDefinition> kernels = listKernels(before + R"({ ascsimKernelAt 7 "a.cpp" (0); } int x;)");
    EXPECT_EQ(kernels.size(), 1U);
    return kernels.at(0);
}

TEST(KernelList, QualifiesNamesByTheNamespacesThatAreOpen) {
    const KernelDefinition kernel = onlyKernel(
        R"(namespace shut { struct S {}; } namespace a::b __attribute__((x)) { namespace { extern "C" { void k() )");
    EXPECT_EQ(kernel.scope + kernel.name, "a::b::k");
    EXPECT_EQ(kernel.lineMarker, "\n# 7 \"a.cpp\"\n");
    EXPECT_FALSE(kernel.isTemplate);
}

TEST(KernelList, NamesParameters) {
    EXPECT_EQ(onlyKernel("void k(void)").parameters, Names{});
    EXPECT_EQ(onlyKernel("__attribute__((used)) void k(uint8_t*, Pair<int, f(1, 2)> p, int a[4], S s = S{}) noexcept")
                  .parameters,
              (Names{"", "p", "a", "s"}));
}

TEST(KernelList, KnowsTemplates) {
    const KernelDefinition kernel = onlyKernel("template <class T, int n = sizeof(T)> void k(T* x)");
    EXPECT_TRUE(kernel.isTemplate);
    EXPECT_EQ(kernel.name, "k");
    EXPECT_EQ(kernel.parameters, Names{"x"});
}

}  // namespace
}  // namespace ascsim
