// Tables that a kernel's source defines.
#include "support/harness.h"

using namespace ascsim::test;
using ascsim::Kind;

namespace {

__gm__ const int32_t squares[8] = {0, 1, 4, 9, 16, 25, 36, 49};
int32_t zeros[4096];

std::vector<int32_t> copyOf(const int32_t* table, uint32_t count) {
    Ub ub;
    const auto local = ub.tensor<int32_t>(count);
    AscendC::GlobalTensor<int32_t> global;
    global.SetGlobalBuffer(const_cast<int32_t*>(table));
    AscendC::DataCopy(local, global, count);
    return Ub::read(local);
}

void readArgument(const int32_t* table) { copyOf(table, 8); }

TEST(Variables, AreGlobalMemory) {
    runClean(
        [] {
            EXPECT_EQ(copyOf(squares, 8).back(), 49);
            EXPECT_EQ(copyOf(zeros + 4088, 8).back(), 0);
        },
        {.blocks = 4});
}

TEST(Variables, HaveBounds) {
    EXPECT_TRUE(hasOnly(launch([] { copyOf(squares, 1024); }), Kind::OutOfBounds));
}

TEST(Variables, AreTheHostsWhenItPassesThem) {
    ascsim::prepareLaunch(ASCSIM_KERNEL(false, readArgument), 1)(zeros);
    EXPECT_NE(aclrtSynchronizeDevice(), ACL_SUCCESS);
    EXPECT_TRUE(hasOnly(takeDiagnostics(), Kind::OutOfBounds));
}

}  // namespace
