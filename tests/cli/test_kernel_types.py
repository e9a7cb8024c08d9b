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


CONDITIONAL = """
    #include "kernel_operator.h"
    #ifndef MIXED
    #define QUALIFIERS __global__ __mix__(1, 1)
    #else
    #define QUALIFIERS __global__ __vector__
    #endif
    QUALIFIERS void byMacro() { printf("m"); }

    #ifdef MIXED
    __global__ __mix__(1, 2) void byHead()
    #else
    __global__ __cube__ void byHead()
    #endif
    {
    #ifdef __DAV_C220_CUBE__
        printf("c");
    #else
        printf("v");
    #endif
    }
    int main() {
        byMacro<<<1, nullptr, nullptr>>>();
        byHead<<<1, nullptr, nullptr>>>();
    }
"""


@pytest.mark.parametrize(("flag", "output"), [("-DMIXED", "mcvv"), ("-UMIXED", "mmc")])
def test_conditionals_choose_the_type_and_the_code_of_each_core(each_compiler, flag, output):
    each_compiler.write("kernel.asc", CONDITIONAL)
    assert each_compiler.ascsim("run", "kernel.asc", flag).stdout == output
