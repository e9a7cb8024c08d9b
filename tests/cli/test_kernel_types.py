"""A kernel that declares no type gets the cores that its calls need."""

import pytest

PROGRAM = """
    #include "acl/acl.h"
    #include "kernel_operator.h"
    using namespace AscendC;
    __global__ __aicore__ void kernel(bool never) {
        if (g_coreType == AIC || GetTaskRatio() == 2) printf("@");
        if (never) { BODY }
    }
    int main() { kernel<<<1, nullptr, nullptr>>>(false); }
"""
MMAD = "Mmad(LocalTensor<float>(), LocalTensor<half>(), LocalTensor<half>(), MmadParams());"


@pytest.mark.parametrize(
    ("body", "cores"),
    [(MMAD, 1), (f"if ASCEND_IS_AIC {{ {MMAD} }} else {{ TQue<TPosition::VECIN, 1> queue; }}", 3)],
    ids=["cube", "mixed"],
)
def test_the_type_is_inferred(work, body, cores):
    work.write("kernel.asc", PROGRAM.replace("BODY", body))
    assert work.ascsim("run", "kernel.asc").stdout.count("@") == cores
